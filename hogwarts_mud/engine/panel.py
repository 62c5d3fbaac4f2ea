"""The upper part of a terminal's screen, which a game draws to fit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hogwarts_mud.text.style import Line, Row

LEAST_COLUMNS = 40


class Space(NamedTuple):
    """The room that a panel has: at least 40 columns by 13 rows."""

    columns: int
    rows: int
    tab: str = ""  # the reader's choice; if it is none of the game's tabs, the game chooses


class Panel(NamedTuple):
    """A panel as drawn. What does not fit beside the rest goes under another tab."""

    rows: Sequence[Row] = ()
    key: Sequence[Line] = ()  # signs with their meanings; as many as fit are shown, from the first
    tabs: Sequence[str] = ()  # each one word in lower case
    tab: str = ""  # the one drawn
    # From a row and a column, the command that a click there gives, or "". One that ends in a
    # space is left at the prompt, to be finished.
    click: Callable[[int, int], str] | None = None
