"""The menu of completions, drawn above the prompt."""

from collections.abc import Sequence

from hogwarts_mud.terminal.editor.editor import MenuItem
from hogwarts_mud.text.layout import clip, fit, text_width
from hogwarts_mud.text.style import Line, Span, Style, line

_WORD, _MEANING = Style("white", "tile", bold=True), Style("white", "slate")
_CHOSEN = Style("black", "yellow", bold=True)
_MOST_ROWS, _WIDEST_ITEM = 8, 80


class Menu:
    """Items go down the first column, then the next. It turns to the page of the chosen one."""

    def __init__(self, items: Sequence[MenuItem], chosen: int | None, columns: int) -> None:
        self._items, self._chosen = items, chosen
        self._word_width = min(max(text_width(item.word) for item in items) + 2, columns)
        meaning_width = max(text_width(item.meaning) for item in items)
        wanted = self._word_width + (meaning_width + 2 if meaning_width else 0)
        self._item_width = min(wanted, _WIDEST_ITEM, columns)
        self._across = columns // self._item_width
        self._down = min(-(-len(items) // self._across), _MOST_ROWS)
        page = self._across * self._down
        first = (chosen or 0) // page * page
        self._shown = range(first, min(first + page, len(items)))

    def rows(self) -> list[Line]:
        rows = [line(*map(self._item, self._shown[row :: self._down])) for row in range(self._down)]
        if len(self._shown) < len(self._items):
            place = f" {self._shown[0] + 1} to {self._shown[-1] + 1} of {len(self._items)}"
            rows.append(line(Span(f"{place} · Tab for the next ", _MEANING)))
        return rows

    def item_at(self, row: int, column: int) -> int | None:
        """The index of the item at this place in `rows`."""
        index = self._shown.start + column // self._item_width * self._down + row
        return index if 0 <= row < self._down and index in self._shown else None

    def _item(self, index: int) -> Line:
        item, is_chosen = self._items[index], index == self._chosen
        word_style, meaning_style = (_CHOSEN, _CHOSEN) if is_chosen else (_WORD, _MEANING)
        word = fit([Span(f" {item.word}", word_style)], self._word_width, Span(" ", word_style))
        text, room = line(word, Span(f" {item.meaning}", meaning_style)), self._item_width
        if item.meaning and self._word_width + text_width(item.meaning) >= room:
            text = line(clip(text, room - 3), Span("...", meaning_style))
        return fit(text, room, Span(" ", meaning_style))
