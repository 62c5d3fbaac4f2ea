"""The board with nothing on it."""

from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.games.trivia.board import HALL, ROWS, Board, Detention, House
from hogwarts_mud.games.trivia.text.drawing.geometry import SMALLEST, Scale, boxes
from hogwarts_mud.games.trivia.text.drawing.signs import INITIALS, NAMES, SHORT_NAMES, STYLES
from hogwarts_mud.games.trivia.text.summaries import way_out
from hogwarts_mud.text.boxes import DOUBLE, ROUND, Box, centred, filled, walls
from hogwarts_mud.text.canvas import Canvas, Stroke
from hogwarts_mud.text.style import FAINT, PLAIN, Span, Style

HALL_STYLE = Style("stone", "slate")
_BETWEEN_ROOMS_AND_SPOKE = (5, 8)  # where each pair of the grid's columns begins
_DOORS = {"northwest": "↘", "northeast": "↙", "southeast": "↖", "southwest": "↗"}


@lru_cache(maxsize=64)
def empty_board(board: Board, scale: Scale) -> Canvas:
    at = boxes(board, scale)
    strokes = [*_hall(at[HALL], scale)]
    for space, kind in board.kinds.items():
        strokes += _space(kind, at[space], scale)
    for house in board.houses.values():
        strokes += _house(house, at[house.id], scale)
    for area in board.detentions.values():
        strokes += _detention(area, at[area.id], scale)
    strokes += _directions(scale)
    return Canvas(scale.rows, scale.columns, strokes)


def space_label(kind: str, scale: Scale) -> str:
    if not scale.has_names:
        return INITIALS[kind]
    return SHORT_NAMES[kind] if scale.has_short_names else NAMES[kind]


def floor(box: Box, scale: Scale) -> Box:
    """The row of a room that pieces stand on."""
    if scale.has_walls:
        return Box(box.top + (box.rows - 1) // 2, box.left + 1, 1, box.columns - 2)
    return Box(box.top + 1, box.left, 1, box.columns)


def _space(kind: str, box: Box, scale: Scale) -> Iterator[Stroke]:
    yield from filled(box, [space_label(kind, scale)], STYLES[kind])
    if box.rows > 1:  # an edge, which parts two spaces of one colour
        edge = Span(f"└{'─' * (box.columns - 2)}┘", Style("grey", STYLES[kind].background))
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
        if scale is SMALLEST:  # its name fills it, and would touch the ring
            box = box._replace(left=box.left + (1 if area.quarter.endswith("west") else -1))
        yield centred(box, 0, name if len(name) <= box.columns - 2 else area.label, FAINT)
        return
    yield from walls(box, ROUND, FAINT)
    yield centred(box, 0, f" {name if len(name) <= box.columns - 4 else area.label} ", PLAIN)
    yield centred(box, box.rows - 2, way_out(area), FAINT)
    yield centred(box, box.rows - 1, " to get out ", FAINT)
    row = box.top + 1 if area.quarter.startswith("north") else box.top + box.rows - 2
    yield row, _outer_wall(box, area.quarter), Span("←" if area.quarter.endswith("west") else "→")


def _directions(scale: Scale) -> Iterator[Stroke]:
    """Arrows inside the ring, which show that play goes clockwise."""
    shaft = "──" if scale.width > 3 else "─"
    for x in _BETWEEN_ROOMS_AND_SPOKE:
        top = scale.box(2 if scale is SMALLEST else 1, x, columns=2)  # clear of the houses' names
        yield centred(top, 0, f"{shaft}→", FAINT)
        yield centred(scale.box(ROWS - 2, x, columns=2), scale.height - 1, f"←{shaft}", FAINT)


def _outer_wall(box: Box, quarter: str) -> int:
    return box.left if quarter.endswith("west") else box.left + box.columns - 1
