"""Limits on how often something may be done."""

import math
from collections import Counter, deque
from collections.abc import Hashable
from typing import Any, TypeAlias

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment

Attempt: TypeAlias = tuple[Moment, Any]  # when it stops counting, and its key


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

    def minutes_to_wait(self, key: Hashable) -> int:
        now = self._clock.now()
        while self._attempts and self._attempts[0][0] <= now:
            self._drop(self._attempts[0])
        if self._counts[key] < self._most:
            return 0
        return math.ceil((next(ends for ends, each in self._attempts if each == key) - now) / 60)

    def has_counted(self, key: Hashable) -> bool:
        return key in self._counts

    def count(self, key: Hashable) -> None:
        self._attempts.append((self._clock.now() + self._seconds, key))
        self._counts[key] += 1

    def uncount(self, key: Hashable) -> bool:
        """Drops the latest attempt, if there is one."""
        if latest := next((each for each in reversed(self._attempts) if each[1] == key), None):
            self._drop(latest)
        return latest is not None

    def saved(self) -> list[Attempt]:
        return list(self._attempts)

    def restore(self, attempts: list[Attempt]) -> None:
        """Takes attempts that have been through JSON, which makes a list of a tuple."""
        for ends, key in attempts:
            self._attempts.append((ends, tuple(key) if isinstance(key, list) else key))
            self._counts[self._attempts[-1][1]] += 1

    def _drop(self, attempt: tuple[float, Hashable]) -> None:
        self._attempts.remove(attempt)
        self._counts[attempt[1]] -= 1
        if not self._counts[attempt[1]]:
            del self._counts[attempt[1]]
