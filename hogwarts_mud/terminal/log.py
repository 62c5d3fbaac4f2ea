"""The screen's log. A turn's events run together, so that a few rows tell a lot.

Thousands of sessions each keep one, so a paragraph is packed into two strings: its text, and for
each span a character that is its length and one that is its style's number.
"""

from collections import deque
from functools import cache, lru_cache
from typing import TypeAlias

from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import FAINT, PLAIN, Kept, Line, Span, Style, marked

_Packed: TypeAlias = tuple[str, str]
_PARAGRAPHS = 300
_SECONDS_TO_READ = 1.5
_MISSED = marked("... `PageUp` shows what has just gone by", FAINT)
_STYLES: list[Style] = []  # our own, so there are few


@cache
def _number(style: Style) -> str:
    _STYLES.append(style)
    return chr(len(_STYLES) - 1)


@lru_cache(maxsize=256)
def _packed(text: Line) -> _Packed:
    """Everyone who hears a line shares one copy."""
    runs = [chr(len(part)) + _number(style) for part, style in text]
    return "".join([part for part, _ in text]), "".join(runs)


@lru_cache(maxsize=256)
def _wrapped(paragraph: _Packed, columns: int) -> list[Line]:
    (text, runs), spans, start, end = paragraph, [], 0, 0
    for at in range(0, len(runs), 2):
        end += ord(runs[at])
        if runs[at + 1] != runs[at + 3 : at + 4]:
            spans.append(Span(text[start:end], _STYLES[ord(runs[at + 1])]))
            start = end
    return list(map(Kept, wrap(spans, columns)))


class Log:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._paragraphs: deque[tuple[_Packed, float]] = deque(maxlen=_PARAGRAPHS)
        self._open = False  # whether the last paragraph is a turn that may go on
        self._in_sight: dict[tuple[_Packed, int], list[Line]] = {}  # as the last frame had them

    def add(self, text: Line) -> None:
        self.narrate(text, follows=False)
        self._open = False

    def narrate(self, text: Line, follows: bool) -> None:
        packed = _packed(tuple(text))
        if follows and self._open:
            words, runs = self._paragraphs.pop()[0]
            packed = f"{words} {packed[0]}", f"{runs}\x01{_number(PLAIN)}{packed[1]}"
        self._paragraphs.append((packed, self._clock.now()))
        self._open = True

    def rows(self, columns: int) -> list[Line]:
        return [row for packed, _ in self._paragraphs for row in _wrapped(packed, columns)]

    def last_rows(self, columns: int, most: int) -> list[Line]:
        """If some scrolled away before they could be read, the first row says so."""
        rows: list[Line] = []
        known, self._in_sight = self._in_sight, {}
        for packed, at in reversed(self._paragraphs):
            key = packed, columns
            rows[:0] = self._in_sight[key] = known.get(key) or _wrapped(packed, columns)
            if len(rows) > most:
                rows = rows[len(rows) - most :]
                unread = self._paragraphs[-1][1] - at < _SECONDS_TO_READ
                return [_MISSED, *rows[1:]] if unread and most > 2 else rows
        return rows
