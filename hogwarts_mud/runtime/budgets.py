"""Sharing out the processor: each session is charged for the time that its work really takes."""

from collections import OrderedDict
from dataclasses import dataclass, field

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.settings.config import Limits

_SECONDS_A_COMMAND = 0.0025  # on average, at the full rate of commands
_FILL_SECONDS = 20  # how long a budget takes to fill
# An address has one session's budget for so many of its connections: in a class, and in a hall.
_A_SHARE_IN_A_CLASS, _A_CLASS, _A_SHARE_IN_A_HALL = 10, 100, 25
_SURCHARGE = 10
_ADDRESSES_KEPT = 10_000


@dataclass
class _Address:
    shared: TokenBucket
    released: list[TokenBucket] = field(default_factory=list)  # by sessions that have gone


class Budget:
    """One session's processor time. Work costs more while its address is over its share."""

    def __init__(self, own: TokenBucket, address: _Address) -> None:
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
        """Passes the budget to the address's next session, so that reconnecting gains nothing."""
        self._address.released.append(self._own)


class Budgets:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._clock, self._rate = clock, limits.commands_per_second
        most = limits.connections_per_address
        self._shares = max(1, min(most, _A_CLASS) / _A_SHARE_IN_A_CLASS, most / _A_SHARE_IN_A_HALL)
        self._addresses: OrderedDict[str, _Address] = OrderedDict()

    def take(self, source: str) -> Budget:
        address = self._addresses.pop(source, None) or _Address(self._bucket(self._shares))
        self._addresses[source] = address
        if len(self._addresses) > _ADDRESSES_KEPT:
            self._addresses.popitem(last=False)
        while address.released and address.released[-1].is_full:
            address.released.pop()
        return Budget(address.released.pop() if address.released else self._bucket(1), address)

    def _bucket(self, shares: float) -> TokenBucket:
        return TokenBucket(self._rate * shares, self._clock, _FILL_SECONDS)
