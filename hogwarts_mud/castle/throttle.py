"""Counting recent attempts, to slow down guessing and pestering."""

import math
from collections import Counter, deque
from collections.abc import Hashable

from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.castle.people import Person

_PEOPLE_AT_AN_ADDRESS = 10  # whose whole allowances its guests may use at once


class Throttle:
    """Holds only the attempts of the last `seconds`."""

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

    def count(self, key: Hashable) -> None:
        self._attempts.append((self._clock.now() + self._seconds, key))
        self._counts[key] += 1

    def forgive(self, key: Hashable) -> bool:
        """Drops the latest attempt, if there is one."""
        if latest := next((each for each in reversed(self._attempts) if each[1] == key), None):
            self._drop(latest)
        return latest is not None

    def _drop(self, attempt: tuple[float, Hashable]) -> None:
        self._attempts.remove(attempt)
        self._counts[attempt[1]] -= 1
        if not self._counts[attempt[1]]:
            del self._counts[attempt[1]]


class PersonThrottle:
    """Counts for an account wherever it connects, and for a guest's visit and address too."""

    def __init__(self, most: int, seconds: float, clock: Clock) -> None:
        self._own = Throttle(most, seconds, clock)
        self._guests = Throttle(most * _PEOPLE_AT_AN_ADDRESS, seconds, clock)

    def minutes_to_wait(self, person: Person) -> int:
        return max(throttle.minutes_to_wait(key) for throttle, key in self._counters(person))

    def count(self, person: Person) -> None:
        for throttle, key in self._counters(person):
            throttle.count(key)

    def _counters(self, person: Person) -> list[tuple[Throttle, Hashable]]:
        if person.account:
            return [(self._own, ("account", person.account.id))]
        return [(self._own, ("visit", person.id)), (self._guests, person.origin.address)]
