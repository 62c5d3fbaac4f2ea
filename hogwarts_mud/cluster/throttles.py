"""Counting attempts on every node, whichever of them an attempt was made on."""

from dataclasses import dataclass
from typing import Any

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.runtime.rate_limits import Attempt, Throttle, key_from_json


@dataclass
class Attempted:
    throttle: str
    key: Any
    counts: bool


@dataclass
class AttemptsSoFar:
    by_throttle: dict[str, list[Attempt]]


class SharedThrottles:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._by_name: dict[str, Throttle] = {}
        bus.subscribe(Attempted, self._take)
        bus.subscribe(AttemptsSoFar, self._take_all)
        bus.joined.subscribe(self._tell_all)
        bus.resync.subscribe(self._tell_all)

    def share(self, name: str, throttle: Throttle) -> None:
        self._by_name[name] = throttle
        throttle.counted.subscribe(lambda found: self._bus.publish(Attempted(name, *found)))

    def _take(self, attempt: Attempted) -> None:
        if throttle := self._by_name.get(attempt.throttle):
            throttle.take(key_from_json(attempt.key), attempt.counts)

    def _tell_all(self, node: str) -> None:
        saved = {name: throttle.saved() for name, throttle in self._by_name.items()}
        self._bus.publish(AttemptsSoFar(saved), to=node)

    def _take_all(self, attempts: AttemptsSoFar) -> None:
        for name, throttle in self._by_name.items():
            throttle.restore(attempts.by_throttle.get(name, []))
