"""The castle's map, laid out by walking its exits."""

from hogwarts_mud.castle.rooms import Plan
from hogwarts_mud.text.layout import picture, text_width
from hogwarts_mud.text.style import FAINT, Line, Span, Style, line, listed, marked

_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_CELL = 16
_MOST_ACROSS = 5  # cells in 80 columns
_HERE = Style("yellow", bold=True, reverse=True)


def positions(plan: Plan) -> dict[tuple[int, int], str]:
    """The room at each column and row. A room that has no place is left out."""
    placed = {(0, 0): plan.start}
    queue = [(0, 0)]
    for x, y in queue:
        for way, room in plan.rooms[placed[x, y]].exits.items():
            dx, dy = _STEPS.get(way, (0, 0))
            spot = (x + dx, y + dy)
            across = {spot[0], *(column for column, _ in placed)}
            if spot not in placed and room not in placed.values() and len(across) <= _MOST_ACROSS:
                placed[spot] = room
                queue.append(spot)
    return placed


def draw_map(plan: Plan, here: str, most_columns: int) -> list[Line] | None:
    """The map, or None if it is too wide."""
    placed = positions(plan)
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*placed, strict=True))
    if len(columns) * _CELL > most_columns:
        return None

    def leads(x: int, y: int, way: str) -> bool:
        there = (x + _STEPS[way][0], y + _STEPS[way][1])
        if (x, y) not in placed or there not in placed:
            return False
        return (way, placed[there]) in plan.rooms[placed[x, y]].exits.items()

    def cell(x: int, y: int) -> Line:
        if (x, y) not in placed:
            return line(" " * _CELL)
        label = plan.rooms[placed[x, y]].label
        name = Span(f"[{label}]", _HERE) if placed[x, y] == here else Span(f" {label} ")
        spare = _CELL - text_width(name.text)
        west = ("─" if leads(x, y, "west") else " ") * (spare // 2)
        east = ("─" if leads(x, y, "east") else " ") * (spare - spare // 2)
        return line(Span(west, FAINT), name, Span(east, FAINT))

    drawing = []
    for y in rows:
        drawing.append(line(*(cell(x, y) for x in columns)))
        doors = "".join(("│" if leads(x, y, "south") else "").center(_CELL) for x in columns)
        drawing.append(line(Span(doors.rstrip(), FAINT)))
    drawing = picture(drawing)
    if others := [room.name for key, room in plan.rooms.items() if key not in placed.values()]:
        drawing.append(line(f"Off the map: {listed(others)}."))
    where = f"You are in {plan.rooms[here].name}. "
    return [*drawing, line(where, marked("`go ROOM` takes you anywhere."))]
