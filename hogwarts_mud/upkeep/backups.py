"""Backups that a running server makes: on a schedule, and when an operator asks."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Event, Thread
from typing import TypeVar

from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.backups import Backup, BackupFolder
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import TITLE, Span, counted, line
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

T = TypeVar("T")
log = logging.getLogger(__name__)
_HOUR = 3600
_RETRY_MINUTES = 15
_CLOSING_SECONDS = 2
_DUTY_SECONDS = 60  # between looks at whether it has fallen to this node


class Backups:
    def __init__(
        self,
        folder: BackupFolder,
        every_hours: float,
        visits: Visits,
        clock: Clock,
        is_on_duty: Callable[[], bool],
    ) -> None:
        """Of several nodes, only the one that `is_on_duty` keeps to the schedule."""
        self._folder, self._every = folder, every_hours * _HOUR
        self._visits, self._clock, self._is_on_duty = visits, clock, is_on_duty
        self._timer: Timer | None = None
        self._tasks, self._copying, self._stop = Tasks(), asyncio.Lock(), Event()
        self._failure: Text | None = None  # of the schedule's last try

    def open(self) -> None:
        self._tasks.spawn(self._start())

    async def close(self) -> None:
        """Gives up any copy that is under way, and waits a moment for it to be cleared away."""
        self._stop.set()
        if self._timer:
            self._timer.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS), self._copying:
                pass

    async def latest(self) -> Backup | None:
        return await _in_a_thread(lambda: self._folder.latest(self._clock.timestamp()))

    async def describe_earlier(self) -> str:
        """How many backups there are from before now, and when the last of them will go."""
        folder, now = self._folder, self._clock.timestamp()
        earlier = [each for each in await _in_a_thread(folder.listed) if each.at <= now]
        count = f"The folder {folder.path} has {counted(len(earlier), 'backup')} from before now."
        if not earlier:
            return count
        if not self._every:
            return f"{count} None is scheduled, so that lasts until you make {folder.keep} more."
        end = max(earlier[0].at + self._every, now) + (folder.keep - 1) * self._every
        return f"{count} If the server keeps running, all are rotated out by {date_and_time(end)}."

    async def make(self) -> Backup:
        async with self._copying:
            now = self._clock.timestamp()
            try:
                made = await _in_a_thread(lambda: self._folder.add(now, self._stop))
            except SetupError as error:
                if not self._stop.is_set():
                    log.error("backup failed", extra={"cause": str(error)})
                raise Illegal(f"The backup failed: {error}") from error
        log.info("backed up", extra={"file": str(made.path)})
        self._failure = None
        return made

    def tell_of_failure(self, visit: Visit) -> None:
        if self._failure and visit.origin.operator:
            self._visits.send(visit, self._failure)

    async def _start(self) -> None:
        if self._stop.is_set():
            return
        if not self._is_on_duty():
            self._timer = self._clock.call_later(_DUTY_SECONDS, self.open)
            return
        async with self._copying:
            await _in_a_thread(self._folder.remove_drafts)
        if self._every:
            await self._keep_to_schedule()

    async def _keep_to_schedule(self) -> None:
        wait: float = _RETRY_MINUTES * 60
        try:
            latest = await self.latest()
            if latest is None or self._clock.timestamp() >= latest.at + self._every:
                latest = await self.make()
            # A timer stands still while a laptop sleeps, so the date is looked at every hour.
            wait = min(latest.at + self._every - self._clock.timestamp(), _HOUR)
        except Illegal as failure:
            again = f". It is tried again every {_RETRY_MINUTES} minutes."
            self._failure = Text([line(Span(str(failure), TITLE), again)])
            for visit in () if self._stop.is_set() else self._visits:
                self.tell_of_failure(visit)
        finally:
            if not self._stop.is_set():
                self._timer = self._clock.call_later(
                    wait, lambda: self._tasks.spawn(self._keep_to_schedule())
                )


async def _in_a_thread(work: Callable[[], T]) -> T:
    """Unlike `asyncio.to_thread`, a drive that hangs cannot keep the process from ending."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, name="backup", daemon=True).start()
    return await asyncio.wrap_future(result)
