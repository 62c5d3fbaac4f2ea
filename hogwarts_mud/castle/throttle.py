"""Counting recent attempts, to slow down guessing and pestering."""

from collections.abc import Hashable

from hogwarts_mud.castle.people import Person
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.rate_limits import Throttle

_PEOPLE_AT_AN_ADDRESS = 10  # whose whole allowances its guests may use at once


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
