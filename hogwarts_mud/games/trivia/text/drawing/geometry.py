"""The sizes at which the board is drawn, and where each place lies at each."""

from functools import lru_cache
from itertools import accumulate

from hogwarts_mud.games.trivia.board import COLUMNS, HALL, ROWS, Board
from hogwarts_mud.text.boxes import Box

_HALL_CELLS = (4, 5, 3, 5)  # top, left, rows and columns
_ROOM_HEIGHT = 2  # spaces
LEAST_FOR_NAMES = 7  # columns


class Scale:
    """The size of a space. Those on the left, middle and right lines of the board may be wider."""

    def __init__(self, wide: int, narrow: int, height: int) -> None:
        self.wide, self.narrow, self.height = wide, narrow, height
        self.columns, self.rows = 3 * wide + (COLUMNS - 3) * narrow, ROWS * height
        self.has_walls = height > 1  # round its rooms
        self.has_names = narrow >= LEAST_FOR_NAMES  # on every space, and not only initials


SMALL, SMALLEST = Scale(3, 3, 1), Scale(2, 2, 1)
SCALES = (  # the largest first
    Scale(11, 11, 3),
    Scale(11, 7, 3),
    Scale(11, 5, 2),
    Scale(9, 5, 2),
    Scale(5, 5, 2),
    Scale(11, 4, 1),
    SMALL,
    SMALLEST,
)


@lru_cache(maxsize=64)
def boxes(board: Board, scale: Scale) -> dict[str, Box]:
    """Every space and room, by its id."""
    widths = (scale.narrow if x % (COLUMNS // 2) else scale.wide for x in range(COLUMNS))
    edges = [0, *accumulate(widths)]

    def box(y: int, x: int, rows: int = 1, columns: int = 1) -> Box:
        return Box(y * scale.height, edges[x], rows * scale.height, edges[x + columns] - edges[x])

    def room(quarter: str, depth: int, cells: int) -> Box:
        y = depth if quarter.startswith("north") else ROWS - depth - _ROOM_HEIGHT
        x = 1 if quarter.endswith("west") else COLUMNS - 1 - cells
        return box(y, x, _ROOM_HEIGHT, cells)

    house_cells = 4 if scale.narrow > 2 else 6  # or its name would not fit
    return {
        **{space: box(*cell) for space, cell in board.cells.items()},
        **{each.id: room(each.quarter, 1, house_cells) for each in board.houses.values()},
        **{each.id: room(each.quarter, 3, 4) for each in board.detentions.values()},
        HALL: box(*_HALL_CELLS),
    }
