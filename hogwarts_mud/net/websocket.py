"""A WebSocket, between aiohttp and its session."""

import asyncio
import socket as sockets
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web

from hogwarts_mud.net.backend import CLOSING, Backend, SocketSession
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.web.socket_link import SocketArrival, SocketLink, as_text

_PING_SECONDS, _CLOSING_SECONDS = 60, 1
_LINGER_SECONDS = 10  # for a client to read its last objects


def abort(transport: asyncio.Transport) -> None:
    with suppress(AttributeError):  # from asyncio's TLS transport, once aiohttp has closed it
        transport.abort()


@contextmanager
def _corked(tcp: sockets.socket | None) -> Iterator[None]:
    """Has Linux send what is written meanwhile together, and not as a packet for each message."""

    def cork(is_on: bool) -> None:
        with suppress(AttributeError, OSError, ValueError):  # another system, or it has closed
            if tcp:
                tcp.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_CORK, is_on)

    cork(True)
    try:
        yield
    finally:
        cork(False)


async def serve_socket(
    backend: Backend, limiter: ConnectionLimiter, request: web.Request, origin: Origin
) -> web.WebSocketResponse:
    """`?watch` makes it a spectator's, and `?page` a person's in place of a program's."""
    socket = web.WebSocketResponse(
        timeout=_CLOSING_SECONDS,
        heartbeat=_PING_SECONDS,
        autoping=False,  # so that a flood of pings is charged for
        max_msg_size=backend.settings.limits.paste_characters,
        compress=False,
    )
    if (transport := request.transport) is None or not socket.can_prepare(request):
        raise web.HTTPBadRequest(text="This address takes a WebSocket.")
    await socket.prepare(request)
    closing = CLOSING if backend.status().is_closing else None
    if refusal := closing or limiter.enter(origin.address):
        with suppress(ConnectionError):
            await socket.send_str(as_text({"type": "text", "text": refusal}))
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=refusal.encode())
        return socket
    try:
        arrival = SocketArrival(origin, "page" in request.query, "watch" in request.query)
        await _Socket(backend, socket, transport).run(arrival)
    finally:
        limiter.leave(origin.address)
    return socket


class _Socket(SocketLink):
    def __init__(
        self, backend: Backend, socket: web.WebSocketResponse, transport: asyncio.Transport
    ) -> None:
        self._backend, self._socket = backend, socket
        self._abort = partial(abort, transport)
        self._tcp = transport.get_extra_info("socket")
        self._unsent: deque[str] = deque()
        self._unsent_bytes = 0
        self._is_due = asyncio.Event()
        self._code: int | None = None  # to close with
        self._pause_seconds = 0.0
        self._timer: Timer | None = None

    async def run(self, arrival: SocketArrival) -> None:
        session = self._backend.open_socket(self, arrival)
        writing = asyncio.create_task(self._write())
        try:
            await self._read(session)
        finally:
            session.disconnected()
            writing.cancel()
            self._abort_after(_CLOSING_SECONDS)  # closing waits for output to be read

    def send(self, texts: list[str]) -> None:
        self._unsent += texts
        self._unsent_bytes += sum(map(len, texts))
        if self._unsent_bytes > self._backend.settings.limits.output_backlog_bytes:
            self._abort()
        self._is_due.set()

    def close(self, code: int) -> None:
        self._code = code
        self._is_due.set()
        self._abort_after(_LINGER_SECONDS)

    def pause_input(self, seconds: float) -> None:
        self._pause_seconds = seconds

    async def _read(self, session: SocketSession) -> None:
        async for message in self._socket:
            if self._code is not None:
                continue
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                session.receive(message.data if message.type is WSMsgType.TEXT else None)
            else:
                session.pinged()
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)
            if seconds := self._pause_seconds:
                self._pause_seconds = 0
                await asyncio.sleep(seconds)

    async def _write(self) -> None:
        try:
            while self._unsent or self._code is None:
                await self._is_due.wait()
                self._is_due.clear()
                with _corked(self._tcp):
                    while self._unsent:
                        self._unsent_bytes -= len(text := self._unsent.popleft())
                        await self._socket.send_str(text)
            await self._socket.close(code=self._code)
        except ConnectionError:
            self._abort()

    def _abort_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._backend.clock.call_later(seconds, self._abort)
