"""When a session's next frame is drawn. Whatever has happened by then goes into one write."""

import asyncio
from collections.abc import Callable
from functools import partial

from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.low_priority import LowPriorityQueue

_SLACK_SECONDS = 0.005


class Pacer:
    def __init__(
        self, draw: Callable[[], float | None], clock: Clock, low_priority: LowPriorityQueue
    ) -> None:
        """`draw` sends a frame, and returns the seconds until another is due by itself."""
        self._draw: Callable[[], float | None] | None = draw
        self._clock, self._low_priority = clock, low_priority
        self._stale = self._scheduled = self._queued = False
        self._tick: Timer | None = None
        self._tick_at = 0.0

    @property
    def is_due(self) -> bool:
        return self._stale or self._scheduled

    def at_once(self) -> None:
        """Draws at the loop's next turn: for a person's own input and table, and talk among few."""
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._frame)

    def within(self, seconds: float) -> None:
        """Draws by then, unless something else has caused a frame."""
        self._stale = True
        self._clock.call_later(seconds, self._if_stale)

    def at_low_priority(self) -> None:
        """Draws when there is time: for what thousands may be hearing or watching."""
        self._stale = True
        if not (self._queued or self._scheduled):
            self._queued = True
            self._low_priority.add(self._catch_up)

    def stop(self) -> None:
        self._draw = None
        if self._tick:
            self._tick.cancel()

    def _catch_up(self) -> None:
        self._queued = False
        self._if_stale()

    def _if_stale(self) -> None:
        if self._stale and not self._scheduled:
            self._frame()

    def _count_down(self) -> None:
        self._tick = None
        self._frame()

    def _frame(self) -> None:
        self._scheduled = self._stale = False
        if not (seconds := self._draw and self._draw()):
            return
        due = self._clock.now() + seconds
        if self._tick is None or due < self._tick_at - _SLACK_SECONDS:  # a new countdown
            if self._tick:
                self._tick.cancel()
            later = partial(self._low_priority.add, self._count_down, last=True)
            self._tick, self._tick_at = self._clock.call_later(seconds, later), due
