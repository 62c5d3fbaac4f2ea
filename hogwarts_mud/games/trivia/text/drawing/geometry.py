"""The sizes at which the board is drawn, and where each place lies at each."""

from functools import lru_cache

from hogwarts_mud.games.trivia.board import COLUMNS, HALL, ROWS, Board
from hogwarts_mud.text.boxes import Box

_HALL_CELLS = (4, 5, 3, 5)  # top, left, rows and columns
_ROOM_HEIGHT = 2  # spaces
_LEAST_FOR_NAMES, _LEAST_FOR_WHOLE_NAMES = 7, 10  # columns


class Scale:
    """The size of a space."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.columns, self.rows = COLUMNS * width, ROWS * height
        self.has_walls = height > 1  # round its rooms
        self.has_names = width >= _LEAST_FOR_NAMES  # on its spaces, in place of initials
        self.has_short_names = _LEAST_FOR_NAMES <= width < _LEAST_FOR_WHOLE_NAMES

    def box(self, y: int, x: int, rows: int = 1, columns: int = 1) -> Box:
        """Where these cells of the board's grid are drawn."""
        return Box(y * self.height, x * self.width, rows * self.height, columns * self.width)


SMALL, SMALLEST = Scale(3, 1), Scale(2, 1)
SCALES = (Scale(11, 3), Scale(8, 3), Scale(7, 2), Scale(5, 2), Scale(4, 1), SMALL, SMALLEST)


@lru_cache(maxsize=64)
def boxes(board: Board, scale: Scale) -> dict[str, Box]:
    """Every space and room, by its id."""

    def room(quarter: str, depth: int, cells: int) -> Box:
        y = depth if quarter.startswith("north") else ROWS - depth - _ROOM_HEIGHT
        x = 1 if quarter.endswith("west") else COLUMNS - 1 - cells
        return scale.box(y, x, _ROOM_HEIGHT, cells)

    house_cells = 4 if scale.width > 2 else 6  # or its name would not fit
    return {
        **{space: scale.box(*cell) for space, cell in board.cells.items()},
        **{each.id: room(each.quarter, 1, house_cells) for each in board.houses.values()},
        **{each.id: room(each.quarter, 3, 4) for each in board.detentions.values()},
        HALL: scale.box(*_HALL_CELLS),
    }
