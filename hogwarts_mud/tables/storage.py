"""Storing one table. Every change goes to the disk first, and only then into memory.

The caller holds the table's lock. A write that fails may have landed, so after one the table is
`unsaved`, and nothing more is written until `recover` has made the disk and memory agree.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import SEED_BYTES
from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.engine.features import AsksQuestions, ReportsAttempts
from hogwarts_mud.engine.game import AnyGame, SeatInfo
from hogwarts_mud.engine.record import DAILY, LESSON, Opening, Record
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.daily import NOT_FINISHED, NewTry, TryResult
from hogwarts_mud.store.errors import Fenced, StoreError
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.store.standings import Award, PriorStanding, Scoring
from hogwarts_mud.store.store import RecordWrite, Store
from hogwarts_mud.store.tables import SavedTable
from hogwarts_mud.tables import scoring
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.questions import with_questions
from hogwarts_mud.tables.seats import Absence, TableSeat
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.tables.stopwatch import Stopwatch
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.uptime import TableUptime
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import BAD, Span, line

log = logging.getLogger(__name__)
T = TypeVar("T")
_CANNOT_WRITE = "The server cannot save just now, so this table and its clock wait."
_HARDLY_PLAYED = 10  # decisions


class TableWriter:
    def __init__(self, table: Table, store: Store, clock: Clock, uptime: TableUptime) -> None:
        self._table, self._store, self._clock, self._uptime = table, store, clock, uptime
        self.unsaved = self._has_warned = False
        self._in_doubt: tuple[int, TableState] | None = None  # a record, and the state with it
        self.awards: Sequence[Award] = ()
        self.ratings_before: Mapping[int, int] = {}  # those awards, by account

    def as_saved(self, state: TableState) -> SavedTable:
        node = self._uptime.node
        node.note_change()
        return SavedTable(self._table.id, state.as_json(), state.players(), node.now())

    async def save(self, draft: TableState, game: AnyGame | None = None) -> None:
        """Makes the draft the table's state. Before the start, a table with no people closes."""
        table = self._table
        if not draft.started and not draft.seats.people():
            await self.close()
        elif draft != table.state:
            await self.require_open()
            if not draft.started:
                draft.why_unrated = await self._why_unrated(draft, game or table.game)
            if draft.stopwatch:
                draft.stopwatch = draft.stopwatch.set_to(draft.is_in_play, self._uptime.now())
            await self._write(self._store.save_table(self.as_saved(draft)))
            table.adopt(draft, game)

    async def review_rating(self) -> None:
        """After a change to its seats that was stored without `save`."""
        if not (draft := self._table.state.copy()).started:
            draft.why_unrated = await self._why_unrated(draft, self._table.game)
            await self.save(draft)

    async def close(self) -> None:
        """Closes a table that has not started."""
        await self.require_open()
        await self._write(self._store.close_table(self._table.id))
        self._table.stop()

    async def save_absences(self) -> None:
        """Notes who has gone and who is back. Before the start, one who has gone loses the seat."""
        table = self._table
        lines = await self._store.lines_said(table.id) if table.started else 0
        draft = table.state.copy()
        for each in draft.seats.people():
            if table.holder(each):
                each.absence, draft.long_wait = None, False
            elif not (table.started or each.id in table.expected):
                draft.seats.unseat(each)
            elif each.absence is None:
                each.absence = Absence(self._uptime.now(), table.events_seen_by(each), lines)
        await self.save(draft)

    async def start(self, rounds: int, random: Random) -> None:
        await self.require_open()
        table, draft = self._table, self._table.state.copy()
        if draft.started:
            raise Illegal("The game has already started.")
        if absent := next((m.name for m in draft.seats.people() if not table.holder(m)), None):
            raise Illegal(f"{absent} is not here. Wait a little, or `kick {absent}`.")
        if len(draft.seats) not in table.game.seats:
            fewest = table.game.seats[0]
            raise Illegal(f"It takes at least {fewest} to play. Wait for a friend, or `addbot`.")
        _require_a_seat_alone_to_preside(table)
        draft.why_unrated = await self._why_unrated(draft, table.game)
        if draft.rated:
            options = table.game.adjustments
            draft.adjustments |= {o.name: [o.when_rated] for o in options if o.when_rated}
        terms = table.game.terms(_seat_infos(table, draft))
        terms |= {LESSON: True} if draft.is_lesson else {}
        terms |= {DAILY: True} if draft.daily else {}
        game, more = await with_questions(self._store, table.game, draft, table.players(), random)
        draft.phase, draft.moved_at = Phase.PLAYING, self._uptime.now()
        for each in draft.seats.people():
            each.counts = each.account_id is not None and not (draft.is_lesson or draft.daily)
        seed = bytes.fromhex(draft.daily.seed) if draft.daily else random.randbytes(SEED_BYTES)
        opening = Opening(len(draft.seats), rounds, seed, terms | more)
        match = Match(game, opening)
        first, access = match.propose(Arbiter.start), draft.access
        if match.opens_a_race(first):
            draft.stopwatch = Stopwatch(since=self._uptime.now())
        new = StoredGame(table.id, game, draft.pace, opening, draft.players(), [first])
        new = replace(new, private=access.private, watchable=access.watchable, rated=draft.rated)
        await self._begin_game(draft, new)
        match.accept(first)
        table.begin(game, match)
        table.adopt(draft)

    async def append(self, record: Record, draft: TableState | None = None) -> None:
        """Stores the record that the match has proposed, with any new state of the table."""
        table, match = self._table, self._table.match
        assert match
        if match.opens_a_race(record):
            stopwatch = Stopwatch().set_to((draft or table.state).is_in_play, self._uptime.now())
            draft = replace(draft or table.state, stopwatch=stopwatch)
        game = table.game
        heard = game.questions_in(record.events) if isinstance(game, AsksQuestions) else []
        hearers = table.players() if heard else []
        accounts = {each.account_id for each in map(table.occupant, hearers) if each} - {None}
        move = RecordWrite(
            table.id,
            record,
            self._clock.timestamp(),
            self.as_saved(draft) if draft else None,
            [(account, question) for account in accounts if account for question in heard],
        )
        if record.ending:
            self.awards = ()
            move = self._with_result(move, match)
            if table.state.daily:
                move = move._replace(daily=await self._write(self._try_result(record, move.at)))
        self._in_doubt = (record.seq, draft) if draft else None
        await self._write(self._store.append(move))
        self._in_doubt = None
        match.accept(record)
        for visit in hearers:
            visit.meet_questions(() if visit.account else heard)
        if draft:
            table.adopt(draft)

    async def note_fault(self) -> None:
        """Keeps a game that a bug has stopped from being taken up again."""
        await self._store.stop_game(self._table.id)

    async def require_open(self) -> None:
        if self.unsaved:
            await self.recover()
        if self._table.ended:
            raise Stale(f"Table {self._table.id} has ended.")

    async def read_records_again(self) -> None:
        """After an erasure, or the rules would yet read out a held answer that it has hidden."""
        match = self._table.match
        try:
            stored = await self._store.game(self._table.id) if match else None
            if match and stored and (fresh_turn := match.restore(stored.records)):
                await self.append(fresh_turn)
        except StoreError:
            self.unsaved = True  # recovering reads them too

    async def recover(self) -> None:
        """Makes disk and memory agree. A record that landed stands; other changes are undone."""
        table = self._table
        await self._store.probe()
        if table.match:
            stored = await self._store.game(table.id)
            assert stored is not None
            table.match.restore(stored.records)
            in_doubt, self._in_doubt = self._in_doubt, None
            if in_doubt and in_doubt[0] == stored.records[-1].seq:
                table.adopt(in_doubt[1])
        if not table.ended:
            await self._store.save_table(self.as_saved(table.state))
        self.unsaved = False
        log.info("saving works again", extra={"table": table.id})
        if self._has_warned:
            self._has_warned = False
            table.remark("The table can be saved again, and goes on.")

    async def _begin_game(self, draft: TableState, new: StoredGame) -> None:
        at = self._clock.timestamp()
        daily = NewTry(draft.daily.day, draft.seats.people()[0].account_id) if draft.daily else None
        await self._write(self._store.begin_game(self.as_saved(draft), new, at, daily))

    async def _write(self, writing: Awaitable[T]) -> T:
        try:
            return await writing
        except Fenced:  # it is about to be unloaded, and its people follow it
            raise
        except StoreError:
            log.exception("table %d could not be saved", self._table.id)
            self._table.announce(line(Span(_CANNOT_WRITE, BAD)))
            self.unsaved = self._has_warned = True
            raise

    async def _why_unrated(self, state: TableState, game: AnyGame) -> str:
        if not game.can_be_rated:
            return f"{game.title} is only for fun"
        if state.seats.mixes_people_and_programs:
            return scoring.PEOPLE_AND_PROGRAMS
        numbered = list(enumerate(state.seats, 1))
        seats = {o.account_id: n for n, seat in numbered for o in seat.occupants if o.account_id}
        accounts = Counter(seats.values())
        teams = [(len(state.seats.at(seat).occupants), count) for seat, count in accounts.items()]
        unusual = state.unusual_options(game, rated=True)
        meetings = 0
        if len(teams) > 1:
            meetings = await self._store.most_meetings(seats, state.game, self._clock.timestamp())
        return scoring.why_unrated(teams, unusual, meetings)

    async def _try_result(self, last: Record, at: float) -> TryResult:
        stored, game = await self._store.game(self._table.id), self._table.game
        daily = self._table.state.daily
        assert stored and daily and last.ending and isinstance(game, ReportsAttempts)
        attempt = game.attempt([e for each in (*stored.records, last) for e in each.events])
        if last.ending.reason == "abandoned" or at > daily.closes_at:
            return TryResult(attempt._replace(solved=False, words=NOT_FINISHED), False, 0)
        if not attempt.answered:
            return TryResult(attempt._replace(words="given up"), False, 0)
        points = scoring.FOR_A_DAILY_SOLVED if attempt.solved else scoring.FOR_A_DAILY
        return TryResult(attempt, True, points)

    def _with_result(self, move: RecordWrite, match: Match) -> RecordWrite:
        state, ending = self._table.state, move.record.ending
        assert ending
        if self._table.is_practice:
            return move._replace(unplayed=True)
        entrants, rounds = [], match.witnesses[PUBLIC].view.round
        for number, seat in enumerate(state.seats, 1):
            made = match.choices_made(number, move.record)
            if ending.reason == "abandoned" and not seat.bot:
                return move._replace(
                    unplayed=len(state.seats.people()) == 1 and sum(made) < _HARDLY_PLAYED
                )
            for each in seat.occupants:
                if each.counts and each.account_id:
                    late = rounds - each.came_in_round if each.came_in_round else None
                    facts = not each.gave_up, *made, match.credit(number), late, each.program
                    entrants.append(scoring.Entrant(each.account_id, number, *facts))

        def awards(before: Mapping[int, PriorStanding]) -> Sequence[Award]:
            # Kept here, since a write that lands but reports a failure returns nothing.
            self.awards = scoring.awards(entrants, ending.winners, state.rated, before)
            self.ratings_before = {each: prior.skill.rating for each, prior in before.items()}
            return self.awards

        return move._replace(scoring=Scoring([each.account_id for each in entrants], awards))


class MemoryWriter(TableWriter):
    """Stores nothing. It is for a table that has only bots, and starts as it opens."""

    async def save(self, draft: TableState, game: AnyGame | None = None) -> None:
        self._table.adopt(draft, game)

    async def append(self, record: Record, draft: TableState | None = None) -> None:
        assert self._table.match
        self._table.match.accept(record)
        if draft:
            self._table.adopt(draft)

    async def note_fault(self) -> None:
        return

    async def _begin_game(self, draft: TableState, new: StoredGame) -> None:
        return


def _require_a_seat_alone_to_preside(table: Table) -> None:
    if table.host and table.host_presides:
        host, *mates = table.seats.seat_of(table.host.id).occupants
        if mates:
            raise Illegal(
                f"{host.name} runs this game, and cannot share a seat. {mates[0].name} can "
                f"`join {table.id} team=NAME`, or you can `join {table.id} alone`."
            )


def _seat_infos(table: Table, state: TableState) -> list[SeatInfo]:
    def birthdays(seat: TableSeat) -> list[tuple[int, int]]:
        return [day for each in table.sitting_in(seat) if (day := each.preferences.birthday)]

    return [
        SeatInfo(seat.bot, state.options_of(number), birthdays(seat))
        for number, seat in enumerate(table.seats, 1)
    ]
