"""Which panes a space has, under which tabs, and where. It does not change during a game."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.text.drawing import checklist, hunch, key, sheet
from hogwarts_mud.games.mystery.text.drawing.scale import Scale, least_columns, scale_for
from hogwarts_mud.games.mystery.text.drawing.sheet import Form

BOARD, CARDS, SHEET = "board", "cards", "sheet"
_HALF_SHEET = 15  # rows for two piles with their headings
_WIDEST_SHEET, _WIDEST_SIDE = 76, 66
_PLAYER = 22  # columns for a hat, most names and a number of cards
_form = lru_cache(maxsize=256)(Form)  # so that layouts share what is drawn


class Pane(NamedTuple):
    kind: Literal[
        "board", "checklist", "sheet", "players", "status", "hunch", "board key", "sheet key", "gap"
    ]
    rows: int
    columns: int
    plan: Scale | Form | None = None


Stack: TypeAlias = tuple[Pane, ...]  # from top to bottom, all of one width
Band: TypeAlias = tuple[Stack, ...]  # from left to right, all of one height


class TabLayout:
    """One tab: bands from top to bottom."""

    def __init__(self, *bands: Band) -> None:
        self.bands = tuple(band for band in bands if _height(band[0]))
        self.rows = sum(_height(band[0]) for band in self.bands)
        panes = [pane for _, _, pane in self.panes()]
        self.kinds = frozenset(pane.kind for pane in panes)
        self.forms = tuple(pane.plan for pane in panes if isinstance(pane.plan, Form))
        self.scale = next((pane.plan for pane in panes if isinstance(pane.plan, Scale)), None)

    def panes(self) -> Iterator[tuple[int, int, Pane]]:
        """Each pane, after its first row and column."""
        top = 0
        for band in self.bands:
            left = 0
            for stack in band:
                for index, pane in enumerate(stack):
                    yield top + _height(stack[:index]), left, pane
                left += stack[0].columns
            top += _height(band[0])


def _height(stack: Stack) -> int:
    return sum(pane.rows for pane in stack)


def _band(*stacks: Stack, rows: int = 0) -> Band:
    """Sets stacks side by side, with gaps under those that are short."""
    rows = max(rows, *map(_height, stacks))
    padded = ((*s, Pane("gap", rows - _height(s), s[0].columns)) for s in stacks)
    return tuple(tuple(pane for pane in stack if pane.rows) for stack in padded)


def _gap(columns: int) -> Stack:
    return (Pane("gap", 0, columns),)


class _Arranger(NamedTuple):
    board: Board
    cards: Cards
    seats: int
    columns: int
    rows: int

    def board_pane(self, columns: int, rows: int, gap: int = 0) -> Pane:
        scale = scale_for(self.board, self.cards, columns, rows, gap)
        return Pane("board", scale.rows, scale.columns, scale)

    def sheet_pane(self, shown: list[str], rows: int, columns: int) -> Pane:
        form = _form(self.cards, tuple(shown), self.seats, rows, columns)
        return Pane("sheet", len(form.rows), columns, form)

    def halves(self, rows: int, columns: int) -> tuple[Pane, Pane]:
        every, half = [*self.cards.hints], min((columns - 1) // 2, _WIDEST_SHEET)
        split = min(sum(len(self.cards.piles[pile]) for pile in PILES[:2]), rows - 1)
        right_rows = rows if rows >= _HALF_SHEET else 0  # headings in both halves, or in neither
        left = self.sheet_pane(every[:split], rows, half)
        return left, self.sheet_pane(every[split:], right_rows, half)

    def least_sheet(self) -> int:
        return sheet.name_columns(self.cards, False) + sheet.LEAST_CELL * self.seats

    def player_rows(self, columns: int) -> int:
        return -(-self.seats // max(min(columns // _PLAYER, 3), 2))

    def beside_the_sheet(self) -> TabLayout | None:
        """Everything at once: the board over the players and the hunch, and the sheet beside."""
        is_tall = self.rows > len(self.cards.hints) + 1
        least = self.least_sheet()
        if not is_tall:
            least = 2 * least + 1
        elif self.rows <= len(self.cards.hints) + len(PILES):
            least += sheet.GUTTER
        room = self.columns - least - 2
        people = self.player_rows(room)
        if room < least_columns(self.board) or self.rows <= self.board.rows + people + hunch.ROWS:
            return None
        board = self.board_pane(room, self.rows - people - hunch.ROWS, gap=2)
        wide, rest = board.columns, self.columns - board.columns
        people = max(people, min(self.player_rows(wide), self.rows - board.rows - hunch.ROWS))
        spare = self.rows - board.rows - people - hunch.ROWS
        gap = Pane("gap", int(spare >= 2), wide)
        hunches = Pane("hunch", hunch.ROWS * (2 if spare >= 2 + hunch.ROWS else 1), wide)
        left = (board, gap, Pane("players", people, wide), gap, hunches)
        if not is_tall:
            first, second = self.halves(self.rows - 1, rest)
            status = Pane("gap", 1, second.columns), Pane("status", 1, second.columns)
            return TabLayout(_band(left, (first,), _gap(1), (second, *status)))
        rest = min(rest, _WIDEST_SHEET)
        whole = self.sheet_pane([*self.cards.hints], self.rows - 1, rest)
        gap = Pane("gap", int(self.rows > whole.rows + 1), rest)
        right: Stack = (whole, gap, Pane("status", 1, rest))
        if (spare := self.rows - _height(right)) >= key.ROWS:
            right += (Pane("gap", int(spare > key.ROWS), rest), Pane("board key", key.ROWS, rest))
        return TabLayout(_band(left, right))

    def over_the_sheet(self) -> TabLayout | None:
        """Everything at once, in a tall space."""
        columns, people, every = self.columns, self.player_rows(self.columns), [*self.cards.hints]
        if columns > 2 * self.least_sheet():
            left, right = self.halves(_HALF_SHEET, columns)
            foot = _band((left,), _gap(1), (right,))
        else:
            foot = _band((self.sheet_pane(every, len(every) + len(PILES), columns),))
        hunches = Pane("hunch", hunch.ROWS, columns)
        middle = Pane("players", people, columns), Pane("status", 1, columns), hunches
        rows = self.rows - _height(middle) - _height(foot[0])
        if rows <= self.board.rows:
            return None
        return TabLayout(_band((self.board_pane(columns, rows),)), _band(middle), foot)

    def cards_stack(self, rows: int, columns: int) -> Stack:
        """The checklist, then as much about the players as the rows allow."""
        rows -= checklist.ROWS
        status = int(rows > -(-self.seats // 3))
        people = (
            self.seats if rows - status >= self.seats else min(rows - status, -(-self.seats // 2))
        )
        return (
            Pane("checklist", checklist.ROWS, columns),
            Pane("gap", int(rows > people + status), columns),
            Pane("players", people, columns),
            Pane("status", status, columns),
        )

    def beside_the_checklist(self) -> TabLayout | None:
        room = self.columns - checklist.NARROWEST - 1
        if room < least_columns(self.board):
            return None
        board = self.board_pane(room, self.rows - 1, gap=1)
        if board.rows >= self.rows:
            return None
        side = min(self.columns - board.columns, _WIDEST_SIDE)
        stack = self.cards_stack(max(board.rows, checklist.ROWS + 3), side)
        top = _band((board,), stack)
        hunch_rows = min(self.rows - _height(top[0]), hunch.ROWS)
        return TabLayout(top, _band((Pane("hunch", hunch_rows, self.columns),)))

    def over_the_checklist(self) -> TabLayout | None:
        columns, people = self.columns, self.player_rows(self.columns)
        under = checklist.ROWS + people + 1 + hunch.ROWS
        if self.rows <= self.board.rows + under:
            return None
        board = self.board_pane(columns, self.rows - under)
        spare = self.rows - board.rows - under
        stack = self.cards_stack(under - hunch.ROWS + min(spare, 1), columns)
        gap = Pane("gap", int(spare > 1), columns)
        return TabLayout(_band((board,)), _band((gap, *stack, Pane("hunch", hunch.ROWS, columns))))

    def board_alone(self, is_crowded: bool) -> TabLayout:
        columns = self.columns
        board = self.board_pane(
            columns, min(self.rows - hunch.ROWS + is_crowded, self.board.rows + 1)
        )
        hunches = Pane("hunch", min(self.rows - board.rows, hunch.ROWS), columns)
        spare = self.rows - board.rows - hunches.rows
        people = min(spare, self.player_rows(columns)) if spare * 3 >= self.seats else 0
        status = Pane("status", min(spare - people, 1), columns)
        return TabLayout(
            _band((board,)), _band((Pane("players", people, columns), status, hunches))
        )

    def cards_tab(self, rows: int, is_answering: bool) -> TabLayout:
        """The deck and dice may take a row from the hunch, unless it is being answered."""
        is_tight = rows - checklist.ROWS - hunch.ROWS <= -(-self.seats // 3)
        hunches = Pane("hunch", hunch.ROWS - (is_tight and not is_answering), self.columns)
        return TabLayout(_band((*self.cards_stack(rows - hunches.rows, self.columns), hunches)))

    def sheet_tab(self, rows: int) -> TabLayout:
        columns, every = self.columns, [*self.cards.hints]
        foot = _band((Pane("hunch", hunch.ROWS, columns),))
        if rows > len(every) + hunch.ROWS:
            whole = self.sheet_pane(every, rows - hunch.ROWS, min(columns, _WIDEST_SHEET))
            return TabLayout(_band((whole,)), foot)
        if rows >= _HALF_SHEET + hunch.ROWS or (rows > _HALF_SHEET and columns < _WIDEST_SHEET):
            left, right = self.halves(rows - hunch.ROWS, columns)
            return TabLayout(_band((left,), _gap(1), (right,)), foot)
        left, right = self.halves(rows, columns)
        spare = left.rows - right.rows
        fits = spare > hunch.ROWS and columns >= _WIDEST_SHEET
        corner = Pane("hunch", spare, right.columns)
        if not fits:
            corner = Pane("sheet key", int(spare > 0), right.columns)
        return TabLayout(_band((left,), _gap(1), (right, corner)))


@lru_cache(maxsize=512)
def arrange(
    board: Board,
    cards: Cards,
    seats: int,
    columns: int,
    rows: int,
    is_answering: bool,
    is_crowded: bool = False,
) -> dict[str, TabLayout]:
    """The layouts by tab, all of one height. A crowded board takes a row from the hunch."""
    arranger = _Arranger(board, cards, seats, columns, rows)
    if whole := arranger.beside_the_sheet() or arranger.over_the_sheet():
        return {BOARD: whole}
    first = arranger.beside_the_checklist() or arranger.over_the_checklist()
    layouts = {BOARD: first or arranger.board_alone(is_crowded)}
    if first:
        rows = min(rows, max(first.rows, _HALF_SHEET + hunch.ROWS))
    sheet_tab = arranger.sheet_tab(rows)
    if not first and not ("status" in layouts[BOARD].kinds and "hunch" in sheet_tab.kinds):
        layouts[CARDS] = arranger.cards_tab(rows, is_answering)
    layouts[SHEET] = sheet_tab
    rows = max(layout.rows for layout in layouts.values())
    return {
        tab: TabLayout(*layout.bands, _band(_gap(columns), rows=rows - layout.rows))
        for tab, layout in layouts.items()
    }
