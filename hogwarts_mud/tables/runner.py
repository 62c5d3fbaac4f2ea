"""Runs one table. Every change to it passes through here.

- Changes that are stored happen one at a time, inside `locked`.
- A change is on disk before the table adopts it, and before anyone is told.
- Each change ends in `_finish_change`, which makes the timers those that `schedule` says are due
  and sends everyone what is new.
- An exception in a game's code stops this table and no other.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Actor, Record, Typist
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.runtime.workers import FOR_BOTS
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.schedule import RECOVERING, Due, Job, closing, due
from hogwarts_mud.tables.seats import TableSeat
from hogwarts_mud.tables.side_wait import awaits_side_answers, update_side_wait
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.tables.storage import TableWriter
from hogwarts_mud.tables.table import Attendee, Table
from hogwarts_mud.tables.updates import Updates
from hogwarts_mud.tables.uptime import TableUptime
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.refusals import Illegal, Refusal, Stale
from hogwarts_mud.text.style import BAD, Span, line
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_STAND_IN_LEVEL = "normal"
_CROWD_SECONDS = 2  # for which a crowd's news of comings and goings is saved up
_DEADLINES = {"close window": True, "time out": False}  # whether each is a window's


@dataclass
class _Alarm:
    """One setting of a job. The same job may be cancelled and set again."""

    at: float
    timer: Timer | None = None


class GameRunner:
    def __init__(
        self,
        table: Table,
        settings: Settings,
        writer: TableWriter,
        clock: Clock,
        uptime: TableUptime,
        random: Random,
        on_change: Callable[["GameRunner"], None],
    ) -> None:
        """`on_change` is called when the table has a new state, and once when it has ended."""
        self.table, self._settings, self._random = table, settings, random
        self._clock, self.uptime, self._on_change = clock, uptime, on_change
        self.writer, self.updates = writer, Updates(table, clock)
        self.lock, self._tasks = asyncio.Lock(), Tasks()
        self._alarms: dict[Job, _Alarm] = {}
        self._shutting_down = self._is_held = self.evicted = False
        self.seconds_left: dict[Job, float] = {}  # when the table was held
        self._news_for: set[Seat] = set()  # if the change under way is for some seats alone
        self._crowd_knows: object = None  # the stage of the game that a crowd was last told of
        self._crowd_is_behind = False
        self._in_doubt: dict[int, object] = {}  # by visit, the prompts whose answer was not saved

    # Making a change.

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Surrounds a change that waits for the disk. Refuses a table that has ended."""
        async with self.lock:
            if self.table.ended or self._shutting_down:
                raise Stale("The game has stopped.")
            before = self.table.state
            try:
                yield
            finally:
                try:
                    self._finish_change(before)
                    if self._in_doubt and not self.writer.unsaved:
                        self._ask_the_unsaved_again()
                except Exception:
                    await self._stop_on_fault()
                    self._finish_change(self.table.state)
                if self.table.ended or self.table.state is not before:
                    self._on_change(self)

    @asynccontextmanager
    async def changing(self, game: AnyGame | None = None) -> AsyncIterator[TableState]:
        """Gives a copy of the state to edit, which replaces it once stored. An error drops it.

        Before the start, the table may change to another `game` with it.
        """
        async with self.locked():
            draft = self.table.state.copy()
            yield draft
            await self.writer.save(draft, game)

    @asynccontextmanager
    async def admitting(self) -> AsyncIterator[TableState]:
        """As `changing`, for adding one person. The rules of a running game are told of it."""
        async with self.locked():
            await self.writer.require_open()
            draft = self.table.state.copy()
            yield draft
            if draft.started and len(draft.seats) > len(self.table.seats):
                await self._advance(Arbiter.admit, draft)
            else:
                await self.writer.save(draft)

    def arrive(self, attendee: Attendee) -> None:
        self.table.arrive(attendee)
        self.updates.introduce(attendee.visit)
        with self._stopping_on_fault():
            self._finish_change()
            if not attendee.occupant_id:
                self.updates.update(attendee.visit)

    def welcome_back(self, visit: Visit, is_behind: bool) -> None:
        """For one from another process. Nobody else is told."""
        with self._stopping_on_fault():
            self._sync_timers()
            if is_behind:
                self.updates.update(visit)

    def refresh(self) -> None:
        """Ends a change that is not stored: someone has gone, or has changed a setting."""
        with self._stopping_on_fault():
            self._finish_change()

    def _finish_change(self, before: TableState | None = None) -> None:
        """Sets the timers and sends the news. With no `before`, spectators have none."""
        news_for, self._news_for = self._news_for, set()
        self._sync_timers()
        if news_for:
            self.updates.update_seats(news_for)
            return
        table, match = self.table, self.table.match
        if before and before is not table.state:
            self.updates.tell_of_terms(before)
        stage = table.phase, table.game, match and match.steps
        if table.is_crowded and stage == self._crowd_knows:
            self.updates.update_those_who_cannot_wait()
            if not self._crowd_is_behind:
                self._crowd_is_behind = True
                self._clock.call_later(_CROWD_SECONDS, self._update_the_crowd)
            return
        self._crowd_knows = stage
        self.updates.update_players()
        if before:
            self.updates.update_spectators()

    def _ask_the_unsaved_again(self) -> None:
        """An answer that landed after all has closed its prompt, and so is not asked for."""
        in_doubt, self._in_doubt = self._in_doubt, {}
        for attendee in filter(None, map(self.table.attendees.get, in_doubt)):
            self.updates.update(visit := attendee.visit)
            if in_doubt[visit.id] == (attendee.asked, attendee.side.shown):
                self.updates.ask_again(visit)

    def _update_the_crowd(self) -> None:
        self._crowd_is_behind = False
        with self._stopping_on_fault():
            self.updates.update_players()
            self.updates.update_spectators()

    async def wait_for_jobs(self) -> None:
        """Waits for whatever happens without a pause, so that a next line meets its result."""
        await self._tasks.finished()

    # The game.

    async def start(self) -> None:
        async with self.locked():
            await self.writer.start(self._settings.limits.rounds, self._random)
        log.info("game began", extra={"table": self.table.id, "game": self.table.game.key})
        await self.wait_for_jobs()

    async def submit(
        self, visit: Visit, decision: int, action: Action, by: Actor, words_hidden: bool
    ) -> None:
        table, now = self.table, self.uptime.now()  # before any wait for the lock
        async with self._typing(visit, words_hidden) as (number, typist):
            draft, hold = None, awaits_side_answers(table)
            pending, stopwatch = self._match.pending.get(number), table.state.stopwatch
            if pending and pending.ask.timed and stopwatch:
                action = action._replace(millis=round(stopwatch.seconds(now) * 1000))
            if table.seats.at(number).timeouts:
                draft = table.state.copy()
                draft.seats.at(number).timeouts = 0
            record = self._match.propose(lambda a: a.submit(number, decision, action, by, hold))
            await self._store_record(replace(record, typist=typist), draft)
            if attendee := table.attendees.get(visit.id):
                # They closed it themselves, so need not be told.
                attendee.asked = attendee.side.shown = None
        await self.wait_for_jobs()

    async def submit_side(
        self, visit: Visit, side_id: int, action: Action, words_hidden: bool
    ) -> None:
        """Stores a side answer. It touches no clock, and no count of timeouts."""
        async with self._typing(visit, words_hidden) as (number, typist):
            record = self._match.propose(lambda a: a.submit_side(number, side_id, action))
            await self.writer.append(replace(record, typist=typist))
            self.table.visits.notify(visit, f"Your side answer is in: {quoted(action.args[0])}.")
            self.updates.settle_side(visit, side_id)
            for mate in self.table.sitting_in(self.table.seats.at(number)):
                if mate is not visit:
                    self.table.visits.notify(mate, f"{visit.name} has given your side answer.")
        await self.wait_for_jobs()

    @asynccontextmanager
    async def _typing(self, visit: Visit, words_hidden: bool) -> AsyncIterator[tuple[Seat, Typist]]:
        """Surrounds the storing of what a person has typed. Gives their seat, and who they are."""
        table = self.table
        async with self.locked():
            occupant = table.require_seated(visit)
            if table.phase == Phase.PAUSED:
                raise Stale("The game has just been paused, so that was not played.")
            typist = Typist(table.player_number(occupant), words_hidden)
            try:
                await self.writer.require_open()
                yield table.seats.number_of(occupant.id), typist
            except StoreError as error:
                if attendee := table.attendees.get(visit.id):
                    self._in_doubt[visit.id] = attendee.asked, attendee.side.shown
                raise Illegal(
                    "That could not be saved. If you are asked again, it was not played."
                ) from error
            except Refusal:
                raise
            except Exception:
                await self._stop_on_fault()

    def bot_action(self, number: Seat, pending: Pending) -> Action:
        table, view = self.table, self._match.witnesses[number].view
        if level := table.seats.at(number).bot:
            return table.game.bot(level, view, pending.ask, self._random)
        level = self._stand_in_level
        return table.game.stand_in(level, view, pending.ask, self._random, table.state.rated)

    async def stand_in(self, number: Seat) -> None:
        """Hands a seat to a bot. Call it `locked`."""
        draft = self.table.state.copy()
        draft.seats.at(number).stand_in = True
        await self.writer.save(draft)
        self._tell_of_stand_in(draft.seats.at(number))

    async def abandon(self) -> None:
        """Ends the game with no result, or closes a table that is gathering."""
        async with self.locked():
            await self.writer.require_open()
            if self.table.started:
                await self._advance(Arbiter.abandon)
            else:
                await self.writer.close()

    def evict(self) -> None:
        """Abandons a deserted game as soon as it can, unless a player is back by then."""
        self.evicted = True
        self._sync_timers()

    def hold(self) -> None:
        """Stops the timers, and notes how long each had left. People can still act."""
        if self._is_held:
            return
        now, self._is_held = self._clock.now(), True
        stopped = (job for job in self._alarms if job.kind != "close daily")  # its day goes on
        self.seconds_left = {job: self._alarms[job].at - now for job in stopped}
        for alarm in self._alarms.values():
            if alarm.timer:
                alarm.timer.cancel()

    def release(self) -> None:
        """Starts the timers. Each that is in `seconds_left` has that long."""
        self._is_held, self._alarms = False, {}
        with self._stopping_on_fault():
            self._sync_timers()
        self.seconds_left = {}

    async def halt(self) -> None:
        """Stops the timers for a shutdown. The table stays as it is stored."""
        self._shutting_down = True
        self._sync_timers()
        async with self.lock:
            pass

    @property
    def is_halted(self) -> bool:
        return self._shutting_down

    @property
    def _match(self) -> Match:
        assert self.table.match
        return self.table.match

    @property
    def _stand_in_level(self) -> str:
        levels = self.table.game.levels
        return _STAND_IN_LEVEL if _STAND_IN_LEVEL in levels else levels[0]

    async def _advance(
        self, step: Callable[[Arbiter], Record], draft: TableState | None = None
    ) -> None:
        await self._store_record(self._match.propose(step), draft)

    async def _store_record(self, record: Record, draft: TableState | None) -> None:
        if not (self.table.is_timed or record.private) and self.table.seats.with_people > 1:
            draft = draft or self.table.state.copy()
            draft.moved_at = self.uptime.now()
        await self.writer.append(record, draft)
        self._news_for = record.concerned if record.private else set()

    async def _stop_on_fault(self) -> None:
        """Stops the table after a bug. Call it while handling the exception."""
        log.exception("table %d stopped", self.table.id)
        await self._stop()

    async def _stop(self) -> None:
        table = self.table
        try:
            await self.writer.note_fault()
        except StoreError:
            log.exception("table %d will be taken up at the next start", table.id)
        table.announce(line(Span("A fault in the server has stopped this game. Sorry.", BAD)))
        table.stop()

    @contextmanager
    def _stopping_on_fault(self) -> Iterator[None]:
        """Surrounds a game's code that runs without the lock. A bug stops the table soon after."""

        async def stop() -> None:
            with suppress(Stale):
                async with self.locked():
                    await self._stop()

        try:
            yield
        except Exception:
            log.exception("table %d stopped", self.table.id)
            self._tasks.spawn(stop())

    # Timers, and their jobs.

    def _due(self) -> Due:
        if self.table.ended or (self._shutting_down and not self._is_held):
            return {}
        if self.writer.unsaved:
            return RECOVERING
        jobs = due(self.table, self._settings, self._clock.now(), self.uptime.now(), self.evicted)
        return closing(self.table, self._clock.timestamp()) | jobs

    def _sync_timers(self) -> None:
        self.evicted &= self.table.is_deserted
        update_side_wait(self.table, self._clock.now())
        jobs, deadlines = self._due(), self.table.deadlines
        for job in self._alarms.keys() - jobs.keys():
            if timer := self._alarms.pop(job).timer:
                timer.cancel()
        for kind, is_window in _DEADLINES.items():
            if all(job.kind != kind for job in jobs):
                deadlines.pop(is_window, None)
        for job, usual in jobs.items():
            if job in self._alarms:
                continue
            delay = self.seconds_left.get(job, usual)
            alarm = self._alarms[job] = _Alarm(self._clock.now() + delay)
            if job.kind in _DEADLINES:
                deadlines[_DEADLINES[job.kind]] = alarm.at
            if self._is_held:
                continue
            if delay > 0:
                alarm.timer = self._clock.call_later(delay, partial(self._fire, job, alarm))
            else:
                self._fire(job, alarm)

    def _fire(self, job: Job, alarm: _Alarm) -> None:
        self._tasks.spawn(self._run_if_due(job, alarm))

    async def _run_if_due(self, job: Job, alarm: _Alarm) -> None:
        with suppress(Stale):
            async with self.locked():
                if self._alarms.get(job) is not alarm:
                    return
                try:
                    if job in self._due():
                        await self._run(job)
                except StoreError:
                    self.writer.unsaved = True  # after a failed read too, or this would spin
                except Exception:
                    await self._stop_on_fault()
                if self._alarms.get(job) is alarm:
                    del self._alarms[job]

    async def _run(self, job: Job) -> None:
        match job.kind:
            case "recover":
                await self.writer.recover()
            case "store absences":
                await self.writer.save_absences()
            case "stop expecting":
                self._stop_expecting(job.occupant)
            case "abandon":
                await self._advance(Arbiter.abandon)
            case "close daily":
                self.table.remark("This puzzle's day is over. `daily` has today's.")
                await self._advance(Arbiter.abandon)
            case "stand in":
                await self.stand_in(job.seat)
            case "play":
                await self._play_for(job.seat)
            case "close window":
                await self._close_window()
            case "time out":
                await self._time_out()
            case "end side wait":
                self.table.side_wait.is_over = True
            case "release":
                await self._advance(Arbiter.expire)
            case "end unwon":
                await self._advance(partial(Arbiter.stop, reason="no_winner"))
                self.table.remark("Only stand-ins were left in the game, and they cannot win it.")

    def _stop_expecting(self, occupant_id: int | None) -> None:
        """None stands for all who are expected."""
        late = {occupant_id} if occupant_id else set(self.table.expected)
        for occupant in self.table.seats.people():
            if occupant.id in late:
                self.table.remark(f"{occupant.name} has not come back, and so leaves the table.")
        self.table.expected -= late

    async def _play_for(self, number: Seat) -> None:
        seat, pending = self.table.seats.at(number), self._match.pending[number]
        by: Actor = "bot" if seat.played_by_bot else "routine"
        if seat.bot in self.table.game.slow_levels:  # the lock keeps its view still meanwhile
            action = await FOR_BOTS.call(partial(self.bot_action, number, pending))
        else:
            action = self.bot_action(number, pending) if by == "bot" else pending.ask.default()
        hold = awaits_side_answers(self.table)
        await self._advance(lambda a: a.submit(number, pending.id, action, by, hold))

    async def _close_window(self) -> None:
        table = self.table
        late = [each for each in table.players() if (p := table.pending(each)) and p.in_window]
        await self._advance(partial(Arbiter.expire, hold=awaits_side_answers(table)))
        for visit in late:
            if not table.has_side_prompt(visit):  # or it would seem to be about that
                table.visits.notify(visit, "Your time ran out, so you passed.")

    async def _time_out(self) -> None:
        """Plays the defaults. Unlike a closing window, this counts against those who were late."""
        table, draft = self.table, self.table.state.copy()
        record = self._match.propose(Arbiter.expire)
        awaited = (draft.seats.at(answer.seat) for answer in record.answers)
        late = [seat for seat in awaited if not seat.played_by_bot]
        # In a race, the next line is not doubted: that would cost its typist the next one too.
        is_a_race = any(each.ask.timed for each in self._match.pending.values())
        for seat in late:
            seat.timeouts += 1
            seat.stand_in = seat.timeouts >= self._settings.tables.timeouts_before_stand_in
        await self._store_record(record, draft)
        for seat in late:
            for visit in table.sitting_in(seat):
                table.attendees[visit.id].timed_out = not is_a_race
                table.visits.notify(visit, "Your time ran out, so that was played for you.")
            if seat.stand_in and not table.ended:
                self._tell_of_stand_in(seat)

    def _tell_of_stand_in(self, seat: TableSeat) -> None:
        self.table.remark(f"A bot stands in for {seat.name}.")
        for visit in self.table.sitting_in(seat):
            self.table.visits.notify(
                visit, "Type `back`, or anything else, to take your seat again."
            )
