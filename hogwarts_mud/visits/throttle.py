"""Counting one person's recent attempts, whichever connection they use."""

from collections.abc import Hashable

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.visits.visit import Visit

_PEOPLE_AT_AN_ADDRESS = 10  # whose whole allowances its guests may use at once


class VisitThrottle:
    """Counts for an account wherever it connects, and for a guest's visit and address too."""

    def __init__(
        self, most: int, seconds: float, clock: Clock, spares_the_first: bool = False
    ) -> None:
        """With `spares_the_first`, others at a guest's address cannot use up its first attempt."""
        self._spares_the_first = spares_the_first
        self.own = Throttle(most, seconds, clock)
        self.guests = Throttle(most * _PEOPLE_AT_AN_ADDRESS, seconds, clock)

    def minutes_to_wait(self, visit: Visit) -> int:
        counters = self._counters(visit)
        wait = max(throttle.minutes_to_wait(key) for throttle, key in counters)
        is_spared = self._spares_the_first and not self.own.has_counted(counters[0][1])
        return 0 if is_spared else wait

    def count(self, visit: Visit) -> None:
        for throttle, key in self._counters(visit):
            throttle.count(key)

    def _counters(self, visit: Visit) -> list[tuple[Throttle, Hashable]]:
        if visit.account:
            return [(self.own, ("account", visit.account.id))]
        return [(self.own, ("visit", visit.id)), (self.guests, visit.origin.address)]
