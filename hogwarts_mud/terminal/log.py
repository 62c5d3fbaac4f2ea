"""The screen's log. A turn's events run together, so that a few rows tell a lot.

Thousands of sessions each keep one, so a paragraph is packed into a string: its text, a NUL, and
for each span a character that is its length and one that is its style's number. The caches let all
who see a paragraph share one copy.
"""

from array import array
from functools import cache, lru_cache

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import FAINT, PLAIN, CachedLine, Line, Span, Style, marked

_PARAGRAPHS = 300
_SPARE_ROWS = 2  # as the options come and go
_SECONDS_TO_READ = 1.5
_SCROLLED_AWAY = marked("... `PageUp` shows what has just gone by", FAINT)
_STYLES: list[Style] = []  # our own, so there are few


@cache
def _number(style: Style) -> str:
    _STYLES.append(style)
    return chr(len(_STYLES))  # from 1, so that the last NUL is the one after the text


@lru_cache(maxsize=256)
def _packed(text: Line) -> str:
    runs = [chr(len(part)) + _number(style) for part, style in text if part]
    return "".join([*[part for part, _ in text], "\0", *runs])


@lru_cache(maxsize=256)
def _run_together(first: str, second: str) -> str:
    (text, runs), (more_text, more_runs) = first.rsplit("\0", 1), second.rsplit("\0", 1)
    return f"{text} {more_text}\0{runs}\x01{_number(PLAIN)}{more_runs}"


@lru_cache(maxsize=256)
def _wrapped(paragraph: str, columns: int) -> list[Line]:
    (text, runs), spans, start, end = paragraph.rsplit("\0", 1), [], 0, 0
    for at in range(0, len(runs), 2):
        end += ord(runs[at])
        if runs[at + 1] != runs[at + 3 : at + 4]:
            spans.append(Span(text[start:end], _STYLES[ord(runs[at + 1]) - 1]))
            start = end
    return list(map(CachedLine, wrap(spans, columns)))


class Log:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.clear()

    def clear(self) -> None:
        self._paragraphs: list[str] = []
        self._written_at = array("d")
        self._open = False  # whether the last paragraph is a turn that may go on
        # The rows in sight, with the time of each, and how many paragraphs have come since.
        self._rows: list[Line] = []
        self._times: list[float] = []
        self._size, self._unwrapped, self._rows_of_last = (0, 0), 0, 0

    def add(self, text: Line) -> None:
        self.narrate(text, follows=False)
        self._open = False

    def narrate(self, text: Line, follows: bool) -> None:
        packed = _packed(tuple(text))
        if follows and self._open:
            packed = _run_together(self._paragraphs.pop(), packed)
            self._written_at.pop()
            if not self._unwrapped:  # it will have no fewer rows
                del self._rows[-self._rows_of_last :], self._times[-self._rows_of_last :]
            self._unwrapped = max(self._unwrapped - 1, 0)
        self._paragraphs.append(packed)
        self._written_at.append(self._clock.now())
        del self._paragraphs[:-_PARAGRAPHS], self._written_at[:-_PARAGRAPHS]
        self._open, self._unwrapped = True, self._unwrapped + 1

    def rows(self, columns: int) -> list[Line]:
        return [row for packed in self._paragraphs for row in _wrapped(packed, columns)]

    def last_rows(self, columns: int, most: int) -> list[Line]:
        """The rows in sight. If some scrolled away before they could be read, the first says so."""
        if columns != self._size[0] or most > self._size[1] or self._unwrapped > most:
            self._rows, self._times, self._size = [], [], (columns, most + _SPARE_ROWS)
            self._unwrapped = self._size[1] + 1
        for at in range(-min(self._unwrapped, len(self._paragraphs)), 0):
            rows = _wrapped(self._paragraphs[at], columns)
            self._rows += rows
            self._times += [self._written_at[at]] * len(rows)
            self._rows_of_last = len(rows)
        self._unwrapped, kept = 0, self._size[1] + 1
        del self._rows[:-kept], self._times[:-kept]
        if len(self._rows) <= most:
            return self._rows.copy()
        rows = self._rows[len(self._rows) - most :]
        if most > 2 and self._times[-1] - self._times[-most - 1] < _SECONDS_TO_READ:
            rows[0] = _SCROLLED_AWAY
        return rows
