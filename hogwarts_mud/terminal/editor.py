"""One session's line editor, with only the keys that we mean to offer.

Of prompt_toolkit it takes the names of keys and the bounds of words. Nothing is shared, so no
session can reach another's text, history or clipboard, and no key can start a program.
"""

from collections.abc import Callable
from os.path import commonprefix
from typing import NamedTuple

from prompt_toolkit.document import Document
from prompt_toolkit.keys import Keys

from hogwarts_mud.text.clean import clean
from hogwarts_mud.text.layout import head, text_width

_HISTORY = 50


class MenuItem(NamedTuple):
    word: str
    meaning: str


class Editor:
    def __init__(
        self,
        limit: int,
        complete: Callable[[str], list[str]],
        hidden_from: Callable[[str], int | None],
    ) -> None:
        """`hidden_from` says where in a line a password starts, if one does."""
        self._limit, self._complete, self._hidden_from = limit, complete, hidden_from
        self.text = self._clipboard = self._draft = ""
        self._cursor = 0
        self._history: list[str] = []
        self._recalled = 0  # lines back
        self.overflowed = False  # some of the line was lost, so it must not be run
        self.menu: list[MenuItem] = []  # the completions on offer
        self.chosen: int | None = None  # the one of those that is in the line
        self.suggestion = ""  # from history, to show after the line
        self.prompt = "> "

    @property
    def shown(self) -> str:
        start = self._hidden_from(self.text)
        return self.text if start is None else self.text[:start].ljust(len(self.text), "*")

    @property
    def for_the_log(self) -> str:
        """The line as it is to stay on the screen, without even a password's length."""
        start = self._hidden_from(self.text)
        return self.text[:start] + "*" * 8 if self.text != self.shown else self.text

    def insert(self, typed: str) -> None:
        typed, room = clean(typed[: self._limit + 1]), self._limit - len(self.text)
        self.overflowed |= len(typed) > room
        self.menu = []
        # An accent may come in a later packet than its letter, and must still join it.
        before = clean(self.text[: self._cursor] + typed[:room])
        self.text, self._cursor = before + self.text[self._cursor :], len(before)

    def press(self, key: Keys) -> None:
        if action := _BINDINGS.get(key):
            self.overflowed, self.menu = False, []
            action(self)

    def take_line(self) -> str:
        text = self.text
        if text.strip() and text == self.shown and self._history[-1:] != [text]:
            self._history = [*self._history[1 - _HISTORY :], text]
        self.clear()
        return text

    def clear(self) -> None:
        self._set("")
        self._recalled, self.overflowed, self.menu = 0, False, []

    def window(self, columns: int) -> tuple[str, int]:
        """The part of the line that fits with the cursor in it, and the cursor's column."""
        if not self.text:
            return "", 0
        shown = self.shown
        if len(shown) < columns and shown.isascii():
            return shown, self._cursor
        before = head(shown[: self._cursor][::-1], columns - 1)[::-1]
        return head(before + shown[self._cursor :], columns - 1), text_width(before)

    def _set(self, text: str) -> None:
        self.text, self._cursor = text, len(text)

    def _move(self, distance: int) -> None:
        self._cursor = min(max(self._cursor + distance, 0), len(self.text))

    def _delete(self, distance: int) -> str:
        start, end = sorted((self._cursor, max(self._cursor + distance, 0)))
        gone = self.text[start:end]
        self.text, self._cursor = self.text[:start] + self.text[end:], start
        return gone

    def _cut(self, distance: int) -> None:
        hidden = self.text != self.shown
        if (cut := self._delete(distance)) and not hidden:
            self._clipboard = cut

    def _to_word_start(self) -> int:
        found = Document(self.text, self._cursor).find_start_of_previous_word(WORD=True)
        return found or -self._cursor

    def _to_word_end(self) -> int:
        document = Document(self.text, self._cursor)
        return document.find_next_word_ending(include_current_position=True) or 0

    def _recall(self, steps: int) -> None:
        if not self._recalled:
            self._draft = self.text
        self._recalled = min(max(self._recalled + steps, 0), len(self._history))
        self._set(self._history[-self._recalled] if self._recalled else self._draft)

    def _tab(self) -> None:
        before = self.text[: self._cursor]
        found = self._complete(before) if self._hidden_from(before) is None else []
        typed = before.rpartition(" ")[2]
        common = f"{found[0]} " if len(found) == 1 else commonprefix(found)  # noqa: RUF071
        if len(common) > len(typed):
            self._delete(-len(typed))
            self.insert(common)
        self.menu = [MenuItem(word, "") for word in found] if len(found) > 1 else []


_BINDINGS: dict[Keys, Callable[[Editor], object]] = {
    key: action
    for keys, action in (
        ((Keys.Backspace,), lambda e: e._delete(-1)),
        ((Keys.Delete, Keys.ControlD), lambda e: e._delete(1)),
        ((Keys.Left, Keys.ControlB), lambda e: e._move(-1)),
        ((Keys.Right, Keys.ControlF), lambda e: e._move(1)),
        ((Keys.Home, Keys.ControlA), lambda e: e._move(-len(e.text))),
        ((Keys.End, Keys.ControlE), lambda e: e._move(len(e.text))),
        ((Keys.ControlLeft,), lambda e: e._move(e._to_word_start())),
        ((Keys.ControlRight,), lambda e: e._move(e._to_word_end())),
        ((Keys.ControlW,), lambda e: e._cut(e._to_word_start())),
        ((Keys.ControlDelete,), lambda e: e._cut(e._to_word_end())),
        ((Keys.ControlU,), lambda e: e._cut(-e._cursor)),
        ((Keys.ControlK,), lambda e: e._cut(len(e.text))),
        ((Keys.ControlY,), lambda e: e.insert(e._clipboard)),
        ((Keys.Up, Keys.ControlP), lambda e: e._recall(1)),
        ((Keys.Down, Keys.ControlN), lambda e: e._recall(-1)),
        ((Keys.Tab,), Editor._tab),
        ((Keys.ControlC,), Editor.clear),
    )
    for key in keys
}
