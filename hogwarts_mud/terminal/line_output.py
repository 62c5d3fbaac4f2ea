"""For a client that edits its own lines, as MUD clients do: lines in colour, then a prompt."""

from hogwarts_mud.protocol import messages as m
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.editor.editor import PROMPT
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.plain_output import as_lines, wrapped
from hogwarts_mud.text.style import Line
from hogwarts_mud.visits.preferences import Preferences


class LineOutput(Output):
    def __init__(self, terminal: Terminal, preferences: Preferences) -> None:
        self._terminal, self._preferences = terminal, preferences
        self._lines: list[Line] = []
        self._at_prompt = False  # the client's cursor is after one
        self._needs_prompt = self.may_prompt = True

    def show(self, message: m.Message) -> None:
        self._lines += as_lines(message)

    def entered(self, typed: str) -> None:
        self._at_prompt, self._needs_prompt = False, True

    def frame(self) -> str:
        if not self._lines and not self._needs_prompt:
            return ""
        if not self.may_prompt:  # a command is still running
            self._needs_prompt = True
            return self._new_rows() if self._lines else ""
        text = self._new_rows()
        self._at_prompt, self._needs_prompt = True, False
        return text + PROMPT

    def finish(self) -> str:
        """Ends the prompt's row. A program's Enter is not echoed, so JSON would begin there."""
        return self._new_rows() or "\r\n"

    def _new_rows(self) -> str:
        lines, self._lines = self._lines, []
        fresh_row, self._at_prompt = "\r\n" if self._at_prompt else "", False
        return fresh_row + wrapped(lines, self._terminal, self._preferences)
