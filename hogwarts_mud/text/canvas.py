"""A picture that stays, with a few strokes over it that come and go.

A move changes a row or two, so only those are drawn again, and tables share the rest.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from hogwarts_mud.text.style import CachedLine, Line, Span, Style

Stroke: TypeAlias = tuple[int, int, Span]  # row and column; a character takes one column


class Canvas:
    def __init__(self, rows: int, columns: int, strokes: Iterable[Stroke]) -> None:
        self._cells = [([" "] * columns, [Style()] * columns) for _ in range(rows)]
        for row, column, span in strokes:
            _put(*self._cells[row], column, span)
        self._plain_rows = [_runs(*cells) for cells in self._cells]

    def under(self, strokes: Iterable[Stroke]) -> list[Line]:
        """The picture's rows, with the strokes over them. A later stroke covers an earlier one."""
        by_row: dict[int, tuple[Stroke, ...]] = {}
        for stroke in strokes:
            by_row[stroke[0]] = (*by_row.get(stroke[0], ()), stroke)
        rows = list(self._plain_rows)
        for row, own in by_row.items():
            rows[row] = _row_with(self, own)
        return rows


@lru_cache(maxsize=4096)
def _row_with(canvas: Canvas, strokes: tuple[Stroke, ...]) -> Line:
    characters, styles = canvas._cells[strokes[0][0]]
    characters, styles = characters.copy(), styles.copy()
    for _, column, span in strokes:
        _put(characters, styles, column, span)
    return _runs(characters, styles)


def _put(characters: list[str], styles: list[Style], column: int, span: Span) -> None:
    text = span.text[: max(len(characters) - column, 0)]
    characters[column : column + len(text)] = text
    styles[column : column + len(text)] = [span.style] * len(text)


_span = lru_cache(maxsize=4096)(Span)  # so that rows share them


def _runs(characters: list[str], styles: list[Style]) -> Line:
    text, spans, start = "".join(characters), [], 0
    for style, run in groupby(styles):
        end = start + len(list(run))
        spans.append(_span(text[start:end], style))
        start = end
    return CachedLine(spans)
