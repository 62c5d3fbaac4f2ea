"""The screen's log. A turn's events run together, so that a few rows tell a lot.

Thousands of sessions each keep one, so a paragraph is packed into a string: its text, a NUL, and
for each span a character that is its length plus one, and its style's code. The caches let all
who see a paragraph share one copy.
"""

import re
from array import array
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import compress
from typing import TypeAlias

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.text.layout import cut_short, wrap
from hogwarts_mud.text.style import FAINT, PLAIN, CachedLine, Line, Span, Style, marked

_PARAGRAPHS = 300
_SAVED, _SAVED_TALK = 60, 30  # paragraphs, unless the window has more rows
_SPARE_ROWS = 2  # that are left blank when the options go, so that the log does not jump down
_SECONDS_TO_READ, _LEAST_ROWS = 1.5, 4
_SENTENCE_END = re.compile(r'(?<!Mr)(?<!Mrs)[.!?]"? +(?=\S)')
_SCROLLED_AWAY = marked("... `PageUp` shows what went by", FAINT)
_STYLE_OF: dict[str, Style] = {}  # our own, so there are few
Look: TypeAlias = tuple[int, int, bool | None]  # the arguments of `LogWindow.rows`


@cache
def _code_of(style: Style) -> str:
    """The style's character, which is never NUL."""
    code = chr(len(_STYLE_OF) + 1)
    _STYLE_OF[code] = style
    return code


@lru_cache(maxsize=256)
def _packed(text: Line) -> str:
    runs = [chr(len(part) + 1) + _code_of(style) for part, style in text]
    return "".join([*[part for part, _ in text], "\0", *runs])


@lru_cache(maxsize=256)
def _run_together(first: str, second: str) -> str:
    (text, runs), (more_text, more_runs) = first.rsplit("\0", 1), second.rsplit("\0", 1)
    return f"{text} {more_text}\0{runs}\x02{_code_of(PLAIN)}{more_runs}"


def _unpacked(paragraph: str) -> Line:
    (text, runs), spans, start, end = paragraph.rsplit("\0", 1), [], 0, 0
    for at in range(0, len(runs), 2):
        end += ord(runs[at]) - 1
        if runs[at + 1] != runs[at + 3 : at + 4]:
            spans.append(Span(text[start:end], _STYLE_OF[runs[at + 1]]))
            start = end
    return spans


@lru_cache(maxsize=256)
def _wrapped(paragraph: str, columns: int) -> list[Line]:
    return list(map(CachedLine, wrap(_unpacked(paragraph), columns)))


@lru_cache(maxsize=64)
def _last_sentences(paragraphs: tuple[str, ...], columns: int, room: int) -> list[Line]:
    """As many as fit, or else the start of the very last."""
    spans, rows = _unpacked(reduce(_run_together, paragraphs or ["\0"])), list[Line]()
    text = "".join(span.text for span in spans)
    for start in reversed([0, *(end.end() for end in _SENTENCE_END.finditer(text))]):
        longer = wrap(_from(spans, start), columns)
        if len(longer) > room:
            return rows or _start_of(longer, columns, room)
        rows = longer
    return rows


def _start_of(rows: list[Line], columns: int, room: int) -> list[Line]:
    return rows if len(rows) <= room else [*rows[: room - 1], cut_short(rows[room - 1], columns)]


def _from(spans: Line, start: int) -> Line:
    """The line without its first characters."""
    kept = []
    for text, style in spans:
        kept.append(Span(text[max(start, 0) :], style))
        start -= len(text)
    return kept


def _recoded(paragraph: str, codes: dict[str, str]) -> str:
    text, runs = paragraph.rsplit("\0", 1)
    pairs = zip(runs[::2], runs[1::2], strict=True)
    return "".join([text, "\0", *(length + codes[code] for length, code in pairs)])


@dataclass
class SavedLog:
    """The end of a log, as plain data for another process, where styles may have other codes."""

    styles: list[tuple[str, str, bool, bool]]
    paragraphs: list[str]
    is_talk: list[int]
    ages: list[int]  # in milliseconds
    saved_at: Moment
    is_open: bool


class Log:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.paragraphs: list[str] = []
        self.written_at, self.is_talk = array("d"), bytearray()
        self.dropped = 0  # paragraphs that came before those
        self._open = False  # whether the last paragraph is a turn that may go on

    def clear(self) -> None:
        self._drop(len(self.paragraphs))
        self._open = False

    def saved(self, rows: int) -> SavedLog:
        now, count = self._clock.now(), len(self.paragraphs)
        start = max(count - max(_SAVED, rows + 1), 0)
        talk = list(compress(range(count), self.is_talk))[-_SAVED_TALK:]
        kept = [*(at for at in talk if at < start), *range(start, count)]
        return SavedLog(
            list(_STYLE_OF.values()),
            [self.paragraphs[at] for at in kept],
            [self.is_talk[at] for at in kept],
            [int((now - self.written_at[at]) * 1000) for at in kept],
            now,
            self._open,
        )

    def restore(self, saved: SavedLog) -> None:
        codes = {chr(n): _code_of(Style(*each)) for n, each in enumerate(saved.styles, 1)}
        self.paragraphs, self._open = saved.paragraphs, saved.is_open
        if any(old != new for old, new in codes.items()):
            self.paragraphs = [_recoded(each, codes) for each in saved.paragraphs]
        self.written_at = array("d", [saved.saved_at - age / 1000 for age in saved.ages])
        self.is_talk = bytearray(saved.is_talk)

    def add(self, text: Line, is_talk: bool = False) -> None:
        self.paragraphs.append(_packed(tuple(text)))
        self.written_at.append(self._clock.now())
        self.is_talk.append(is_talk)
        self._open = False
        if len(self.paragraphs) > _PARAGRAPHS:
            self._drop(1)

    def narrate(self, text: Line, follows: bool) -> None:
        if follows and self._open:
            self.paragraphs[-1] = _run_together(self.paragraphs[-1], _packed(tuple(text)))
            self.written_at[-1] = self._clock.now()
        else:
            self.add(text)
            self._open = True

    def lines(self, only_talk: bool) -> list[Line]:
        kept = compress(self.paragraphs, self.is_talk) if only_talk else self.paragraphs
        return list(map(_unpacked, kept))

    def last_lines(self, count: int) -> list[Line]:
        return list(map(_unpacked, self.paragraphs[-count:]))

    def last_sentences(self, columns: int, room: int) -> list[Line]:
        """The latest that fit. Talk is never split, lest it lose its speaker and pass for news."""
        if self.is_talk[-1:] == b"\1":
            return _start_of(_wrapped(self.paragraphs[-1], columns), columns, room)
        first = max(self.is_talk.rfind(1) + 1, len(self.paragraphs) - room)
        return _last_sentences(tuple(self.paragraphs[first:]), columns, room)

    def _drop(self, count: int) -> None:
        del self.paragraphs[:count], self.written_at[:count], self.is_talk[:count]
        self.dropped += count


class LogWindow:
    """The latest rows of a log. It wraps only what has come since it last looked."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._rows: list[Line] = []
        self._times: list[float] = []
        self._wrapped_for: tuple[int, bool | None] | None = None
        self._seen, self._last = 0, ""  # how many paragraphs, and the last, which may grow
        self._hidden_at: float | None = None  # when the row above those in sight was written
        self.scrolled = 0  # how far the rows moved up when it last looked

    @property
    def last_look(self) -> Look | None:
        """What to give `rows`, for a new window to have the same rows in sight."""
        wrapped_for = self._wrapped_for
        return wrapped_for and (wrapped_for[0], len(self._rows), wrapped_for[1])

    def rows(self, columns: int, room: int, talk: bool | None = None) -> list[Line]:
        """Fills the room with the talk, with the rest, or with both.

        If rows went by too fast to be read, the first says so. A very short log has
        the latest whole sentences.
        """
        if room < _LEAST_ROWS and talk is None:
            self._wrapped_for, self.scrolled = None, 0
            rows = self._log.last_sentences(columns, room) if room else []
            return rows + [()] * (room - len(rows))
        log, start = self._log, self._seen - self._log.dropped
        afresh = self._wrapped_for != (columns, talk) or start <= 0
        afresh |= self._hidden_at is not None and room > len(self._rows) + _SPARE_ROWS
        if not afresh and log.paragraphs[start - 1] is not self._last and not talk:
            stale, start = len(_wrapped(self._last, columns)), start - 1
            afresh = stale > len(self._rows)
            del self._rows[-stale:], self._times[-stale:]
        if afresh:
            self._rows, self._times, self._hidden_at, start = [], [], None, 0
        new = [at for at in range(start, len(log.is_talk)) if talk in (None, log.is_talk[at])]
        for at in new[-room - 1 :]:
            wrapped = _wrapped(log.paragraphs[at], columns)
            self._rows += wrapped
            self._times += [log.written_at[at]] * len(wrapped)
        self._wrapped_for, self._seen = (columns, talk), log.dropped + len(log.paragraphs)
        self._last = log.paragraphs[-1] if log.paragraphs else ""

        extra = max(len(self._rows) - room, 0)
        self.scrolled = 0 if afresh else extra
        if extra:
            self._hidden_at = self._times[extra - 1]
            del self._rows[:extra], self._times[:extra]
        rows = self._rows + [()] * (room - len(self._rows))
        if self._hidden_at is not None and len(self._rows) >= _LEAST_ROWS:
            went_by = self._times[-1] - self._hidden_at < _SECONDS_TO_READ
            rows[0] = _SCROLLED_AWAY if went_by else rows[0]
        return rows
