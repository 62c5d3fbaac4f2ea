"""The rows at the screen's edges: the bar at the top, and the options and the prompt below."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.engine.text import Offer
from hogwarts_mud.text.layout import head, text_width, width, wrap
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    TITLE,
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

RULE = Span("─", FAINT)
HINTED = Style("grey", bold=True)  # a command in the prompt's hint
_BETWEEN_OPTIONS, _TITLE_PARTS = Span("  "), " · "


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


def hinted_row(prompt: str, hint: str, footnote: str, keeps_footnote: bool, columns: int) -> Row:
    """The empty prompt, with as much of the hint as fits."""
    room = columns - (len(footnote) + 2 if footnote and keeps_footnote else 0)
    return _with_footnote(_hinted(prompt, hint, room), footnote, columns)


def _with_footnote(start: Line, footnote: str, columns: int) -> Row:
    spare = columns - len(footnote) - 1 - width(start)
    return (start, line(" " * spare, Span(footnote, FAINT))) if footnote and spare > 0 else (start,)


@lru_cache(maxsize=256)
def _hinted(prompt: str, hint: str, columns: int) -> Line:
    """Where it is too long, the hint loses its last clause, and then the items before its last."""
    while len(prompt) + len(hint) - hint.count("`") > columns:
        *items, last = re.split(", | or ", hint)
        if "; " in hint:
            hint = hint.rpartition("; ")[0]
        elif items:
            hint = listed([*items[:-1], last] if items[1:] else items, "or")
        else:
            break
    parts = (Span(text, HINTED if style == TYPED else FAINT) for text, style in marked(hint))
    return CachedLine((Span(prompt, BOLD), *parts))


def option_rows(offer: Offer, columns: int) -> list[Line]:
    """The question and its numbered options, on as few rows as keep each option whole."""
    rows = wrap(marked(offer.question, TITLE), columns)
    for row, column, parts, _ in _placed_options(offer, rows, columns):
        if column:
            rows[row] = (*rows[row], _BETWEEN_OPTIONS, *parts)
        else:
            rows.append(parts)
    return rows


def option_at(offer: Offer, columns: int, row: int, column: int) -> str:
    """The command of the option at this place in `option_rows`, or ""."""
    question = wrap(marked(offer.question, TITLE), columns)
    for at_row, start, parts, command in _placed_options(offer, question, columns):
        if at_row == row and start <= column < start + width(parts):
            return command
    return ""


def _placed_options(
    offer: Offer, question: list[Line], columns: int
) -> Iterator[tuple[int, int, Line, str]]:
    """The row, column, text and command of each option, or of each row of a long one."""
    row, used = len(question) - 1, width(question[-1])
    for key, command, label in offer.keyed():
        for parts, needed in _option(key, label, columns):
            start = used + len(_BETWEEN_OPTIONS.text)
            if start + needed > columns:
                row, start = row + 1, 0
            used = start + needed
            yield row, start, parts, command


@lru_cache(maxsize=1024)
def _option(key: str, label: str, columns: int) -> list[tuple[Line, int]]:
    item = line(Span(f"[{key}]", TYPED), f" {label}") if key else marked(label)
    return [(row, width(row)) for row in wrap(item, columns, indent=4)]
