"""What a board must be like. Each check yields the place and the cause of every fault it finds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import Any, TypeAlias

from hogwarts_mud.games.mystery import board as signs
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import CREST, GREAT_HALL, TRAPDOOR, Board
from hogwarts_mud.games.mystery.layout import layout
from hogwarts_mud.text.layout import text_width

Faults: TypeAlias = Iterator[tuple[str, str]]
MOST_COLUMNS, MOST_ROWS = 22, 13
_NEIGHBOUR_STEPS = range(4, 11)  # about one average roll


def drawing_faults(data: Mapping[str, Any]) -> Faults:
    """Finds what would keep the drawing from being read as a board."""
    rows = [row.split() for row in data["grid"].strip().splitlines()]
    if not 0 < len(rows) <= MOST_ROWS or len(rows[0]) > MOST_COLUMNS:
        yield "grid", f"must fit the screen: at most {MOST_COLUMNS} columns and {MOST_ROWS} rows"
    known = {signs.FLOOR, signs.PASSAGEWAY, signs.STAIRS, signs.CREST_SIGN, signs.WALL}
    known |= {*data["rooms"], *data["passages"]}
    drawn = {}
    for y, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            yield f"grid row {y}", f"has {len(row)} squares, and row 1 has {len(rows[0])}"
        for letter, sign in zip(ascii_lowercase, row, strict=False):
            drawn[f"{letter}{y}"] = sign
            if sign not in known:
                yield f"grid {letter}{y}", f"{sign!r} is not a square, a room or a passage"
    for sign in sorted(known - {signs.WALL, *drawn.values()}):
        yield "grid", f"has no {sign!r}"
    if drawn.get(data["haunt"]) != signs.FLOOR:
        yield "haunt", f"{data['haunt']!r} is not a square of the floor"
    for sign, room in data["rooms"].items():
        for doorstep in room["doorsteps"]:
            if drawn.get(doorstep) not in (signs.FLOOR, signs.PASSAGEWAY):
                yield f"rooms.{sign}", f"doorstep {doorstep!r} is not floor or passageway"
    for section in ("rooms", "passages"):
        for name, times in Counter(each["id"] for each in data[section].values()).items():
            if times > 1 or name == CREST:
                yield section, f"the id {name} is already in use"
    for needed in sorted({GREAT_HALL, TRAPDOOR} - {room["id"] for room in data["rooms"].values()}):
        yield "rooms", f"there is no {needed}"


def layout_faults(board: Board) -> Faults:
    """Finds what would keep the rules from being played on the board."""
    yield from _room_faults(board)
    yield from _passageway_faults(board)
    yield from _way_faults(board)


def _room_faults(board: Board) -> Faults:
    for room in board.rooms.values():
        cells = [divmod(cell, board.columns) for cell in members(room.area)]
        height, width = (len({cell[axis] for cell in cells}) for axis in (0, 1))
        corners = (cells[-1][0] - cells[0][0] + 1, cells[-1][1] - cells[0][1] + 1)
        if height != 3 or width < 4 or len(cells) != height * width or corners != (height, width):
            yield f"room {room.id}", "must be one rectangle, 3 rows high and at least 4 wide"
        if text_width(room.label) > 2 * width - 2:
            yield f"room {room.id}", f"its label has room for {2 * width - 2} characters"
        for doorstep in members(room.doorsteps & ~board.beside(room.area)):
            yield f"room {room.id}", f"doorstep {board.names[doorstep]} is not beside it"
    upstairs = [room for room in board.classrooms if board.rooms[room].upstairs]
    if (len(board.classrooms), len(upstairs)) != (8, 3) or "library" not in upstairs:
        yield "rooms", "there must be five classrooms downstairs, and three up with the library"
    if not board.rooms[TRAPDOOR].upstairs or board.rooms[GREAT_HALL].upstairs:
        yield "rooms", f"{TRAPDOOR} must be upstairs, and {GREAT_HALL} down"
    steps_to_hall = layout(board, frozenset()).distance(board.haunt, GREAT_HALL)
    if steps_to_hall is None or steps_to_hall > 3:
        yield "haunt", "must be before the Great Hall, within two squares of its doorstep"
    crest = list(members(board.crest))
    around = board.beside(board.crest) & ~board.crest
    if crest != list(range(crest[0], crest[0] + 3)) or around & ~board.floor:
        yield "grid", "the Crest must be three squares in a row, with floor all round"


def _passageway_faults(board: Board) -> Faults:
    for square in members(board.upstairs):
        if board.walks[square] & ~board.beside(1 << square):
            yield f"grid {board.names[square]}", "a passageway must be one square wide"
        if board.walks[square] & board.floor and not board.stairs >> square & 1:
            yield f"grid {board.names[square]}", "only stairs may join the two floors"
    if (board.stairs & board.beside(board.floor)).bit_count() != 2:
        yield "grid", "there must be two staircases"
    for passage in board.passages.values():
        if passage.kind == "secret" and passage.squares.bit_count() != 2:
            yield f"passage {passage.id}", "a secret passage has two ends"
        if passage.kind == "broken" and (passage.squares & board.upstairs).bit_count() != 1:
            yield f"passage {passage.id}", "a broken passage is one square, upstairs"


def _way_faults(board: Board) -> Faults:
    shut = layout(board, frozenset())
    for room in board.rooms.values():
        is_open = shut.distance(CREST, room.id) is not None
        if not room.upstairs and not is_open:
            yield f"room {room.id}", "cannot be reached from the Crest"
        if room.upstairs and is_open:
            yield f"room {room.id}", "must be shut until a green card opens the way"
        for lost in board.passages:
            if not layout(board, frozenset(board.passages) - {lost}).distance(CREST, room.id):
                yield f"room {room.id}", f"needs a second way in, which does not depend on {lost}"

    opened = layout(board, frozenset(board.passages))
    for square in members(board.squares & ~sum(opened.rings_around[GREAT_HALL])):
        yield f"grid {board.names[square]}", "no piece can ever reach this square"
    for name in board.classrooms:
        others = (opened.distance(name, other) for other in board.classrooms if other != name)
        nearest = min(filter(None, others), default=0)
        if nearest not in _NEIGHBOUR_STEPS:
            steps = f"{_NEIGHBOUR_STEPS[0]} to {_NEIGHBOUR_STEPS[-1]}"
            yield f"room {name}", f"its nearest classroom is {nearest} steps away, not {steps}"
