"""The web's port: accepting clients, with or without TLS, and bounding what each may hold."""

import asyncio
import ipaddress
import socket
import ssl
from contextlib import suppress
from typing import cast

import ifaddr
from aiohttp import web

from hogwarts_mud.app.app import App
from hogwarts_mud.net.listening import accept_clients, keep_alive, wait_for_hang_ups
from hogwarts_mud.net.reading import READ_BYTES, pause_if_full, pause_input
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.runtime.rate_limits import TokenBucket
from hogwarts_mud.visits.origin import origin_of
from hogwarts_mud.web.site import Site
from hogwarts_mud.web.visitors import is_listed_proxy

MOST_LOADING = 2000  # connections that are fetching pages, and so are not counted as sessions
_FOR_ONE_BROWSER = 6  # connections, while it loads a page
_KEEP_ALIVE_SECONDS, _CLOSING_SECONDS = 5, 1
_BURST_SECONDS = 10


def own_site(listener: socket.socket, is_https: bool) -> str:
    """The listener's web address. If it takes every address, one that others on the network can."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
        usable = (
            ip for ip in own if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
        )
        host = next(usable, "127.0.0.1")
    return f"{'https' if is_https else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


class _Connection(asyncio.BufferedProtocol):
    """Stands between a transport and aiohttp, to limit how fast and how slowly a client sends."""

    def __init__(self, app: App, inner: asyncio.Protocol) -> None:
        limits = app.settings.limits
        self._inner, self._clock, self._seconds = inner, app.clock, limits.login_seconds
        bytes_a_second = 2 * limits.commands_per_second * limits.line_length
        self._allowance = TokenBucket(bytes_a_second, app.clock, _BURST_SECONDS)
        self._buffer = bytearray(READ_BYTES)
        self._deadline: Timer | None = None
        self.loaded = asyncio.Event()  # it has gone, or has become a WebSocket
        self.lost = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.answered(is_last=False)
        self._inner.connection_made(transport)

    def answered(self, is_last: bool) -> None:
        """Gives the client a limited time to read its answer and send the next request."""
        if self._deadline:
            self._deadline.cancel()
        if is_last:
            self.loaded.set()
        else:
            self._deadline = self._clock.call_later(self._seconds, self.transport.abort)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._inner.data_received(bytes(self._buffer[:nbytes]))
        self._allowance.spend(nbytes)
        if seconds := self._allowance.wait():
            pause_input(self.transport, seconds, self._clock)
        pause_if_full(self.transport, nbytes)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.answered(is_last=True)
        self.lost.set()
        self._inner.connection_lost(exc)


async def _note_answer(request: web.Request, response: web.StreamResponse) -> None:
    if request.transport and not request.transport.is_closing():
        connection = cast(_Connection, request.transport.get_protocol())
        connection.answered(is_last=isinstance(response, web.WebSocketResponse))


class WebServer:
    def __init__(self, app: App, limiter: ConnectionLimiter, site: str) -> None:
        """`limiter` counts sessions, and `site` is the web address for invitations."""
        self._app, per_address = app, app.settings.limits.connections_per_address
        self._loading = ConnectionLimiter(MOST_LOADING, per_address * _FOR_ONE_BROWSER)
        application = Site(app, limiter, site).application()
        application.on_response_prepare.append(_note_answer)
        self._runner = web.AppRunner(
            application,
            access_log=None,  # an invitation's code is in its address
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            shutdown_timeout=_CLOSING_SECONDS,
            auto_decompress=False,
        )
        self._acceptor: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._connections: set[_Connection] = set()

    async def start(self, listener: socket.socket, context: ssl.SSLContext | None) -> None:
        def take(sock: socket.socket, address: str) -> None:
            # A proxy speaks for many, so only the total limits it.
            is_proxy = is_listed_proxy(self._app.settings.server, address)
            source = f"proxy {sock.fileno()}" if is_proxy else origin_of(address)
            if self._loading.enter(source):
                sock.close()
                return
            task = asyncio.create_task(self._serve(sock, source, context))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)

        await self._runner.setup()
        self._acceptor = asyncio.create_task(accept_clients(listener, take))

    async def _serve(
        self, sock: socket.socket, source: str, context: ssl.SSLContext | None
    ) -> None:
        assert self._runner.server
        connection = _Connection(self._app, self._runner.server())
        seconds = self._app.settings.limits.login_seconds if context else None
        with suppress(OSError):  # it has gone already
            keep_alive(sock)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection, sock, ssl=context, ssl_handshake_timeout=seconds
            )
            self._connections.add(connection)
            await connection.loaded.wait()
        except OSError:  # the handshake failed, or took too long
            return
        finally:
            self._loading.leave(source)
        await connection.lost.wait()
        self._connections.remove(connection)

    def stop_listening(self) -> None:
        """Takes no more clients, and drops those that have no session."""
        if self._acceptor:
            self._acceptor.cancel()
        for each in self._connections:
            if not each.loaded.is_set():
                each.transport.abort()

    async def close(self) -> None:
        await wait_for_hang_ups(each.lost.wait() for each in self._connections)
        for each in self._connections:
            each.transport.abort()
        await self._runner.cleanup()
        for task in self._tasks:
            task.cancel()
