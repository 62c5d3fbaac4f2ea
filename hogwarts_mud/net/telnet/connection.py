"""One telnet connection, between its socket and its session."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from hogwarts_mud.app.app import App
from hogwarts_mud.net.listening import keep_alive
from hogwarts_mud.net.reading import READ_BYTES, give_way, hold_off
from hogwarts_mud.net.telnet import wire as w
from hogwarts_mud.net.telnet.negotiation import Negotiation
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.terminal.connection import TerminalConnection
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.visits.origin import Origin, origin_of

_FIRST_BYTES_SECONDS = 0.2
_NEGOTIATING_SECONDS = 0.7
_LINGER_SECONDS = 10
_KEYS = {w.EC: b"\x7f", w.EL: b"\x15", w.IP: b"\x15"}  # an interrupt abandons the line


class Connection(asyncio.BufferedProtocol, Link):
    def __init__(
        self,
        app: App,
        status: Callable[[], bytes],
        enter: Callable[["Connection"], str | None],
        leave: Callable[["Connection"], None],
        encrypted: bool = False,
    ) -> None:
        """`enter` gives a refusal, or None if the connection is let in and is later to `leave`."""
        self._app, self._enter, self._leave, self._encrypted = app, enter, leave, encrypted
        self._client = Negotiation(self._send, status)
        self._parser, self._buffer, self._unsent = w.Parser(), bytearray(READ_BYTES), bytearray()
        self._allowance = TokenBucket(app.settings.limits.keys_per_second, app.clock)
        self._timer: Timer | None = None
        self._inside = self._closed = self._input_ended = False
        self.session: TerminalConnection | None = None
        self.gone = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        self.source = origin_of(peer[0]) if peer else ""
        if refusal := self._enter(self):
            self._closed = True
            self._transport.write(f"{refusal}\r\n".encode())
            self._transport.close()
            return
        self._inside = True
        with suppress(OSError):  # it has gone already
            keep_alive(line := transport.get_extra_info("socket"))
            # Or the urgent byte of a Synch would be missing from the stream.
            line.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
        self._client.open()
        self._after(_FIRST_BYTES_SECONDS, self._start)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._closed:
            return
        heard_before = self._client.heard
        for event in self._parser.read(bytes(self._buffer[:nbytes])):
            self._allowance.spend(1)
            if isinstance(event, bytes):
                self._take_text(event)
            elif isinstance(event, w.Command) and event.code in _KEYS:
                self._start().receive(_KEYS[event.code])
            elif event == w.Command(w.AYT):
                self._app.visits.notify(self._start().visit, "The castle is still here.")
            else:
                self._client.hear(event)
        if self._client.heard and not heard_before:
            self._after(_NEGOTIATING_SECONDS, self._stop_waiting)
        if self.session or self._client.settled:
            self._start()
        if seconds := self._allowance.wait():
            self.hold_off(seconds)
        give_way(self._transport, nbytes)

    def hold_off(self, seconds: float) -> None:
        hold_off(self._transport, seconds, self._app.clock)

    def eof_received(self) -> bool:
        self._input_ended = True
        if not self._closed and not self._encrypted:  # asyncio's TLS has no half-close
            self._start().end_of_input()
            return True  # stay open, to answer what was sent
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed = True
        self.gone.set()
        if self._timer:
            self._timer.cancel()
        if self.session:
            self.session.disconnected()
        if self._inside:
            self._leave(self)

    def _take_text(self, text: bytes) -> None:
        session = self._start()
        entered = self._client.hides_enter and text.endswith((b"\r", b"\n"))
        if entered and not self._speaks_json():
            self.write(b"\r\n")  # the only part of a password that is echoed
        session.receive(self._client.to_utf_8(text))

    def _after(self, seconds: float, callback: Callable[[], object]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._app.clock.call_later(seconds, callback)

    def _stop_waiting(self) -> None:
        self._client.stop_waiting()
        self._start()

    def _start(self) -> TerminalConnection:
        """The session, begun if need be, and told whatever has been learnt of the client."""
        terminal, plain = self._client.terminal(), self._client.identity.screen_reader
        nature = (terminal.edits_lines, terminal.kind, terminal.environment, plain)
        self.wants_objects = w.GMCP in self._client.ours
        if self.session is None:
            origin = Origin(self.source, encrypted=self._encrypted, telnet=True)
            arrival = Arrival(terminal, plain=plain, origin=origin)
            self.session, self._nature = TerminalConnection(self._app, self, arrival), nature
        elif nature[0] != self._nature[0] or (nature != self._nature and self._may_restyle()):
            self._nature = nature
            self.session.adopt(terminal, plain)
        elif self._client.size != self._size:
            self.session.resize(*self._client.size)
        self._size: tuple[int, int] = self._client.size
        return self.session

    def _may_restyle(self) -> bool:
        """Adopting a terminal tells the game again, so it is done once, and not to a program."""
        return self._client.settled and not self._speaks_json()

    def _speaks_json(self) -> bool:
        return self.session is not None and self.session.visit.preferences.output == "json"

    def write(self, data: bytes) -> None:
        self._client.write(data)

    def prompted(self) -> None:
        self._client.end_prompt()

    def hide_typing(self, hidden: bool) -> None:
        self._client.hide_typing(hidden)

    def send_object(self, found: dict[str, Any]) -> None:
        self._client.gmcp.send(found)

    def close(self, status: int) -> None:
        """The client hangs up, if it will: closing on unread input could lose the last lines."""
        if self._closed:
            return
        self._client.hide_typing(False)
        if self.wants_objects:
            self._client.gmcp.say_goodbye()
        self._flush()
        self._closed = True
        self._after(_LINGER_SECONDS, self.abort)
        with suppress(OSError):
            whole = self._input_ended or self._encrypted
            (self._transport.close if whole else self._transport.write_eof)()

    def abort(self) -> None:
        if not self.gone.is_set():
            self._transport.abort()

    def _send(self, data: bytes) -> None:
        """A frame's objects, its text and the mark after its prompt go out together."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent += data

    def _flush(self) -> None:
        data, self._unsent = self._unsent, bytearray()
        if self._closed or self._transport.is_closing():
            return
        unread = self._transport.get_write_buffer_size()
        if unread > self._app.settings.limits.output_backlog_bytes:
            self.abort()
        else:
            self._transport.write(data)
