"""The upper part of the screen: the panes of one tab, put together in rows.

Each pane is cached by the few values that it shows, since a move changes few of them.
"""

from functools import lru_cache, partial

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import Show, Visit
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.events import SEEN
from hogwarts_mud.games.mystery.text.drawing import signs
from hogwarts_mud.games.mystery.text.drawing.arrangement import BOARD, Pane, TabLayout, arrange
from hogwarts_mud.games.mystery.text.drawing.board import draw_board, has_room_for_hats
from hogwarts_mud.games.mystery.text.drawing.checklist import draw_checklist
from hogwarts_mud.games.mystery.text.drawing.clicks import command_at
from hogwarts_mud.games.mystery.text.drawing.hunch import draw_hunches
from hogwarts_mud.games.mystery.text.drawing.players import draw_players, draw_status
from hogwarts_mud.games.mystery.text.drawing.scale import Scale
from hogwarts_mud.games.mystery.text.drawing.sheet import Form, draw_sheets
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import fit
from hogwarts_mud.text.style import CachedLine, Line, Row


def panel(view: MysteryView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
    table = view.board, view.cards, len(view.seats), space.columns, space.rows
    layouts = arrange(*table)
    scale = layouts[BOARD].scale
    if scale and scale.rows < view.board.rows and not has_room_for_hats(view, scale):
        layouts = arrange(*table, is_crowded=True)
    tabs, tab = tuple(layouts), space.tab
    if tab not in layouts:
        shows_cards = layouts[BOARD].kinds & {"checklist", "sheet"}
        tab = tabs[1] if not shows_cards and isinstance(ask, Visit | Show) else BOARD
    layout, rows = layouts[tab], list[Row]()
    for band in layout.bands:
        stacks = []
        for stack in band:
            lines: list[Line] = []
            for pane in stack:
                lines += _draw(view, ask, voice, layout, pane)
            stacks.append(lines)
        rows += zip(*stacks, strict=True)
    state = view.seat, view.help == SEEN, view.protected is not None
    has_clues = view.help != SEEN and bool(view.checklist.holds_one_of)
    click = partial(command_at, view, ask, voice, layout) if view.seat else None
    return Panel(
        rows, _key(layout.kinds, view.board, view.opened, *state, has_clues), tabs, tab, click
    )


def _draw(
    view: MysteryView, ask: Ask | None, voice: Voice, layout: TabLayout, pane: Pane
) -> list[Line]:
    kind, rows, columns, plan = pane
    if kind == "gap":
        return _gap(rows, columns)
    if isinstance(plan, Scale):
        return draw_board(view, ask, voice, plan)
    if isinstance(plan, Form):
        return draw_sheets(view, voice, layout.forms)[plan]
    if kind == "checklist":
        return draw_checklist(view, voice, columns)
    if kind == "players":
        return draw_players(view, voice, rows, columns)
    if kind == "hunch":
        return draw_hunches(view, voice, rows, columns)
    return draw_status(view, columns)


@lru_cache(maxsize=256)
def _gap(rows: int, columns: int) -> list[Line]:
    return [CachedLine(fit((), columns))] * rows


@lru_cache(maxsize=1024)
def _key(
    kinds: frozenset[str],
    board: Board,
    opened: frozenset[str],
    seat: Seat | None,
    is_unaided: bool,
    anyone_is_protected: bool,
    has_clues: bool,
) -> tuple[Line, ...]:
    """The signs of these panes. Those that are hardest to guess come first."""
    on_the_board = signs.board_key(board, opened, seat) if "board" in kinds else ()
    first, last = [*on_the_board[:3]], [*on_the_board[3:]]
    if seat and on_the_board and "players" not in kinds:
        first.insert(0, signs.YOU_KEY[seat])
    if "sheet" in kinds:
        first = [*([signs.CLUE_KEY] if has_clues else []), *first, signs.HAS_KEY, signs.LACKS_KEY]
    elif "checklist" in kinds:
        first += [signs.OUT_KEY, *([signs.YOURS_KEY] if seat else [])]
    if kinds & {"sheet", "checklist"}:
        (first if is_unaided else last).extend([signs.MARKS_KEY] if seat else [])
        last += [signs.OPEN_KEY, *([] if is_unaided else [signs.ANSWER_KEY])]
    if anyone_is_protected and "players" in kinds:
        last.insert(0, signs.PROTECTED_KEY)
    return (*first, *last)
