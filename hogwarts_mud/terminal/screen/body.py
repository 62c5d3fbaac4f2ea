"""The screen between its top bar and its prompt: the panel, the tabs, the log, talk and options."""

from collections.abc import Sequence
from typing import NamedTuple

from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.terminal.screen.log import Log
from hogwarts_mud.terminal.screen.tab_bar import tab_bar, talk_heading
from hogwarts_mud.text.layout import fit
from hogwarts_mud.text.style import FAINT, Line, Row, Span, marked

LOG, TALK = "log", "talk"
_ROOM_FOR_TALK = (120, 36)  # in a pane of its own
_SHORT_LOG = 6  # rows, with the options; a shorter log has a tab too
_DIVIDER: Line = (Span("│ ", FAINT),)
_NO_TALK = marked("`say WORDS` talks to the table.", FAINT)


class TabChoice(NamedTuple):
    chosen: str  # or "", and the game chooses
    keys: str  # those that change it
    talk_is_unread: bool


class Body(NamedTuple):
    """The rows as drawn, and which of them each part has."""

    rows: list[Row]
    panel: range = range(0)
    log: range = range(0)
    bar: int = -1
    tabs: tuple[str, ...] = ()
    tab: str = ""
    scrolled: int = 0  # how far the log has moved up


def _rows_under_the_bar(rows: int) -> int:
    """The fewest that are kept for the log and the options."""
    return min(4 + (rows - 20) // 2, max(_SHORT_LOG, rows // 5))


def panel_space(columns: int, rows: int, tab: str) -> Space:
    """The room for a game's panel in a window of this size."""
    return Space(columns, rows - 3 - _rows_under_the_bar(rows), tab)


def has_talk_pane(columns: int, rows: int) -> bool:
    return columns >= _ROOM_FOR_TALK[0] and rows >= _ROOM_FOR_TALK[1]


def log_columns(columns: int, rows: int, at_a_table: bool) -> int:
    return columns - columns // 3 if at_a_table and has_talk_pane(columns, rows) else columns


def castle_body(log: Log, options: Sequence[Line], columns: int, rows: int) -> Body:
    room = rows - 3 - len(options)
    lines = [*log.in_sight(columns, room), tab_bar((), "", "", "", (), columns), *options]
    return Body([*zip(lines)], log=range(room), scrolled=log.scrolled)


def table_body(
    panel: Panel,
    log: Log,
    talk: Log,
    options: Sequence[Line],
    size: tuple[int, int],
    tabs: TabChoice,
) -> Body:
    """Options that need more rows than the log has cover the foot of the panel."""
    (columns, rows), height = size, size[1] - 3 - len(options)
    talk_columns = columns - log_columns(columns, rows, at_a_table=True)
    names = _tab_names(panel, bool(talk) and not talk_columns, rows)
    tab = tabs.chosen if tabs.chosen in names else panel.tab or "".join(names[:1])
    top = [] if tab in (LOG, TALK) else [*panel.rows[: min(panel_space(*size, "").rows, height)]]
    room, unread = height - len(top), TALK if tabs.talk_is_unread else ""
    bar = tab_bar(names, tab, unread, tabs.keys, tuple(panel.key), columns - talk_columns)
    if talk_columns:
        beside = columns - talk_columns
        left = (fit(row, beside) for row in log.in_sight(beside - 1, room))
        right = talk.in_sight(talk_columns - 2, room) if talk else [_NO_TALK, *[()] * room]
        middle: list[Row] = [(bar, talk_heading(talk_columns))]
        middle += [(one, _DIVIDER, other) for one, other in zip(left, right, strict=False)]
        scrolled = 0
    else:
        shown = talk if tab == TALK else log
        middle, scrolled = [(bar,), *zip(shown.in_sight(columns, room))], shown.scrolled
    log_rows = range(len(top) + 1, len(top) + 1 + room)
    drawn = [*top, *middle, *zip(options)]
    return Body(drawn, range(len(top)), log_rows, len(top), names, tab, scrolled)


def _tab_names(panel: Panel, has_talk: bool, rows: int) -> tuple[str, ...]:
    if len(panel.tabs) < 2 and _rows_under_the_bar(rows) >= _SHORT_LOG:
        return ()
    return (*(panel.tabs or ["table"]), LOG, *([TALK] if has_talk else []))
