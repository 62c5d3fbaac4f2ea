"""The screen between its top bar and its prompt: the panel, the tabs, the log, talk and options."""

from typing import NamedTuple

from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.terminal.screen.foot import Foot
from hogwarts_mud.terminal.screen.log import LogWindow
from hogwarts_mud.terminal.screen.tab_bar import tab_bar, talk_heading
from hogwarts_mud.text.layout import fit, width
from hogwarts_mud.text.style import FAINT, Line, Row, Span, marked

LOG, TALK = "log", "talk"
_ROOM_FOR_TALK = (120, 36)  # in a pane of its own
_SHORT_LOG = 6  # rows, with the options; a shorter log has a tab too
_DIVIDER: Line = (Span("│ ", FAINT),)
_NO_TALK = marked("`say WORDS` talks to the table.", FAINT)


class TabChoice(NamedTuple):
    chosen: str  # or "", and the game chooses
    keys: str  # those that change it
    has_talk: bool
    talk_is_unread: bool


class Body(NamedTuple):
    """The rows as drawn, and which of them each part has."""

    rows: list[Row]
    foot: Foot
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


def log_columns(columns: int, rows: int, at_a_table: bool) -> int:
    """The log's width, which leaves the rest for talk."""
    has_a_pane = at_a_table and columns >= _ROOM_FOR_TALK[0] and rows >= _ROOM_FOR_TALK[1]
    return columns - columns // 3 if has_a_pane else columns


def castle_body(log: LogWindow, foot: Foot, columns: int, rows: int) -> Body:
    room = rows - 3 - len(foot.rows)
    lines = [*log.rows(columns, room), tab_bar((), "", "", "", (), columns), *foot.rows]
    return Body([*zip(lines)], foot, log=range(room), scrolled=log.scrolled)


def table_body(
    panel: Panel,
    log: LogWindow,
    talk: LogWindow,
    foot: Foot,
    size: tuple[int, int],
    tabs: TabChoice,
) -> Body:
    """A foot that needs more rows than the log has covers the end of the panel."""
    (columns, rows), height = size, size[1] - 3 - len(foot.rows)
    beside = log_columns(columns, rows, at_a_table=True)
    names = _tab_names(panel, tabs.has_talk and beside == columns, rows)
    tab = tabs.chosen if tabs.chosen in names else panel.tab or "".join(names[:1])
    top = () if tab in (LOG, TALK) else panel.rows[: min(panel_space(*size, "").rows, height)]
    room, unread = height - len(top), TALK if tabs.talk_is_unread else ""
    bar = tab_bar(names, tab, unread, tabs.keys, tuple(panel.key), beside)
    if beside < columns:
        left = (fit(row, beside) for row in log.rows(beside - 1, room, talk=False))
        right = talk.rows(columns - beside - width(_DIVIDER), room, talk=True)
        right[:1] = right[:1] if tabs.has_talk else [_NO_TALK]
        middle: list[Row] = [(bar, talk_heading(columns - beside))]
        middle += [(one, _DIVIDER, other) for one, other in zip(left, right, strict=False)]
        scrolled = 0
    else:
        middle = [(bar,), *zip(log.rows(columns, room, talk=True if tab == TALK else None))]
        scrolled = log.scrolled
    log_rows = range(len(top) + 1, len(top) + 1 + room)
    drawn = [*top, *middle, *zip(foot.rows)]
    return Body(drawn, foot, range(len(top)), log_rows, len(top), names, tab, scrolled)


def _tab_names(panel: Panel, has_talk: bool, rows: int) -> tuple[str, ...]:
    if len(panel.tabs) < 2 and _rows_under_the_bar(rows) >= _SHORT_LOG:
        return ()
    return (*(panel.tabs or ["table"]), LOG, *([TALK] if has_talk else []))
