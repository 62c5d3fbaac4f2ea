"""A session's messages as bytes for its terminal: one output at a time, and one write a frame."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from hogwarts_mud.app.app import App
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.session.session import Entry, Session
from hogwarts_mud.terminal.bell import Bell
from hogwarts_mud.terminal.client import Terminal, to_ascii
from hogwarts_mud.terminal.editor.editor import Editor
from hogwarts_mud.terminal.json_output import JsonOutput
from hogwarts_mud.terminal.line_output import LineOutput
from hogwarts_mud.terminal.link import Link
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.pacing import Pacer
from hogwarts_mud.terminal.plain_output import PipeOutput, PlainOutput
from hogwarts_mud.terminal.screen.frame_content import frame_content
from hogwarts_mud.terminal.screen.log import Log
from hogwarts_mud.terminal.screen.painter import RESTORE
from hogwarts_mud.terminal.screen.screen import SavedScreen, Screen

_RESULT_SECONDS = 0.05


class Display:
    """It is the session's client."""

    def __init__(
        self,
        app: App,
        link: Link,
        terminal: Terminal | None,
        editor: Editor,
        entry: Entry,
        kept: Mapping[str, bytes],
        move: Callable[[str], None],
    ) -> None:
        self._move = move
        self._app, self._link, self.terminal, self._editor = app, link, terminal, editor
        self._pacer = Pacer(self._send_frame, app.clock, app.low_priority)
        self._log, self._unsent = Log(app.clock), ""
        self._frame_is_own = False  # the next one shows what the session asked for, and is charged
        self._objects: list[dict[str, Any]] = []  # for the next frame
        self._bell = Bell(app)
        self.session = Session(app, self, entry, link.keep if link.keeps_state else None, kept)
        self._typing_hidden = self.session.masks_input
        self._awaits_a_repaint = self.session.is_resumed
        self._is_still_right = False  # what the last process drew, so the repaint is not due yet
        self._preferences = preferences = self.session.visit.preferences
        if terminal and self.session.is_resumed:
            preferences.take_detected(terminal.preferences())
        self._looks = (preferences.colour, preferences.unicode)
        self.output = self._new_output()

    @property
    def screen(self) -> Screen | None:
        return self.output if isinstance(self.output, Screen) else None

    def take_over(self, saved: SavedScreen | None, is_as_it_was: bool) -> None:
        """Carries on from what another process has shown, if the terminal `is_as_it_was`."""
        if self.screen and self.terminal:
            self.screen.take_over(saved)
            size = self.terminal.columns, self.terminal.rows
            self._is_still_right = is_as_it_was and saved is not None and saved.size == size
            if saved and saved.next_tick:
                self._pacer.within(saved.next_tick)
        elif saved:
            self._unsent = RESTORE  # the window has become too small
        elif is_as_it_was:
            if isinstance(self.output, LineOutput):
                self.output.may_prompt = not self.session.has_lines
            self.output.frame()  # which the client has already
        elif isinstance(self.output, LineOutput | PlainOutput):
            self._unsent = "\r\n"

    def finish_repainting(self) -> None:
        """Draws now a first frame that was waiting its turn, since keys and clicks act on it."""
        if self._awaits_a_repaint:
            self._send_frame()

    def hand_over(self) -> SavedScreen | None:
        self.session.hand_over(self._send_what_is_due)
        screen = self.screen.saved() if self.screen else None
        self.stop()
        return screen

    def _send_what_is_due(self) -> None:
        if self._pacer.is_due:
            self._send_frame()
        self.session.keep(self._editor.has_a_password)

    def show(self, message: m.Message, is_own: bool) -> None:
        self._frame_is_own |= is_own
        self._is_still_right &= self.session.is_resuming and isinstance(message, m.Changed)
        if isinstance(message, m.Changed):
            self.switch_output()
        self.output.show(message)
        if self._link.wants_objects and (found := as_json(message)):
            self._objects.append(found)
        if self.terminal and self._bell.rings_for(message, self.session.visit):
            self._unsent += "" if isinstance(self.output, JsonOutput) else "\a"
        if self.session.is_resuming:
            return  # `lines_done` follows
        is_watching = self.session.visit.role == "watching"
        if is_watching or (isinstance(message, m.Text) and message.to_a_crowd):
            self._pacer.at_low_priority()
        else:
            self._pacer.at_once()

    def interject(self, text: str) -> None:
        end = "\r\n" if self.terminal else "\n"
        is_json = isinstance(self.output, JsonOutput)
        line = json.dumps({"type": "text", "text": text}) if is_json else f"{end}{text}"
        self._link.write(f"{line}{end}".encode())
        self._is_still_right = False
        if self.screen:
            self.screen.repaint()

    def lines_done(self) -> None:
        if not self._awaits_a_repaint:
            self._pacer.at_once()
        elif not self._is_still_right:
            self._pacer.at_low_priority()

    def close(self, failed: bool) -> None:
        self._write(self.output.finish())
        self.stop()
        self._link.close(int(failed))

    def move(self, node_id: str) -> None:
        self._move(node_id)

    def stop(self) -> None:
        self._pacer.stop()
        self.output = PipeOutput()
        self._log.clear()  # it need not wait for the garbage collector

    def redraw(self) -> None:
        """Draws a frame at the session's cost, since its own input has changed things.

        After Enter it waits a moment, so that one frame can show the line's result too.
        """
        self._frame_is_own = True
        if self.screen and self.session.is_busy and self._editor.is_empty:
            self._pacer.within(_RESULT_SECONDS)
        else:
            self._pacer.at_once()

    def switch_output(self, anew: bool = False) -> bool:
        """Takes the output that now suits. Returns whether it is a new one, which starts empty."""
        looks, self._looks = self._looks, (self._preferences.colour, self._preferences.unicode)
        if anew or type(self.output) is not self._wanted_output():
            self._unsent += self.output.finish()
            self.output = self._new_output()
            return True
        if looks != self._looks and self.screen:
            self.screen.repaint()
        return False

    def _wanted_output(self) -> type[Output]:
        in_use = self._preferences.output_in_use
        if in_use == "json":
            return JsonOutput
        if self.terminal is None or self.terminal.edits_lines:
            return LineOutput if self.terminal else PipeOutput
        return Screen if in_use == "screen" else PlainOutput

    def _new_output(self) -> Output:
        wanted, terminal, preferences = self._wanted_output(), self.terminal, self._preferences
        if wanted is JsonOutput:
            return JsonOutput("\r\n" if terminal else "\n")
        if terminal is None:
            return PipeOutput()
        if wanted is LineOutput:
            return LineOutput(terminal, preferences)
        if wanted is Screen:
            content = partial(frame_content, self._app, self.session.visit)
            return Screen(terminal, self._editor, preferences, content, self._app.clock, self._log)
        return PlainOutput(terminal, self._editor, preferences)

    def _send_frame(self) -> float | None:
        session, thread_time = self.session, self._app.clock.thread_time
        if session.is_resuming:
            self._is_still_right = False
            return None
        self._awaits_a_repaint = self._is_still_right = False
        began = thread_time() if self._frame_is_own else None
        if self._typing_hidden != session.masks_input:
            self._typing_hidden = session.masks_input
            self._link.hide_typing(self._typing_hidden)
        if isinstance(self.output, LineOutput):
            self.output.may_prompt = not session.is_busy
        text = self.output.frame()
        self._write(text)
        if text and isinstance(self.output, LineOutput) and self.output.may_prompt:
            self._link.prompted()
        if self._link.keeps_state:
            session.keep(self._editor.has_a_password)
        if began is not None:
            self._frame_is_own = False
            session.budget.charge(thread_time() - began)
        return self.output.next_tick()

    def _write(self, text: str) -> None:
        text, self._unsent = self._unsent + text, ""
        objects, self._objects = self._objects, []
        for found in objects:
            self._link.send_object(found)
        if text:
            self._link.write((text if self._preferences.unicode else to_ascii(text)).encode())
