"""A session whose connection is on a gateway."""

import json
from collections.abc import Mapping
from typing import Any

from hogwarts_mud.link.channel import Channel
from hogwarts_mud.link.frames import Kind
from hogwarts_mud.node.backend import AppBackend, AppTerminal
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.web.socket_link import SocketArrival, SocketLink, as_text


class _Far:
    """What both kinds of link do."""

    keeps_state = True

    def __init__(self, channel: Channel, number: int, clock: Clock) -> None:
        self._channel, self._number, self._clock = channel, number, clock
        self._paused_until = 0.0
        self.is_closed = False

    def keep(self, name: str, value: bytes) -> None:
        self._channel.put(Kind.KEEP, self._number, name.encode() + b"\0" + value)

    def pause_input(self, seconds: float) -> None:
        self._paused_until = self._clock.now() + seconds
        self._channel.put_json(Kind.PAUSE, self._number, seconds)

    def close(self, status: int, /) -> None:
        self.is_closed = True
        self._channel.put_json(Kind.CLOSE, self._number, status)

    def sync(self) -> None:
        """Asks for more input, once any pause is over."""
        if (left := self._paused_until - self._clock.now()) > 0:
            self._clock.call_later(left, self.sync)
        else:
            self._channel.put(Kind.SYNC, self._number)


class FarTerminal(_Far, Link):
    def __init__(
        self,
        backend: AppBackend,
        channel: Channel,
        number: int,
        arrival: Arrival,
        kept: Mapping[str, bytes],
        wants_objects: bool,
    ) -> None:
        super().__init__(channel, number, backend.clock)
        self.wants_objects = wants_objects
        self._spoke_json: bool | None = None
        self._is_made = False
        self.connection = AppTerminal(backend.app, self, arrival, kept)
        self._is_made = True

    def take(self, kind: int, payload: bytes) -> None:
        connection = self.connection
        if kind == Kind.DATA:
            connection.receive(payload)
        elif kind == Kind.RESIZE:
            connection.resize(*json.loads(payload))
        elif kind == Kind.TERMINAL:
            terminal, plain = json.loads(payload)
            connection.change_terminal(Terminal(**terminal), plain)
        elif kind == Kind.WANTS_OBJECTS:
            self.wants_objects = json.loads(payload)
        elif kind == Kind.REASSURE:
            connection.reassure()
        elif kind == Kind.END_OF_INPUT:
            connection.end_of_input()

    def write(self, data: bytes) -> None:
        if self._is_made and (speaks_json := self.connection.speaks_json) != self._spoke_json:
            self._spoke_json = speaks_json
            self._channel.put_json(Kind.SPEAKS_JSON, self._number, speaks_json)
        self._channel.put(Kind.DATA, self._number, data)

    def prompted(self) -> None:
        self._channel.put(Kind.PROMPTED, self._number)

    def hide_typing(self, hidden: bool) -> None:
        self._channel.put_json(Kind.HIDE_TYPING, self._number, hidden)

    def send_object(self, found: dict[str, Any]) -> None:
        self._channel.put(Kind.OBJECT, self._number, as_text(found).encode())


class FarSocket(_Far, SocketLink):
    def __init__(
        self,
        backend: AppBackend,
        channel: Channel,
        number: int,
        arrival: SocketArrival,
        kept: Mapping[str, bytes],
    ) -> None:
        super().__init__(channel, number, backend.clock)
        self.connection = backend.open_socket(self, arrival, kept)

    def take(self, kind: int, payload: bytes) -> None:
        if kind == Kind.DATA:
            self.connection.receive(payload.decode())
        elif kind == Kind.BINARY:
            self.connection.receive(None)
        elif kind == Kind.PINGED:
            self.connection.pinged()

    def send(self, texts: list[str]) -> None:
        self._channel.put(Kind.DATA, self._number, "\n".join(texts).encode())
