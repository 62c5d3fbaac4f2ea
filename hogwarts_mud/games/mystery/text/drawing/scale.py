"""How many columns and rows of the screen each square of the board gets."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.text.boxes import Box

_MARGIN = 3  # for the rows' numbers
_LARGE_SQUARES = ((6, 3), (4, 2), (3, 2), (3, 1))  # columns and rows


class Scale:
    """A board's squares on the screen. A row that has no square to stand on may have no height."""

    def __init__(
        self, board: Board, widths: tuple[int, ...], heights: tuple[int, ...], margin: int, gap: int
    ) -> None:
        self.board, self.has_rulers, self.is_large = board, margin > 0, max(widths) > 2
        self.lefts = [*accumulate(widths, initial=margin)]
        self.tops = [*accumulate(heights, initial=int(self.has_rulers))]
        self.columns, self.rows = self.lefts[-1] + gap, self.tops[-1]
        # A piece on a square one column wide may take the blank half of this square, on its left.
        self.spare_left = {
            board.names[cell]: board.names[cell - 1]
            for cell in members(board.squares)
            if _may_spread(board, widths, cell)
        }

    def box(self, cells: int) -> Box:
        """Where a rectangle of cells is drawn."""
        top, left = divmod(next(members(cells)), self.board.columns)
        bottom, right = divmod(cells.bit_length() - 1, self.board.columns)
        row, column = self.tops[top], self.lefts[left]
        return Box(row, column, self.tops[bottom + 1] - row, self.lefts[right + 1] - column)

    def cell_at(self, row: int, column: int) -> int | None:
        y, x = bisect_right(self.tops, row) - 1, bisect_right(self.lefts, column) - 1
        on_the_board = 0 <= y < self.board.rows and 0 <= x < self.board.columns
        return y * self.board.columns + x if on_the_board else None


_shared = lru_cache(maxsize=128)(Scale)  # so that windows of many sizes share what is drawn


def least_columns(board: Board) -> int:
    """The width of the board with two columns to every square."""
    return _MARGIN + 2 * board.columns


@lru_cache(maxsize=256)
def scale_for(board: Board, cards: Cards, columns: int, rows: int, gap: int = 0) -> Scale:
    """The largest that fits. It has more rows than were asked for if it cannot lose enough.

    The `gap` is blank columns on its right, beyond those asked for.
    """
    for width, height in _LARGE_SQUARES:
        heights = _stretched(board, height, rows - 1)
        if heights and _MARGIN + width * board.columns <= columns:
            return _shared(board, (width,) * board.columns, heights, _MARGIN, gap)
    heights = _squeezed(board, rows - 1, least_in_a_room=2)
    margin = _MARGIN if columns >= least_columns(board) else _MARGIN - 1
    if sum(heights) >= rows:
        heights, margin = _squeezed(board, rows, least_in_a_room=1), 0
    return _shared(board, _narrowed(board, cards, columns - margin), heights, margin, gap)


def _rows_of(board: Board, cells: int) -> set[int]:
    return {cell // board.columns for cell in members(cells)}


def _columns_of(board: Board, cells: int) -> set[int]:
    return {cell % board.columns for cell in members(cells)}


def _may_spread(board: Board, widths: tuple[int, ...], square: int) -> bool:
    """Whether a square is one column wide, and has on its left one with a column to spare."""
    x, plain = square % board.columns, board.squares & ~board.crest
    return x > 0 and widths[x - 1 : x + 1] == (2, 1) and bool(plain >> square - 1 & 1)


def _stretched(board: Board, height: int, rows: int) -> tuple[int, ...]:
    """Gives this height to every row or at least to the floor's, or is empty if it cannot."""
    for cells in (2 ** len(board.signs) - 1, board.squares, board.floor):
        tall = _rows_of(board, cells)
        heights = tuple(height if y in tall else max(height - 1, 1) for y in range(board.rows))
        if sum(heights) <= rows:
            return heights
    return ()


def _squeezed(board: Board, rows: int, least_in_a_room: int) -> tuple[int, ...]:
    heights, walked = [1] * board.rows, _rows_of(board, board.squares)
    rooms = [_rows_of(board, room.area) for room in board.rooms.values()]
    for y in range(board.rows):
        left = (sum(heights[each] for each in room) for room in rooms if y in room)
        if sum(heights) > rows and y not in walked and min(left, default=3) > least_in_a_room:
            heights[y] = 0
    return tuple(heights)


def _narrowed(board: Board, cards: Cards, columns: int) -> tuple[int, ...]:
    """Makes some columns single: where names, and then pieces, can best spare it."""
    widths, crest = [2] * board.columns, _columns_of(board, board.crest)
    keepers = {room: len(cards.hints[card].short) + 2 for room, card in cards.professors.items()}
    rooms = [
        (_columns_of(board, room.area), max(len(room.short_name), keepers.get(room.id, 0)))
        for room in board.rooms.values()
    ]

    def merit(x: int) -> tuple[int, int, int]:
        spares = (sum(widths[each] for each in room) - label for room, label in rooms if x in room)
        spare, after = min(spares, default=columns), (*widths[:x], 1, *widths[x + 1 :])
        narrow = [cell for cell in members(board.squares) if after[cell % board.columns] == 1]
        cramped = [cell for cell in narrow if not _may_spread(board, after, cell)]
        return min(spare, 1), -len(cramped), -len(narrow)

    while sum(widths) > columns:
        widths[max((x for x, w in enumerate(widths) if w == 2 and x not in crest), key=merit)] = 1
    return tuple(widths)
