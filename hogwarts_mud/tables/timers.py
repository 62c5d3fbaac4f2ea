"""One table's timers, which are kept as those that `schedule` says are due."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.tables.schedule import RECOVERING, Due, Job, closing, due
from hogwarts_mud.tables.side_wait import update_side_wait
from hogwarts_mud.tables.storage import TableWriter
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.uptime import TableUptime

_DEADLINES = {"close window": True, "time out": False}  # whether each is a window's


@dataclass
class Alarm:
    """One setting of a job. The same job may be cancelled and set again."""

    job: Job
    at: float
    timer: Timer | None = None


class Timers:
    def __init__(
        self,
        table: Table,
        settings: Settings,
        writer: TableWriter,
        clock: Clock,
        uptime: TableUptime,
    ) -> None:
        self._table, self._settings, self._writer = table, settings, writer
        self._clock, self._uptime = clock, uptime
        self._alarms: dict[Job, Alarm] = {}
        self.is_halted = self._is_held = self.evicted = False
        self.seconds_left: dict[Job, float] = {}  # when the table was held

    def due(self) -> Due:
        if self._table.ended or (self.is_halted and not self._is_held):
            return {}
        if self._writer.unsaved:
            return RECOVERING
        now, uptime = self._clock.now(), self._uptime.now()
        jobs = due(self._table, self._settings, now, uptime, self.evicted)
        return closing(self._table, self._clock.timestamp()) | jobs

    def sync(self, fire: Callable[[Alarm], None]) -> None:
        """Starts or cancels the difference. Each new timer calls `fire`."""
        self.evicted &= self._table.is_deserted
        update_side_wait(self._table, self._clock.now())
        jobs, deadlines = self.due(), self._table.deadlines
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
            alarm = self._alarms[job] = Alarm(job, self._clock.now() + delay)
            if job.kind in _DEADLINES:
                deadlines[_DEADLINES[job.kind]] = alarm.at
            if self._is_held:
                continue
            if delay > 0:
                alarm.timer = self._clock.call_later(delay, partial(fire, alarm))
            else:
                fire(alarm)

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

    def release(self, fire: Callable[[Alarm], None]) -> None:
        """Starts the timers. Each that is in `seconds_left` has that long."""
        self._is_held, self._alarms = False, {}
        try:
            self.sync(fire)
        finally:
            self.seconds_left = {}

    def is_set(self, alarm: Alarm) -> bool:
        return self._alarms.get(alarm.job) is alarm

    def clear(self, alarm: Alarm) -> None:
        if self.is_set(alarm):
            del self._alarms[alarm.job]
