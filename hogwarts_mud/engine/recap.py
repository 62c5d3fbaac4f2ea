"""A game's own part of the summary that is shown when it ends."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.text.style import Line


class SeatRecap(NamedTuple):
    words: Line = ()  # how the seat finished
    merit: int = 0  # among those who did not win, more takes a better place
    data: Mapping[str, Any] = MappingProxyType({})  # the same facts, as JSON


class Recap(NamedTuple):
    lines: Sequence[Line] = ()  # about the whole game
    seats: Mapping[Seat, SeatRecap] = MappingProxyType({})
    data: Mapping[str, Any] = MappingProxyType({})  # the same facts, as JSON
