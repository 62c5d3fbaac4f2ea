"""Rising numbers that no two nodes share."""

from hogwarts_mud.runtime.clock import Clock

_A_SECOND = 1_000_000


class Serials:
    """Each is above all that it has given or noted, so the order of two says which came first."""

    def __init__(self) -> None:
        self.last = 0
        self._lane, self._lanes = 0, 1
        self._clock: Clock | None = None

    def share(self, lane: int, lanes: int, clock: Clock) -> None:
        """From now on they follow the time, and leave the other lanes to other nodes."""
        self._lane, self._lanes, self._clock = lane, lanes, clock

    def note(self, number: int) -> None:
        self.last = max(self.last, number)

    def next(self) -> int:
        self.last += 1
        if self._clock:
            self.note(int(self._clock.timestamp() * _A_SECOND))
            self.last += (self._lane - self.last) % self._lanes
        return self.last
