"""Sharing out the processor: each session is charged for the time that its work really takes."""

from collections import OrderedDict
from dataclasses import dataclass, field

from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.settings.config import Limits

_SECONDS_A_COMMAND = 0.0025  # on average, at the full rate of commands
_SAVED_UP_SECONDS = 20  # how long a budget takes to fill
_CONNECTIONS_A_SHARE = 10  # an address has one session's budget for so many of its connections
_SURCHARGE = 10
_ADDRESSES_KEPT = 10_000


class Allowance:
    """A token bucket, which may be overdrawn by one spending."""

    def __init__(self, per_second: float, clock: Clock, seconds: float = 1) -> None:
        """It holds what comes in `seconds`."""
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
        self._refill()
        return 0 if self._tokens > 1 - 1e-6 else (1 - self._tokens) / self._rate

    def spend(self, tokens: float) -> None:
        self._refill()
        self._tokens -= tokens


@dataclass
class _Address:
    shared: Allowance
    left_behind: list[Allowance] = field(default_factory=list)  # by sessions that have gone


class Budget:
    """One session's. While its address is over its share, work costs more, which few notice."""

    def __init__(self, own: Allowance, address: _Address) -> None:
        self._own, self._address = own, address

    def wait(self) -> float:
        return self._own.wait()

    def charge(self, seconds: float) -> None:
        commands = seconds / _SECONDS_A_COMMAND
        if self._address.shared.wait():
            self._own.spend(commands * _SURCHARGE)
        else:
            self._own.spend(commands)
            self._address.shared.spend(commands)

    def release(self) -> None:
        """The next session from the address takes this budget on, so reconnecting gains nothing."""
        self._address.left_behind.append(self._own)


class Budgets:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._clock, self._rate = clock, limits.commands_per_second
        self._shares = max(limits.connections_per_address / _CONNECTIONS_A_SHARE, 1)
        self._addresses: OrderedDict[str, _Address] = OrderedDict()

    def take(self, source: str) -> Budget:
        address = self._addresses.pop(source, None) or _Address(self._allowance(self._shares))
        self._addresses[source] = address
        if len(self._addresses) > _ADDRESSES_KEPT:
            self._addresses.popitem(last=False)
        while address.left_behind and address.left_behind[-1].is_full:
            address.left_behind.pop()
        return Budget(
            address.left_behind.pop() if address.left_behind else self._allowance(1), address
        )

    def _allowance(self, shares: float) -> Allowance:
        return Allowance(self._rate * shares, self._clock, _SAVED_UP_SECONDS)
