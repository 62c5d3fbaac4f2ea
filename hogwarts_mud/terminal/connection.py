"""One terminal or pipe: its bytes become keys and lines for a session, and a display answers."""

import codecs
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from prompt_toolkit.keys import Keys

from hogwarts_mud.app.app import App
from hogwarts_mud.app.arrivals import greet
from hogwarts_mud.app.redisplay import show_again
from hogwarts_mud.commands.password_masking import password_starts
from hogwarts_mud.runtime.portable import dump, load
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.session.lines import too_long
from hogwarts_mud.session.session import Entry
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.display import Display
from hogwarts_mud.terminal.editor.editor import Editor, Typing
from hogwarts_mud.terminal.keys import KeyReader, Mouse
from hogwarts_mud.terminal.line_reader import LineReader
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.terminal.screen.screen import SavedScreen, Screen
from hogwarts_mud.visits.preferences import Preferences

_COSTLY_KEYS: dict[object, int] = {Keys.Tab: 20, Keys.BackTab: 20, Keys.ControlL: 50}
_COSTLY_KEYS |= {Keys.PageUp: 50, Keys.PageDown: 20, Mouse: 2}
_WHEEL_ROWS = 3
_TOO_FAST = "Input is coming too fast, so some was dropped."
_RESIZE_COST, _RESIZE_AGAIN_SECONDS = 200, 0.1
_COSTLY_KEYS_SECONDS, _EDITING_SECONDS = 0.01, 0.03  # of the processor, for one packet
_SEQUENCE_SECONDS = 0.1  # after Esc, within which a letter belongs to it
_TO_WATCH = re.compile(r"\s*(\d+|(watch )?bots( \w+)?)\s*")  # as in `ssh watch@host 12`
_BYTES_A_SECOND, _LEAST_HOLD_SECONDS = 4_000_000, 0.02
_KEPT_AS = "terminal"
_AS_TEXT = "latin-1"  # which spells any bytes
_UNTOUCHED_SECONDS = 5  # after longer with no node, a gateway may have written on the terminal


@dataclass
class _Saved:
    """What is added at a planned handover to what the session keeps."""

    version: Literal[1]
    timestamp: float
    half_a_character: list[int]
    keys: KeyReader
    lines: LineReader
    typing: Typing
    screen: SavedScreen | None


def _entry(arrival: Arrival) -> Entry:
    terminal, command = arrival.terminal, arrival.command
    preferences = terminal.preferences() if terminal else Preferences(unicode=arrival.unicode)
    entry = Entry(arrival.origin, preferences, arrival.only_watches, command)
    if arrival.only_watches and _TO_WATCH.fullmatch(command or ""):
        entry = replace(entry, stay="always" if terminal else "game")
    elif arrival.only_watches and terminal and re.fullmatch(r"replay .* player", command or ""):
        entry = replace(entry, stay="replay")
    elif command is not None:
        entry = replace(entry, stay="command")
    if arrival.plain or entry.stay == "command":
        preferences.keep_plain(by_choice=arrival.plain)
    if terminal and entry.stay != "command":
        preferences.note_interactive()
    return entry


class TerminalConnection:
    def __init__(
        self, app: App, link: Link, arrival: Arrival, kept: Mapping[str, bytes] | None = None
    ) -> None:
        """With what its link has `kept`, it carries on from where another process left it."""
        self._app, self._link, limits = app, link, app.settings.limits
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._keys, self._lines = KeyReader(), LineReader(limits.line_length)
        self._editor = Editor(limits.line_length, self._completions, self._hidden_from)
        self._key_allowance = TokenBucket(limits.keys_per_second, app.clock)
        self._byte_allowance = TokenBucket(_BYTES_A_SECOND, app.clock)
        self._size: tuple[int, int] | None = None  # not yet drawn
        kept = kept or {}
        start = _entry(arrival), kept, self._move
        self._display = Display(app, link, arrival.terminal, self._editor, *start)
        self.session = self._display.session
        self.visit = self.session.visit
        if kept.get(_KEPT_AS):
            link.keep(_KEPT_AS, b"")
        if self.session.is_resumed:
            self._take_over(kept.get(_KEPT_AS) if self.session.was_handed_over else None)
        for piece in filter(None, self.session.take_unread()):
            self.receive(piece.encode(_AS_TEXT))

    def receive(self, data: bytes) -> None:
        session, terminal, clock = self.session, self._display.terminal, self._app.clock
        if session.input_ended or session.closed:
            return
        if session.is_resuming:
            session.puts_off_reading(data.decode(_AS_TEXT), partial(self.receive, data))
            self._link.pause_input(_LEAST_HOLD_SECONDS)
            return
        self._display.finish_repainting()
        if clock.now() - session.heard_at > _SEQUENCE_SECONDS:
            self._keys.forget_escape()
        session.note_input()
        self._byte_allowance.spend(len(data))
        began, characters = clock.thread_time(), self._decoder.decode(data)
        if terminal is None or terminal.edits_lines:
            self._read_lines(characters)
        else:
            self._read_keys(characters, began)
        session.budget.charge(clock.thread_time() - began)
        if seconds := max(self._byte_allowance.wait(), session.budget.wait()):
            self._link.pause_input(max(seconds, _LEAST_HOLD_SECONDS))
        self._display.redraw()

    def change_terminal(self, terminal: Terminal, plain: bool) -> None:
        """Starts the output afresh, as a telnet client has said more of what it is."""
        display, visit = self._display, self.visit
        if self.session.closed or self.session.puts_off(
            partial(self.change_terminal, terminal, plain)
        ):
            return
        had_a_screen, display.terminal, self._size = bool(display.screen), terminal, None
        if plain and visit.preferences.output == "screen":
            visit.preferences.keep_plain(by_choice=True)
        visit.preferences.take_detected(terminal.preferences())
        if display.switch_output(anew=not visit.preferences.is_a_program) and visit.table:
            show_again(self._app, visit)
        elif display.screen and not had_a_screen:
            greet(self._app, visit)
        display.redraw()

    def resize(self, columns: int, rows: int) -> None:
        """Takes a new size. Dragging sends many, and past the allowance only the last counts."""
        waiting, self._size = self._size, (columns, rows)
        if waiting is None and not self.session.puts_off(self._apply_size):
            self._apply_size()

    def end_of_input(self) -> None:
        if not (self.session.input_ended or self.session.puts_off(self.end_of_input)):
            self.receive(b"\n" if self._lines.unfinished or self._editor.text else b"")
            self.session.end_of_input()

    def disconnected(self) -> None:
        self.session.disconnected()
        self._display.stop()

    async def hold(self) -> None:
        """Starts no more lines, and waits for any that is running."""
        await self.session.hold()

    def hand_over(self) -> None:
        """Has the link keep all the rest, and ends the session without a word to anyone."""
        if not self.session.closed:
            screen, half = self._display.hand_over(), list(self._decoder.getstate()[0])
            typed = half, self._keys, self._lines, self._editor.saved()
            saved = _Saved(1, self._app.clock.timestamp(), *typed, screen)
            if self.session.has_arrived:
                self._link.keep(_KEPT_AS, dump(saved, self._app.clock.now()))

    def _move(self, node_id: str) -> None:
        self.hand_over()
        self._link.move(node_id)

    def _take_over(self, kept: bytes | None) -> None:
        if saved := load(_Saved, kept, self._app.clock.now()):
            self._decoder.setstate((bytes(saved.half_a_character), 0))
            self._keys, self._lines = saved.keys, saved.lines
            self._editor.restore(saved.typing)
        gap = self._app.clock.timestamp() - saved.timestamp if saved else math.inf
        self._display.take_over(saved.screen if saved else None, gap < _UNTOUCHED_SECONDS)

    def _apply_size(self) -> None:
        session, display, terminal = self.session, self._display, self._display.terminal
        if terminal is None or self._size is None or session.closed:
            return
        behind = _RESIZE_AGAIN_SECONDS if session.has_backlog else 0
        if seconds := max(self._key_allowance.wait(), session.budget.wait(), behind):
            self._app.clock.call_later(seconds, self._apply_size)
            return
        self._key_allowance.spend(_RESIZE_COST)
        terminal.resize(*self._size)
        self._size, had_a_screen = None, bool(display.screen)
        session.visit.preferences.take_detected(terminal.preferences())
        if display.switch_output():
            show_again(self._app, session.visit)
        if display.screen:
            display.screen.repaint()
        elif had_a_screen:
            self._notify("The window is under 40x20, so here are plain lines.")
        display.redraw()

    def _read_lines(self, characters: str) -> None:
        for text in self._lines.read(characters):
            if not self._spend_keys(1):
                self._lines.drop_rest_of(characters)
                break
            self._display.output.entered("")
            self._take_line(text)

    def _read_keys(self, characters: str, began: float) -> None:
        editor, screen = self._editor, self._display.screen
        editor.suggests = screen is not None
        if characters == "\x1b":  # by itself in a packet, it is the Esc key
            if editor.takes_escape:
                editor.press(Keys.Escape)
            elif screen:
                screen.escape()
        thread_time = self._app.clock.thread_time
        for key in self._keys.read(characters):
            cost = _COSTLY_KEYS.get(key if isinstance(key, Keys) else type(key), 1)
            spent = thread_time() - began
            is_too_slow = spent >= _EDITING_SECONDS and isinstance(key, Keys) and key != Keys.Enter
            if is_too_slow:
                self.session.refuse_flood(_TOO_FAST)
            if is_too_slow or not self._spend_keys(cost):
                editor.overflowed = True
                break
            if cost > 1 and spent >= _COSTLY_KEYS_SECONDS:
                continue
            if not isinstance(key, Mouse):
                self._press(key)
            elif screen and self.visit.preferences.mouse:
                self._use_mouse(screen, key)

    def _use_mouse(self, screen: Screen, mouse: Mouse) -> None:
        if mouse.wheel:
            screen.scroll(mouse.wheel * _WHEEL_ROWS, (mouse.row, mouse.column))
        elif not self.session.masks_input and (click := screen.click(mouse.row, mouse.column)):
            self.session.begin_line()
            if self._editor.takes_escape:
                self._editor.press(Keys.ControlG)
            if click.is_whole:
                screen.entered(click.line)
                self.session.add_line(click.line)
            else:
                self._editor.replace_line(click.line)

    def _spend_keys(self, keys: int) -> bool:
        if self._key_allowance.wait():
            self.session.refuse_flood(_TOO_FAST)
            return False
        self._key_allowance.spend(keys)
        return True

    def _take_line(self, text: str | None, turns_a_page: bool = False) -> None:
        if text is None or text.strip():
            self.session.add_line(text)
        elif self._display.terminal and not turns_a_page:
            self.session.add_empty_line()

    def _press(self, key: Keys | str) -> None:
        editor, screen, session = self._editor, self._display.screen, self.session
        if editor.is_empty:
            session.begin_line()
        if not isinstance(key, Keys):
            was_whole = not editor.overflowed
            editor.insert(key)
            if was_whole and editor.overflowed:
                session.refuse(too_long(self._app.settings.limits))
        elif key is Keys.Enter and not editor.finds_nothing:
            self._press_enter()
        elif key in (Keys.ControlC, Keys.ControlD) and session.visit.password_prompt:
            editor.clear()
            session.add_empty_line()
        elif key is Keys.ControlD and editor.is_empty:
            session.add_line("quit")
        elif key is Keys.ControlC and editor.is_empty:
            self._notify("To leave the castle, type `quit` or press Ctrl-D.")
        elif screen and key in (Keys.PageUp, Keys.PageDown):
            screen.turn_page(-1 if key is Keys.PageUp else 1)
        elif key in (Keys.Left, Keys.Right) and editor.is_empty and self._is_replaying:
            session.add_line("back" if key is Keys.Left else "step")
        elif screen and (key is Keys.F2 or (key in (Keys.Left, Keys.Right) and editor.is_empty)):
            screen.change_tab(-1 if key is Keys.Left else 1)
        elif screen and key is Keys.ControlL:
            screen.repaint()
        else:
            editor.press(key)

    def _press_enter(self) -> None:
        editor, screen = self._editor, self._display.screen
        turns_a_page, is_whole = bool(screen and screen.shows_a_page), not editor.overflowed
        self._display.output.entered(editor.for_the_log)
        text = editor.take_line()
        if is_whole or not text.strip():
            self._take_line(text, turns_a_page)
        else:
            self.session.refuse("Part of that line was lost, so it was not run. Up recalls it.")

    @property
    def _is_replaying(self) -> bool:
        return self._app.archive.replay_of(self.visit) is not None

    def _notify(self, text: str) -> None:
        self._app.visits.notify(self.visit, text)

    def _completions(self, before_cursor: str) -> Iterable[tuple[str, str]]:
        return self.session.completions(before_cursor).items()

    def _hidden_from(self, typed: str) -> int | None:
        return 0 if self.session.masks_input else password_starts(typed)
