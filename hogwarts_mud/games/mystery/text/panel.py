"""The upper part of the screen: the panes of one tab, put together in rows.

Each pane is cached by the few values that it shows, since a move changes few of them.
"""

from collections.abc import Mapping
from functools import lru_cache, partial

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import Show, Visit
from hogwarts_mud.games.mystery.events import SEEN
from hogwarts_mud.games.mystery.text.drawing import key, signs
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

_NO_SIGNS = frozenset[str]()


def panel(view: MysteryView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
    table = view.board, view.cards, len(view.seats), space.columns, space.rows, type(ask) is Show
    layouts = arrange(*table)
    scale = layouts[BOARD].scale
    if scale and scale.rows < view.board.rows and not has_room_for_hats(view, scale):
        layouts = arrange(*table, is_crowded=True)
    tabs, tab = tuple(layouts), space.tab
    if tab not in layouts:
        shows_cards = layouts[BOARD].kinds & {"checklist", "sheet"}
        needs_cards = voice.unfinished or isinstance(ask, (Visit, Show))
        tab = tabs[1] if needs_cards and not shows_cards else BOARD
    layout, rows = layouts[tab], list[Row]()
    for band in layout.bands:
        stacks = []
        for stack in band:
            lines: list[Line] = []
            for pane in stack:
                lines += _draw(view, ask, voice, layout, pane)
            stacks.append(lines)
        rows += zip(*stacks, strict=True)
    has_clues = view.help != SEEN and bool(view.full_sheet().holds_one_of)
    own_signs = view.panel_cache.of(_own_signs, {**voice.marks}) if voice.marks else _NO_SIGNS
    state = view.seat, view.help == SEEN, has_clues, own_signs
    click = partial(command_at, view, ask, voice, layout) if view.seat else None
    return Panel(rows, key.bar_key(layout.kinds, view.board, view.opened, *state), tabs, tab, click)


def _own_signs(marks: Mapping[str, str]) -> frozenset[str]:
    return frozenset(signs.own_signs(marks).values())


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
        return draw_hunches(view, voice, type(ask) is Show, rows, columns)
    if kind == "status":
        return draw_status(view, columns)
    if kind == "board key":
        return key.draw_board_key(view.board, view.opened, rows, columns)
    return key.draw_sheet_key(columns)


@lru_cache(maxsize=256)
def _gap(rows: int, columns: int) -> list[Line]:
    return [CachedLine(fit((), columns))] * rows
