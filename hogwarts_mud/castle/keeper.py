"""Storing one table. Every change goes to the disk first, and only then into memory.

The caller holds the table's lock. A write that fails may have landed, so after one the table is
`unsaved`, and nothing more is written until `recover` has made the disk and memory agree.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from hogwarts_mud.castle import scoring
from hogwarts_mud.castle.match import Match
from hogwarts_mud.castle.shelf import with_questions
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.table_state import TableState
from hogwarts_mud.castle.uptime import Uptime
from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import SEED_BYTES
from hogwarts_mud.engine.game import LESSON
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.games import JournalError, StoredGame
from hogwarts_mud.store.standings import Award, Scoring
from hogwarts_mud.store.store import Move, Store
from hogwarts_mud.store.tables import SavedTable
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import BAD, Span, line

log = logging.getLogger(__name__)
T = TypeVar("T")
_CANNOT_WRITE = "The server cannot write to its disk, so this table and its clock wait."
_HARDLY_PLAYED = 10  # decisions


class Keeper:
    def __init__(self, table: Table, store: Store, clock: Clock, uptime: Uptime) -> None:
        self._table, self._store, self._clock, self._uptime = table, store, clock, uptime
        self.unsaved = False
        self._in_doubt: tuple[int, TableState] | None = None  # a record, and the state with it
        self.awards: Sequence[Award] = ()

    def as_saved(self, state: TableState) -> SavedTable:
        self._uptime.note_change()
        return SavedTable(self._table.id, state.as_json(), state.players(), self._uptime.now())

    async def save(self, draft: TableState) -> None:
        """Makes the draft the table's state. Before the start, a table with no people closes."""
        table = self._table
        closes = not draft.started and not draft.chairs.people()
        if draft == table.state and not closes:
            return
        await self.require_open()
        if closes:
            await self._write(self._store.close_table(table.id))
            table.close()
            return
        if not draft.started:
            draft.why_unrated = await self._why_unrated(draft)
        await self._write(self._store.save_table(self.as_saved(draft)))
        table.adopt(draft)

    async def start(self, rounds: int, random: Random) -> None:
        await self.require_open()
        table, draft = self._table, self._table.state.copy()
        if draft.started:
            raise Illegal("The game has already started.")
        if absent := next((m.name for m in draft.chairs.people() if not table.holder(m)), None):
            raise Illegal(f"{absent} is not here. Wait a little, or `kick {absent}`.")
        if len(draft.chairs) not in table.game.seats:
            fewest = table.game.seats[0]
            raise Illegal(f"It takes at least {fewest} to play. Wait for a friend, or `addbot`.")
        terms = table.game.terms(table.sitters()) | ({LESSON: True} if draft.is_lesson else {})
        game, more = await with_questions(self._store, table.game, draft, table.players(), random)
        draft.why_unrated = await self._why_unrated(draft)
        draft.started, draft.moved_at = True, self._uptime.now()
        for member in draft.chairs.people():
            member.counts = member.account_id is not None and not draft.is_lesson
        opening = Opening(len(draft.chairs), rounds, random.randbytes(SEED_BYTES), terms | more)
        match = Match(game, opening)
        first, door = match.propose(Arbiter.start), draft.door
        new = StoredGame(table.id, game, draft.pace, opening, draft.players(), [first])
        new = replace(new, private=door.private, watchable=door.watchable, rated=draft.rated)
        at = self._clock.timestamp()
        await self._write(self._store.begin_game(self.as_saved(draft), new, at))
        match.accept(first)
        table.game, table.match = game, match
        table.adopt(draft)

    async def append(self, record: Record, draft: TableState | None = None) -> None:
        """Stores the record that the match has proposed, with any new state of the table."""
        table, match = self._table, self._table.match
        assert match
        heard = table.game.questions_in(record.events)
        hearers = table.players() if heard else []
        accounts = {each.account_id for each in map(table.member, hearers) if each} - {None}
        move = Move(
            table.id,
            record,
            self._clock.timestamp(),
            self.as_saved(draft) if draft else None,
            [(account, question) for account in accounts if account for question in heard],
        )
        if record.ending:
            move = self._with_result(move, match)
        self._in_doubt = (record.seq, draft) if draft else None
        self.awards = await self._write(self._store.append(move))
        self._in_doubt = None
        match.accept(record)
        for person in hearers:
            person.questions_met.update(() if person.account else heard)
        if draft:
            table.adopt(draft)

    async def require_open(self) -> None:
        if self.unsaved:
            await self.recover()
        if self._table.ended:
            raise Stale(f"Table {self._table.id} has ended.")

    async def recover(self) -> None:
        """Raises until writing works. A record that landed stands; a refused change is undone."""
        table = self._table
        await self._store.probe()
        if table.match:
            stored = await self._store.game(table.id)
            assert stored is not None
            table.match.take_up(stored.records)
            in_doubt, self._in_doubt = self._in_doubt, None
            if in_doubt and in_doubt[0] == stored.records[-1].seq:
                table.adopt(in_doubt[1])
        if not table.ended:
            await self._store.save_table(self.as_saved(table.state))
        self.unsaved = False
        log.info("saving works again", extra={"table": table.id})
        table.remark("The table can be saved again, and goes on.")

    async def _write(self, writing: Awaitable[T]) -> T:
        try:
            return await writing
        except JournalError:
            log.exception("table %d could not be saved", self._table.id)
            self._table.announce(line(Span(_CANNOT_WRITE, BAD)))
            self.unsaved = True
            raise

    async def _why_unrated(self, state: TableState) -> str:
        chairs = list(enumerate(state.chairs, 1))
        seats = {m.account_id: seat for seat, c in chairs for m in c.members if m.account_id}
        accounts = Counter(seats.values())
        teams = [(len(state.chairs.at(seat).members), count) for seat, count in accounts.items()]
        usual = {each.name: each.usual for each in self._table.game.adjustments}
        unusual = {
            f"{key}={value}"
            for seat, _ in chairs
            for key, value in state.options_of(seat).items() - usual.items()
        }
        unusual |= {f"pack={state.pack}"} if state.pack else set()
        meetings = 0
        if len(teams) > 1:
            meetings = await self._store.most_meetings(seats, state.game, self._clock.timestamp())
        return scoring.why_unrated(teams, sorted(unusual), meetings)

    def _with_result(self, move: Move, match: Match) -> Move:
        state, ending = self._table.state, move.record.ending
        assert ending
        entrants = []
        for seat, chair in enumerate(state.chairs, 1):
            made = match.choices_made(seat, move.record)
            if ending.reason == "abandoned" and not chair.bot:
                return move._replace(
                    unplayed=len(state.chairs.people()) == 1 and sum(made) < _HARDLY_PLAYED
                )
            entrants += [
                scoring.Entrant(each.account_id, seat, not each.gave_up, *made)
                for each in chair.members
                if each.counts and each.account_id
            ]
        awards = partial(scoring.awards, entrants, ending.seat, state.rated)
        return move._replace(scoring=Scoring([each.account_id for each in entrants], awards))
