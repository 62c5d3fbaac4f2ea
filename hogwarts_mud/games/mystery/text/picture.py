"""The board, drawn two columns to a square."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import piece_sign
from hogwarts_mud.games.mystery.asks import Move
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import CREST, GREAT_HALL, TRAPDOOR, Board, Passage, Room
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.layout import layout
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.canvas import Canvas, Stroke
from hogwarts_mud.text.style import FAINT, Line, Span, Style

WIDTH = 48
_MARGIN = 3
_OCCUPANT = Style("grey", "night")
_CREST = Style("yellow", "crimson", bold=True)
GHOST = Span("Gh", Style("black", "white", bold=True))
IN_REACH = Span("•", Style("green", bold=True))


def passage_sign(opened: frozenset[str], passage: Passage) -> Span:
    sign = {"broken": "=", "secret": "»"}[passage.kind] if passage.id in opened else "×"
    return Span(sign + passage.colour[0], Style(passage.colour, bold=True))


def draw_board(view: MysteryView, ask: Ask | None) -> list[Line]:
    canvas = view.board, view.cards, view.opened
    return view.panel_cache.of(
        _board, canvas, view.seat, view.ghost, view.hats.copy(), *_in_reach(ask)
    )


def _board(
    canvas: tuple[Board, Cards, frozenset[str]],
    viewer: Seat | None,
    ghost: str,
    hats: dict[Seat, str],
    reach: int,
    rooms: list[str],
) -> list[Line]:
    board, cards, opened = canvas
    strokes = [_reach_mark(board, square) for square in members(reach & ~board.crest)]
    for room in rooms:
        strokes += _walls(board, opened, room, True)
    strokes.append(_at(board, board.index[ghost], GHOST))
    shared: dict[str, tuple[Span, ...]] = {}
    for seat, place in hats.items():
        if place in board.index:
            strokes.append(_at(board, board.index[place], piece_sign(seat, viewer)))
        else:
            shared[place] = (*shared.get(place, ()), piece_sign(seat, viewer))
    for place, signs in shared.items():
        strokes += _inside(board, cards, place, signs)
    return _canvas(*canvas).under(strokes)


def _in_reach(ask: Ask | None) -> tuple[int, list[str]]:
    """The hat's squares and rooms, or the Ghost's squares when the hat cannot move."""
    if not isinstance(ask, Move):
        return 0, []
    rooms = [TRAPDOOR] if ask.may_accuse else []
    if ask.hat and ask.hat.can_move:
        return ask.hat.squares, rooms + ask.hat.classrooms
    return ask.ghost.squares if ask.ghost else 0, rooms


def _ground(board: Board, cell: int) -> str:
    if board.upstairs >> cell & 1:
        return "boards"
    if board.floor >> cell & 1:
        return "tile" if sum(divmod(cell, board.columns)) % 2 else "slate"
    return "night"


def _at(board: Board, cell: int, span: Span, offset: int = 0) -> Stroke:
    y, x = divmod(cell, board.columns)
    return y + 1, _MARGIN + 2 * x + offset, span


@lru_cache(maxsize=128)
def _canvas(board: Board, cards: Cards, opened: frozenset[str]) -> Canvas:
    return Canvas(board.rows + 1, WIDTH, _without_pieces(board, cards, opened))


def _without_pieces(board: Board, cards: Cards, opened: frozenset[str]) -> Iterator[Stroke]:
    yield 0, 0, Span(f"{' ' * _MARGIN}{' '.join(ascii_lowercase[: board.columns])} ", FAINT)
    for row in range(1, board.rows + 1):
        yield row, 0, Span(f"{row:>2} ", FAINT)
        yield row, _MARGIN, Span("  " * board.columns, Style(background="night"))
    for square in members(board.squares):
        sign = "≡≡" if board.stairs >> square & 1 else "· "
        yield _at(board, square, Span(sign, Style("grey", _ground(board, square))))
    for passage in board.passages.values():
        sign, style = passage_sign(opened, passage)
        for square in members(passage.squares):
            yield _at(board, square, Span(sign, style._replace(background=_ground(board, square))))
    for room in board.rooms:
        yield from _walls(board, opened, room, False)
    for place in (*board.rooms, CREST):
        yield from _inside(board, cards, place, ())


@lru_cache(maxsize=1024)
def _reach_mark(board: Board, square: int) -> Stroke:
    style = IN_REACH.style._replace(background=_ground(board, square))
    offset = board.passage_squares >> square & 1  # beside a passage's sign, not over it
    return _at(board, square, Span(IN_REACH.text, style), offset)


@lru_cache(maxsize=1024)
def _walls(board: Board, opened: frozenset[str], name: str, in_reach: bool) -> list[Stroke]:
    room = board.rooms[name]
    top, inner = next(members(room.area)), _inner_width(room)
    middle, bottom = top + board.columns, top + 2 * board.columns
    shut = layout(board, opened).distance(CREST, room.id) is None
    ink = {TRAPDOOR: "red", GREAT_HALL: "yellow"}.get(room.id, "stone")
    wall = Style("green" if in_reach else "grey" if shut else ink, "night", bold=in_reach)
    bar, side, corners = ("═", "║", "╔╗╚╝") if in_reach else ("─", "│", "╭╮╰╯")
    strokes = [
        _at(board, top, Span(corners[0] + bar * inner + corners[1], wall)),
        *(_at(board, middle, Span(side, wall), offset) for offset in (0, inner + 1)),
        _at(board, bottom, Span(corners[2] + bar * inner + corners[3], wall)),
    ]
    door_on_top = False
    for doorstep in members(room.doorsteps):
        door = next(members(board.beside(1 << doorstep) & room.area))
        style = wall._replace(background=_ground(board, doorstep))
        if abs(door - doorstep) == 1:
            strokes.append(_at(board, door, Span(" ", style), offset=int(doorstep > door)))
        else:
            strokes.append(_at(board, door, Span("  ", style)))
            door_on_top |= doorstep < door
    title = wall._replace(
        foreground="white" if wall.foreground == "stone" else wall.foreground, bold=not shut
    )
    return [*strokes, _at(board, bottom if door_on_top else top, Span(room.label, title), 1)]


def _inner_width(room: Room) -> int:
    return 2 * room.area.bit_count() // 3 - 2


@lru_cache(maxsize=1024)
def _inside(board: Board, cards: Cards, place: str, hats: tuple[Span, ...]) -> list[Stroke]:
    """Draws the hats in a room or on the Crest, over its name. Too many shrink to a column each."""
    if place == CREST:
        cell, offset, columns = next(members(board.crest)), 0, 2 * board.crest.bit_count()
        name, style = "Crest", _CREST
    else:
        room, professor = board.rooms[place], cards.professors.get(place)
        cell, offset, columns = next(members(room.area)) + board.columns, 1, _inner_width(room)
        guard = "Fluffy" if place == TRAPDOOR else ""
        name, style = cards.hints[professor].short if professor else guard, _OCCUPANT
    if 2 * len(hats) > columns:
        hats = tuple(Span(text[0] if text[0] == "@" else text[1], own) for text, own in hats)
    spare, strokes = columns - sum(len(span.text) for span in hats), []
    for span in (Span(name[: spare if spare >= 4 else 0].ljust(spare), style), *hats):
        strokes.append(_at(board, cell, span, offset))
        offset += len(span.text)
    return strokes
