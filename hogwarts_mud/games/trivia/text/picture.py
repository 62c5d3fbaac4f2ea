"""The board, drawn three columns to a space."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import piece_sign
from hogwarts_mud.games.trivia.board import CATEGORIES, COLUMNS, HALL, ROWS, SIGNS, SPELL, Board
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.canvas import Canvas, Stroke
from hogwarts_mud.text.layout import width
from hogwarts_mud.text.style import Line, Span, Style

WIDTH = 3 * COLUMNS
_GROUNDS = dict(zip(CATEGORIES, ("moss", "earth", "plum", "boards", "brick"), strict=True))
STYLES = {category: Style("white", ground) for category, ground in _GROUNDS.items()}
STYLES[SPELL] = Style("yellow", "tile", bold=True)
_SIGN_OF = {kind: sign for sign, kind in SIGNS.items()}
_MARK = Style("black", "white", bold=True)
_HALL, _CELL = Style("stone", "slate"), Style("grey")
_HALL_TOP, _HALL_LEFT = 4, 15
_MARGIN = 4  # from the board's edge to the rooms inside it


def draw_board(view: TriviaView, marks: Mapping[str, int]) -> list[Line]:
    """Draws the board and its pieces. `marks` numbers the places where a move can end."""
    places = [piece.place for piece in view.pieces.values()]
    return view.panel_cache.of(_board, view.board, view.seat, places, marks)


def _board(
    board: Board, viewer: Seat | None, places: list[str], marks: Mapping[str, int]
) -> list[Line]:
    standing: dict[str, list[Span]] = {}
    for seat, place in enumerate(places, 1):
        standing.setdefault(place, []).append(piece_sign(seat, viewer))
    for place, number in marks.items():
        standing.setdefault(place, []).append(Span(f"[{number}]", _MARK))
    strokes = [each for place, signs in standing.items() for each in _on_place(board, place, signs)]
    return _canvas(board).under(strokes)


@lru_cache(maxsize=32)
def _canvas(board: Board) -> Canvas:
    strokes: list[Stroke] = []
    for space, kind in board.kinds.items():
        strokes += _on_place(board, space, [Span(_SIGN_OF[kind], STYLES[kind])])
    for house in board.houses.values():
        strokes += _in_quarter(house.quarter, 1, [Span(house.name, Style(house.colour, bold=True))])
    for area in board.detentions.values():
        release = ",".join(map(str, area.rolls)) if area.rolls else ">last"
        strokes += _in_quarter(area.quarter, 3, [Span(f"{area.label} {release}", _CELL)])
    for row, text in enumerate(("Entrance Hall", "", ""), _HALL_TOP):
        strokes.append((row, _HALL_LEFT, Span(f"{text:^15}", _HALL)))
    return Canvas(ROWS, WIDTH, strokes)


def _on_place(board: Board, place: str, signs: Line) -> Iterator[Stroke]:
    if place == HALL:
        return _strokes(_HALL_TOP + 1, _HALL_LEFT + (15 - width(signs)) // 2, signs)
    if house := board.houses.get(place):
        return _in_quarter(house.quarter, 2, signs)
    if area := board.detentions.get(place):
        return _in_quarter(area.quarter, 4, signs)
    (row, column), (text, style) = board.cells[place], signs[-1]
    return _strokes(row, 3 * column, [Span(f"{text:^3}", style)])


def _in_quarter(quarter: str, row: int, text: Line) -> Iterator[Stroke]:
    """Writes text in a quarter of the board. Rows count in from that quarter's corner."""
    column = _MARGIN if quarter.endswith("west") else WIDTH - _MARGIN - width(text)
    return _strokes(row if quarter.startswith("north") else ROWS - 1 - row, column, text)


def _strokes(row: int, column: int, text: Line) -> Iterator[Stroke]:
    for span in text:
        yield row, column, span
        column += len(span.text)
