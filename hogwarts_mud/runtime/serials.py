"""Rising numbers that no two nodes share."""

from hogwarts_mud.runtime.clock import Clock

_LANES = 1024  # one for each node that runs at the same time
_A_SECOND = 1_000_000


class Serials:
    """Each is above all that it has given or noted, so the order of two says which came first."""

    def __init__(self) -> None:
        self.last = 0
        self._lane = 0
        self._clock: Clock | None = None

    def share(self, node: int, clock: Clock) -> None:
        """From now on they follow the time, and leave room for other nodes'."""
        self._lane, self._clock = node % _LANES, clock

    def note(self, number: int) -> None:
        self.last = max(self.last, number)

    def next(self) -> int:
        self.last += 1
        if self._clock:
            self.note(int(self._clock.timestamp() * _A_SECOND))
            self.last += (self._lane - self.last) % _LANES
        return self.last
