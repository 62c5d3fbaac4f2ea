"""How long a timed decision has been open."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Stopwatch:
    """Its times are uptime, so it stands still while the server is down."""

    before: float = 0  # the seconds counted until it was last stopped
    since: float | None = None  # None while it is stopped

    def seconds(self, now: float) -> float:
        return self.before + (0 if self.since is None else max(0, now - self.since))

    def set_to(self, runs: bool, now: float) -> Self:
        is_so = runs == (self.since is not None)
        return self if is_so else type(self)(self.seconds(now), now if runs else None)
