"""Finding out what a client is, and agreeing on who echoes and how text is written."""

import re
from collections.abc import Callable
from functools import partial

from hogwarts_mud.net.telnet import wire as w
from hogwarts_mud.net.telnet.charset import Charset
from hogwarts_mud.net.telnet.gmcp import Gmcp
from hogwarts_mud.net.telnet.options import Options
from hogwarts_mud.net.telnet.terminal_types import TerminalTypes
from hogwarts_mud.terminal.client import Terminal

_IS, _SEND = b"\0", b"\1"
_BARE_CR = re.compile(rb"\r(?!\n)")


class Negotiation:
    def __init__(self, send: Callable[[bytes], None], status: Callable[[], bytes]) -> None:
        self._send, self._status = send, status
        self.ours = Options(send, w.WILL, w.WONT, w.SGA, w.BINARY)
        self._theirs = Options(send, w.DO, w.DONT, w.SGA, w.BINARY, w.CHARSET)
        self._charset = Charset(partial(self._subnegotiate, w.CHARSET))
        self.types, self.gmcp = TerminalTypes(), Gmcp(partial(self._subnegotiate, w.GMCP))
        self.size = (0, 0)
        self.speaks_telnet = False  # if not, it may be a bare socket, which would show commands
        self._waiting = True
        self._hiding = self._wants_keys = self._refuses_keys = False

    def open(self) -> None:
        for option in (w.TTYPE, w.NAWS):
            self._theirs.want(option)
        for option in (w.CHARSET, w.END_OF_RECORD, w.GMCP, w.MSSP):
            self.ours.want(option)

    def receive(self, event: w.IacCommand | w.Subnegotiation) -> None:
        if not self.speaks_telnet and isinstance(event, w.IacCommand) and event.option is not None:
            self.speaks_telnet = True
            # Eight bits: with seven, `telnet` can take part of a letter for its escape key.
            self._theirs.want(w.BINARY)
        match event:
            case w.IacCommand(
                w.DO, w.TIMING_MARK
            ):  # the client discards output until it is answered
                self._send(bytes([w.IAC, w.WONT, w.TIMING_MARK]))
            case w.IacCommand(w.WILL | w.WONT as code, int(option)):
                if self._theirs.receive(option, code == w.WILL) and option == w.TTYPE:
                    self._ask_for_a_type()
            case w.IacCommand(code, int(option)):
                if self.ours.receive(option, code == w.DO):
                    self._on_enabled(option)
            case w.Subnegotiation(w.NAWS, data) if w.NAWS in self._theirs and len(data) == 4:
                self.size = (int.from_bytes(data[:2]), int.from_bytes(data[2:]))
            case w.Subnegotiation(w.TTYPE, data) if self._types_pending and data.startswith(_IS):
                self.types.add(data[1:])
                self._ask_for_a_type()
            case w.Subnegotiation(w.CHARSET, data):
                self._receive_charset(data)
            case w.Subnegotiation(w.GMCP, data) if w.GMCP in self.ours:
                self.gmcp.receive(data)
        self._choose_mode()

    def stop_waiting(self) -> None:
        """Goes by what is known so far. Later answers still count."""
        self._waiting = False
        self._choose_mode()

    @property
    def settled(self) -> bool:
        """Whether the answers that change how a client is greeted have come, or been given up."""
        pending = w.TTYPE in self._theirs.pending or self._types_pending or self._charset.pending
        echo = self._wants_keys and {w.ECHO, w.SGA} & self.ours.pending.keys()
        return not (self._waiting and (pending or echo))

    def terminal(self) -> Terminal:
        sends_keys = self._wants_keys and w.ECHO in self.ours and w.SGA in self.ours
        kind = self.types.terminal if sends_keys else None
        if kind is None:
            kind = self.types.kind_for_lines(w.GMCP in self.ours)
        codec = self._charset.codec or ("utf-8" if self.types.utf_8 else None)
        if codec is None and kind.startswith("ansi"):
            codec = "ascii"  # unlike an xterm, these cannot be presumed to show UTF-8
        environment = {"LANG": f"C.{codec}"} if codec else {}
        return Terminal(kind, environment, *self.size, edits_lines=not sends_keys)

    def hide_typing(self, hidden: bool) -> None:
        """Stops or restarts the client's own echo, by saying whether the server will echo."""
        self._hiding = hidden
        if self.speaks_telnet and not self._wants_keys:
            self.ours.want(w.ECHO, hidden)

    @property
    def hides_enter(self) -> bool:
        return w.ECHO in self.ours and not self._wants_keys

    def end_prompt(self) -> None:
        if w.END_OF_RECORD in self.ours:
            self._send(bytes([w.IAC, w.EOR]))
        elif self.speaks_telnet and w.SGA not in self.ours:
            self._send(bytes([w.IAC, w.GA]))

    def to_utf_8(self, text: bytes) -> bytes:
        return text.decode("latin-1").encode() if self._charset.codec == "latin-1" else text

    def write(self, text: bytes) -> None:
        if self._charset.codec in ("latin-1", "ascii"):
            text = text.decode().encode(self._charset.codec, "replace")
        self._send(w.escaped(text if w.BINARY in self.ours else _BARE_CR.sub(b"\r\0", text)))

    def _subnegotiate(self, option: int, data: bytes) -> None:
        self._send(w.subnegotiation(option, data))

    def _on_enabled(self, option: int) -> None:
        if option == w.CHARSET:
            self._charset.offer()
        elif option == w.MSSP:
            self._subnegotiate(w.MSSP, self._status())

    @property
    def _types_pending(self) -> bool:
        return w.TTYPE in self._theirs and not self.types.complete

    def _ask_for_a_type(self) -> None:
        if self._types_pending:
            self._subnegotiate(w.TTYPE, _SEND)

    def _receive_charset(self, data: bytes) -> None:
        before = self._charset.codec
        if w.CHARSET in self.ours or w.CHARSET in self._theirs:
            self._charset.receive(data)
        if self._charset.codec not in (before, "ascii"):  # a strict client has seven bits till then
            self.ours.want(w.BINARY)

    def _choose_mode(self) -> None:
        """Asks a known terminal for single keys. A MUD client takes that for a password."""
        if self._wants_keys and not (self.ours.is_wanted(w.ECHO) and self.ours.is_wanted(w.SGA)):
            self._refuses_keys = True  # either one is no use without the other
        known = (self.types.complete or not self._waiting) and not self._refuses_keys
        wants_keys = known and self.types.terminal is not None and w.GMCP not in self.ours
        if wants_keys != self._wants_keys:
            self._wants_keys = wants_keys
            self.ours.want(w.ECHO, wants_keys or self._hiding)
            self.ours.want(w.SGA, wants_keys)
