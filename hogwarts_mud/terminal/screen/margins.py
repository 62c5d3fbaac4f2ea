"""The rows at the screen's edges: the bar at the top, and the prompt at the bottom."""

import re
from functools import lru_cache

from hogwarts_mud.terminal.editor.editor import PROMPT
from hogwarts_mud.text.layout import head, text_width, width
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    TYPED,
    CachedLine,
    Line,
    Row,
    Span,
    Style,
    line,
    listed,
    marked,
)

HINTED = Style("grey", bold=True)  # a command in the prompt's hint
_TITLE_PARTS = " · "


def header(title: str, title_style: Style, status: str, status_style: Style, columns: int) -> Line:
    """The bar. Where it is narrow, the title loses its first parts."""
    status = head(f" {status}", columns)
    room = columns - text_width(status)
    while text_width(title) >= room and title:
        title = title.partition(_TITLE_PARTS)[2]
    title = head(f" {title}", room)
    padded = Span(title + " " * (room - text_width(title)), title_style)
    return CachedLine((padded, Span(status, status_style)))


def typed_row(prompt: str, text: str, suggestion: str, footnote: str, columns: int) -> Row:
    return _with_footnote(
        line(Span(prompt, BOLD), Span(text), Span(suggestion, FAINT)), footnote, columns
    )


def hinted_row(hint: str, footnote: str, keeps_footnote: bool, columns: int) -> Row:
    """The empty prompt, with as much of the hint as fits."""
    room = columns - (len(footnote) + 2 if footnote and keeps_footnote else 0)
    return _with_footnote(_hinted(hint, room), footnote, columns)


def _with_footnote(start: Line, footnote: str, columns: int) -> Row:
    spare = columns - len(footnote) - 1 - width(start)
    return (start, line(" " * spare, Span(footnote, FAINT))) if footnote and spare > 0 else (start,)


@lru_cache(maxsize=256)
def _hinted(hint: str, columns: int) -> Line:
    """Where it is too long, the hint loses its last clause, and then the items before its last."""
    while len(PROMPT) + len(hint) - hint.count("`") > columns:
        *items, last = re.split(", | or ", hint)
        if "; " in hint:
            hint = hint.rpartition("; ")[0]
        elif items:
            hint = listed([*items[:-1], last] if items[1:] else items, "or")
        else:
            break
    parts = (Span(text, HINTED if style == TYPED else FAINT) for text, style in marked(hint))
    return CachedLine((Span(PROMPT, BOLD), *parts))
