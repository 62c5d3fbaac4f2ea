"""Sends only the cells that differ from the last frame."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.screen.row_changes import row_changes
from hogwarts_mud.text.style import Row
from hogwarts_mud.visits.preferences import Preferences

# Only the alternate screen and the mouse outlast a frame: a dropped connection leaves them behind.
_ENTER = "\x1b[?1049h"
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"  # clicks and the wheel
_LEAVE = "\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l\r\n"
RESTORE = _MOUSE_OFF + _LEAVE  # for when it is not known what is on the screen
_BLANK: Row = ((),)


class Painter:
    def __init__(self, terminal: Terminal, preferences: Preferences) -> None:
        self._terminal, self._preferences = terminal, preferences
        self._rows: list[Row | None] = []  # None for one whose content is not known
        self._cursor = (-1, -1)
        self._mouse_is_on = False

    def forget(self) -> None:
        self._rows = []

    def take_over(self) -> None:
        """For a terminal that another process has been painting."""
        self._mouse_is_on = self._preferences.mouse

    def echo(self, typed: str) -> str:
        """Notes unstyled ASCII that is sent at the cursor, and returns it."""
        row, column = self._cursor
        self._rows[row], self._cursor = None, (row, column + len(typed))
        return typed

    def scroll(self, region: range, steps: int) -> str:
        """Has the terminal move the region's rows up, so that `paint` has less to do."""
        old, top, end = self._rows, region.start, region.stop
        if not 0 < steps < len(region) or len(old) != self._terminal.rows:
            return ""
        old[top:end] = old[top + steps : end] + [_BLANK] * steps
        self._cursor = (0, 0)
        return f"\x1b[{top + 1};{end}r\x1b[{end}H" + "\n" * steps + "\x1b[r"

    def paint(self, rows: Sequence[Row], cursor: tuple[int, int]) -> str:
        """What to send for the terminal to show these rows."""
        how = self._terminal.columns, self._preferences.colour, self._terminal.rich
        sent = []
        if len(self._rows) != len(rows):
            sent.append(f"{_ENTER}\x1b[0m\x1b[2J")
            self._rows = [_BLANK] * len(rows)
        for number in compress(count(), map(ne, rows, self._rows)):
            sent.append(row_changes(number + 1, self._rows[number], rows[number], *how))
        if len(sent) > 1:
            sent = ["\x1b[?25l", *sent, "\x1b[?25h"]
        if sent:  # with no wrapping, so that a width misjudged cannot scroll the picture
            sent = ["\x1b[?7l", *sent, "\x1b[?7h"]
        if sent or cursor != self._cursor:
            sent.append(f"\x1b[{cursor[0] + 1};{cursor[1] + 1}H")
        self._rows, self._cursor = list(rows), cursor
        return "".join(sent) + self._set_mouse(self._preferences.mouse)

    def leave(self) -> str:
        """What leaves the terminal as it was found."""
        return self._set_mouse(False) + _LEAVE

    def _set_mouse(self, on: bool) -> str:
        was_on, self._mouse_is_on = self._mouse_is_on, on
        return "" if on == was_on else _MOUSE_ON if on else _MOUSE_OFF
