"""Plain lines: for pipes, for terminals too small for the screen, and for those who prefer them."""

import json
from collections.abc import Iterable, Sequence

from hogwarts_mud.protocol import messages as m
from hogwarts_mud.terminal.client import Terminal, encode
from hogwarts_mud.terminal.editor.editor import PROMPT, Editor, MenuItem
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.text.layout import head, text_width, wrap
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.style import (
    BAD,
    BOLD,
    TITLE,
    TYPED,
    Line,
    Span,
    joined,
    line,
    listed,
    marked,
    plain,
)
from hogwarts_mud.visits.preferences import Preferences

_LEAST_TYPING_COLUMNS = 8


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
            names = (labelled(x, n in message.programs) for n, x in enumerate(message.names, 1))
            return [line(f"Playing, in turn to the left: {listed(names)}."), message.briefing]
        case m.Confirm():
            return [line(message.line, marked(" Type `yes` or `no`."))]
        case m.Happened():
            return [m.noted(message.acted, message.narration.line)]
        case m.Asked() | m.SideAsked():
            options = message.offer.keyed()
            asides = [marked(label) for key, _, label in options if label and not key]
            rows = [joined(" ", [Span(message.offer.question, TITLE), *asides])]
            rows += [line("  ", Span(key, BOLD), f". {label}") for key, _, label in options if key]
            time = "" if message.seconds is None else f" You have {message.seconds} seconds."
            return [*rows, marked(f"Type {message.offer.hint}.{time}")]
        case m.GameOver():
            return [line("The game is over.")]
    return []


def wrapped(lines: Iterable[Line], terminal: Terminal, preferences: Preferences) -> str:
    marked_up = (each if preferences.colour else line(plain(each)) for each in lines)
    rows = (row for each in marked_up for row in wrap(each, terminal.columns))
    return "".join(f"{encode(row, preferences.colour, terminal.rich)}\r\n" for row in rows)


def _menu_lines(menu: Sequence[MenuItem]) -> list[Line]:
    """A line for each word that has a meaning, and one for all the rest."""
    rows = [line(Span(word, TYPED), f": {meaning}") for word, meaning in menu if meaning]
    bare = "  ".join(word for word, meaning in menu if not meaning)
    return [*rows, line(Span(bare, TYPED))] if bare else rows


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
        self._listed: Sequence[MenuItem] = ()  # the menu, which is printed once

    def show(self, message: m.Message) -> None:
        self._lines += as_lines(message)

    def entered(self, typed: str) -> None:
        self._lines.append(line(PROMPT, typed))

    def frame(self) -> str:
        editor, columns = self._editor, self._terminal.columns
        prompt = head(editor.prompt, columns - _LEAST_TYPING_COLUMNS)
        text, cursor = editor.window(columns - text_width(prompt))
        if editor.menu is not self._listed:
            self._listed = editor.menu
            self._lines += _menu_lines(editor.menu)
        return self._redraw(prompt + text, text_width(prompt) + cursor)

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
