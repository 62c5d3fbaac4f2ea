"""Keeps one table moving: people's changes and actions, bots, the clock, stand-ins and giving up.

Changes happen one at a time, and each ends in `reconsider`. `_jobs` says which timers ought to be
running as things stand, so what nobody can be refused, such as a lost connection, is a job too, and
is tried again until it is stored.
"""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from hogwarts_mud.castle.chairs import Absence
from hogwarts_mud.castle.keeper import Keeper
from hogwarts_mud.castle.match import Match
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.table_state import TableState
from hogwarts_mud.castle.uptime import Uptime
from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.record import Actor, Record
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.runtime.workers import FOR_BOTS
from hogwarts_mud.settings.config import Pace, Settings
from hogwarts_mud.store.games import JournalError
from hogwarts_mud.store.store import Store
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
        settings: Settings,
        store: Store,
        clock: Clock,
        uptime: Uptime,
        random: Random,
        on_change: Callable[[Table], None],
    ) -> None:
        self._table, self._settings, self._store, self._random = table, settings, store, random
        self._clock, self._uptime, self._on_change = clock, uptime, on_change
        self.keeper = Keeper(table, store, clock, uptime)
        self._tasks = Tasks()
        self._alarms: dict[Hashable, _Alarm] = {}
        self._halted = self.giving_up = False

    @property
    def _pace(self) -> Pace:
        return self._settings.paces.named(self._table.state.pace)

    @property
    def _match(self) -> Match:
        assert self._table.match
        return self._table.match

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Around every change. Afterwards the timers follow it, and everyone is told of it."""
        table = self._table
        async with table.lock:
            if table.ended or self._halted:
                raise Stale("The game has stopped.")
            state = table.state
            try:
                yield
            finally:
                await self._tell_everyone()
                if table.ended or table.state is not state:
                    self._on_change(table)

    async def _tell_everyone(self) -> None:
        self.reconsider()
        try:
            self._table.update_all()
        except Exception:
            await self._break_down()
            self.reconsider()
            self._table.update_all()

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[TableState]:
        """Gives a copy of the state to edit, which replaces it once stored. An error drops it."""
        async with self.locked():
            draft = self._table.state.copy()
            yield draft
            await self.keeper.save(draft)

    async def start(self) -> None:
        async with self.locked():
            await self.keeper.start(self._settings.limits.rounds, self._random)
        log.info("game began", extra={"table": self._table.id, "game": self._table.game.key})
        await self.settled()

    async def submit(
        self, person: Person, seat: Seat, decision: int, action: Action, by: Actor, muted: bool
    ) -> None:
        async with self.locked():
            try:
                await self.keeper.require_open()
                draft, member = None, self._table.member(person)
                if member and (self._table.chairs.at(seat).timeouts or member.muted != muted):
                    draft = self._table.state.copy()
                    draft.chairs.at(seat).timeouts = 0
                    draft.chairs.member(member.id).muted = muted
                await self._advance(lambda a: a.submit(seat, decision, action, by), draft)
                self._table.note_answer(person)
            except JournalError as error:
                raise Illegal(
                    "That could not be saved. If you are asked again, it was not played."
                ) from error
            except Refusal:
                raise
            except Exception:
                await self._break_down()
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
        """Ends the game with no result, or closes a table that is gathering."""
        async with self.locked():
            await self.keeper.require_open()
            if self._table.started:
                await self._advance(Arbiter.abandon)
                return
            draft = self._table.state.copy()
            draft.chairs.chairs.clear()
            await self.keeper.save(draft)

    async def halt(self) -> None:
        """For shutting down: the table stays as it is stored."""
        self._halted = True
        self.reconsider()
        async with self._table.lock:
            pass

    def reconsider(self) -> None:
        self.giving_up &= self._table.paused  # a player who is back in time keeps the game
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
            if job.delay > 0:
                alarm.timer = self._clock.call_later(job.delay, partial(self._fire, key, alarm))
            else:
                self._fire(key, alarm)

    def _fire(self, key: Hashable, alarm: _Alarm) -> None:
        self._tasks.spawn(self._run(key, alarm))

    async def _run(self, key: Hashable, alarm: _Alarm) -> None:
        with suppress(Stale):
            async with self.locked():
                if self._alarms.get(key) is not alarm:
                    return
                try:
                    if job := self._jobs().get(key):
                        await job.run()
                except JournalError:
                    self.keeper.unsaved = True  # after a failed read too, or this would spin
                except Exception:
                    await self._break_down()
                if self._alarms.get(key) is alarm:
                    del self._alarms[key]

    def _jobs(self) -> dict[Hashable, _Job]:
        table = self._table
        if table.ended or self._halted:
            return {}
        if self.keeper.unsaved:  # no clock runs, and nobody is played for
            return {"recover": _Job(_RETRY_SECONDS, self.keeper.recover)}
        jobs: dict[Hashable, _Job] = {}
        if table.absences_differ:
            jobs["absences"] = _Job(0, self._store_absences)
        if table.paused:
            return jobs or self._giving_up()
        if table.started:
            return jobs if table.state.held else jobs | self._playing()
        if table.missing:
            jobs["missing"] = _Job(self._settings.tables.restart_grace_seconds, self._stop_waiting)
        return jobs

    def _giving_up(self) -> dict[Hashable, _Job]:
        state, settings = self._table.state, self._settings.tables
        untimed = not self._pace.decision_seconds and not state.is_lesson
        wait = settings.abandon_minutes * 60
        if state.started and (untimed or state.held or state.long_wait):
            wait = settings.abandon_untimed_days * 86400
        since = max(each.absence.since for each in state.chairs.people() if each.absence)
        left = 0 if self.giving_up else since + wait - self._uptime.now()
        end = partial(self._advance, Arbiter.abandon) if state.started else self._stop_waiting
        return {("give up", self.giving_up): _Job(left, end)}

    def _playing(self) -> dict[Hashable, _Job]:
        table, settings = self._table, self._settings.tables
        jobs: dict[Hashable, _Job] = {}
        for seat, chair in enumerate(table.chairs if self._pace.decision_seconds else (), 1):
            if not chair.played_by_bot and not table.sitting_in(chair):
                missing = table.is_missing(chair)
                grace = settings.restart_grace_seconds if missing else settings.grace_seconds
                jobs["grace", seat] = _Job(grace, partial(self.stand_in, seat))
        waits = table.missing and any(
            table.is_missing(table.chairs.at(seat))
            for seat, pending in self._match.pending.items()
            if not pending.in_window
        )
        if self._waits_in_window():
            return jobs | self._plays(bots_wait=True)
        return jobs | self._plays() | ({} if waits else self._deadlines())

    def _waits_in_window(self) -> bool:
        """With no clock, and only bots for company, a window stays open for its person."""
        if self._pace.decision_seconds or self._table.chairs.with_people > 1:
            return False
        return any(
            pending.in_window and not self._table.chairs.at(seat).played_by_bot
            for seat, pending in self._match.pending.items()
        )

    def _plays(self, bots_wait: bool = False) -> dict[Hashable, _Job]:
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
            holds_back = race and pending.in_window and chair.played_by_bot
            if (chair.played_by_bot or routine) and not (holds_back and bots_wait):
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
            jobs[_Deadline(decision, True)] = _Job(pace.window_seconds, self._close_window)
        if False in in_window and pace.decision_seconds:
            seconds = pace.decision_seconds + pace.window_seconds * (True in in_window)
            jobs[_Deadline(decision, False)] = _Job(seconds, self._time_out)
        return jobs

    async def _advance(
        self, step: Callable[[Arbiter], Record], draft: TableState | None = None
    ) -> None:
        record = self._match.propose(step)
        if not self._pace.decision_seconds and self._table.chairs.with_people > 1:
            draft = draft or self._table.state.copy()
            draft.moved_at = self._uptime.now()
        await self.keeper.append(record, draft)

    async def _store_absences(self) -> None:
        """Notes who has gone and who is back. Before the start, one who has gone loses the seat."""
        table = self._table
        lines = await self._store.lines_said(table.id) if table.started else 0
        draft = table.state.copy()
        for member in draft.chairs.people():
            if table.holder(member):
                member.absence, draft.long_wait = None, False
            elif not (table.started or member.id in table.missing):
                draft.chairs.unseat(member)
            elif member.absence is None:
                member.absence = Absence(self._uptime.now(), table.events_seen_by(member), lines)
        await self.keeper.save(draft)

    async def _stop_waiting(self) -> None:
        """For those who have not come back to a gathering table since a restart."""
        for member in self._table.chairs.people():
            if member.id in self._table.missing:
                self._table.remark(f"{member.name} has not come back, and so leaves the table.")
        self._table.missing.clear()

    async def _play_for(self, seat: Seat, pending: Pending) -> None:
        chair = self._table.chairs.at(seat)
        by: Actor = "bot" if chair.played_by_bot else "routine"
        if chair.bot in self._table.game.slow_levels:  # the lock keeps its view still meanwhile
            action = await FOR_BOTS.call(partial(self.bot_action, seat, pending))
        else:
            action = self.bot_action(seat, pending) if by == "bot" else pending.ask.default()
        await self._advance(lambda arbiter: arbiter.submit(seat, pending.id, action, by))

    async def _close_window(self) -> None:
        table = self._table
        late = [each for each in table.players() if (p := table.pending(each)) and p.in_window]
        await self._advance(Arbiter.expire)
        for person in late:
            person.notify("Your time ran out, so you passed.")

    async def _time_out(self) -> None:
        """Unlike letting a window close, this counts against those who did not answer."""
        table, draft = self._table, self._table.state.copy()
        late = [seat for seat in self._match.pending if not table.chairs.at(seat).played_by_bot]
        for chair in map(draft.chairs.at, late):
            chair.timeouts += 1
            chair.stand_in = chair.timeouts >= self._settings.tables.timeouts_before_stand_in
        await self._advance(Arbiter.expire, draft)
        for chair in map(table.chairs.at, late):
            table.tell_of_timeout(chair)
            if chair.stand_in and not table.ended:
                table.tell_of_stand_in(chair)

    async def stand_in(self, seat: Seat) -> None:
        """Call it `locked`."""
        draft = self._table.state.copy()
        draft.chairs.at(seat).stand_in = True
        await self.keeper.save(draft)
        self._table.tell_of_stand_in(self._table.chairs.at(seat))

    async def _break_down(self) -> None:
        """A bug stops this table and no other. Call while handling the exception."""
        table = self._table
        log.exception("table %d stopped", table.id)
        try:
            await self._store.stop_game(table.id)
        except JournalError:
            log.exception("table %d will be taken up at the next start", table.id)
        table.stopped = True
        table.announce(line(Span("A fault in the server has stopped this game. Sorry.", BAD)))
