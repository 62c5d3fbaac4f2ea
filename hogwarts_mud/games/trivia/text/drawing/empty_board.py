"""The board with nothing on it."""

from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.games.trivia.board import HALL, Board, Detention, House
from hogwarts_mud.games.trivia.text.drawing.geometry import LEAST_FOR_NAMES, Scale, boxes
from hogwarts_mud.games.trivia.text.drawing.signs import INITIALS, NAMES, NAMES_IN_TWO_ROWS, STYLES
from hogwarts_mud.games.trivia.text.summaries import way_out
from hogwarts_mud.text.boxes import DOUBLE, ROUND, Box, centred, filled, walls
from hogwarts_mud.text.canvas import Canvas, Stroke
from hogwarts_mud.text.style import FAINT, PLAIN, Span, Style

HALL_STYLE = Style("stone", "slate")
_DOORS = {"northwest": "↘", "northeast": "↙", "southeast": "↖", "southwest": "↗"}


@lru_cache(maxsize=64)
def empty_board(board: Board, scale: Scale) -> Canvas:
    at = boxes(board, scale)
    strokes = [*_hall(at[HALL], scale)]
    for space, kind in board.kinds.items():
        strokes += _space(kind, at[space])
    for house in board.houses.values():
        strokes += _house(house, at[house.id], scale)
    for area in board.detentions.values():
        strokes += _detention(area, at[area.id], scale)
    if scale.has_walls:
        strokes += _directions(at[HALL], scale)
    return Canvas(scale.rows, scale.columns, strokes)


def space_label(kind: str, box: Box) -> list[str]:
    if box.columns < LEAST_FOR_NAMES:
        return [INITIALS[kind]]
    return [NAMES[kind]] if len(NAMES[kind]) <= box.columns else NAMES_IN_TWO_ROWS[kind]


def floor(box: Box, scale: Scale) -> Box:
    """The row of a room that pieces stand on."""
    if scale.has_walls:
        return Box(box.top + (box.rows - 1) // 2, box.left + 1, 1, box.columns - 2)
    return Box(box.top + 1, box.left, 1, box.columns)


def _space(kind: str, box: Box) -> Iterator[Stroke]:
    yield from filled(box, space_label(kind, box), STYLES[kind])
    if box.rows > 1:  # an edge in the colour of its ground, so that only a colourless screen has it
        ground = STYLES[kind].background
        edge = Span(f"└{'─' * (box.columns - 2)}┘", Style(ground, ground))
        yield box.top + box.rows - 1, box.left, edge


def _hall(box: Box, scale: Scale) -> Iterator[Stroke]:
    yield from filled(box, [], HALL_STYLE)
    if scale.has_walls:
        yield from walls(box, DOUBLE, HALL_STYLE)
        yield centred(box, 1, "Entrance Hall", HALL_STYLE._replace(bold=True))
        yield centred(box, box.rows - 2, "trade a charm here", HALL_STYLE)
    elif box.columns >= len("Entrance Hall"):
        yield centred(box, 0, "Entrance Hall", HALL_STYLE)
    else:
        yield centred(box, 0, "Entrance", HALL_STYLE)
        yield centred(box, 2, "Hall", HALL_STYLE)


def _house(house: House, box: Box, scale: Scale) -> Iterator[Stroke]:
    style = Style(house.colour, bold=True)
    if not scale.has_walls:
        yield centred(box, 0, house.name, style)
        return
    yield from walls(box, DOUBLE, Style(house.colour))
    yield centred(box, 0, f" {house.name} ", style)
    row = box.top if house.quarter.startswith("north") else box.top + box.rows - 1
    yield row, _outer_wall(box, house.quarter), Span(_DOORS[house.quarter], style)


def _detention(area: Detention, box: Box, scale: Scale) -> Iterator[Stroke]:
    name = area.name.removeprefix("the ")
    if not scale.has_walls:
        yield centred(box, 0, name if len(name) < box.columns else area.label, FAINT)
        return
    yield from walls(box, ROUND, FAINT)
    yield centred(box, 0, f" {name if len(name) <= box.columns - 4 else area.label} ", PLAIN)
    yield centred(box, box.rows - 2, way_out(area), FAINT)
    yield centred(box, box.rows - 1, " to get out ", FAINT)
    row = box.top + 1 if area.quarter.startswith("north") else box.top + box.rows - 2
    yield row, _outer_wall(box, area.quarter), Span("←" if area.quarter.endswith("west") else "→")


def _directions(hall: Box, scale: Scale) -> Iterator[Stroke]:
    """Arrows inside the ring, which show that play goes clockwise."""
    for column in (hall.left + scale.narrow - 1, hall.left + hall.columns - scale.narrow - 2):
        yield scale.height, column, Span("──→", FAINT)
        yield scale.rows - scale.height - 1, column, Span("←──", FAINT)


def _outer_wall(box: Box, quarter: str) -> int:
    return box.left if quarter.endswith("west") else box.left + box.columns - 1
