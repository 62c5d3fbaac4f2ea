"""The queries, by group, on one connection."""

from hogwarts_mud.store.database import Database
from hogwarts_mud.store.queries.access import AccessQueries
from hogwarts_mud.store.queries.account_rewrites import AccountRewrites
from hogwarts_mud.store.queries.accounts import AccountQueries
from hogwarts_mud.store.queries.daily import DailyQueries
from hogwarts_mud.store.queries.finds import FindQueries
from hogwarts_mud.store.queries.footprints import FootprintQueries
from hogwarts_mud.store.queries.games import GameQueries
from hogwarts_mud.store.queries.moderation import ModerationQueries
from hogwarts_mud.store.queries.nodes import NodeQueries
from hogwarts_mud.store.queries.owls import OwlQueries
from hogwarts_mud.store.queries.owners import OwnerQueries
from hogwarts_mud.store.queries.packs import PackQueries
from hogwarts_mud.store.queries.requests import RequestQueries
from hogwarts_mud.store.queries.standings import StandingQueries
from hogwarts_mud.store.queries.stats import StatsQueries
from hogwarts_mud.store.queries.tables import TableQueries
from hogwarts_mud.store.queries.tickets import TicketQueries

_PROBE_BYTES = 65_536


class Journal:
    """It is for one thread at a time."""

    def __init__(self, database: Database, read_only: bool = False) -> None:
        self.db = db = database.connect(read_only)
        self.reading, self.writing, self.close = db.reading, db.writing, db.close
        self.games, self.tables, self.packs = GameQueries(db), TableQueries(db), PackQueries(db)
        self.stats, self.owls = StatsQueries(db), OwlQueries(db)
        self.accounts, self.standings = AccountQueries(db), StandingQueries(db)
        self.footprints, self.account_rewrites = FootprintQueries(db), AccountRewrites(db)
        self.requests = RequestQueries(db)
        self.moderation = ModerationQueries(db)
        self.access = AccessQueries(db)
        self.finds, self.daily = FindQueries(db), DailyQueries(db)
        self.nodes, self.owners = NodeQueries(db), OwnerQueries(db)
        self.tickets = TicketQueries(db)

    def probe(self) -> None:
        """Writes more than any record, and leaves nothing, to see whether writing works."""
        self.db.execute("INSERT INTO components VALUES ('probe', ?)", [" " * _PROBE_BYTES])
        self.db.execute("DELETE FROM components WHERE id = 'probe'")
