"""Other nodes' tables, as those nodes have listed them. A listing may be a moment out of date."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.settings.config import Paces
from hogwarts_mud.tables.index import TableIndex
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.seats import Occupant, Seats
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.tables.table import Table


@dataclass
class Terms:
    """A table's state, without what changes as its game is played."""

    state: TableState
    seats_before: Seats | None

    @staticmethod
    def of(table: Table) -> "Terms":
        state = table.state.copy()
        state.moved_at, state.stopwatch = 0, None
        for seat in state.seats:
            seat.timeouts = 0
        for occupant in state.seats.people():
            occupant.marks = {}
        return Terms(state, table.seats_before)


@dataclass
class Glance:
    """What a table has only in memory. Each set is of occupants."""

    phase: Phase
    round: int | None
    is_deserted: bool
    is_attended: bool
    held: set[int]
    expected: set[int]
    dropped_pages: set[int]
    waited_for: set[int]  # of those who are away, so that others' moves change nothing
    know_the_secret: set[int]  # of the accounts

    @staticmethod
    def of(table: Table, earlier: "Glance | None") -> "Glance":
        """An `earlier` one saves building the views of a game that has just been taken up."""
        people = table.seats.people()
        if earlier and earlier.round and table.match and not table.match.witnesses.are_built:
            round_number, knowing = earlier.round, earlier.know_the_secret
        else:
            knowing = {each.id for each in people if each.account_id and table.knows_secret(each)}
            round_number = table.round or 0
        return Glance(
            table.phase,
            round_number if table.match else None,
            table.is_deserted,
            table.is_attended,
            {each.id for each in people if table.is_held(each)},
            set(table.expected),
            set() if table.stopped else set(table.dropped_pages),
            {each.id for each in people if not table.is_held(each) and table.waits_for(each)},
            knowing,
        )

    def is_but_for_moves(self, other: "Glance") -> bool:
        """Whether the two differ only in what every move may change."""
        return replace(self, round=other.round, waited_for=other.waited_for) == other


@dataclass
class SeatClaimed:
    """For a table's node to do as `AccountSeats.claim_seat`."""

    table: int
    account_id: int
    name: str


class RemoteTable(ListedTable):
    def __init__(
        self, table_id: int, node: str, game: AnyGame, paces: Paces, terms: Terms, glance: Glance
    ) -> None:
        self.id, self.node, self.game, self._paces = table_id, node, game, paces
        self.terms, self.state, self.glance = terms, terms.state, glance
        self.expected, self.dropped_pages = glance.expected, glance.dropped_pages

    @property
    def phase(self) -> Phase:
        return self.glance.phase

    @property
    def round(self) -> int | None:
        return self.glance.round

    @property
    def is_deserted(self) -> bool:
        return self.glance.is_deserted

    @property
    def is_attended(self) -> bool:
        return self.glance.is_attended

    @property
    def seats_before(self) -> Seats | None:
        return self.terms.seats_before

    def is_held(self, occupant: Occupant) -> bool:
        return occupant.id in self.glance.held

    def waits_for(self, occupant: Occupant) -> bool:
        return occupant.id in self.glance.waited_for

    def knows_secret(self, occupant: Occupant) -> bool:
        return occupant.id in self.glance.know_the_secret


class RemoteTables:
    """While a table changes hands two nodes may list it, and the later to do so is believed."""

    def __init__(self) -> None:
        self.index: TableIndex[RemoteTable] = TableIndex()
        self.evicted: Signal[RemoteTable] = Signal()  # for its node to do as `GameRunner.evict`
        self.claimed: Signal[SeatClaimed] = Signal()
        self._listings: dict[int, dict[str, RemoteTable]] = {}  # by table and node

    def __iter__(self) -> Iterator[RemoteTable]:
        return (next(reversed(each.values())) for each in self._listings.values())

    def __len__(self) -> int:
        return len(self._listings)

    def get(self, table_id: int | None, node: str | None = None) -> RemoteTable | None:
        if not (table_id and (by_node := self._listings.get(table_id))):
            return None
        return next(reversed(by_node.values())) if node is None else by_node.get(node)

    def listed_by(self, node: str) -> list[RemoteTable]:
        return [each[node] for each in self._listings.values() if node in each]

    def put(self, table: RemoteTable) -> None:
        by_node = self._listings.setdefault(table.id, {})
        by_node.pop(table.node, None)
        by_node[table.node] = table
        self._index(table)

    def remove(self, table: RemoteTable) -> None:
        """Does nothing if its node has listed it afresh."""
        if self.get(table.id, table.node) is table:
            del self._listings[table.id][table.node]
            if not self._listings[table.id]:
                del self._listings[table.id]
            self._index(table)

    def note_end(self, table_id: int) -> None:
        """Removes what any earlier owner has listed of it as open."""
        for table in list(self._listings.get(table_id, {}).values()):
            if not table.ended:
                self.remove(table)

    def _index(self, table: RemoteTable) -> None:
        self.index.forget(table)
        if believed := self.get(table.id):
            self.index.note(believed)
