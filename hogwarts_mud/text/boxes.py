"""Rectangles on a canvas, and the strokes that wall, colour and label them."""

from collections.abc import Sequence
from typing import NamedTuple

from hogwarts_mud.text.canvas import Stroke
from hogwarts_mud.text.style import Span, Style

ROUND, DOUBLE = "╭─╮│╰╯", "╔═╗║╚╝"


class Box(NamedTuple):
    top: int
    left: int
    rows: int
    columns: int

    def holds(self, row: int, column: int) -> bool:
        return 0 <= row - self.top < self.rows and 0 <= column - self.left < self.columns


def centred(box: Box, row: int, text: str, style: Style) -> Stroke:
    """Text in the middle of one of a box's rows, cut to its width."""
    text = text[: box.columns]
    return box.top + row, box.left + (box.columns - len(text)) // 2, Span(text, style)


def filled(box: Box, texts: Sequence[str], style: Style) -> list[Stroke]:
    """Colours a box, with these rows of text in its middle."""
    padded = [""] * ((box.rows - len(texts)) // 2) + [*texts] + [""] * box.rows
    return [
        (row, box.left, Span(f"{text[: box.columns]:^{box.columns}}", style))
        for row, text in enumerate(padded[: box.rows], box.top)
    ]


def walls(box: Box, lines: str, style: Style) -> list[Stroke]:
    """An empty room, in ROUND or DOUBLE lines. One that is a row high has only its sides."""
    top_left, across, top_right, side, bottom_left, bottom_right = list(lines)
    inside = box.columns - 2
    rows = [side + " " * inside + side] * box.rows
    if box.rows > 1:
        rows[0] = top_left + across * inside + top_right
        rows[-1] = bottom_left + across * inside + bottom_right
    return filled(box, rows, style)
