"""Limits on how often something may be done."""

import math
from collections import Counter, deque
from collections.abc import Hashable
from typing import Any, TypeAlias

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.runtime.signal import Signal

Attempt: TypeAlias = tuple[Moment, Any]  # when it stops counting, and its key


def key_from_json(key: Any) -> Hashable:
    """JSON makes a list of a tuple."""
    return tuple(key) if isinstance(key, list) else key


class TokenBucket:
    """Fills at a steady rate, and may be overdrawn by one spending."""

    def __init__(self, per_second: float, clock: Clock, seconds: float = 1) -> None:
        """Starts full, with as many tokens as come in `seconds`."""
        self._rate, self._clock = per_second, clock
        self._full = self._tokens = max(per_second * seconds, 1)
        self._at = clock.now()

    def _refill(self) -> None:
        now = self._clock.now()
        self._tokens = min(self._full, self._tokens + (now - self._at) * self._rate)
        self._at = now

    @property
    def is_full(self) -> bool:
        self._refill()
        return self._tokens >= self._full

    def wait(self) -> float:
        """Seconds until there is something to spend."""
        if self._tokens < 1:  # asked several times for each key, so the clock is read only now
            self._refill()
        return 0 if self._tokens > 1 - 1e-6 else (1 - self._tokens) / self._rate

    def spend(self, tokens: float) -> None:
        self._refill()
        self._tokens -= tokens


class Throttle:
    """Allows each key `most` attempts in any `seconds`."""

    def __init__(self, most: int, seconds: float, clock: Clock) -> None:
        self._most, self._seconds, self._clock = most, seconds, clock
        self._attempts: deque[tuple[float, Hashable]] = deque()
        self._counts: Counter[Hashable] = Counter()
        self.counted: Signal[tuple[Hashable, bool]] = Signal()  # False if it is uncounted

    def minutes_to_wait(self, key: Hashable) -> int:
        now = self._drop_the_old()
        if self._counts[key] < self._most:
            return 0
        return math.ceil((next(ends for ends, each in self._attempts if each == key) - now) / 60)

    def has_counted(self, key: Hashable) -> bool:
        return key in self._counts

    def count(self, key: Hashable) -> None:
        self.take(key, counts=True)
        self.counted.emit((key, True))

    def uncount(self, key: Hashable) -> bool:
        """Drops the latest attempt, if there is one."""
        if had_one := self.has_counted(key):
            self.take(key, counts=False)
            self.counted.emit((key, False))
        return had_one

    def take(self, key: Hashable, counts: bool) -> None:
        """Counts or uncounts an attempt, which may have been made on another node."""
        if counts:
            self._drop_the_old()
            self._attempts.append((self._clock.now() + self._seconds, key))
            self._counts[key] += 1
        elif latest := next((each for each in reversed(self._attempts) if each[1] == key), None):
            self._drop(latest)

    def saved(self) -> list[Attempt]:
        return list(self._attempts)

    def restore(self, attempts: list[Attempt]) -> None:
        """Takes attempts that have been through JSON, but for as many as it has counted itself."""
        known = self._counts.copy()
        for ends, key in ((ends, key_from_json(key)) for ends, key in reversed(attempts)):
            known[key] -= 1
            if known[key] < 0:
                self._attempts.append((ends, key))
                self._counts[key] += 1
        self._attempts = deque(sorted(self._attempts, key=lambda each: each[0]))

    def _drop_the_old(self) -> float:
        now = self._clock.now()
        while self._attempts and self._attempts[0][0] <= now:
            self._drop(self._attempts[0])
        return now

    def _drop(self, attempt: tuple[float, Hashable]) -> None:
        self._attempts.remove(attempt)
        self._counts[attempt[1]] -= 1
        if not self._counts[attempt[1]]:
            del self._counts[attempt[1]]
