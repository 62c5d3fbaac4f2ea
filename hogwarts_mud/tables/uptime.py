"""The seconds for which the server has run, over all its starts. Tables wait by it."""

import logging

from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store

log = logging.getLogger(__name__)
_SOONEST, _LATEST = 1, 3600  # seconds between savings
_FORGOTTEN = 0.25  # the most of a wait that a crash loses


class Uptime:
    """Counts them, and stores the count with each change of a table, then less and less often."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock, self._tasks = store, clock, Tasks()
        self._zero = self._changed_at = clock.now()
        self._timer: Timer | None = None
        self._held_at: float | None = None

    def carry_on_from(self, seconds: float) -> None:
        self._zero = self._time() - seconds
        self.note_change()

    def now(self) -> float:
        return self._time() - self._zero

    def hold(self) -> None:
        self._held_at = self._time()

    def release(self) -> None:
        seconds, self._held_at = self.now(), None
        self._zero = self._time() - seconds

    def _time(self) -> float:
        return self._clock.now() if self._held_at is None else self._held_at

    def note_change(self) -> None:
        """A wait may have begun."""
        self._changed_at = self._clock.now()
        self._save_later()

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            await self._tasks.finished()
            await self._save()

    def _save_later(self) -> None:
        def save() -> None:
            self._save_later()
            self._tasks.spawn(self._save())

        if self._timer:
            self._timer.cancel()
        delay = (self._clock.now() - self._changed_at) * _FORGOTTEN
        self._timer = self._clock.call_later(min(max(delay, _SOONEST), _LATEST), save)

    async def _save(self) -> None:
        try:
            await self._store.save_uptime(self.now())
        except StoreError:
            log.info("the uptime could not be saved")  # a restart would only lengthen the waits


class TableUptime:
    """One table's. It differs from its node's by a `skew`, once it has come from another."""

    def __init__(self, node: Uptime, stopped_at: float | None = None, skew: float = 0) -> None:
        self.node, self._stopped_at, self._skew = node, stopped_at, skew

    @property
    def is_stopped(self) -> bool:
        return self._stopped_at is not None

    def now(self) -> float:
        return self.node.now() + self._skew if self._stopped_at is None else self._stopped_at

    def stop(self) -> None:
        self._stopped_at = self.now()

    def start(self) -> float:
        """Returns its new skew."""
        self._skew, self._stopped_at = self.now() - self.node.now(), None
        return self._skew
