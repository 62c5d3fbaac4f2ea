"""A picture that stays, with a few strokes over it that come and go.

A move changes a row or two, so only those are drawn again, and tables share the rest.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, groupby
from typing import TypeAlias

from hogwarts_mud.text.style import CachedLine, Line, Span, Style

Stroke: TypeAlias = tuple[int, int, Span]  # row and column; a character takes one column


class Canvas:
    def __init__(self, rows: int, columns: int, strokes: Iterable[Stroke]) -> None:
        cells = [([" "] * columns, [Style()] * columns) for _ in range(rows)]
        for row, column, span in strokes:
            _put(*cells[row], column, span)
        self._plain_rows = [_runs(*row) for row in cells]
        self._columns = columns
        self._starts = [  # the column of each span
            [*accumulate((len(span.text) for span in row[:-1]), initial=0)]
            for row in self._plain_rows
        ]

    def under(self, strokes: Iterable[Stroke]) -> list[Line]:
        """The picture's rows, with the strokes over them. A later stroke covers an earlier one."""
        by_row: dict[int, tuple[Stroke, ...]] = {}
        for stroke in strokes:
            by_row[stroke[0]] = (*by_row.get(stroke[0], ()), stroke)
        rows = list(self._plain_rows)
        for row, own in by_row.items():
            rows[row] = _row_with(self, own)
        return rows


@lru_cache(maxsize=2048)
def _row_with(canvas: Canvas, strokes: tuple[Stroke, ...]) -> Line:
    """Cuts each stroke into the row's spans, which leaves most of them as they are."""
    row = strokes[0][0]
    spans, starts = [*canvas._plain_rows[row]], canvas._starts[row].copy()
    for _, start, span in strokes:
        if (end := start + len(span.text)) > canvas._columns:
            span, end = Span(span.text[: canvas._columns - start], span.style), canvas._columns
        if start >= end:
            continue
        first, last = bisect_right(starts, start) - 1, bisect_left(starts, end) - 1
        new, new_starts = [span], [start]
        if before := spans[first].text[: start - starts[first]]:
            new, new_starts = [_span(before, spans[first].style), span], [starts[first], start]
        if after := spans[last].text[end - starts[last] :]:
            new.append(_span(after, spans[last].style))
            new_starts.append(end)
        spans[first : last + 1], starts[first : last + 1] = new, new_starts
    return CachedLine(spans)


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
