"""Finding out what a client is, and agreeing on who echoes and how text is written."""

import re
from collections.abc import Callable
from functools import partial

from hogwarts_mud.net.telnet import wire as w
from hogwarts_mud.net.telnet.charset import Charset
from hogwarts_mud.net.telnet.gmcp import Gmcp
from hogwarts_mud.net.telnet.identity import Identity
from hogwarts_mud.net.telnet.options import Options
from hogwarts_mud.terminal.client import Terminal

_IS, _SEND = b"\0", b"\1"
_BARE_CR = re.compile(rb"\r(?!\n)")


class Negotiation:
    def __init__(self, send: Callable[[bytes], None], status: Callable[[], bytes]) -> None:
        self._send, self._status = send, status
        self.ours = Options(send, w.WILL, w.WONT, w.SGA, w.BINARY)
        self._theirs = Options(send, w.DO, w.DONT, w.SGA, w.BINARY, w.CHARSET)
        self._charset = Charset(partial(self._say, w.CHARSET))
        self.identity, self.gmcp = Identity(), Gmcp(partial(self._say, w.GMCP))
        self.size = (0, 0)
        self.heard = False  # if not, it may be a bare socket, to which commands are noise
        self._patient = True
        self._hiding = self._wants_keys = self._refuses_keys = False

    def open(self) -> None:
        for option in (w.TTYPE, w.NAWS):
            self._theirs.want(option)
        for option in (w.CHARSET, w.END_OF_RECORD, w.GMCP, w.MSSP):
            self.ours.want(option)

    def hear(self, event: w.Command | w.Subnegotiation) -> None:
        if not self.heard and isinstance(event, w.Command) and event.option is not None:
            self.heard = True
            # Or `telnet` looks at seven bits, and may take part of a letter for its escape key.
            self._theirs.want(w.BINARY)
        match event:
            case w.Command(w.DO, w.TIMING_MARK):  # the client discards output until it is answered
                self._send(bytes([w.IAC, w.WONT, w.TIMING_MARK]))
            case w.Command(w.WILL | w.WONT as code, int(option)):
                if self._theirs.hear(option, code == w.WILL) and option == w.TTYPE:
                    self._ask_for_a_name()
            case w.Command(code, int(option)):
                if self.ours.hear(option, code == w.DO):
                    self._begin(option)
            case w.Subnegotiation(w.NAWS, data) if w.NAWS in self._theirs and len(data) == 4:
                self.size = (int.from_bytes(data[:2]), int.from_bytes(data[2:]))
            case w.Subnegotiation(w.TTYPE, data) if self._naming and data.startswith(_IS):
                self.identity.add(data[1:])
                self._ask_for_a_name()
            case w.Subnegotiation(w.CHARSET, data):
                self._hear_of_charsets(data)
            case w.Subnegotiation(w.GMCP, data) if w.GMCP in self.ours:
                self.gmcp.hear(data)
        self._choose_mode()

    def stop_waiting(self) -> None:
        """Goes by what is known so far. Later answers still count."""
        self._patient = False
        self._choose_mode()

    @property
    def settled(self) -> bool:
        """Only the answers that change how a client is greeted are waited for."""
        waiting = w.TTYPE in self._theirs.awaited or self._naming or self._charset.awaited
        echo = self._wants_keys and {w.ECHO, w.SGA} & self.ours.awaited.keys()
        return not (self._patient and (waiting or echo))

    def terminal(self) -> Terminal:
        sends_keys = self._wants_keys and w.ECHO in self.ours and w.SGA in self.ours
        kind = self.identity.terminal if sends_keys else None
        if kind is None:
            kind = self.identity.kind_for_lines(w.GMCP in self.ours)
        codec = self._charset.codec or ("utf-8" if self.identity.utf_8 else None)
        if codec is None and kind.startswith("ansi"):
            codec = "ascii"  # unlike an xterm, these cannot be presumed to show UTF-8
        environment = {"LANG": f"C.{codec}"} if codec else {}
        return Terminal(kind, environment, *self.size, edits_lines=not sends_keys)

    def hide_typing(self, hidden: bool) -> None:
        """A client stops echoing when the server says that it will."""
        self._hiding = hidden
        if self.heard and not self._wants_keys:
            self.ours.want(w.ECHO, hidden)

    @property
    def hides_enter(self) -> bool:
        return w.ECHO in self.ours and not self._wants_keys

    def end_prompt(self) -> None:
        if w.END_OF_RECORD in self.ours:
            self._send(bytes([w.IAC, w.EOR]))
        elif self.heard and w.SGA not in self.ours:
            self._send(bytes([w.IAC, w.GA]))

    def to_utf_8(self, text: bytes) -> bytes:
        return text.decode("latin-1").encode() if self._charset.codec == "latin-1" else text

    def write(self, text: bytes) -> None:
        if self._charset.codec in ("latin-1", "ascii"):
            text = text.decode().encode(self._charset.codec, "replace")
        self._send(w.escaped(text if w.BINARY in self.ours else _BARE_CR.sub(b"\r\0", text)))

    def _say(self, option: int, data: bytes) -> None:
        self._send(w.subnegotiation(option, data))

    def _begin(self, option: int) -> None:
        if option == w.CHARSET:
            self._charset.offer()
        elif option == w.MSSP:
            self._say(w.MSSP, self._status())

    @property
    def _naming(self) -> bool:
        return w.TTYPE in self._theirs and not self.identity.complete

    def _ask_for_a_name(self) -> None:
        if self._naming:
            self._say(w.TTYPE, _SEND)

    def _hear_of_charsets(self, data: bytes) -> None:
        before = self._charset.codec
        if w.CHARSET in self.ours or w.CHARSET in self._theirs:
            self._charset.hear(data)
        if self._charset.codec not in (before, "ascii"):  # a strict client has seven bits till then
            self.ours.want(w.BINARY)

    def _choose_mode(self) -> None:
        """A MUD client takes WILL ECHO for a password, so it waits until the client is known."""
        if self._wants_keys and not (self.ours.hopes_for(w.ECHO) and self.ours.hopes_for(w.SGA)):
            self._refuses_keys = True  # either one is no use without the other
        known = (self.identity.complete or not self._patient) and not self._refuses_keys
        wants_keys = known and self.identity.terminal is not None and w.GMCP not in self.ours
        if wants_keys != self._wants_keys:
            self._wants_keys = wants_keys
            self.ours.want(w.ECHO, wants_keys or self._hiding)
            self.ours.want(w.SGA, wants_keys)
