"""The board with its pieces, the last move and the places where a move can end."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.trivia import asks, plans
from hogwarts_mud.games.trivia.board import HALL, Board
from hogwarts_mud.games.trivia.text.drawing.empty_board import (
    HALL_STYLE,
    empty_board,
    filled,
    floor,
    space_label,
)
from hogwarts_mud.games.trivia.text.drawing.geometry import Box, Scale, boxes
from hogwarts_mud.games.trivia.text.drawing.signs import MOVE_END, STYLES, start_sign
from hogwarts_mud.games.trivia.view import LastMove, TriviaView
from hogwarts_mud.text.canvas import Stroke
from hogwarts_mud.text.layout import text_width
from hogwarts_mud.text.style import Line, Span


class _Token(NamedTuple):
    """A piece, or the number of a place where a move can end."""

    sign: Span
    initial: str  # the sign in one column
    name: str = ""


def move_ends(view: TriviaView, ask: Ask | None) -> list[str]:
    """The places where the viewer's move can end, in the order of the options."""
    if not isinstance(ask, asks.Move) or view.seat is None:
        return []
    return [way.end.place for way in plans.ranked_routes(view, view.seat, ask.routes)]


def last_mover(view: TriviaView, ends: list[str]) -> Seat | None:
    """The seat that moved last, if the sign of where it started is not covered."""
    if view.last_move is None:
        return None
    seat, start = view.last_move
    is_covered = start in ends or any(piece.place == start for piece in view.pieces.values())
    return None if is_covered and start in view.board.kinds else seat


def draw_board(view: TriviaView, voice: Voice, ends: list[str], scale: Scale) -> list[Line]:
    places = [piece.place for piece in view.pieces.values()]
    names = [voice.name(seat, "You").text for seat in view.seats] if scale.has_walls else []
    return view.panel_cache.of(
        _board, view.board, scale, view.seat, places, names, ends, view.last_move
    )


def _board(
    board: Board,
    scale: Scale,
    viewer: Seat | None,
    places: list[str],
    names: list[str],
    ends: list[str],
    last: LastMove | None,
) -> list[Line]:
    tokens: dict[str, tuple[_Token, ...]] = {}
    for seat, place in enumerate(places, 1):
        piece = _piece(seat, viewer, names[seat - 1] if names else "")
        tokens[place] = (*tokens.get(place, ()), piece)
    for number, place in enumerate(ends, 1):
        tokens[place] = (*tokens.get(place, ()), _Token(Span(f"[{number}]", MOVE_END), str(number)))
    strokes: list[Stroke] = []
    if last and last.start not in tokens:
        strokes += _start(board, scale, last)
    for place, here in tokens.items():
        strokes += _on_place(
            board, scale, place, here, last.seat if last and last.start == place else 0
        )
    return empty_board(board, scale).under(strokes)


@lru_cache(maxsize=1024)
def _piece(seat: Seat, viewer: Seat | None, name: str) -> _Token:
    fits_the_canvas = text_width(name) == len(name)
    initial = "@" if seat == viewer else str(seat)
    return _Token(piece_sign(seat, viewer), initial, name if fits_the_canvas else "")


@lru_cache(maxsize=1024)
def _start(board: Board, scale: Scale, last: LastMove) -> tuple[Stroke, ...]:
    if last.start not in board.kinds:
        return _on_place(board, scale, last.start, (), last.seat)
    box, kind = boxes(board, scale)[last.start], board.kinds[last.start]
    sign = start_sign(last.seat, STYLES[kind].background)
    return tuple(filled(box, _with_label(sign.text, kind, box), sign.style))


@lru_cache(maxsize=4096)
def _on_place(
    board: Board, scale: Scale, place: str, tokens: tuple[_Token, ...], left_by: Seat
) -> tuple[Stroke, ...]:
    """`left_by` is the seat whose piece has just left this place, or 0."""
    box, kind = boxes(board, scale)[place], board.kinds.get(place)
    if kind is None:
        ground = HALL_STYLE.background if place == HALL else ""
        start = (_Token(start_sign(left_by, ground), "△"),) if left_by else ()
        return tuple(_side_by_side(floor(box, scale), (*tokens, *start)))
    if len(tokens) > 1:
        return (*filled(box, [], STYLES[kind]), *_side_by_side(box, tokens))
    (text, style), initial, name = tokens[0]
    if style == MOVE_END:
        texts = _with_label(text if len(text) <= box.columns else initial, kind, box)
    else:
        texts = [text, name] if box.rows > 1 and len(name) <= box.columns else [text]
    return tuple(filled(box, texts, style))


def _with_label(sign: str, kind: str, box: Box) -> list[str]:
    """A sign, above the space's name if there is room for both."""
    label = space_label(kind, box)
    return [sign, *label] if len(label) < box.rows else [sign]


def _side_by_side(box: Box, tokens: tuple[_Token, ...]) -> Iterator[Stroke]:
    """Lays tokens along a row, as fully as they fit."""
    named = [f" {each.sign.text} {each.name} " if each.name else each.sign.text for each in tokens]
    signs, initials = [each.sign.text for each in tokens], [each.initial for each in tokens]
    forms = ((named, " "), (signs, " "), (signs, ""))
    texts, gap = next(
        (form for form in forms if len(form[1].join(form[0])) <= box.columns), (initials, "")
    )
    column = box.left + max(box.columns - len(gap.join(texts)), 0) // 2
    for text, token in zip(texts, tokens, strict=True):
        yield box.top, column, Span(text, token.sign.style)
        column += len(text + gap)
