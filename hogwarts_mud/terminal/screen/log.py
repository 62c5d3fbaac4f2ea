"""The screen's log. A turn's events run together, so that a few rows tell a lot.

Thousands of sessions each keep one, so a paragraph is packed into a string: its text, a NUL, and
for each span a character that is its length plus one, and its style's code. The caches let all
who see a paragraph share one copy.
"""

from array import array
from functools import lru_cache

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.screen.style_codes import STYLE_OF, code_of
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import FAINT, PLAIN, CachedLine, Line, Span, marked

_PARAGRAPHS = 300
_SPARE_ROWS = 2  # that are left blank when the options go, so that the log does not jump down
_SECONDS_TO_READ, _LEAST_ROWS_TO_SAY_SO = 1.5, 4
_SCROLLED_AWAY = marked("... `PageUp` shows what went by", FAINT)


@lru_cache(maxsize=256)
def _packed(text: Line) -> str:
    runs = [chr(len(part) + 1) + code_of(style) for part, style in text]
    return "".join([*[part for part, _ in text], "\0", *runs])


@lru_cache(maxsize=256)
def _run_together(first: str, second: str) -> str:
    (text, runs), (more_text, more_runs) = first.rsplit("\0", 1), second.rsplit("\0", 1)
    return f"{text} {more_text}\0{runs}\x02{code_of(PLAIN)}{more_runs}"


def _unpacked(paragraph: str) -> Line:
    (text, runs), spans, start, end = paragraph.rsplit("\0", 1), [], 0, 0
    for at in range(0, len(runs), 2):
        end += ord(runs[at]) - 1
        if runs[at + 1] != runs[at + 3 : at + 4]:
            spans.append(Span(text[start:end], STYLE_OF[runs[at + 1]]))
            start = end
    return spans


@lru_cache(maxsize=256)
def _wrapped(paragraph: str, columns: int) -> list[Line]:
    return list(map(CachedLine, wrap(_unpacked(paragraph), columns)))


class Log:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.clear()

    def __bool__(self) -> bool:
        return bool(self._paragraphs)

    def clear(self) -> None:
        self._paragraphs: list[str] = []
        self._written_at = array("d")
        self._open = False  # whether the last paragraph is a turn that may go on
        # The rows in sight, with the time of each, and how many paragraphs have come since.
        self._rows: list[Line] = []
        self._times: list[float] = []
        self._columns = self._unwrapped = self._rows_of_last = 0
        self._hidden_at: float | None = None  # when the row above those was written
        self.scrolled = 0  # how far the rows moved up, at the last `in_sight`

    def add(self, text: Line) -> None:
        self.narrate(text, follows=False)
        self._open = False

    def narrate(self, text: Line, follows: bool) -> None:
        packed = _packed(tuple(text))
        if follows and self._open:
            packed = _run_together(self._paragraphs.pop(), packed)
            self._written_at.pop()
            if not self._unwrapped:  # it will have no fewer rows
                if self._rows_of_last > len(self._rows):
                    self._columns = 0  # its start is out of sight, so begin again
                del self._rows[-self._rows_of_last :], self._times[-self._rows_of_last :]
            self._unwrapped = max(self._unwrapped - 1, 0)
        self._paragraphs.append(packed)
        self._written_at.append(self._clock.now())
        del self._paragraphs[:-_PARAGRAPHS], self._written_at[:-_PARAGRAPHS]
        self._open, self._unwrapped = True, self._unwrapped + 1

    def lines(self) -> list[Line]:
        return list(map(_unpacked, self._paragraphs))

    def in_sight(self, columns: int, room: int) -> list[Line]:
        """The latest rows, padded to fill the room. If some went by unread, the first says so."""
        afresh = columns != self._columns or self._unwrapped > room
        if afresh or (self._hidden_at is not None and room > len(self._rows) + _SPARE_ROWS):
            self._rows, self._times, self._hidden_at = [], [], None
            self._columns, self._unwrapped, afresh = columns, room + 1, True
        for at in range(-min(self._unwrapped, len(self._paragraphs)), 0):
            rows = _wrapped(self._paragraphs[at], columns)
            self._rows += rows
            self._times += [self._written_at[at]] * len(rows)
            self._rows_of_last = len(rows)
        extra = max(len(self._rows) - room, 0)
        self._unwrapped, self.scrolled = 0, 0 if afresh else extra
        if extra:
            self._hidden_at = self._times[extra - 1]
            del self._rows[:extra], self._times[:extra]
        rows = self._rows + [()] * (room - len(self._rows))
        if self._hidden_at is not None and len(self._rows) >= _LEAST_ROWS_TO_SAY_SO:
            went_by = self._times[-1] - self._hidden_at < _SECONDS_TO_READ
            rows[0] = _SCROLLED_AWAY if went_by else rows[0]
        return rows
