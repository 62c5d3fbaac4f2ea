"""One telnet client, between its socket and its TerminalSession."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from hogwarts_mud.net.backend import Backend, TerminalSession
from hogwarts_mud.net.listening import keep_alive
from hogwarts_mud.net.reading import READ_BYTES, pause_if_full, pause_input
from hogwarts_mud.net.telnet import wire as w
from hogwarts_mud.net.telnet.negotiation import Negotiation
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.visits.origin import Origin, origin_of

_FIRST_BYTES_SECONDS = 0.2
_NEGOTIATING_SECONDS = 0.7
_LINGER_SECONDS = 10
_KEYS = {w.EC: b"\x7f", w.EL: b"\x15", w.IP: b"\x15"}  # an interrupt abandons the line


class TelnetLink(asyncio.BufferedProtocol, Link):
    def __init__(
        self,
        backend: Backend,
        status: Callable[[], bytes],
        enter: Callable[["TelnetLink"], str | None],
        leave: Callable[["TelnetLink"], None],
        encrypted: bool = False,
        address: str = "",
    ) -> None:
        """`enter` admits the link, which must later `leave`, or returns why it is refused."""
        self._backend, self._enter, self._leave, self._encrypted = backend, enter, leave, encrypted
        self._address = address  # if the socket's may be a proxy's
        self._negotiation = Negotiation(self._send, status)
        self._parser, self._buffer, self._unsent = w.Parser(), bytearray(READ_BYTES), bytearray()
        self._allowance = TokenBucket(backend.settings.limits.keys_per_second, backend.clock)
        self._timer: Timer | None = None
        self._admitted = self._closed = self._input_ended = False
        self.connection: TerminalSession | None = None
        self.lost = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        self.source = origin_of(self._address or peer[0]) if peer else ""
        if refusal := self._enter(self):
            self._closed = True
            self._transport.write(f"{refusal}\r\n".encode())
            self._transport.close()
            return
        self._admitted = True
        with suppress(OSError):  # it has gone already
            keep_alive(sock := transport.get_extra_info("socket"))
            # Keeps the urgent byte of a Synch in the stream.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
        self._negotiation.open()
        self._after(_FIRST_BYTES_SECONDS, self._start)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._closed:
            return
        spoke_telnet = self._negotiation.speaks_telnet
        for event in self._parser.read(bytes(self._buffer[:nbytes])):
            self._allowance.spend(1)
            if isinstance(event, bytes):
                self._take_text(event)
            elif isinstance(event, w.IacCommand) and event.code in _KEYS:
                self._start().receive(_KEYS[event.code])
            elif event == w.IacCommand(w.AYT):
                self._start().reassure()
            else:
                self._negotiation.receive(event)
        if self._negotiation.speaks_telnet and not spoke_telnet:
            self._after(_NEGOTIATING_SECONDS, self._stop_waiting)
        if self.connection or self._negotiation.settled:
            self._start()
        if seconds := self._allowance.wait():
            self.pause_input(seconds)
        pause_if_full(self._transport, nbytes)

    def pause_input(self, seconds: float) -> None:
        pause_input(self._transport, seconds, self._backend.clock)

    def eof_received(self) -> bool:
        self._input_ended = True
        if not self._closed and not self._encrypted:  # asyncio's TLS has no half-close
            self._start().end_of_input()
            return True  # stay open, to answer what was sent
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed = True
        self.lost.set()
        if self._timer:
            self._timer.cancel()
        if self.connection:
            self.connection.disconnected()
        if self._admitted:
            self._leave(self)

    def _take_text(self, text: bytes) -> None:
        connection = self._start()
        entered = self._negotiation.hides_enter and text.endswith((b"\r", b"\n"))
        if entered and not self._speaks_json():
            self.write(b"\r\n")  # the only part of a password that is echoed
        connection.receive(self._negotiation.to_utf_8(text))

    def _after(self, seconds: float, callback: Callable[[], object]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._backend.clock.call_later(seconds, callback)

    def _stop_waiting(self) -> None:
        self._negotiation.stop_waiting()
        self._start()

    def _start(self) -> TerminalSession:
        """Returns the connection, made if need be, and told what has been learnt of the client."""
        terminal, plain = self._negotiation.terminal(), self._negotiation.types.screen_reader
        traits = (terminal.edits_lines, terminal.kind, terminal.environment, plain)
        if self.wants_objects != (wants_objects := w.GMCP in self._negotiation.ours):
            self.wants_objects = wants_objects
            if self.connection:
                self.connection.objects_changed()
        if self.connection is None:
            origin = Origin(self.source, encrypted=self._encrypted, telnet=True)
            arrival = Arrival(terminal, plain=plain, origin=origin)
            self.connection = self._backend.open_terminal(self, arrival, id(self))
            self._traits = traits
        elif traits[0] != self._traits[0] or (
            traits != self._traits and self._may_change_terminal()
        ):
            self._traits = traits
            self.connection.change_terminal(terminal, plain)
        elif self._negotiation.size != self._size:
            self.connection.resize(*self._negotiation.size)
        self._size: tuple[int, int] = self._negotiation.size
        return self.connection

    def _may_change_terminal(self) -> bool:
        """Whether to start the output afresh: only when all is known, and never for JSON."""
        return self._negotiation.settled and not self._speaks_json()

    def _speaks_json(self) -> bool:
        return self.connection is not None and self.connection.speaks_json

    def write(self, data: bytes) -> None:
        self._negotiation.write(data)

    def prompted(self) -> None:
        self._negotiation.end_prompt()

    def hide_typing(self, hidden: bool) -> None:
        self._negotiation.hide_typing(hidden)

    def send_object(self, found: dict[str, Any]) -> None:
        self._negotiation.gmcp.send(found)

    def close(self, status: int) -> None:
        """Ends the output, and waits for a hang-up. Closing on unread input could lose some."""
        if self._closed:
            return
        self._negotiation.hide_typing(False)
        if self.wants_objects:
            self._negotiation.gmcp.send_goodbye()
        self._flush()
        self._closed = True
        self._after(_LINGER_SECONDS, self.abort)
        with suppress(OSError):
            whole = self._input_ended or self._encrypted
            (self._transport.close if whole else self._transport.write_eof)()

    def abort(self) -> None:
        if not self.lost.is_set():
            self._transport.abort()

    def _send(self, data: bytes) -> None:
        """Queues bytes, so that a frame's objects, text and prompt mark go out in one write."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent += data

    def _flush(self) -> None:
        data, self._unsent = self._unsent, bytearray()
        if self._closed or self._transport.is_closing():
            return
        unread = self._transport.get_write_buffer_size()
        if unread > self._backend.settings.limits.output_backlog_bytes:
            self.abort()
        else:
            self._transport.write(data)
