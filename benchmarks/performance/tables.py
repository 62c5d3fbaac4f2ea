"""Tables of four people, who see from their screens whose turn it is and type `auto`."""

import math
import re
import time
from collections import deque
from collections.abc import Callable, Sequence

from performance import header
from performance.load import Latencies, at_rate, wait_until
from performance.terminal import Terminal

_BODY = re.compile(rb"\x1b\[(?:[2-9]|1\d|2[0-3]);\d+[Hr]")  # neither the header nor the prompt
_IN_THE_HEADER = re.compile(rb"(?:\x1b\[\?\d+l)*\x1b\[1;")  # after any modes are turned off
_COUNTDOWN = re.compile(r" +|· \d+ (?:min|s) $")
_ASKED = re.compile(r"Your turn:|Over to you:")
_OVER = re.compile(r"You win!| wins\b|Game over")
_REFUSED = re.compile(rb"m! \x1b")  # the sign before any refusal
_QUIET_SECONDS = 0.03  # in which a move's last screen arrives, once the mover's has


class Table:
    def __init__(self, game: str, seats: Sequence[Terminal]) -> None:
        self.game, self.seats = game, seats
        self.bytes_read = self.ticks = 0  # in frames that showed a move; of the countdown
        self._headers = dict.fromkeys(seats, "")
        self.spectators: Sequence[Terminal] = ()
        self.watched = Latencies()  # from a move to the last spectator's next frame
        self._changed_at = 0.0
        self._typists: set[Terminal] = set()  # until their screens have changed
        self._unrefused: set[Terminal] = set()  # since they last typed; a refusal may be redrawn
        self._briefed, self._refused = True, False
        self._timer: Callable[[float], None] | None = None
        for seat in seats:
            seat.on_data = self._read

    @property
    def id(self) -> int:
        return int(re.findall(r"table (\d+)", self._headers[self.seats[0]])[0])

    async def open(self) -> None:
        host, *others = self.seats
        host.enter(f"host {self.game} pace=instant")
        await self._until([host], "Waiting to start")
        for seat in others:
            seat.enter(f"join {self.id}")
        await self._until(others, "Waiting to start")
        host.enter("start")
        await self._until(self.seats, "round 1")

    async def _until(self, seats: Sequence[Terminal], in_header: str) -> None:
        await wait_until(
            lambda: all(in_header in self._headers[seat] for seat in seats), f"no {in_header!r}"
        )

    def _read(self, seat: Terminal, data: bytes, now: float) -> None:
        old = self._headers[seat]
        new = self._headers[seat] = header.updated(old, data)
        if _BODY.search(data) or _COUNTDOWN.sub("", new) != _COUNTDOWN.sub("", old):
            self._changed_at, self.bytes_read = now, self.bytes_read + len(data)
            if seat in self._unrefused and _REFUSED.search(data):
                self._unrefused.discard(seat)
                self._refused = True
            self._typists.discard(seat)
        elif _IN_THE_HEADER.match(data):
            self.ticks += 1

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
                spectator.expect(b"\x1b", seen)
        return True

    def _type(self) -> bool:
        """Whatever the screens call for. True if that is a move."""
        mover = next((seat for seat, top in self._headers.items() if _ASKED.search(top)), None)
        if all(map(_OVER.search, self._headers.values())):
            self._enter(self.seats, "rematch")
            self._briefed = True
        elif mover and self._briefed:
            # Any line clears a game's briefing off the screen, which would look like a move.
            self._enter(self.seats, "back")
            self._briefed = False
            for spectator in self.spectators:  # they follow a rematch
                spectator.enter(f"watch {self.id}")
        elif mover:
            self._enter([mover], "auto")
            return True
        return False

    def _enter(self, typists: Sequence[Terminal], line: str) -> None:
        self._typists.update(typists)
        self._unrefused.update(typists)
        for typist in typists:
            typist.enter(line)


async def moves(tables: Sequence[Table], rate: float, seconds: float) -> Latencies:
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
