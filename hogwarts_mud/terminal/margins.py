"""The rows at the screen's edges: the bar at the top, and the options and the prompt below."""

from functools import lru_cache

from hogwarts_mud.engine.text import Offer
from hogwarts_mud.terminal.plain_output import PROMPT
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
    marked,
)

MOST_OPTION_ROWS = 3
_PROMPT, _BETWEEN = Span(PROMPT, BOLD), Span("  ")


def header(title: str, title_style: Style, status: str, status_style: Style, columns: int) -> Line:
    status = head(f" {status}", columns)
    room = columns - text_width(status)
    title = head(f" {title}", room)
    return Span(title + " " * (room - text_width(title)), title_style), Span(status, status_style)


def prompt_row(text: str, hint: str, footnote: str, columns: int) -> Row:
    prompt = (_PROMPT, Span(text)) if text else _hinted(hint)
    spare = columns - len(footnote) - 1 - width(prompt)
    return (
        (prompt, line(" " * spare, Span(footnote, FAINT))) if footnote and spare > 0 else (prompt,)
    )


@lru_cache(maxsize=256)
def _hinted(hint: str) -> Line:
    return CachedLine((_PROMPT, Span(hint.replace("`", ""), FAINT)))


def option_rows(offer: Offer, columns: int) -> list[Line]:
    """The question and its numbered options, on as few rows as keep each option whole."""
    rows = wrap(marked(offer.question, TITLE), columns)
    used = width(rows[-1])
    for key, _, label in offer.keyed():
        item, needed = _option(key, label)
        if used + 2 + needed <= columns:
            rows[-1], used = (*rows[-1], _BETWEEN, *item), used + 2 + needed
        else:
            rows, used = [*rows, item], needed
    return rows[:MOST_OPTION_ROWS]


@lru_cache(maxsize=1024)
def _option(key: str, label: str) -> tuple[Line, int]:
    item = line(Span(f"[{key}]", TYPED), f" {label}") if key else marked(label)
    return item, width(item)
