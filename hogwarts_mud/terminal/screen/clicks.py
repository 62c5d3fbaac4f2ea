"""The highlighted command under a click, and whether it can be run as it stands."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hogwarts_mud.terminal.screen.margins import HINTED
from hogwarts_mud.text.layout import text_width
from hogwarts_mud.text.style import TYPED, Line, Span

_TO_FILL_IN = re.compile(r"\b[A-Z]+\b|\[|[^\s=]*\|")  # NAME, [SPEED] or on|off


class Click(NamedTuple):
    line: str
    is_whole: bool  # if not, it is left at the prompt


def from_usage(usage: str) -> Click:
    """A command as it is written in a sentence. It stops at the first thing to be filled in."""
    if blank := _TO_FILL_IN.search(usage):
        return Click(usage[: blank.start()], False)
    return Click(usage, "=" not in usage.partition(" ")[0])  # `pace=slow` is no command


def command_at(rows: Sequence[Line], row: int, column: int) -> str:
    """The highlighted words at this place, with any part that wrapped to another row."""
    spans = _visible(rows[row])
    for index, span in enumerate(spans):
        column -= text_width(span.text)
        if column >= 0:
            continue
        if span.style not in (TYPED, HINTED):
            return ""
        before = _visible(rows[row - 1])[-1:] if row and index == 0 else []
        after = _visible(rows[row + 1])[:1] if rows[row + 1 :] and span is spans[-1] else []
        parts = (each for each in (*before, span, *after) if each.style == span.style)
        return " ".join(each.text.strip() for each in parts)
    return ""


def _visible(row: Line) -> list[Span]:
    return [span for span in row if span.text]
