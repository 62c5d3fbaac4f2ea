"""Runs one table. Every change to it passes through here.

- Changes that are stored happen one at a time, inside `locked`.
- A change is on disk before the table adopts it, and before anyone is told.
- Each change ends in `_finish_change`, which makes the timers those that `schedule` says are due
  and sends everyone what is new.
- An exception in a game's code stops this table and no other.
- Its parts keep no reference to it, so an ended one need not wait for a full collection.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from random import Random

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Actor, Typist
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.jobs import Jobs
from hogwarts_mud.tables.news import News
from hogwarts_mud.tables.recorder import Recorder
from hogwarts_mud.tables.side_wait import awaits_side_answers
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.tables.storage import TableWriter
from hogwarts_mud.tables.table import Attendee, Table
from hogwarts_mud.tables.timers import Alarm, Timers
from hogwarts_mud.tables.updates import Updates
from hogwarts_mud.tables.uptime import TableUptime
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.refusals import Illegal, Refusal, Stale
from hogwarts_mud.text.style import BAD, Span, line
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)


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
        self.uptime, self._on_change = uptime, on_change
        self.writer, self.updates = writer, Updates(table, clock)
        self.lock, self._tasks = asyncio.Lock(), Tasks()
        self._recorder = Recorder(table, writer, uptime)
        self._news = News(table, self.updates, clock)
        self.timers = Timers(table, settings, writer, clock, uptime)
        self.jobs = Jobs(table, settings, writer, self._recorder, random)

    # Making a change.

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Surrounds a change that waits for the disk. Refuses a table that has ended."""
        async with self.lock:
            if self.table.ended or self.timers.is_halted:
                raise Stale("The game has stopped.")
            before = self.table.state
            try:
                yield
            finally:
                try:
                    self._finish_change(before)
                    if not self.writer.unsaved:
                        self._news.ask_the_unsaved_again()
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
                await self._recorder.advance(Arbiter.admit, draft)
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
            self.timers.sync(self._fire)
            if is_behind:
                self.updates.update(visit)

    def refresh(self) -> None:
        """Ends a change that is not stored: someone has gone, or has changed a setting."""
        with self._stopping_on_fault():
            self._finish_change()

    def _finish_change(self, before: TableState | None = None) -> None:
        """Sets the timers and sends the news. With no `before`, spectators have none."""
        concerned = self._recorder.take_concerned()
        self.timers.sync(self._fire)
        if concerned:
            self.updates.update_seats(concerned)
        else:
            self._news.send(before, self._update_the_crowd)

    def _update_the_crowd(self) -> None:
        with self._stopping_on_fault():
            self._news.update_the_crowd()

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
            pending, stopwatch = self._recorder.match.pending.get(number), table.state.stopwatch
            if pending and pending.ask.timed and stopwatch:
                action = action._replace(millis=round(stopwatch.seconds(now) * 1000))
            if table.seats.at(number).timeouts:
                draft = table.state.copy()
                draft.seats.at(number).timeouts = 0
            record = self._recorder.match.propose(
                lambda a: a.submit(number, decision, action, by, hold)
            )
            await self._recorder.store(replace(record, typist=typist), draft)
            if attendee := table.attendees.get(visit.id):
                # They closed it themselves, so need not be told.
                attendee.asked = attendee.side.shown = None
        await self.wait_for_jobs()

    async def submit_side(
        self, visit: Visit, side_id: int, action: Action, words_hidden: bool
    ) -> None:
        """Stores a side answer. It touches no clock, and no count of timeouts."""
        async with self._typing(visit, words_hidden) as (number, typist):
            record = self._recorder.match.propose(lambda a: a.submit_side(number, side_id, action))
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
                self._news.note_unsaved(visit)
                raise Illegal(
                    "That could not be saved. If you are asked again, it was not played."
                ) from error
            except Refusal:
                raise
            except Exception:
                await self._stop_on_fault()

    async def abandon(self) -> None:
        """Ends the game with no result, or closes a table that is gathering."""
        async with self.locked():
            await self.writer.require_open()
            if self.table.started:
                await self._recorder.advance(Arbiter.abandon)
            else:
                await self.writer.close()

    # Timers, and their jobs.

    async def wait_for_jobs(self) -> None:
        """Waits for whatever happens without a pause, so that a next line meets its result."""
        await self._tasks.finished()

    def evict(self) -> None:
        """Abandons a deserted game as soon as it can, unless a player is back by then."""
        self.timers.evicted = True
        self.timers.sync(self._fire)

    def release(self) -> None:
        """Starts the timers, after `timers.hold`."""
        with self._stopping_on_fault():
            self.timers.release(self._fire)

    async def halt(self) -> None:
        """Stops the timers for a shutdown. The table stays as it is stored."""
        self.timers.is_halted = True
        self.timers.sync(self._fire)
        async with self.lock:
            pass

    def _fire(self, alarm: Alarm) -> None:
        self._tasks.spawn(self._run_if_due(alarm))

    async def _run_if_due(self, alarm: Alarm) -> None:
        with suppress(Stale):
            async with self.locked():
                if not self.timers.is_set(alarm):
                    return
                try:
                    if alarm.job in self.timers.due():
                        await self.jobs.run(alarm.job)
                except StoreError:
                    self.writer.unsaved = True  # after a failed read too, or this would spin
                except Exception:
                    await self._stop_on_fault()
                self.timers.clear(alarm)

    # Faults.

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
