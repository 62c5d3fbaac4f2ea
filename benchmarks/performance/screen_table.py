"""A table of people on terminals, who see from their screens whose turn it is."""

import re
from collections.abc import Callable, Sequence

from performance import header
from performance.load import wait_until
from performance.tables import Table
from performance.terminal import Terminal

_BODY = re.compile(rb"\x1b\[(?:[2-9]|1\d|2[0-3]);\d+[Hr]")  # neither the header nor the prompt
_IN_THE_HEADER = re.compile(rb"(?:\x1b\[\?\d+l)*\x1b\[1;")  # after any modes are turned off
_COUNTDOWN = re.compile(r" +|· \d+ (?:min|s) $")
_ASKED = re.compile(r"Your turn:|Over to you:")
_OVER = re.compile(r"You win!| wins\b|Game over")
_REFUSED = re.compile(rb"m! \x1b")  # the sign before any refusal


class ScreenTable(Table[Terminal]):
    def __init__(self, game: str, seats: Sequence[Terminal]) -> None:
        super().__init__(game, seats)
        self._headers = dict.fromkeys(seats, "")
        self._unrefused: set[Terminal] = set()  # since they last typed; a refusal may be redrawn
        self._briefed = True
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

    async def admit(self, spectator: Terminal) -> None:
        spectator.enter(f"watch {self.id}")
        await spectator.until(b"watching: ")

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

    def _await_change(self, spectator: Terminal, then: Callable[[float], None]) -> None:
        spectator.expect(b"\x1b", then)

    def _type(self) -> bool:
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
        self._unrefused.update(typists)
        super()._enter(typists, line)
