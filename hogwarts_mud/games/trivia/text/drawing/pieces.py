"""The board with its pieces, the last move and the places where a move can end."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.trivia import asks, plans
from hogwarts_mud.games.trivia.board import HALL, Board, Piece
from hogwarts_mud.games.trivia.text.drawing.empty_board import (
    HALL_STYLE,
    empty_board,
    floor,
    space_label,
)
from hogwarts_mud.games.trivia.text.drawing.geometry import SMALLEST, Scale, boxes
from hogwarts_mud.games.trivia.text.drawing.signs import MOVE_END, START, STYLES, start_sign
from hogwarts_mud.games.trivia.view import LastMove, TriviaView
from hogwarts_mud.text.boxes import Box, filled
from hogwarts_mud.text.canvas import Stroke
from hogwarts_mud.text.layout import is_one_column_each
from hogwarts_mud.text.programs import LABEL, SHORT_LABEL, keeping_label
from hogwarts_mud.text.style import PLAIN, Line, Span


class _Token(NamedTuple):
    """A piece, the start of the last move, or the number of a place where a move can end."""

    sign: Span
    initial: str  # the sign in one column
    name: str = ""


def move_ends(view: TriviaView, ask: Ask | None) -> list[str]:
    """The places where the viewer's move can end, in the order of the options."""
    if not isinstance(ask, asks.Move) or view.seat is None:
        return []
    return [way.end.place for way in plans.ranked_routes(view, view.seat, ask.routes)]


def draw_board(
    view: TriviaView, voice: Voice, ends: list[str], scale: Scale
) -> tuple[list[Line], Seat | None]:
    """The rows; and the seat that moved last, unless the sign of where it started is covered."""
    names = [voice.name(seat, "You").text for seat in view.seats] if scale.has_walls else None
    return view.panel_cache.of(
        _board, view.board, scale, view.seat, [*view.pieces.values()], names, ends, view.last_move
    )


def _board(
    board: Board,
    scale: Scale,
    viewer: Seat | None,
    pieces: list[Piece],
    names: list[str] | None,
    ends: list[str],
    last: LastMove | None,
) -> tuple[list[Line], Seat | None]:
    tokens: dict[str, tuple[_Token, ...]] = {}
    for seat, (place, _) in enumerate(pieces, 1):
        piece = _piece(seat, seat == viewer, names[seat - 1] if names else "")
        tokens[place] = (*tokens.get(place, ()), piece)
    for number, place in enumerate(ends, 1):
        tokens[place] = (*tokens.get(place, ()), _Token(Span(f"[{number}]", MOVE_END), str(number)))
    if last and last.start in tokens and last.start in board.kinds:
        last = None
    if last:
        tokens[last.start] = (*tokens.get(last.start, ()), _start(board, last))
    strokes: list[Stroke] = []
    for place, here in tokens.items():
        strokes += _on_place(board, scale, place, here)
    if scale is SMALLEST:
        strokes += _bracketed(board, ends, tokens)
    return empty_board(board, scale).under(strokes), last.seat if last else None


def _bracketed(board: Board, ends: list[str], marked: Collection[str]) -> Iterator[Stroke]:
    """A space is too narrow for "[1]", which takes a column from an unmarked neighbour."""
    if not ends:
        return
    at = boxes(board, SMALLEST)
    used = {(at[p].top, at[p].left + n) for p in marked for n in range(SMALLEST.width)}
    for number, end in enumerate(ends, 1):
        top, left, _, columns = at[end]
        free = [n for n in (left - 1, left + columns) if (top, n) not in used]
        free = [n for n in free if 0 <= n < SMALLEST.columns]
        if free and end in board.kinds:
            used.add((top, free[0]))
            yield top, min(left, free[0]), Span(f"[{number}]", MOVE_END)


@lru_cache(maxsize=1024)
def _piece(seat: Seat, is_yours: bool, name: str) -> _Token:
    sign = piece_sign(seat, seat if is_yours else None)
    return _Token(sign, "@" if is_yours else str(seat), name if is_one_column_each(name) else "")


@lru_cache(maxsize=1024)
def _start(board: Board, last: LastMove) -> _Token:
    kind = board.kinds.get(last.start)
    ground = STYLES[kind] if kind else HALL_STYLE if last.start == HALL else PLAIN
    return _Token(start_sign(last.seat, ground.background), START)


@lru_cache(maxsize=4096)
def _on_place(
    board: Board, scale: Scale, place: str, tokens: tuple[_Token, ...]
) -> tuple[Stroke, ...]:
    box, kind = boxes(board, scale)[place], board.kinds.get(place)
    if kind is None:
        return tuple(_side_by_side(floor(box, scale), tokens))
    if len(tokens) > 1:
        return (*filled(box, [], STYLES[kind]), *_side_by_side(box, tokens))
    (text, style), initial, name = tokens[0]
    sign = text if len(text) <= box.columns else initial
    name = keeping_label(name, box.columns)
    name = name if len(name) <= box.columns else f"{name[: box.columns - 1]}…"
    label = space_label(kind, scale)
    if box.rows == 1:
        return tuple(filled(box, [label + sign if sign == START else sign], style))
    return tuple(filled(box, [sign, name or label], style))


def _side_by_side(box: Box, tokens: tuple[_Token, ...]) -> Iterator[Stroke]:
    """Lays tokens along a row, as fully as they fit."""
    named = [f" {each.sign.text} {each.name} " if each.name else each.sign.text for each in tokens]
    named = [each.replace(LABEL, SHORT_LABEL) for each in named]
    signs, initials = [each.sign.text for each in tokens], [each.initial for each in tokens]
    forms = ((named, " "), (signs, " "), (signs, ""))
    texts, gap = next(
        (form for form in forms if len(form[1].join(form[0])) <= box.columns), (initials, "")
    )
    column = box.left + max(box.columns - len(gap.join(texts)), 0) // 2
    for text, token in zip(texts, tokens, strict=True):
        yield box.top, column, Span(text, token.sign.style)
        column += len(text + gap)
