"""The board at any scale: a picture that stays, and over it the pieces and what is in reach."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from string import ascii_lowercase

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.mystery.asks import ChooseClassroom, Move
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import CREST, TRAPDOOR
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.layout import layout
from hogwarts_mud.games.mystery.text.drawing import rooms, signs
from hogwarts_mud.games.mystery.text.drawing.scale import Scale
from hogwarts_mud.games.mystery.view import MysteryView, Origins
from hogwarts_mud.text.boxes import centred, filled
from hogwarts_mud.text.canvas import Canvas, Stroke
from hogwarts_mud.text.layout import is_one_column_each
from hogwarts_mud.text.style import FAINT, Line, Span, Style

_NO_NAMES: Mapping[Seat, str] = {}


def draw_board(view: MysteryView, ask: Ask | None, voice: Voice, scale: Scale) -> list[Line]:
    canvas, names = (scale, view.cards, view.opened), voice.names if scale.is_large else _NO_NAMES
    pieces = view.ghost, view.hats.copy(), view.moved_from
    return view.panel_cache.of(_board, canvas, view.seat, {**names}, pieces, _in_reach(ask))


def has_room_for_hats(view: MysteryView, scale: Scale) -> bool:
    """Whether every hat can be drawn. A room that is one row high holds few."""
    places = [*view.hats.values()]
    return all(
        rooms.occupants(scale, view.cards, room, (signs.GHOST,) * places.count(room))
        for room in view.board.rooms.keys() & places
    )


def _in_reach(ask: Ask | None) -> tuple[int, list[str]]:
    """The hat's squares and rooms, or the Ghost's squares when the hat cannot move."""
    if not isinstance(ask, Move):
        return 0, [*ask.choices] if isinstance(ask, ChooseClassroom) else []
    trapdoor = [TRAPDOOR] if ask.may_accuse else []
    if ask.hat and ask.hat.can_move:
        return ask.hat.squares, trapdoor + ask.hat.classrooms
    return ask.ghost.squares if ask.ghost else 0, trapdoor


def _board(
    canvas: tuple[Scale, Cards, frozenset[str]],
    viewer: Seat | None,
    names: Mapping[Seat, str],
    pieces: tuple[str, dict[Seat, str], Origins],
    in_reach: tuple[int, list[str]],
) -> list[Line]:
    (scale, cards, opened), (ghost, hats, origins) = canvas, pieces
    index, strokes = scale.board.index, list[Stroke]()
    if in_reach[0]:
        strokes += _reach_marks(scale, opened, in_reach[0])
    for room in in_reach[1]:
        strokes += rooms.empty_room(scale, cards, room, in_reach=True)
    inside: dict[str, tuple[Span, ...]] = {}
    left_empty = [(piece, place) for piece, place in origins if place not in index]
    for piece, place in origins:
        if place in index:
            strokes.append(_origin(scale, index[place], piece))
    taken = ghost, *hats.values()
    strokes += _piece(
        scale, index[ghost], signs.GHOST, "", scale.spare_left.get(ghost, ghost) not in taken
    )
    for seat, place in hats.items():
        sign, name = piece_sign(seat, viewer), names.get(seat, "")
        if place in index:
            may_spread = scale.spare_left.get(place, place) not in taken
            strokes += _piece(scale, index[place], sign, name, may_spread)
        else:
            inside[place] = (*inside.get(place, ()), _with_name(sign, name) if name else sign)
    for piece, place in left_empty:
        origin = signs.origin_sign(piece, "crimson" if place == CREST else "night")
        both = (*inside.get(place, ()), origin)
        if rooms.fit_whole(scale, cards, place, both):
            inside[place] = both
    for place, there in inside.items():
        strokes += rooms.occupants(scale, cards, place, there) or ()
    return _canvas(*canvas).under(strokes)


def _with_name(sign: Span, name: str) -> Span:
    return Span(f"{sign.text} {name} ", sign.style) if is_one_column_each(name) else sign


@lru_cache(maxsize=4096)
def _piece(scale: Scale, square: int, sign: Span, name: str, may_spread: bool) -> list[Stroke]:
    """Fills a square with a piece. A name goes under its sign if the whole of it fits."""
    box = scale.box(1 << square)
    if may_spread:
        box = box._replace(left=box.left - 1, columns=2)
    text = rooms.narrow_sign(sign).text if box.columns == 1 else sign.text
    has_name = name and box.rows > 1 and len(name) <= box.columns and is_one_column_each(name)
    blank = [""] * ((box.rows - 1) // 2)
    return filled(box, [*blank, text, name] if has_name else [text], sign.style)


@lru_cache(maxsize=2048)
def _origin(scale: Scale, square: int, piece: Seat | None) -> Stroke:
    box, sign = scale.box(1 << square), signs.origin_sign(piece, _ground(scale, square))
    return centred(box, (box.rows - 1) // 2, *sign)


def _reach_marks(scale: Scale, opened: frozenset[str], squares: int) -> Iterator[Stroke]:
    across, squares = scale.board.columns, squares & ~scale.board.crest
    for first in range(0, squares.bit_length(), across):
        if in_a_row := squares & (2**across - 1) << first:
            yield from _reach_row(scale, opened, in_a_row)


@lru_cache(maxsize=1024)
def _reach_row(scale: Scale, opened: frozenset[str], squares: int) -> list[Stroke]:
    """Joins the marks of squares that are side by side."""
    strokes: list[Stroke] = []
    for square in members(squares):
        for row, column, span in _reach_mark(scale, opened, square):
            y, x, (text, style) = strokes[-1] if strokes else (-1, 0, span)
            if (y, x + len(text), style) == (row, column, span.style):
                strokes[-1] = y, x, Span(text + span.text, style)
            else:
                strokes.append((row, column, span))
    return strokes


@lru_cache(maxsize=4096)
def _reach_mark(scale: Scale, opened: frozenset[str], square: int) -> list[Stroke]:
    """A whole square in one style, so that a run of them is cheap to send."""
    box, (text, style) = scale.box(1 << square), _feature(scale, opened, square)
    ground = _ground(scale, square)
    mark = Style(signs.IN_REACH.style.foreground, ground, bold=scale.is_large)
    row, dot = box.top + (box.rows - 1) // 2, signs.IN_REACH.text
    if not text:
        return [(row, box.left, Span(f"{dot:^{box.columns}}", mark))]
    if box.rows > 1:
        return [centred(box, row + 1 - box.top, dot, mark)]
    beside = Span(text[0], style._replace(background=ground))
    return [(row, box.left, beside), (row, box.left + box.columns - 1, Span(dot, mark))]


def _ground(scale: Scale, square: int) -> str:
    """Only a large floor is chequered, since every change of colour has to be sent."""
    if scale.board.upstairs >> square & 1:
        return "boards"
    is_odd = sum(divmod(square, scale.board.columns)) % 2
    return "tile" if scale.is_large and is_odd else "slate"


def _feature(scale: Scale, opened: frozenset[str], square: int) -> Span:
    """The sign of the stairs or the passage on a square. It is empty for a plain square."""
    if scale.board.stairs >> square & 1:
        return signs.STAIRS
    for passage in scale.board.passages.values():
        if passage.squares >> square & 1:
            return signs.passage_sign(passage, passage.id in opened)
    return Span("")


@lru_cache(maxsize=128)
def _canvas(scale: Scale, cards: Cards, opened: frozenset[str]) -> Canvas:
    return Canvas(scale.rows, scale.columns, _without_pieces(scale, cards, opened))


def _without_pieces(scale: Scale, cards: Cards, opened: frozenset[str]) -> Iterator[Stroke]:
    board = scale.board
    yield from filled(scale.box(2 ** len(board.signs) - 1), [], Style("grey", "night"))
    if scale.has_rulers:
        yield from _rulers(scale)
    for square in members(board.squares):
        box, (text, style) = scale.box(1 << square), _feature(scale, opened, square)
        style = (style if text else FAINT)._replace(background=_ground(scale, square))
        if board.stairs >> square & 1 or text in ("▒▒", "=="):
            yield from filled(box, [text[0] * box.columns] * box.rows, style)
        else:
            yield from filled(box, [text or "·"], style)
    for room in board.rooms:
        is_shut = layout(board, opened).distance(CREST, room) is None
        yield from rooms.empty_room(scale, cards, room, is_shut)
    yield from rooms.empty_crest(scale, cards)


def _rulers(scale: Scale) -> Iterator[Stroke]:
    board, margin = scale.board, scale.lefts[0]
    for x, letter in enumerate(ascii_lowercase[: board.columns]):
        yield centred(scale.box(1 << x)._replace(top=0), 0, letter, FAINT)
    for y in range(board.rows):
        if (box := scale.box(1 << y * board.columns)).rows:
            yield box.top + (box.rows - 1) // 2, 0, Span(f"{y + 1:>2}".ljust(margin), FAINT)
