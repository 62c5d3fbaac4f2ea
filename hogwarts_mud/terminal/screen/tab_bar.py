"""The rule under a game's panel, which holds the tabs and the key to its signs."""

from collections.abc import Sequence
from functools import lru_cache

from hogwarts_mud.text.layout import fit, width
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    PLAIN,
    RULE,
    TITLE,
    CachedLine,
    Line,
    Span,
    Style,
    line,
)

_CHOSEN = Style(bold=True, reverse=True)


@lru_cache(maxsize=1024)
def tab_bar(
    tabs: tuple[str, ...], chosen: str, unread: str, keys: str, key: tuple[Line, ...], columns: int
) -> Line:
    """`keys` names those that change the tab. The `unread` tab has news."""
    bar: Line = (RULE,)
    for tab in tabs:
        bar = line(bar, _tab(tab, _CHOSEN if tab == chosen else TITLE if tab == unread else PLAIN))
    if tabs:
        bar = line(bar, Span(f"{keys} ", FAINT), RULE)
    for entry in key:
        if width(bar) + width(entry) < columns:
            bar = line(bar, " ", entry, " ")
    return CachedLine(fit(bar, columns, RULE))


@lru_cache(maxsize=32)
def talk_heading(columns: int) -> Line:
    return CachedLine(fit(line(Span("┬─ ", FAINT), Span("Talk ", BOLD)), columns, RULE))


def tab_at(tabs: Sequence[str], column: int) -> str:
    """The tab at this column of the bar, or ""."""
    start = len(RULE.text)
    for tab in tabs:
        end = start + len(_tab(tab, PLAIN).text)
        if start <= column < end:
            return tab
        start = end
    return ""


def _tab(name: str, style: Style) -> Span:
    return Span(f" {name.title()} ", style)
