"""A long reply, or the log's past, shown in place of the panel and the log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from hogwarts_mud.text.layout import fit, wrap
from hogwarts_mud.text.style import RULE, TITLE, Line, Span, line

_MOST_WITH_NEWS = 600  # lines, which is twice a full log


@dataclass
class SavedPage:
    lines: list[Line]
    columns: int
    top: int
    is_passing: bool
    news: Line


class Page:
    def __init__(self, lines: Iterable[Line], columns: int, is_passing: bool = False) -> None:
        """One that `is_passing` gives way when the game needs the screen."""
        self.is_passing = is_passing
        self._lines: list[Line] = []
        self._rows: list[Line] = []
        self._columns, self._top = columns, 0
        self.news: Line = ()  # the latest thing said while it is open
        self.add(lines)

    def saved(self) -> SavedPage:
        """A long one loses the end that has yet to be read."""
        lines = self._lines[: self._top + _MOST_WITH_NEWS]
        return SavedPage(lines, self._columns, self._top, self.is_passing, self.news)

    @classmethod
    def restored(cls, saved: SavedPage) -> Self:
        page = cls(saved.lines, saved.columns, saved.is_passing)
        page._top, page.news = saved.top, saved.news
        return page

    def add(self, lines: Iterable[Line]) -> None:
        for each in lines:
            self._lines.append(each)
            self._rows += wrap(each, self._columns)

    def note(self, news: Line) -> None:
        """Shows what was said while it is open. A page of the log gains it too, up to a limit."""
        self.news = news
        if self.is_passing and len(self._lines) < _MOST_WITH_NEWS:
            self.add([news])

    def move(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)

    def go_to_the_end(self, height: int) -> None:
        self.move(len(self._rows) - height + 1)

    def has_more(self, height: int) -> bool:
        """Whether there are rows below those that show in this height."""
        return self._top + height - 1 < len(self._rows)

    def draw(self, columns: int, height: int) -> list[Line]:
        """The rows in sight, and under them a rule that says what the keys do."""
        if columns != self._columns:
            lines, share = self._lines, self._top / max(len(self._rows), 1)
            self._lines, self._rows, self._columns = [], [], columns
            self.add(lines)
            self._top = int(share * len(self._rows))
        rows = self._rows[self._top : self._top + height - 1]
        rows += [()] * (height - 1 - len(rows))
        keys = " Enter: more · Esc: close " if self.has_more(height) else " Enter: close "
        news = line(RULE, " ", self.news, " ") if self.news else ()
        return [*rows, fit(line(RULE, RULE, Span(keys, TITLE), news), columns, RULE)]
