"""The web's port: accepting clients, with or without TLS, and counting those that fetch pages."""

import asyncio
import ipaddress
import socket
import ssl
import sys
from contextlib import suppress
from functools import partial

import ifaddr
from aiohttp import web

from hogwarts_mud.net.backend import Backend
from hogwarts_mud.net.http_connection import HttpConnection
from hogwarts_mud.net.listening import Overflow, accept_clients, keep_alive, wait_for_hang_ups
from hogwarts_mud.net.websocket import serve_socket
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.visits.origin import origin_of

MOST_LOADING = 2000  # connections that are fetching pages, and so are not counted as sessions
_FOR_ONE_BROWSER = 6  # connections, while it loads a page
_CLOSING_SECONDS = 1


def own_site(listener: socket.socket, is_https: bool) -> str:
    """The listener's web address. If it takes every address, one that others on the network can."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = next(filter(_is_for_others, _own_addresses()), "127.0.0.1")
    return f"{'https' if is_https else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def _own_addresses() -> list[str]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # as in a sandbox that forbids netlink
        return []
    return [each.ip for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)]


def _is_for_others(address: str) -> bool:
    return not address.startswith(("127.", "169.254."))


class WebServer:
    def __init__(self, backend: Backend, limiter: ConnectionLimiter, most_loading: int) -> None:
        """`limiter` counts sessions."""
        self._backend = backend
        per_address = backend.settings.limits.connections_per_address * _FOR_ONE_BROWSER
        self._loading = ConnectionLimiter(sys.maxsize, min(per_address, most_loading // 2 or 1))
        self._all_loading = Overflow(most_loading)
        application = backend.site(partial(serve_socket, backend, limiter))
        application.on_response_prepare.append(HttpConnection.note_response)
        self._runner = web.AppRunner(application, shutdown_timeout=_CLOSING_SECONDS)
        self._context: ssl.SSLContext | None = None
        self._acceptor: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._connections: set[HttpConnection] = set()

    async def start(self, listener: socket.socket, context: ssl.SSLContext | None) -> None:
        self._context = context
        await self._runner.setup()
        self._acceptor = asyncio.create_task(accept_clients(listener, self._take))

    def stop_listening(self) -> None:
        """Takes no more clients, and drops those that have no session."""
        if self._acceptor:
            self._acceptor.cancel()
        for each in list(self._connections):
            if not each.done_with_pages.is_set():
                each.abort()

    async def close(self) -> None:
        await wait_for_hang_ups(each.lost.wait() for each in self._connections)
        for each in list(self._connections):
            each.abort()
        await self._runner.cleanup()
        for task in self._tasks:
            task.cancel()

    def _take(self, sock: socket.socket, address: str) -> None:
        # A proxy speaks for many, so only the total limits it.
        is_proxy = self._backend.settings.server.is_proxy(address)
        source = f"proxy {sock.fileno()}" if is_proxy else origin_of(address)
        if self._loading.enter(source):
            sock.close()
            return
        task = asyncio.create_task(self._serve(sock, source))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)

    async def _serve(self, sock: socket.socket, source: str) -> None:
        task = asyncio.current_task()
        assert task and self._runner.server
        self._all_loading.enter(source, task.cancel)
        connection = HttpConnection(self._backend, self._runner.server)
        seconds = self._backend.settings.limits.login_seconds if self._context else None
        with suppress(OSError):  # it has gone already
            keep_alive(sock)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection, sock, ssl=self._context, ssl_handshake_timeout=seconds
            )
            self._connections.add(connection)
            await connection.done_with_pages.wait()
        except OSError:  # the handshake failed, or took too long
            return
        except asyncio.CancelledError:  # it gives way to a newer one
            if connection not in self._connections:
                raise
            connection.abort()
        finally:
            self._loading.leave(source)
            self._all_loading.leave(task.cancel)
        await connection.lost.wait()
        self._connections.remove(connection)
