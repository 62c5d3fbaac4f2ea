"""Someone on a full screen who types without a break, and checks every line that is shown."""

import codecs
import re
import time
from collections import deque
from itertools import cycle
from string import ascii_uppercase

import asyncssh

COLUMNS, ROWS = 80, 24
_KEYS_IN_A_LINE, _MOST_KEYS = 12, 70  # the last is what fits, while the echo is behind
_PROMPT_COLUMNS = 2
_CONTROL = re.compile(r"\x1b\[([\d;?]*)([HJK])")
_STYLE = re.compile(r"\x1b\[[\d;?]*[mhlr]|[\a\r\n]")
_ASKED = re.compile(r"Your turn:|Over to you:")
_OVER = re.compile(r"You win!| wins\b|Game over")


class Margins:
    """A screen's top row and its typed line. A whole emulator would be too slow for a crowd."""

    def __init__(self) -> None:
        self.header = self.line = ""
        self._rows, self._row, self._column = {1: "", ROWS: ""}, 1, 0
        self._decode = codecs.getincrementaldecoder("utf-8")().decode

    def feed(self, data: bytes) -> None:
        first, *rest = _CONTROL.split(self._decode(data))
        self._write(first)
        for numbers, control, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if control == "H":
                row, _, column = numbers.partition(";")
                self._row, self._column = int(row or 1), int(column or 1) - 1
            elif control == "J":
                self._rows = dict.fromkeys(self._rows, "")
            else:
                self._put(" " * COLUMNS)
            self._write(text)
        self.header = self._rows[1]
        if self._row == ROWS:  # where each frame leaves the cursor
            self.line = self._rows[ROWS][_PROMPT_COLUMNS : self._column]

    def _write(self, text: str) -> None:
        if text and self._row in self._rows:
            self._put(text := _STYLE.sub("", text))
            self._column += len(text)

    def _put(self, text: str) -> None:
        if (old := self._rows.get(self._row)) is not None:
            at = self._column
            self._rows[self._row] = (old[:at].ljust(at) + text + old[at + len(text) :])[:COLUMNS]


class Typist(asyncssh.SSHClientSession[bytes]):
    """Between lines, one who is at a game makes any move that is asked for."""

    def __init__(self, number: int) -> None:
        self.is_dropped, self.screen = False, Margins()
        self.typed, self.lines, self.moves = "", 0, 0
        self.wrong: list[tuple[str, str]] = []  # as typed, and as shown
        self.longest_wait = self.longest_pause = 0.0
        # The line that each key makes, when it was pressed, and when the key before it was.
        self.unanswered = deque[tuple[str, float, float]]()
        self._keys, self._pressed_at = cycle(ascii_uppercase), 0.0
        self._length = 1 + number % _KEYS_IN_A_LINE  # so that not all move at once

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.write = chan.write

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_dropped = True

    def data_received(self, data: bytes, datatype: int | None) -> None:
        now = time.monotonic()
        self.screen.feed(data)
        while self.unanswered and self.screen.line.startswith(self.unanswered[0][0]):
            _, pressed_at, before = self.unanswered.popleft()
            self.longest_wait = max(self.longest_wait, now - pressed_at)
            # A pause that held this key up may have begun just after the key before it.
            self.longest_pause = max(self.longest_pause, now - before)

    def press(self) -> None:
        if self.is_dropped or len(self.typed) == _MOST_KEYS:
            return
        now, key, first = time.monotonic(), next(self._keys), ""
        if len(self.typed) >= self._length and not self.unanswered:
            self.check_line()
            self.typed, self._length, first = "", _KEYS_IN_A_LINE, f"\x15{self._command()}"
        self.typed += key
        self.unanswered.append((self.typed, now, self._pressed_at or now))
        self._pressed_at = now
        self.write(f"{first}{key}".encode())

    def check_line(self) -> None:
        self.lines += 1
        if self.screen.line != self.typed:
            self.wrong.append((self.typed, self.screen.line))

    def _command(self) -> str:
        if _ASKED.search(self.screen.header):
            self.moves += 1
            return "auto\r"
        return "rematch\r" if _OVER.search(self.screen.header) else ""
