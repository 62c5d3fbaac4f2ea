"""Tables of four people, who type `auto` when they are asked, and the timing of their moves."""

import math
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from performance.load import Latencies, at_rate, wait_until
from performance.page import Page
from performance.terminal import Terminal

Seat = TypeVar("Seat", Terminal, Page)
_QUIET_SECONDS = 0.03  # in which a move's last screen arrives, once the mover's has


class Table(ABC, Generic[Seat]):
    """A subclass reads what its seats are sent, and notes each change and each refusal."""

    def __init__(self, game: str, seats: Sequence[Seat]) -> None:
        self.game, self.seats = game, seats
        self.bytes_read = self.ticks = 0  # in frames that showed a move; of the countdown
        self.spectators: Sequence[Seat] = ()
        self.watched = Latencies()  # from a move to the last spectator's next frame
        self._changed_at = 0.0
        self._typists: set[Seat] = set()  # until their screens have changed
        self._refused = False
        self._timer: Callable[[float], None] | None = None

    @abstractmethod
    async def open(self) -> None:
        """Seats everyone, and starts the game."""

    @abstractmethod
    async def admit(self, spectator: Seat) -> None:
        """Returns once the spectator is watching."""

    @abstractmethod
    def _await_change(self, spectator: Seat, then: Callable[[float], None]) -> None:
        """`then` is given the time of the spectator's next frame."""

    @abstractmethod
    def _type(self) -> bool:
        """Types whatever the screens call for. True if that is a move."""

    def at_rest(self) -> bool:
        """Also stops the last move's timer, at the last change to any of the screens."""
        if self._typists or time.monotonic() - self._changed_at < _QUIET_SECONDS:
            return False
        if self._refused:  # a late frame hid whose turn it was, and the move's timer runs on
            self._refused = not self._type()
            return False
        if timer := self._timer:
            self._timer = None
            timer(self._changed_at)
        return True

    def move(self, due: float, latencies: Latencies) -> bool:
        """False if nobody here can move just now."""
        if not (self.at_rest() and self._type()):
            return False
        self._timer = latencies.timer(due)
        if self.spectators:
            seen = self.watched.timer(due, len(self.spectators))
            for spectator in self.spectators:
                self._await_change(spectator, seen)
        return True

    def _enter(self, typists: Sequence[Seat], line: str) -> None:
        self._typists.update(typists)
        for typist in typists:
            typist.enter(line)


async def moves(tables: Sequence[Table[Seat]], rate: float, seconds: float) -> Latencies:
    """The tables take turns. A move that none is ready for waits, and its clock runs."""
    latencies, turns, overdue = Latencies(), deque(tables), deque[float]()

    def send(due: float | None = None) -> bool:
        overdue.extend([due] if due else [])
        for _ in range(len(turns)):
            if not overdue:
                break
            turns.rotate(-1)
            if turns[-1].move(overdue[0], latencies):
                overdue.popleft()
        return not overdue

    await at_rate(rate, math.ceil(rate * seconds), send)
    await wait_until(send, "no table was ready for a move")
    for table in tables:
        await wait_until(table.at_rest, "a move was never shown")
    return latencies
