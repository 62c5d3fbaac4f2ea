"""Fitting short phrases into a few rows."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.text.layout import clip, width, wrap
from hogwarts_mud.text.programs import keeping_label
from hogwarts_mud.text.style import FAINT, Line, Span, line

MORE = Span("…", FAINT)


def packed(phrases: Iterable[Line], gap: Span, columns: int) -> list[Line]:
    """Rows of phrases. One is broken only if it is longer than a row."""
    rows: list[Line] = []
    spare = 0
    for phrase in phrases:
        spare -= len(gap.text) + width(phrase)
        if spare >= 0:
            rows[-1] = (*rows[-1], gap, *phrase)
        else:
            rows += wrap(phrase, columns, indent=3)
            spare = columns - width(rows[-1])
    return rows


def cut(lines: Sequence[Line], columns: int, rows: int) -> list[Line]:
    """The first rows, ending in a sign that there is more if there is."""
    if len(lines) <= rows or rows < 1:
        return [*lines[: max(rows, 0)]]
    return [*lines[: rows - 1], line(clip(lines[rows - 1], columns - 1), MORE)]


def shortened(phrase: Line, columns: int) -> Line:
    if width(phrase) > columns > 0:
        *start, last = phrase
        text = keeping_label(last.text, columns - width(phrase[:-1]))
        phrase = (*start, Span(text, last.style))
    return phrase if width(phrase) <= columns else line(clip(phrase, columns - 1), MORE)
