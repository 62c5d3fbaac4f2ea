"""A session whose connection is on a gateway."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from hogwarts_mud.link.channel import Channel
from hogwarts_mud.link.frames import Kind
from hogwarts_mud.node.backend import AppBackend, AppTerminal
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.web.socket_link import SocketArrival, SocketLink, as_text

Moved = Callable[[int], object]


class _Far:
    """What both kinds of link do."""

    keeps_state = True

    def __init__(self, channel: Channel, number: int, clock: Clock, moved: Moved) -> None:
        self._channel, self._number, self._clock, self._moved = channel, number, clock, moved
        self._paused_until = 0.0
        self.taken = 0  # frames of input, since it last asked for more
        self.is_closed = self._has_moved = False

    def move(self, node_id: str) -> None:
        self._put_json(Kind.MOVE, [node_id, self.taken])
        self._has_moved = True
        self._moved(self._number)

    def keep(self, name: str, value: bytes) -> None:
        self._put(Kind.KEEP, name.encode() + b"\0" + value)

    def pause_input(self, seconds: float) -> None:
        self._paused_until = self._clock.now() + seconds
        self._put_json(Kind.PAUSE, seconds)

    def close(self, status: int, /) -> None:
        self.is_closed = True
        self._put_json(Kind.CLOSE, status)

    def sync(self) -> None:
        """Asks for more input, once any pause is over."""
        if (left := self._paused_until - self._clock.now()) > 0:
            self._clock.call_later(left, self.sync)
        else:
            self.taken = 0
            self._put(Kind.SYNC)

    def _put(self, kind: int, payload: bytes = b"") -> None:
        if not self._has_moved:  # if it comes back, its number is another's
            self._channel.put(kind, self._number, payload)

    def _put_json(self, kind: int, value: object) -> None:
        self._put(kind, json.dumps(value).encode())


class FarTerminal(_Far, Link):
    def __init__(
        self,
        backend: AppBackend,
        channel: Channel,
        number: int,
        moved: Moved,
        arrival: Arrival,
        kept: Mapping[str, bytes],
        wants_objects: bool,
    ) -> None:
        super().__init__(channel, number, backend.clock, moved)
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
            self._put_json(Kind.SPEAKS_JSON, speaks_json)
        self._put(Kind.DATA, data)

    def prompted(self) -> None:
        self._put(Kind.PROMPTED)

    def hide_typing(self, hidden: bool) -> None:
        self._put_json(Kind.HIDE_TYPING, hidden)

    def send_object(self, found: dict[str, Any]) -> None:
        self._put(Kind.OBJECT, as_text(found).encode())


class FarSocket(_Far, SocketLink):
    def __init__(
        self,
        backend: AppBackend,
        channel: Channel,
        number: int,
        moved: Moved,
        arrival: SocketArrival,
        kept: Mapping[str, bytes],
    ) -> None:
        super().__init__(channel, number, backend.clock, moved)
        self.connection = backend.open_socket(self, arrival, kept)

    def take(self, kind: int, payload: bytes) -> None:
        if kind == Kind.DATA:
            self.connection.receive(payload.decode())
        elif kind == Kind.BINARY:
            self.connection.receive(None)
        elif kind == Kind.PINGED:
            self.connection.pinged()

    def send(self, texts: list[str]) -> None:
        self._put(Kind.DATA, "\n".join(texts).encode())
