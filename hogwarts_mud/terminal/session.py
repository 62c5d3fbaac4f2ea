"""One client's visit: bytes in, and one write for each frame out."""

import codecs
import re
from dataclasses import replace
from functools import partial

from prompt_toolkit.keys import Keys

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.descriptions import room_text
from hogwarts_mud.castle.people import Preferences
from hogwarts_mud.castle.scene import scene
from hogwarts_mud.commands import dispatch
from hogwarts_mud.commands.arriving import come_in, greet
from hogwarts_mud.commands.veil import password_starts
from hogwarts_mud.engine.events import TurnBegan
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.terminal.client import Terminal, to_ascii
from hogwarts_mud.terminal.editor import Editor
from hogwarts_mud.terminal.intake import LineReader
from hogwarts_mud.terminal.json_output import JsonOutput
from hogwarts_mud.terminal.keys import KeyReader
from hogwarts_mud.terminal.line_output import LineOutput
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.terminal.log import Log
from hogwarts_mud.terminal.outbox import Outbox
from hogwarts_mud.terminal.output import Output
from hogwarts_mud.terminal.pacing import Pacer
from hogwarts_mud.terminal.plain_output import PipeOutput, PlainOutput
from hogwarts_mud.terminal.runner import Runner
from hogwarts_mud.terminal.screen import Screen
from hogwarts_mud.text.refusals import Illegal

_COSTLY_KEYS = {Keys.Tab: 20, Keys.PageUp: 50, Keys.PageDown: 20, Keys.ControlL: 50}
_RESIZE_COST, _RESIZE_AGAIN_SECONDS = 200, 0.1
_LONGEST_READ_SECONDS = 0.01  # of the processor, for the costly keys in one packet
_LONG_REPLY, _PART = 150, 20  # lines
_SEQUENCE_SECONDS = 0.1  # after Esc, within which a letter belongs to it
_BYTES_A_SECOND, _LEAST_HOLD_SECONDS = 4_000_000, 0.02


class Session:
    def __init__(self, castle: Castle, link: Link, arrival: Arrival) -> None:
        self._castle, self._link, limits = castle, link, castle.settings.limits
        command = arrival.command
        # `ssh watch@host 12` stays for that game, and so does a replay's player on a terminal.
        stays = r"\d+|replay .* player" if arrival.terminal else r"\d+"
        self._follows = arrival.only_watches and bool(re.fullmatch(stays, (command or "").strip()))
        self._for_a_replay = self._follows and "replay" in (command or "")
        self._one_command = command is not None and not self._follows
        self._terminal = terminal = arrival.terminal
        likes = terminal.preferences() if terminal else Preferences(unicode=arrival.unicode)
        if arrival.plain or self._one_command:
            likes.output, likes.came_plain = "plain", arrival.plain
            likes.chosen_here.add("output")
        self._budget = castle.budgets.take(arrival.origin.address)
        self._outbox = Outbox(self._deliver, self._budget, castle.low_priority, castle.clock)
        self._frame_is_own = False  # the next one shows what this session asked for, and is charged
        self.person = castle.admit(self._send, likes, arrival.only_watches, arrival.origin)

        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._keys, self._lines = KeyReader(), LineReader(limits.line_length)
        complete = partial(dispatch.completions, castle, self.person)
        self._editor = Editor(limits.line_length, complete, self._hidden_from)
        self._key_allowance = TokenBucket(limits.keys_per_second, castle.clock)
        self._byte_allowance = TokenBucket(_BYTES_A_SECOND, castle.clock)
        self._heard_at = castle.clock.now()
        self._idling: Timer | None = None
        self._check_idle()
        self._runner = Runner(castle, self.person, self._budget, self._outbox, self._idle)
        self._input_ended = self._closed = self._typing_hidden = False
        self._new_turn = True  # since the bell last had cause to ring
        self._pacer = Pacer(self._send_frame, castle.clock, castle.low_priority)
        self._size: tuple[int, int] | None = None  # not yet drawn
        self._unsent = ""
        self._looks = (likes.colour, likes.unicode)
        self._log = Log(castle.clock)
        self._output = self._new_output()

        self._runner.first(
            partial(come_in, castle, self.person, self._one_command, self._has_pictures)
        )
        if command is not None:
            self._runner.add(None if len(command) > limits.line_length else command)
            self._input_ended = self._one_command

    def _check_idle(self) -> None:
        """Watching a game that is being played is not idling."""
        clock, minutes = self._castle.clock, self._castle.settings.limits.idle_minutes
        table = self._castle.table_of(self.person)
        if table and table.running and not table.paused and not table.member(self.person):
            self._heard_at = clock.now()
        left = self._heard_at + minutes * 60 - clock.now()
        if minutes and left > 0:
            self._idling = clock.call_later(left, self._check_idle)
        elif minutes:
            self._castle.dismiss(self.person, f"You have been idle for {minutes:g} minutes.")

    def _has_pictures(self) -> bool:
        return (
            isinstance(self._output, Screen | LineOutput)
            and self.person.preferences.output == "screen"
        )

    def _hidden_from(self, typed: str) -> int | None:
        return 0 if self._runner.veiled else password_starts(typed)

    def receive(self, data: bytes) -> None:
        if self._input_ended or self._closed:
            return
        last_heard, self._heard_at = self._heard_at, self._castle.clock.now()
        self._byte_allowance.spend(len(data))
        thread_time, self._frame_is_own = self._castle.clock.thread_time, True
        began = thread_time()
        characters = self._decoder.decode(data)
        if self._terminal is None or self._terminal.edits_lines:
            for text in self._lines.read(characters):
                if not self._affords(1):
                    self._lines.drop_rest_of(characters)
                    break
                self._take_line(text)
        else:
            if characters == "\x1b" and isinstance(self._output, Screen):
                self._output.close_page()  # by itself in a packet, it is the Esc key
            if self._heard_at - last_heard > _SEQUENCE_SECONDS:
                self._keys.forget_escape()
            for key in self._keys.read(characters):
                if not self._affords(_COSTLY_KEYS.get(key, 1) if isinstance(key, Keys) else 1):
                    self._editor.overflowed = True
                    break
                if key not in _COSTLY_KEYS or thread_time() - began < _LONGEST_READ_SECONDS:
                    self._press(key)
        self._budget.charge(thread_time() - began)
        if seconds := max(self._byte_allowance.wait(), self._budget.wait()):
            self._link.hold_off(max(seconds, _LEAST_HOLD_SECONDS))
        self._pacer.at_once()

    def _affords(self, keys: int) -> bool:
        if self._key_allowance.wait():
            self._runner.refuse_once("Input is coming too fast, so some was dropped.")
            return False
        self._key_allowance.spend(keys)
        return True

    def adopt(self, terminal: Terminal) -> None:
        """A telnet client has said more of what it is."""
        if self._closed:
            return
        had_a_screen, likes = isinstance(self._output, Screen), self.person.preferences
        self._terminal, self._size = terminal, None
        for key in {"output", "colour", "unicode"} - likes.chosen_here - likes.chosen.keys():
            setattr(likes, key, getattr(terminal.preferences(), key))
        self._switch_output(anew=not isinstance(self._output, JsonOutput))
        if isinstance(self._output, Screen) and not had_a_screen and self.person.table is None:
            greet(self._castle, self.person, pictures=True)
        self._pacer.at_once()

    def resize(self, columns: int, rows: int) -> None:
        """Dragging a window sends many sizes. Past the allowance, only the last is drawn."""
        waiting, self._size = self._size, (columns, rows)
        if waiting is None:
            self._apply_size()

    def _apply_size(self) -> None:
        if self._terminal is None or self._size is None or self._closed:
            return
        behind = 0 if self._outbox.is_empty else _RESIZE_AGAIN_SECONDS
        if seconds := max(self._key_allowance.wait(), self._budget.wait(), behind):
            self._castle.clock.call_later(seconds, self._apply_size)
            return
        self._key_allowance.spend(_RESIZE_COST)
        self._terminal.resize(*self._size)
        self._frame_is_own = True
        self._size, was_screen = None, isinstance(self._output, Screen)
        self._switch_output()
        if isinstance(self._output, Screen):
            self._output.repaint()
        elif was_screen:
            self.person.notify("The window is under 80x24, so here are plain lines.")
        self._pacer.at_once()

    def end_of_input(self) -> None:
        """What has been sent is still answered."""
        if not self._input_ended:
            self.receive(b"\n" if self._lines.unfinished or self._editor.text else b"")
            self._input_ended = True
            self._runner.work()

    def _idle(self) -> None:
        table = self._castle.table_of(self.person)
        watching = self._follows and table is not None and not table.ended
        streams = self._follows and self._terminal is None  # and so ends with the game
        replayed = self._for_a_replay and self.person.viewing is None
        if replayed or (not watching and (self._input_ended or streams)):
            self._close()
        self._pacer.at_once()

    def disconnected(self) -> None:
        if not self._closed:
            self._closed = True
            self._pacer.stop()
            if self._idling:
                self._idling.cancel()
            self._output = PipeOutput()
            self._log.clear()  # it need not wait for the garbage collector
            self._outbox.clear()
            self._runner.stop(self._leave)

    def _leave(self) -> None:
        self._budget.release()
        self._castle.remove(self.person, self._one_command)

    def _take_line(self, text: str | None, reading: bool = False) -> None:
        if isinstance(self._output, LineOutput):
            self._output.entered("")
        if text is None or text.strip():
            self._runner.add(text)
        elif self._terminal and not reading and dispatch.takes_enter(self._castle, self.person):
            self._runner.add(dispatch.ENTER)

    def _press(self, key: Keys | str) -> None:
        editor, screen = self._editor, self._output if isinstance(self._output, Screen) else None
        if not isinstance(key, Keys):
            was_whole = not editor.overflowed
            editor.insert(key)
            if was_whole and editor.overflowed:
                self._runner.refuse_long_line()
        elif key is Keys.Enter:
            reading, whole = screen is not None and screen.shows_a_page, not editor.overflowed
            self._output.entered(editor.for_the_log)
            text = editor.take_line()
            if whole or not text.strip():
                self._take_line(text, reading)
            else:
                lost = Illegal("Part of that line was lost, so it was not run. Up recalls it.")
                dispatch.refuse(self.person, lost)
        elif key in (Keys.ControlC, Keys.ControlD) and self.person.secret:
            editor.clear()
            self._runner.add(dispatch.ENTER)
        elif key is Keys.ControlD and not editor.text:
            self._runner.add("quit")
        elif key is Keys.ControlC and not editor.text:
            self.person.notify("To leave the castle, type `quit` or press Ctrl-D.")
        elif screen and key in (Keys.PageUp, Keys.PageDown):
            screen.scroll(-1 if key is Keys.PageUp else 1)
        elif key in (Keys.Left, Keys.Right) and self.person.viewing and not editor.text:
            self._runner.add("back" if key is Keys.Left else "step")
        elif screen and key is Keys.ControlL:
            screen.repaint()
        else:
            editor.press(key)

    def _send(self, message: m.Message) -> None:
        if self._closed:
            return
        is_long = isinstance(message, m.Text) and len(message.lines) > _LONG_REPLY
        if is_long and isinstance(message, m.Text) and not isinstance(self._output, JsonOutput):
            whole, starts = message, enumerate(range(0, len(message.lines), _PART), 1)
            message = m.Backlog(
                replace(whole, lines=whole.lines[at : at + _PART], part=part) for part, at in starts
            )
        self._outbox.add(message)

    def _deliver(self, message: m.Message, asked_for: bool) -> None:
        self._frame_is_own |= asked_for or self._runner.running
        if isinstance(message, m.Changed):
            self._switch_output()
        self._output.show(message)
        if self._link.wants_objects and (found := as_json(message)):
            self._link.send_object(found)
        match message:
            case m.Happened(event=TurnBegan()):
                self._new_turn = True
            case m.Asked(in_window=False) if self._new_turn:
                self._new_turn = False
                rings = self._terminal and not isinstance(self._output, JsonOutput)
                self._unsent += "\a" if rings and self.person.preferences.bell else ""
            case m.Farewell():
                self._runner.last_was_done &= not message.refused
                self._close()
            case m.Changed() if self._follows and not self._for_a_replay:
                self._runner.work()
        table = self._castle.table_of(self.person)
        watching = table is not None and table.member(self.person) is None
        if watching or (isinstance(message, m.Text) and message.to_a_crowd):
            self._pacer.at_low_priority()
        else:
            self._pacer.at_once()

    def _wanted_output(self) -> type[Output]:
        wish, terminal = self.person.preferences.output, self._terminal
        if wish == "json":
            return JsonOutput
        if terminal is None or terminal.edits_lines:
            return LineOutput if terminal else PipeOutput
        return Screen if wish == "screen" and terminal.fits_a_screen else PlainOutput

    def _new_output(self) -> Output:
        wanted, terminal, likes = self._wanted_output(), self._terminal, self.person.preferences
        if wanted is JsonOutput:
            return JsonOutput("\r\n" if terminal else "\n")
        if terminal is None:
            return PipeOutput()
        if wanted is LineOutput:
            return LineOutput(terminal, likes)
        if wanted is Screen:
            surroundings, clock = partial(scene, self._castle, self.person), self._castle.clock
            return Screen(terminal, self._editor, likes, surroundings, clock, self._log)
        return PlainOutput(terminal, self._editor, likes)

    def _switch_output(self, anew: bool = False) -> None:
        likes = self.person.preferences
        looks, self._looks = self._looks, (likes.colour, likes.unicode)
        if anew or type(self._output) is not self._wanted_output():
            self._unsent += self._output.finish()
            self._output = self._new_output()
            if table := self._castle.table_of(self.person):
                table.tell_again(self.person)
            elif isinstance(self._output, Screen) and (viewing := self.person.viewing):
                viewing.jump(viewing.position)
            elif isinstance(self._output, Screen) and not anew:
                self.person.send(room_text(self._castle, self.person, asked_for=False))
        elif looks != self._looks and isinstance(self._output, Screen):
            self._output.repaint()

    def _send_frame(self) -> float | None:
        began = self._castle.clock.thread_time() if self._frame_is_own else None
        if self._typing_hidden != self._runner.veiled:
            self._typing_hidden = self._runner.veiled
            self._link.hide_typing(self._typing_hidden)
        if isinstance(self._output, LineOutput):
            self._output.may_prompt = not self._runner.busy
        text = self._output.frame()
        self._write(text)
        if text and isinstance(self._output, LineOutput) and self._output.may_prompt:
            self._link.prompted()
        if began is not None:
            self._frame_is_own = False
            self._budget.charge(self._castle.clock.thread_time() - began)
        return self._output.next_tick()

    def _write(self, text: str) -> None:
        text, self._unsent = self._unsent + text, ""
        if text:
            self._link.write((text if self.person.preferences.unicode else to_ascii(text)).encode())

    def _close(self) -> None:
        if not self._closed:
            self._write(self._output.finish())
            self.disconnected()
            failed = (self._one_command or self._follows) and not self._runner.last_was_done
            self._link.close(int(failed))
