"""Plain lines: for pipes, for terminals too small for the screen, and for those who prefer them."""

import json
from collections.abc import Iterable

from hogwarts_mud.protocol import messages as m
from hogwarts_mud.terminal.client import Terminal, encode
from hogwarts_mud.terminal.editor import Editor
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.text.layout import text_width, wrap
from hogwarts_mud.text.style import BAD, TITLE, TYPED, Line, Span, line, listed, marked, plain
from hogwarts_mud.visits.preferences import Preferences

PROMPT = "> "


def as_lines(message: m.Message) -> list[Line]:
    match message:
        case m.Text():
            return list(message.lines)
        case m.Farewell():
            return [message.line, message.way_back] if message.way_back else [message.line]
        case m.Tip():
            return [message.line]
        case m.AskPassword():
            return [line(Span(message.prompt, TITLE))]
        case m.Export():
            return [line(json.dumps(message.data))]
        case m.Refused():
            return [line(Span("! ", BAD), message.line)]
        case m.AtTable(resume=str(code), is_guest=True, again=False):
            return [
                marked(
                    f"Table {message.id}. If cut off in the game, come back with `resume {code}`."
                )
            ]
        case m.Lineup():
            return [
                line(f"Playing, in turn to the left: {listed(message.names)}."),
                message.briefing,
            ]
        case m.Confirm():
            return [line(message.line, marked(" Type `yes` or `no`."))]
        case m.Happened():
            return [message.in_full]
        case m.Asked():
            rows = [line(Span(message.offer.question, TITLE))]
            for key, command, label in message.offer.keyed():
                note = "" if label in command or not key else f" ({label})"
                rows.append(line(f"  {key}. " if key else "  ", Span(command, TYPED), note))
            time = "" if message.seconds is None else f" You have {message.seconds} seconds."
            return [*rows, marked(f"Type {message.offer.hint}.{time}")]
        case m.GameOver():
            return [
                marked(f"The game is over. You can `replay {message.id}`, `rematch` or `leave`.")
            ]
    return []


def wrapped(lines: Iterable[Line], terminal: Terminal, preferences: Preferences) -> str:
    marked_up = (each if preferences.colour else line(plain(each)) for each in lines)
    rows = (row for each in marked_up for row in wrap(each, terminal.columns))
    return "".join(f"{encode(row, preferences.colour, terminal.rich)}\r\n" for row in rows)


class PipeOutput(Output):
    """No terminal, so no prompt, echo, colour or wrapping."""

    def __init__(self) -> None:
        self._lines: list[Line] = []

    def show(self, message: m.Message) -> None:
        self._lines += as_lines(message)

    def frame(self) -> str:
        lines, self._lines = self._lines, []
        return "".join(f"{plain(each).rstrip()}\n" for each in lines)


class PlainOutput(Output):
    """Lines above a prompt. Apart from colour it uses no escape codes, only CR and backspace."""

    def __init__(self, terminal: Terminal, editor: Editor, preferences: Preferences) -> None:
        self._terminal, self._editor, self._preferences = terminal, editor, preferences
        self._lines: list[Line] = []
        self._shown = ("", 0)  # the prompt's row as the client has it, and its cursor

    def show(self, message: m.Message) -> None:
        self._lines += as_lines(message)

    def entered(self, typed: str) -> None:
        self._lines.append(line(PROMPT, typed))

    def frame(self) -> str:
        if self._editor.menu:
            self._lines.append(line("  ".join(item.word for item in self._editor.menu)))
            self._editor.menu = []
        text, cursor = self._editor.window(self._terminal.columns - len(PROMPT))
        return self._redraw(PROMPT + text, len(PROMPT) + cursor)

    def finish(self) -> str:
        return self._redraw("", 0)

    def _redraw(self, row: str, cursor: int) -> str:
        (old, old_cursor), self._shown = self._shown, (row, cursor)
        lines, self._lines = self._lines, []
        back = "\b" * (text_width(row) - cursor)
        if not lines and (old, old_cursor) == (row, cursor):
            return ""
        if not lines and row.startswith(old) and old_cursor == text_width(old):
            return row[len(old) :] + back
        erase = f"\r{' ' * text_width(old)}\r" if old else ""
        return erase + wrapped(lines, self._terminal, self._preferences) + row + back
