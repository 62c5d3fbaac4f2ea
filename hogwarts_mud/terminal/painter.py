"""Sends only the rows that differ from the last frame."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne

from hogwarts_mud.terminal.client import encode
from hogwarts_mud.text.layout import clip, width
from hogwarts_mud.text.style import Line, Row

# Only the alternate screen outlasts a frame: a connection that drops leaves its modes behind.
_ENTER = "\x1b[?1049h"
LEAVE = "\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l\r\n"
_BLANK: Row = ((),)
_LEAST_SCROLLED = 10  # rows; the few under a board are as soon sent again


@lru_cache(maxsize=4096)
def _encoded(part: Line, columns: int, colour: bool, rich: bool) -> str:
    """A part of a row as it is sent. Cached, since screens share rows and logs scroll."""
    return encode(clip(part, columns), colour, rich)


class Painter:
    def __init__(self) -> None:
        self._rows: list[Row | None] = []
        self._cursor = (-1, -1)

    def forget(self) -> None:
        self._rows = []

    def echo(self, typed: str) -> str:
        """Notes unstyled ASCII that is sent at the cursor, and returns it."""
        row, column = self._cursor
        self._rows[row], self._cursor = None, (row, column + len(typed))
        return typed

    def scroll(self, rows: list[Row], region: range) -> str:
        """If the region's rows have moved up, the terminal moves them, and `paint` has less to do.

        Its first and last rows may have changed as well.
        """
        old, top, end = self._rows, region.start + 1, region.stop
        if len(old) != len(rows) or len(region) < _LEAST_SCROLLED or rows[top] == old[top]:
            return ""
        if rows[top] not in old[top : end - 2]:
            return ""
        steps = old.index(rows[top], top) - top
        if old[top + steps : end - 1] != rows[top : end - 1 - steps]:
            return ""
        old[top - 1 : end] = old[top - 1 + steps : end] + [_BLANK] * steps
        self._cursor = (0, 0)
        return f"\x1b[{top};{end}r\x1b[{end};1H" + "\n" * steps + "\x1b[r"

    def paint(
        self, rows: Sequence[Row], columns: int, cursor: tuple[int, int], colour: bool, rich: bool
    ) -> str:
        """What to send for these rows. One of several parts must fit, with room after its first."""
        sent = []
        if len(self._rows) != len(rows):
            sent.append(f"{_ENTER}\x1b[0m\x1b[2J")
            self._rows = [_BLANK] * len(rows)
        for number in compress(count(), map(ne, rows, self._rows)):
            row, old, column = rows[number], self._rows[number], 1
            if old and len(row) > 1 and row[0] == old[0]:  # the board, or the bar before its clock
                row, column = row[1:], 1 + width(row[0])
            # Erased first: after a full row, erasing would take its last column too.
            text = f"\x1b[{number + 1};{column}H\x1b[K"
            for part in row:
                text += _encoded(part, columns, colour, rich)
            sent.append(text)
        if len(sent) > 1:
            sent = ["\x1b[?25l", *sent, "\x1b[?25h"]
        if sent:  # with no wrapping, so that a width misjudged cannot scroll the picture
            sent = ["\x1b[?7l", *sent, "\x1b[?7h"]
        if sent or cursor != self._cursor:
            sent.append(f"\x1b[{cursor[0] + 1};{cursor[1] + 1}H")
        self._rows, self._cursor = list(rows), cursor
        return "".join(sent)
