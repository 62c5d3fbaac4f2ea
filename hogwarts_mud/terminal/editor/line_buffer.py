"""prompt_toolkit's buffer, with a bound on undo, and with all its work done at once.

Its own completion, recall and search start background tasks, which need a running application.
"""

from dataclasses import dataclass
from typing import NamedTuple

from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent, Completion
from prompt_toolkit.completion import get_common_complete_suffix as common_suffix
from prompt_toolkit.document import Document

UNDO_STEPS = 25  # that are always kept; up to twice as many are


class MenuItem(NamedTuple):
    word: str
    meaning: str


@dataclass
class Search:
    """A search back through the history, and the line that it interrupted."""

    line: Document
    lines_back: int
    text: str = ""
    failed: bool = False


class LineBuffer(Buffer):
    def reset(self, document: Document | None = None, append_to_history: bool = False) -> None:
        super().reset(document, append_to_history)
        self.search: Search | None = None
        self._menu: tuple[MenuItem, ...] = ()
        self._draft, self._lines_back, self._undo_steps = "", 0, 0

    @property
    def document(self) -> Document:
        """The line and cursor. The library would cache the last ten, passwords among them."""
        return Document(self.text, self.cursor_position)

    @document.setter
    def document(self, value: Document) -> None:
        self.set_document(value)

    def forget_edits(self) -> None:
        """Keeps the line alone: no undo, draft, menu or search."""
        self.cancel_search()
        self.reset(self.document)

    @property
    def menu(self) -> tuple[MenuItem, ...]:
        return self._menu if self.complete_state else ()

    def save_to_undo_stack(self, clear_redo_stack: bool = True) -> None:
        if self._undo_steps >= 2 * UNDO_STEPS:
            self._drop_old_undo_steps()
        self._undo_steps += 1
        super().save_to_undo_stack(clear_redo_stack)

    def _drop_old_undo_steps(self) -> None:
        """The stack can only be emptied, so this takes the latest steps out and puts them back."""
        now, latest = self.document, []
        for _ in range(UNDO_STEPS):
            self.undo()
            latest.append(self.document)
        super().reset()
        for step in reversed(latest):
            self.document = step
            super().save_to_undo_stack()
        self.document, self._undo_steps = now, UNDO_STEPS

    def open_menu(self) -> None:
        """Completes the word as far as is certain, and offers the ways that it could go on."""
        event = CompleteEvent(completion_requested=True)
        found = list(self.completer.get_completions(self.document, event))
        if len(found) == 1:
            self.finish_word(found[0])
        elif found:
            typed = -found[0].start_position
            if common := common_suffix(self.document, found):
                self.insert_text(common)
            self._menu = tuple(MenuItem(each.text, each.display_meta_text) for each in found)
            words = [Completion(each.text, -typed - len(common)) for each in found]
            self.complete_state = CompletionState(self.document, words)

    def finish_word(self, completion: Completion) -> None:
        self.apply_completion(completion)
        self.insert_text(" ")

    def history_backward(self, count: int = 1) -> None:
        self._recall(self._lines_back + count)

    def history_forward(self, count: int = 1) -> None:
        self._recall(self._lines_back - count)

    def _recall(self, lines_back: int) -> None:
        lines = self.history.get_strings()
        if not self._lines_back:
            self._draft = self.text
        self._lines_back = min(max(lines_back, 0), len(lines))
        self.document = Document(lines[-self._lines_back] if self._lines_back else self._draft)

    def search_back(self) -> None:
        """Begins a search, or goes on to the next older line that matches, if there is one."""
        if self.search is None:
            self.complete_state = None
            self.search = Search(self.document, self._lines_back)
        elif older := [n for n, each in self._matches(self.search.text) if each != self.text]:
            self._recall(next((n for n in older if n > self._lines_back), self._lines_back))

    def search_for(self, text: str) -> None:
        """Shows the latest line that has this text, or else the line that was interrupted."""
        if search := self.search:
            found = self._matches(text) if text else []
            search.text, search.failed = text, bool(text and not found)
            if found:
                self._recall(found[0][0])
            else:
                self.document, self._lines_back = search.line, search.lines_back

    def cancel_search(self) -> None:
        self.search_for("")
        self.search = None

    def _matches(self, text: str) -> list[tuple[int, str]]:
        """The lines that have the text in any case, latest first, and how far back each is."""
        lines, wanted = enumerate(reversed(self.history.get_strings()), 1), text.casefold()
        return [(n, each) for n, each in lines if wanted in each.casefold()]
