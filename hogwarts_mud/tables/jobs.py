"""What a table does by itself when a timer fires. Call it with the table locked."""

from functools import partial
from random import Random

from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.record import Actor
from hogwarts_mud.runtime.workers import FOR_BOTS
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.tables.recorder import Recorder
from hogwarts_mud.tables.schedule import Job
from hogwarts_mud.tables.seats import TableSeat
from hogwarts_mud.tables.side_wait import awaits_side_answers
from hogwarts_mud.tables.storage import TableWriter
from hogwarts_mud.tables.table import Table

_STAND_IN_LEVEL = "normal"


class Jobs:
    def __init__(
        self,
        table: Table,
        settings: Settings,
        writer: TableWriter,
        recorder: Recorder,
        random: Random,
    ) -> None:
        self._table, self._settings, self._random = table, settings, random
        self._writer, self._recorder = writer, recorder

    async def run(self, job: Job) -> None:
        match job.kind:
            case "recover":
                await self._writer.recover()
            case "store absences":
                await self._writer.save_absences()
            case "stop expecting":
                self._stop_expecting(job.occupant)
            case "abandon":
                await self._recorder.advance(Arbiter.abandon)
            case "close daily":
                self._table.remark("This puzzle's day is over. `daily` has today's.")
                await self._recorder.advance(Arbiter.abandon)
            case "stand in":
                await self.stand_in(job.seat)
            case "play":
                await self._play_for(job.seat)
            case "close window":
                await self._close_window()
            case "time out":
                await self._time_out()
            case "end side wait":
                self._table.side_wait.is_over = True
            case "release":
                await self._recorder.advance(Arbiter.expire)
            case "end unwon":
                await self._recorder.advance(partial(Arbiter.stop, reason="no_winner"))
                self._table.remark("Only stand-ins were left in the game, and they cannot win it.")

    def bot_action(self, number: Seat, pending: Pending) -> Action:
        """It changes nothing, and so needs no lock."""
        table, view = self._table, self._recorder.match.witnesses[number].view
        if level := table.seats.at(number).bot:
            return table.game.bot(level, view, pending.ask, self._random)
        level = self._stand_in_level
        return table.game.stand_in(level, view, pending.ask, self._random, table.state.rated)

    async def stand_in(self, number: Seat) -> None:
        """Hands a seat to a bot."""
        draft = self._table.state.copy()
        draft.seats.at(number).stand_in = True
        await self._writer.save(draft)
        self._tell_of_stand_in(draft.seats.at(number))

    @property
    def _stand_in_level(self) -> str:
        levels = self._table.game.levels
        return _STAND_IN_LEVEL if _STAND_IN_LEVEL in levels else levels[0]

    def _stop_expecting(self, occupant_id: int | None) -> None:
        """None stands for all who are expected."""
        late = {occupant_id} if occupant_id else set(self._table.expected)
        for occupant in self._table.seats.people():
            if occupant.id in late:
                self._table.remark(f"{occupant.name} has not come back, and so leaves the table.")
        self._table.expected -= late

    async def _play_for(self, number: Seat) -> None:
        seat, pending = self._table.seats.at(number), self._recorder.match.pending[number]
        by: Actor = "bot" if seat.played_by_bot else "routine"
        if seat.bot in self._table.game.slow_levels:  # the lock keeps its view still meanwhile
            action = await FOR_BOTS.call(partial(self.bot_action, number, pending))
        else:
            action = self.bot_action(number, pending) if by == "bot" else pending.ask.default()
        hold = awaits_side_answers(self._table)
        await self._recorder.advance(lambda a: a.submit(number, pending.id, action, by, hold))

    async def _close_window(self) -> None:
        table = self._table
        late = [each for each in table.players() if (p := table.pending(each)) and p.in_window]
        await self._recorder.advance(partial(Arbiter.expire, hold=awaits_side_answers(table)))
        for visit in late:
            if not table.has_side_prompt(visit):  # or it would seem to be about that
                table.visits.notify(visit, "Your time ran out, so you passed.")

    async def _time_out(self) -> None:
        """Plays the defaults. Unlike a closing window, this counts against those who were late."""
        table, draft = self._table, self._table.state.copy()
        record = self._recorder.match.propose(Arbiter.expire)
        awaited = (draft.seats.at(answer.seat) for answer in record.answers)
        late = [seat for seat in awaited if not seat.played_by_bot]
        # In a race, the next line is not doubted: that would cost its typist the next one too.
        is_a_race = any(each.ask.timed for each in self._recorder.match.pending.values())
        for seat in late:
            seat.timeouts += 1
            seat.stand_in = seat.timeouts >= self._settings.tables.timeouts_before_stand_in
        await self._recorder.store(record, draft)
        for seat in late:
            for visit in table.sitting_in(seat):
                table.attendees[visit.id].timed_out = not is_a_race
                table.visits.notify(visit, "Your time ran out, so that was played for you.")
            if seat.stand_in and not table.ended:
                self._tell_of_stand_in(seat)

    def _tell_of_stand_in(self, seat: TableSeat) -> None:
        self._table.remark(f"A bot stands in for {seat.name}.")
        for visit in self._table.sitting_in(seat):
            self._table.visits.notify(
                visit, "Type `back`, or anything else, to take your seat again."
            )
