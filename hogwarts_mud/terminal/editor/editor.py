"""One session's line editor, made of prompt_toolkit's parts, none of which is shared.

`bindings.py` says what the keys do. This module keeps the line within its limit, and keeps a
password in the line alone:

- A character that has been hidden is never shown. An edit that would uncover it deletes it.
- While the line has a password it has no kill ring, undo, history, search or completion.
- When a password comes, and at each edit of its line, the buffer forgets all but the line itself.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from prompt_toolkit.clipboard import ClipboardData, DummyClipboard, InMemoryClipboard
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys

from hogwarts_mud.terminal.editor import bindings
from hogwarts_mud.terminal.editor.history import RecentLines
from hogwarts_mud.terminal.editor.line_buffer import LineBuffer, MenuItem
from hogwarts_mud.text.clean import clean
from hogwarts_mud.text.layout import head, text_width

__all__ = ["Editor", "MenuItem", "Typing"]

PROMPT = "> "
MOST_KILLS, LONGEST_SEARCH = 8, 50
_SEARCH_COLUMNS = 16  # of its text, in the prompt


class _LastWord(Completer):
    def __init__(self, complete: Callable[[str], Iterable[tuple[str, str]]]) -> None:
        self._complete = complete

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        start = -len(before.rpartition(" ")[2])
        for word, meaning in self._complete(before):
            yield Completion(word, start, display_meta=meaning)


class _KillRing(InMemoryClipboard):
    def set_data(self, data: ClipboardData) -> None:
        if data.text:  # Ctrl-K at the end of a line kills nothing
            super().set_data(data)


@dataclass
class Typing:
    """The line and the history, as plain data for another process."""

    text: str
    cursor: int
    hidden_at: int | None
    overflowed: bool
    suggests: bool
    history: list[str]


class Editor:
    def __init__(
        self,
        limit: int,
        complete: Callable[[str], Iterable[tuple[str, str]]],
        hidden_from: Callable[[str], int | None],
    ) -> None:
        """`complete` gives words and their meanings; `hidden_from`, where any password starts."""
        self._limit, self._hidden_from = limit, hidden_from
        self._history = RecentLines()
        self._ring = _KillRing(max_size=MOST_KILLS)
        self._buffer = LineBuffer(_LastWord(complete), history=self._history, multiline=False)
        self._hidden_at: int | None = None  # where the password in the line starts
        self._typing = False  # the last thing was text, so more of it is the same step to undo
        self._processor: KeyProcessor | None = None  # for a run of keys; an idle one is 2 KB
        self.suggests = True  # False where a suggestion would not be seen
        self.overflowed = False  # some of the line was lost, so it must not be run

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def prompt(self) -> str:
        if (search := self._buffer.search) is None:
            return PROMPT
        label = "no match" if search.failed else "search"
        return f"{label} '{_tail(search.text, _SEARCH_COLUMNS)}': "

    @property
    def suggestion(self) -> str:
        """The rest of the latest line that began as this one does."""
        suggestion = self._buffer.suggestion
        return suggestion.text if suggestion else ""

    @property
    def menu(self) -> Sequence[MenuItem]:
        """The completions on offer. It is the same object for as long as it is open."""
        return self._buffer.menu

    @property
    def chosen(self) -> int | None:
        """The item of the menu that is in the line."""
        state = self._buffer.complete_state
        return state.complete_index if state else None

    @property
    def takes_escape(self) -> bool:
        """Whether a menu or a search is open."""
        return bool(self._buffer.complete_state or self._buffer.search)

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.takes_escape)

    @property
    def finds_nothing(self) -> bool:
        """Whether a search is open that has no line to run."""
        search = self._buffer.search
        return search is not None and search.failed

    @property
    def for_the_log(self) -> str:
        """The line as it is to stay on the screen, without even a password's length."""
        start = self._password_start()
        return self.text if start is None or not self.text else self.text[:start] + "*" * 8

    @property
    def has_a_password(self) -> bool:
        return self._hidden_at is not None

    def saved(self) -> Typing:
        line = self.text, self._buffer.cursor_position, self._password_start(), self.overflowed
        return Typing(*line, self.suggests, self._history.get_strings())

    def restore(self, saved: Typing) -> None:
        for each in saved.history:
            self._history.store_string(each)
        self.overflowed, self.suggests = saved.overflowed, saved.suggests
        if saved.text:
            self._buffer.document = Document(saved.text, saved.cursor)
            self._hidden_at = saved.hidden_at
            self._after_edit("", None)

    def window(self, columns: int) -> tuple[str, int]:
        """The part of the line that fits with the cursor in it, and the cursor's column."""
        start = self._password_start()
        text, cursor = self._buffer.text, self._buffer.cursor_position
        shown = text if start is None else text[:start].ljust(len(text), "*")
        if len(shown) < columns and shown.isascii():
            return shown, cursor
        before = _tail(shown[:cursor], columns - 1)
        return head(before + shown[cursor:], columns - 1), text_width(before)

    def insert(self, typed: str) -> None:
        """Takes a run of text. It goes round the key processor, which costs much more."""
        start, buffer = self._password_start(), self._buffer
        typed, old = clean(typed[: self._limit + 1]), buffer.text
        self._end_repeats()
        if buffer.search:
            wanted = clean(buffer.search.text + typed)[:LONGEST_SEARCH]
            buffer.search_for(wanted[: self._hidden_from(wanted)])
            return
        if not self._typing:
            self._typing = True
            buffer.save_to_undo_stack()
        at = buffer.cursor_position  # `insert_text` would make two documents, at twice the cost
        buffer.text, buffer.cursor_position = old[:at] + typed + old[at:], at + len(typed)
        self._after_edit(old, start)

    def press(self, key: Keys) -> None:
        start, buffer = self._password_start(), self._buffer
        old = buffer.text
        if key is Keys.ControlC:
            self.clear()
        elif buffer.search and key in (Keys.Escape, Keys.Enter):
            buffer.search = None
            self._after_edit(old, start)
        elif key is Keys.Escape and not buffer.complete_state:
            pass  # it may be the first half of Alt-Y, or of an arrow
        elif key in bindings.BOUND and (start is None or key not in bindings.NOT_IN_A_PASSWORD):
            if key not in bindings.IN_A_SEARCH:
                buffer.search = None
            self._typing, self._processor = False, self._processor or bindings.new_processor()
            ring = self._ring if start is None else DummyClipboard()
            bindings.process(key, self._processor, buffer, ring)
            self.overflowed &= buffer.text == old
            self._after_edit(old, start)

    def choose(self, index: int) -> None:
        """Takes an item of the menu. Does nothing if the menu has no such item by now."""
        start, buffer = self._password_start(), self._buffer
        state, old = buffer.complete_state, buffer.text
        if state and 0 <= index < len(state.completions):
            self._end_repeats()
            buffer.finish_word(state.completions[index])
            self._after_edit(old, start)

    def replace_line(self, text: str) -> None:
        """Puts text in place of the line, to be finished. Undo brings the old line back."""
        if self._password_start() is not None:
            self.clear()
        self._buffer.cancel_search()
        self._buffer.save_to_undo_stack()
        self._buffer.text, self.overflowed, self._typing = "", False, True
        self.insert(text)
        self._typing = False

    def take_line(self) -> str:
        start, text = self._password_start(), self.text
        if start is None:
            if text.strip():
                self._buffer.append_to_history()
        elif password := text[start:].strip():
            self._history.forget(password)
            self._ring = _KillRing(max_size=MOST_KILLS)  # it may have been yanked from there
        self.clear()
        return text

    def clear(self) -> None:
        self._buffer.reset()
        self._end_repeats()
        self._hidden_at, self._typing, self.overflowed = None, False, False

    def _end_repeats(self) -> None:
        """Forgets the last key, as a repeated kill adds to the one before."""
        self._processor = None

    def _after_edit(self, old: str, start: int | None) -> None:
        """Restores what must hold of the line, which was `old` with any password at `start`."""
        buffer = self._buffer
        text, buffer.suggestion = buffer.text, None
        if text != old and (len(text) > self._limit or not text.isascii()):
            self._tidy()
        if start is not None:
            self._keep_hidden(old[:start], old[start:])
            buffer.forget_edits()
            self._end_repeats()
        may_suggest = self._password_start() is None and self.suggests and not self.takes_escape
        if may_suggest and buffer.cursor_position == len(text := buffer.text):
            buffer.suggestion = self._history.suggest(text)

    def _tidy(self) -> None:
        """Joins an accent to a letter that came before it, and drops what is past the limit."""
        line = self._buffer.document
        before, after = clean(line.text_before_cursor), line.text_after_cursor
        room = self._limit - len(after)
        self.overflowed |= len(before) > room
        self._buffer.document = Document(before[:room] + after, min(len(before), room))

    def _password_start(self) -> int | None:
        """Where the line is hidden from. A prompt for a password may have come at any time."""
        found, known = self._hidden_from(self._buffer.text), self._hidden_at
        if found is None or (known is not None and known <= found):
            return known
        self._buffer.forget_edits()
        self._hidden_at = found if self.text else None
        return found

    def _keep_hidden(self, shown: str, password: str) -> None:
        """Follows the password through an edit, or deletes it if it is no longer taken for one."""
        text = self.text
        if text.startswith(shown) and text != shown:
            return
        if text.endswith(password):
            public = text.removesuffix(password)
        else:
            public = _common_start(shown, text)
        self._hidden_at = self._hidden_from(text) if text else None
        if self._hidden_at is None or self._hidden_at > len(public):
            self._buffer.text, self._hidden_at = public, None


def _tail(text: str, columns: int) -> str:
    return head(text[::-1], columns)[::-1]


def _common_start(one: str, other: str) -> str:
    same = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return "".join(letter for letter, _ in same)
