"""The screen's log. A turn's events run together, so that a few rows tell a lot."""

from collections import deque

from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import Line, line

_PARAGRAPHS = 300


class Log:
    def __init__(self) -> None:
        self._paragraphs: deque[Line] = deque(maxlen=_PARAGRAPHS)
        self._open = False  # whether the last paragraph is a turn that may go on

    def add(self, text: Line) -> None:
        self._paragraphs.append(text)
        self._open = False

    def narrate(self, text: Line, follows: bool) -> None:
        if follows and self._open:
            text = line(self._paragraphs.pop(), " ", text)
        self._paragraphs.append(text)
        self._open = True

    def rows(self, columns: int, most: int | None = None) -> list[Line]:
        """The last rows, or all of them."""
        rows: list[Line] = []
        for paragraph in reversed(self._paragraphs):
            rows[:0] = wrap(paragraph, columns)
            if most is not None and len(rows) >= most:
                return rows[len(rows) - most :]
        return rows
