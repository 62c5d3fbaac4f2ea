"""A connection's session, which is on a node or waiting for one."""

import json
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from aiohttp import WSCloseCode

from hogwarts_mud.link.arrivals import arrival_as_json, terminal_as_json
from hogwarts_mud.link.channel import Channel
from hogwarts_mud.link.frames import Kind, pack, unpack
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.terminal.screen.painter import RESTORE
from hogwarts_mud.web.socket_link import SocketArrival, SocketLink, as_text

_WINDOW = 4096  # bytes of input that a node is sent before it must ask for more
_FRAME_COST = 64  # bytes, so that many small frames fill the window too
_MOST_HELD, _HELD_A_SECOND = 1_000_000, 65_536  # bytes; reading pauses a second for each of those
_MOST_KEPT = 4_000_000  # bytes
_TELL_SECONDS, GIVE_UP_SECONDS = 10, 120
_WAITING = "The castle is not answering. Stay connected, and you will carry on when it is back."
_GIVEN_UP = "The castle is still not answering. Please try again later."
_CUT_SHORT = "The castle restarted, so that command may not have been done."
_TOO_MUCH = "Input is coming too fast."


class Remote(ABC):
    _link: Link | SocketLink
    _arrival: Arrival | SocketArrival

    def __init__(self, number: int, connection: int, forget: Callable[[int], object]) -> None:
        self.number, self._connection, self._forget = number, connection, forget
        self._channel: Channel | None = None
        self._kept: dict[bytes, bytes] = {}  # each KEEP's payload, by its name
        self._held: deque[tuple[int, bytes]] = deque()
        self._unconfirmed = bytearray()  # the frames of this window, in case the session moves
        self._held_bytes = self._sent_bytes = self._waited_seconds = 0
        self._was_attached = self._is_closed = self._has_gone = False

    def attach(self, channel: Channel) -> None:
        if not self._is_closed:
            for entry in self._kept.values():
                channel.put(Kind.KEEP, self.number, entry)
            channel.put_json(Kind.ATTACH, self.number, self._attachment())
            self._channel, self._was_attached, self._waited_seconds = channel, True, 0
            self._send_held()
        if self._has_gone:
            self.disconnected()

    def detach(self) -> None:
        """Input is held from now on. What has been sent is never sent again."""
        self._channel = None

    def take_back(self, taken: int) -> None:
        """It is leaving a node, which has `taken` so many frames of this window and no more."""
        self.detach()
        for kind, _, payload in reversed(unpack(bytes(self._unconfirmed))[taken:]):
            self._held.appendleft((kind, payload))
            self._held_bytes += len(payload) + _FRAME_COST

    def wait_a_second(self) -> None:
        self._waited_seconds += 1
        if self._waited_seconds == _TELL_SECONDS and not (self._is_closed or self._has_gone):
            self._tell(_WAITING)
        elif self._waited_seconds >= GIVE_UP_SECONDS:
            self.dismiss(_GIVEN_UP)

    def dismiss(self, why: str) -> None:
        was_open, self._is_closed = not self._is_closed, True
        if self._has_gone:
            self._forget(self.number)
        elif was_open:
            self._close_saying(why + self._way_back())

    def disconnected(self) -> None:
        self._has_gone = True
        self._held.clear()
        if self._channel:
            self._channel.put(Kind.DISCONNECTED, self.number)
        # Otherwise a node must confirm it, since the session may be on its way to another.
        if self._is_closed or not (self._channel or self._kept):
            self._forget(self.number)

    def take(self, kind: int, payload: bytes) -> None:
        """Acts on a frame from the node."""
        if kind == Kind.DISCONNECTED:
            self._forget(self.number)
        if self._is_closed or (self._has_gone and kind != Kind.KEEP):
            return
        if kind == Kind.DATA:
            self._write(payload)
        elif kind == Kind.KEEP:
            self._kept[payload[: payload.index(0)]] = payload
            if sum(map(len, self._kept.values())) > _MOST_KEPT:
                self._kept.clear()
        elif kind == Kind.SYNC:
            self._send_held()
        elif kind == Kind.PAUSE:
            self._link.pause_input(json.loads(payload))
        elif kind == Kind.REFUSE:
            self.dismiss(payload.decode())
        elif kind == Kind.CLOSE:
            self._is_closed = True
            self._link.close(json.loads(payload))
        else:
            self._take_other(kind, payload)

    def _send(self, kind: int, payload: bytes = b"") -> None:
        if self._is_closed:
            return
        if self._channel and self._sent_bytes < _WINDOW:
            self._put(self._channel, kind, payload)
            return
        self._held.append((kind, payload))
        self._held_bytes += len(payload) + _FRAME_COST
        if self._held_bytes > _MOST_HELD:
            self._held.clear()
            self.dismiss(_TOO_MUCH)
        elif self._held_bytes > _WINDOW:
            self._link.pause_input(self._held_bytes / _HELD_A_SECOND)

    def _send_held(self) -> None:
        self._sent_bytes = 0
        self._unconfirmed.clear()
        while self._channel and self._held and self._sent_bytes < _WINDOW:
            kind, payload = self._held.popleft()
            self._held_bytes -= len(payload) + _FRAME_COST
            self._put(self._channel, kind, payload)

    def _put(self, channel: Channel, kind: int, payload: bytes) -> None:
        channel.put(kind, self.number, payload)
        self._unconfirmed += pack(kind, 0, payload)
        self._sent_bytes += len(payload) + _FRAME_COST
        if self._sent_bytes >= _WINDOW:
            channel.put(Kind.SYNC, self.number)

    def _way_back(self) -> str:
        """For a seated guest. It is all that a gateway reads of what it keeps."""
        with suppress(LookupError, TypeError, ValueError):  # no seat, or a later release's form
            standing = json.loads(self._kept[b"visit"].partition(b"\0")[2])["standing"]
            if (code := standing["place"]["resume_code"]) and not standing["visit"]["account"]:
                return f"\nIf your game is still on, connect and type: resume {code}"
        return ""

    def _attachment(self) -> dict[str, object]:
        return {"arrival": arrival_as_json(self._arrival), "connection": self._connection}

    def _take_other(self, kind: int, payload: bytes) -> None:  # noqa: B027
        """A kind that only a later release knows is passed over."""

    @abstractmethod
    def _write(self, data: bytes) -> None: ...

    @abstractmethod
    def _tell(self, text: str) -> None: ...

    @abstractmethod
    def _close_saying(self, why: str) -> None: ...


class RemoteTerminal(Remote):
    _link: Link
    _arrival: Arrival

    def __init__(
        self,
        link: Link,
        arrival: Arrival,
        number: int,
        connection: int,
        forget: Callable[[int], object],
    ) -> None:
        super().__init__(number, connection, forget)
        self._link, self._arrival = link, arrival
        self.speaks_json = self._input_ended = False

    def attach(self, channel: Channel) -> None:
        if self._was_attached and self._arrival.command is not None and not self._kept:
            self.dismiss(_CUT_SHORT)  # as a new arrival, it would be run twice
        super().attach(channel)
        if self._input_ended and not self._has_gone:
            self._send(Kind.END_OF_INPUT)

    def receive(self, data: bytes) -> None:
        self._send(Kind.DATA, data)

    def resize(self, columns: int, rows: int) -> None:
        if self._arrival.terminal:
            self._arrival.terminal.resize(columns, rows)
            self._send(Kind.RESIZE, json.dumps([columns, rows]).encode())

    def change_terminal(self, terminal: Terminal, plain: bool) -> None:
        self._arrival = replace(self._arrival, terminal=terminal, plain=plain)
        self._send(Kind.TERMINAL, json.dumps([terminal_as_json(terminal), plain]).encode())

    def objects_changed(self) -> None:
        self._send(Kind.WANTS_OBJECTS, json.dumps(self._link.wants_objects).encode())

    def reassure(self) -> None:
        self._send(Kind.REASSURE)

    def end_of_input(self) -> None:
        self._input_ended = True
        self._send(Kind.END_OF_INPUT)

    def _attachment(self) -> dict[str, object]:
        return super()._attachment() | {"wants_objects": self._link.wants_objects}

    def _take_other(self, kind: int, payload: bytes) -> None:
        if kind == Kind.PROMPTED:
            self._link.prompted()
        elif kind == Kind.OBJECT:
            self._link.send_object(json.loads(payload))
        elif kind == Kind.HIDE_TYPING:
            self._link.hide_typing(json.loads(payload))
        elif kind == Kind.SPEAKS_JSON:
            self.speaks_json = json.loads(payload)

    def _write(self, data: bytes) -> None:
        self._link.write(data)

    def _tell(self, text: str) -> None:
        end = "\r\n" if self._arrival.terminal else "\n"
        lines = f"\n{text}".replace("\n", end)
        line = as_text({"type": "text", "text": text}) if self.speaks_json else lines
        self._link.write(f"{line}{end}".encode())

    def _close_saying(self, why: str) -> None:
        terminal, is_plain = self._arrival.terminal, self._arrival.plain or self.speaks_json
        may_have_a_screen = terminal and not (terminal.dumb or terminal.edits_lines or is_plain)
        if may_have_a_screen and self._kept:
            self._link.write(RESTORE.encode())
        self._tell(why)
        self._link.close(1)


class RemoteSocket(Remote):
    _link: SocketLink

    def __init__(
        self, link: SocketLink, arrival: SocketArrival, number: int, forget: Callable[[int], object]
    ) -> None:
        super().__init__(number, number, forget)
        self._link, self._arrival = link, arrival

    def receive(self, text: str | None) -> None:
        if text is None:
            self._send(Kind.BINARY)
        else:
            self._send(Kind.DATA, text.encode())

    def pinged(self) -> None:
        self._send(Kind.PINGED)

    def _write(self, data: bytes) -> None:
        self._link.send(data.decode().split("\n"))

    def _tell(self, text: str) -> None:
        self._link.send([as_text({"type": "text", "text": text})])

    def _close_saying(self, why: str) -> None:
        self._tell(why)
        self._link.close(WSCloseCode.TRY_AGAIN_LATER)
