"""The lines that one session has entered, and suggestions from them."""

from prompt_toolkit.auto_suggest import Suggestion
from prompt_toolkit.history import History

MOST_LINES = 50


class RecentLines(History):
    """A history that keeps only its latest lines, and needs no task to load them."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []  # oldest first

    def get_strings(self) -> list[str]:
        return self._lines

    def load_history_strings(self) -> list[str]:
        return self._lines[::-1]

    def append_string(self, string: str) -> None:
        self.store_string(string)

    def store_string(self, string: str) -> None:
        self._lines = [*self._lines[1 - MOST_LINES :], string]

    def forget(self, password: str) -> None:
        """Drops lines that end with it, such as a `login` that was misspelt and so not hidden."""
        self._lines = [each for each in self._lines if not each.endswith(password)]

    def suggest(self, typed: str) -> Suggestion | None:
        """The rest of the latest line that begins so. An `AutoSuggest` costs several times more."""
        if typed.strip():
            for earlier in reversed(self._lines):
                if earlier.startswith(typed):
                    return Suggestion(earlier[len(typed) :])
        return None
