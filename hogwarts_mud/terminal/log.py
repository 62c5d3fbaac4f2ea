"""The screen's log. A turn's events run together, so that a few rows tell a lot."""

from collections import deque
from functools import lru_cache

from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import FAINT, Line, line, marked

_PARAGRAPHS = 300
_SECONDS_TO_READ = 1.5
_MISSED = marked("... `PageUp` shows what has just gone by", FAINT)


@lru_cache(maxsize=4096)
def _wrapped(text: Line, columns: int) -> list[Line]:
    """Every frame wants the same paragraphs again, and so does everyone else in the room."""
    return wrap(text, columns)


class Log:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._paragraphs: deque[tuple[Line, float]] = deque(maxlen=_PARAGRAPHS)
        self._open = False  # whether the last paragraph is a turn that may go on

    def add(self, text: Line) -> None:
        self.narrate(text, follows=False)
        self._open = False

    def narrate(self, text: Line, follows: bool) -> None:
        if follows and self._open:
            text = line(self._paragraphs.pop()[0], " ", text)
        self._paragraphs.append((tuple(text), self._clock.now()))
        self._open = True

    def rows(self, columns: int) -> list[Line]:
        return [row for text, _ in self._paragraphs for row in _wrapped(text, columns)]

    def last_rows(self, columns: int, most: int) -> list[Line]:
        """If some scrolled away before they could be read, the first row says so."""
        rows: list[Line] = []
        for text, at in reversed(self._paragraphs):
            rows[:0] = _wrapped(text, columns)
            if len(rows) > most:
                rows = rows[len(rows) - most :]
                unread = self._paragraphs[-1][1] - at < _SECONDS_TO_READ
                return [_MISSED, *rows[1:]] if unread and most > 2 else rows
        return rows
