"""Keeps one started game moving: people's actions, bots, the clock, stand-ins and giving up.

Changes happen one at a time. `_jobs` says which timers ought to be running as things stand, and
`reconsider` makes it so after anything changes.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from hogwarts_mud.castle import thinking
from hogwarts_mud.castle.chairs import Chair
from hogwarts_mud.castle.clock import Clock, Tasks, Timer
from hogwarts_mud.castle.match import Match
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.record import Record
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.journal import JournalError
from hogwarts_mud.text.refusals import Illegal, Refusal, Stale
from hogwarts_mud.text.style import BAD, Span, line

log = logging.getLogger(__name__)
_STAND_IN_LEVEL = "normal"
_RETRY_SECONDS = 3
_HEAD_START = 0.75  # of a window


class _Job(NamedTuple):
    delay: float
    run: Callable[[], Awaitable[None]]


class _Deadline(NamedTuple):
    decision: int
    of_window: bool


@dataclass
class _Alarm:
    """One setting of a job. The same job may be cancelled and set again."""

    timer: Timer | None = None


class Umpire:
    def __init__(
        self,
        table: Table,
        match: Match,
        settings: Settings,
        clock: Clock,
        random: Random,
        on_end: Callable[[Table], None],
    ) -> None:
        self._table, self._match, self._clock, self._random = table, match, clock, random
        self._settings, self._pace = settings.tables, settings.paces.named(table.pace)
        self._on_end = on_end
        self._lock = asyncio.Lock()
        self._tasks = Tasks()
        self._alarms: dict[Hashable, _Alarm] = {}
        self._unsaved = False  # the last write failed
        self._halted = self.giving_up = False

    async def submit(self, person: Person, seat: Seat, decision: int, action: Action) -> None:
        async with self._lock:
            if self._table.ended or self._halted:
                raise Stale("The game has stopped.")
            try:
                if self._unsaved:
                    await self._recover()
                await self._advance(lambda a: a.submit(seat, decision, action, "person"), person)
            except JournalError as error:
                raise Illegal(
                    "That could not be saved, so it was not played. Try again."
                ) from error
            except Refusal:
                raise
            except Exception:
                self._break_down()
        await self.settled()

    async def settled(self) -> None:
        """Waits for whatever happens without a pause, so that a next line meets its result."""
        await self._tasks.finished()

    def bot_action(self, seat: Seat, pending: Pending) -> Action:
        level = self._table.chairs.at(seat).bot or _STAND_IN_LEVEL
        view = self._match.witnesses[seat].view
        return self._table.game.bot(level, view, pending.ask, self._random)

    def give_up(self) -> None:
        """Abandons a paused game now."""
        self.giving_up = True
        self.reconsider()

    async def abandon(self) -> None:
        async with self._lock:
            if self._unsaved:
                await self._recover()
            if not self._table.ended:
                await self._advance(Arbiter.abandon)

    async def halt(self) -> None:
        """For shutting down: the game stays as the journal has it."""
        self._halted = True
        self.reconsider()
        async with self._lock:
            pass

    def reconsider(self) -> None:
        jobs = self._jobs()
        for key in self._alarms.keys() - jobs.keys():
            if timer := self._alarms.pop(key).timer:
                timer.cancel()
        open_ones = {key.of_window for key in jobs if isinstance(key, _Deadline)}
        self._table.deadlines = {k: at for k, at in self._table.deadlines.items() if k in open_ones}
        for key, job in jobs.items():
            if key in self._alarms:
                continue
            if isinstance(key, _Deadline):
                self._table.deadlines[key.of_window] = self._clock.now() + job.delay
            alarm = self._alarms[key] = _Alarm()
            if job.delay:
                alarm.timer = self._clock.call_later(job.delay, partial(self._fire, key, alarm))
            else:
                self._fire(key, alarm)

    def _jobs(self) -> dict[Hashable, _Job]:
        table, pace, settings = self._table, self._pace, self._settings
        timed = pace.decision_seconds > 0
        if table.ended or self._halted:
            return {}
        if self._unsaved:  # no clock runs, and nobody is played for
            return {"recover": _Job(_RETRY_SECONDS, self._recover)}
        if table.paused:
            wait = settings.abandon_untimed_days * 86400
            if (timed or table.is_lesson) and not table.held:
                wait = settings.abandon_minutes * 60
            abandon = _Job(0 if self.giving_up else wait, partial(self._advance, Arbiter.abandon))
            return {("abandon", self.giving_up): abandon}
        if table.held:
            return {}

        jobs: dict[Hashable, _Job] = {}
        for seat, chair in enumerate(table.chairs, 1):
            if timed and not chair.played_by_bot and not table.sitting_in(chair):
                grace = settings.restart_grace_seconds if chair.awaited else settings.grace_seconds
                jobs["grace", seat] = _Job(grace, partial(self._stand_in, chair))
        waits = any(
            table.chairs.at(seat).awaited
            for seat, p in self._match.pending.items()
            if not p.in_window
        )
        return jobs | self._plays() | ({} if waits else self._deadlines())

    def _plays(self) -> dict[Hashable, _Job]:
        table, pace, waiting = self._table, self._pace, self._match.pending.items()
        # Nobody types as fast as a bot, so in a window people get a head start. Where bots do not
        # pause, a seat that may answer early gets one too, or its options could change unread.
        race = any(
            (each.in_window or not pace.pause_seconds)
            and not (table.chairs.at(seat).played_by_bot or table.passes_itself(seat, each))
            for seat, each in waiting
        )
        jobs: dict[Hashable, _Job] = {}
        for seat, pending in waiting:
            chair = table.chairs.at(seat)
            autoshow = any(person.preferences.autoshow for person in table.sitting_in(chair))
            routine = table.passes_itself(seat, pending) or (pending.ask.routine and autoshow)
            if chair.played_by_bot or routine:
                holds_back = race and pending.in_window and chair.played_by_bot
                delay = pace.pause_seconds * pending.ask.pauses
                jobs["play", seat, pending.id, holds_back] = _Job(
                    pace.window_seconds * _HEAD_START if holds_back else delay,
                    partial(self._play_for, seat, pending),
                )
        return jobs

    def _deadlines(self) -> dict[Hashable, _Job]:
        """They run even while a bot has the seat, or handing it to one would reset the clock."""
        pace, decision = self._pace, self._match.decisions
        in_window = {pending.in_window for pending in self._match.pending.values()}
        jobs: dict[Hashable, _Job] = {}
        if True in in_window:
            jobs[_Deadline(decision, True)] = _Job(pace.window_seconds, self._expire)
        if False in in_window and pace.decision_seconds:
            seconds = pace.decision_seconds + pace.window_seconds * (True in in_window)
            jobs[_Deadline(decision, False)] = _Job(seconds, self._time_out)
        return jobs

    def _fire(self, key: Hashable, alarm: _Alarm) -> None:
        self._tasks.spawn(self._run(key, alarm))

    async def _run(self, key: Hashable, alarm: _Alarm) -> None:
        async with self._lock:
            if self._alarms.get(key) is not alarm:
                return
            try:
                if job := self._jobs().get(key):
                    await job.run()
            except JournalError:
                pass  # said and logged already; the job is set again below
            except Exception:
                self._break_down()
            if self._alarms.get(key) is alarm:
                del self._alarms[key]
            self.reconsider()

    async def _advance(
        self, step: Callable[[Arbiter], Record], answered: Person | None = None
    ) -> None:
        table = self._table
        try:
            await self._match.advance(step)
        except JournalError:
            if not self._unsaved:
                log.exception("table %d could not be saved", table.id)
                table.announce(
                    line(
                        Span(
                            "The server cannot write to its disk, so the game and its clock wait.",
                            BAD,
                        )
                    )
                )
            self._unsaved = True
            self.reconsider()
            table.update_all()
            raise
        self._tell(answered)

    async def _recover(self) -> None:
        await self._match.recover()
        self._unsaved = False
        log.info("saving works again", extra={"table": self._table.id})
        self._table.remark("The game can be saved again, and goes on.")
        self._tell()

    def _tell(self, answered: Person | None = None) -> None:
        table = self._table
        table.ended = self._match.ending is not None
        self.reconsider()
        table.update_all(answered)
        if table.ended:
            self._on_end(table)

    async def _play_for(self, seat: Seat, pending: Pending) -> None:
        chair = self._table.chairs.at(seat)
        if chair.bot in self._table.game.slow_levels:  # the lock keeps its view still meanwhile
            action = await thinking.for_a_bot(partial(self.bot_action, seat, pending))
        else:
            action = (
                self.bot_action(seat, pending) if chair.played_by_bot else pending.ask.default()
            )
        await self._advance(lambda arbiter: arbiter.submit(seat, pending.id, action, "bot"))

    async def _expire(self) -> None:
        await self._advance(Arbiter.expire)

    async def _time_out(self) -> None:
        """Unlike letting a window close, this counts against those who did not answer."""
        late = [self._table.chairs.at(seat) for seat in self._match.pending]
        await self._expire()
        for chair in late:
            chair.timeouts += 1
            chair.just_timed_out = True
            for person in self._table.sitting_in(chair):
                person.notify("Your time ran out, so that was played for you.")
            if chair.timeouts >= self._settings.timeouts_before_stand_in:
                await self._stand_in(chair)

    async def _stand_in(self, chair: Chair) -> None:
        if chair.played_by_bot or self._table.ended:
            return
        self._table.stand_in(chair)
        for person in self._table.sitting_in(chair):
            person.notify("Type `back`, or anything else, to take your seat again.")
        self.reconsider()
        self._table.update_all()

    def _break_down(self) -> None:
        """A bug stops this table and no other. Call while handling the exception."""
        table = self._table
        log.exception("table %d stopped", table.id)
        table.ended = True
        table.announce(line(Span("A fault in the server has stopped this game. Sorry.", BAD)))
        self.reconsider()
        for person in table.everyone():
            table.tell_the_end(person)
        self._on_end(table)
