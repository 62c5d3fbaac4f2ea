"""Sends only the rows that differ from the last frame."""

from collections.abc import Sequence
from functools import lru_cache

from hogwarts_mud.terminal.client import encode
from hogwarts_mud.text.layout import clip
from hogwarts_mud.text.style import Line

# The alternate screen, with no wrapping, so that a width misjudged cannot scroll the picture.
_ENTER = "\x1b[?1049h\x1b[?7l"
LEAVE = "\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l\r\n"


@lru_cache(maxsize=4096)
def _encoded(row: Line, columns: int, colour: bool, rich: bool) -> str:
    """A log that scrolls moves each of its rows, on every screen that shows it."""
    return encode(clip(row, columns), colour, rich)


class Painter:
    def __init__(self) -> None:
        self._rows: list[Line] = []
        self._cursor = (-1, -1)

    def forget(self) -> None:
        self._rows = []

    def paint(
        self,
        rows: Sequence[Line],
        columns: int,
        cursor: tuple[int, int],
        colour: bool,
        rich: bool,
    ) -> str:
        parts = []
        if len(self._rows) != len(rows):
            parts.append(f"{_ENTER}\x1b[0m\x1b[2J")
            self._rows = [()] * len(rows)
        for number, (row, old) in enumerate(zip(rows, self._rows, strict=True), 1):
            if row is not old and row != old:
                # Erased first: after a full row, erasing would take its last column too.
                parts.append(f"\x1b[{number};1H\x1b[K{_encoded(tuple(row), columns, colour, rich)}")
        if len(parts) > 1:
            parts = ["\x1b[?25l", *parts, "\x1b[?25h"]
        if parts or cursor != self._cursor:
            parts.append(f"\x1b[{cursor[0] + 1};{cursor[1] + 1}H")
        self._rows, self._cursor = list(rows), cursor
        return "".join(parts)
