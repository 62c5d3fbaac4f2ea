"""The rows above the prompt: a notice, then the question and its numbered options."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.text import Offer
from hogwarts_mud.text.layout import width, wrap
from hogwarts_mud.text.style import TITLE, TYPED, Line, Span, line, marked

_BETWEEN_OPTIONS = Span("  ")
_ALWAYS_SHOWN, _LEAST_ROWS_OF_OPTIONS = 4, 2


class Foot(NamedTuple):
    rows: Sequence[Line] = ()
    shown: Sequence[int] = ()  # which of the offer's rows are at the end of those
    has_more: bool = False


def draw_foot(
    notice: Line, offer: Offer | None, page: int, columns: int, room: int, most: int
) -> Foot:
    """Many options go a page at a time to keep within `room`. The whole never exceeds `most`."""
    options = _option_rows(offer, columns) if offer else []
    shown, has_more = [*range(len(options))], False
    if offer and len(options) > room and len(offer.options) > _ALWAYS_SHOWN:
        question = len(wrap(marked(offer.question, TITLE), columns))
        step = max(room - question, _LEAST_ROWS_OF_OPTIONS)
        starts = range(question, len(options), step) or [question]
        start, has_more = starts[page % len(starts)], len(starts) > 1
        shown = shown[:question] + shown[start : start + step]
    shown = shown[-most:]
    rows = wrap(notice, columns)[: most - len(shown)] if notice else []
    return Foot(rows + [options[row] for row in shown], shown, has_more)


def option_at(foot: Foot, offer: Offer, columns: int, row: int, column: int) -> str:
    """The command of the option at this place in the foot, or ""."""
    if (row := row - len(foot.rows) + len(foot.shown)) not in range(len(foot.shown)):
        return ""
    question = wrap(marked(offer.question, TITLE), columns)
    for at_row, start, parts, command in _placed_options(offer, question, columns):
        if at_row == foot.shown[row] and start <= column < start + width(parts):
            return command
    return ""


def _option_rows(offer: Offer, columns: int) -> list[Line]:
    """The question and its numbered options, on as few rows as keep each option whole."""
    rows = wrap(marked(offer.question, TITLE), columns)
    for row, column, parts, _ in _placed_options(offer, rows, columns):
        if column:
            rows[row] = (*rows[row], _BETWEEN_OPTIONS, *parts)
        else:
            rows.append(parts)
    return rows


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
