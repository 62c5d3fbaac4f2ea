"""The telnet server, plain and over TLS. Everyone arrives as a guest."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hogwarts_mud.net.backend import CLOSING, Backend
from hogwarts_mud.net.listening import BACKLOG, Overflow, wait_for_hang_ups
from hogwarts_mud.net.proxy_protocol import accept_behind_proxies
from hogwarts_mud.net.telnet.link import TelnetLink
from hogwarts_mud.net.telnet.mssp import status
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.visits.origin import origin_of


class TelnetServer:
    def __init__(self, backend: Backend, limiter: ConnectionLimiter) -> None:
        self._backend, self._limiter, self._overflow = backend, limiter, Overflow()
        self.links: set[TelnetLink] = set()
        self._stops: list[Callable[[], object]] = []  # one for each port
        self._port: int | None = None
        self._tls_port: int | None = None
        self._tls_tasks: set[asyncio.Task[None]] = set()  # one a client, from before its handshake
        self._closing = False

    async def start(self, listener: socket.socket) -> None:
        loop, self._port = asyncio.get_running_loop(), listener.getsockname()[1]

        async def serve(sock: socket.socket, address: str) -> None:
            with suppress(OSError):  # it has gone already
                await loop.connect_accepted_socket(partial(self.new_link, address), sock)

        if (server := self._backend.settings.server).tcp_proxies:
            accepting = accept_behind_proxies(listener, server, serve)
            self._stops.append(asyncio.create_task(accepting).cancel)
            return
        # The backlog is also how many asyncio accepts before anyone else has a turn.
        self._stops.append(
            (await loop.create_server(self.new_link, sock=listener, backlog=1)).close
        )
        listener.listen(BACKLOG)

    def new_link(self, address: str = "") -> TelnetLink:
        return TelnetLink(self._backend, self._status, self._enter, self._leave, address=address)

    def _status(self) -> bytes:
        return status(self._backend.status(), self._port, self._tls_port)

    def _enter(self, link: TelnetLink) -> str | None:
        if not (refusal := self._limiter.enter(link.source)):
            self.links.add(link)
        return refusal

    def _leave(self, link: TelnetLink) -> None:
        self.links.remove(link)
        self._limiter.leave(link.source)

    def start_tls(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        self._tls_port = listener.getsockname()[1]
        serve = partial(self._serve_tls, context)
        accepting = accept_behind_proxies(listener, self._backend.settings.server, serve)
        self._stops.append(asyncio.create_task(accepting).cancel)

    async def _serve_tls(self, context: ssl.SSLContext, sock: socket.socket, address: str) -> None:
        def enter(link: TelnetLink) -> str | None:
            if refusal or self._closing:
                return refusal or CLOSING
            self.links.add(link)
            return None

        task, source = asyncio.current_task(), origin_of(address)
        assert task
        self._tls_tasks.add(task)
        task.add_done_callback(self._tls_tasks.remove)
        if refusal := self._limiter.enter(source):
            self._overflow.enter(source, task.cancel)
        link = TelnetLink(self._backend, self._status, enter, self.links.remove, True, address)
        try:
            with suppress(OSError):  # the handshake failed, or took too long
                await asyncio.get_running_loop().connect_accepted_socket(
                    lambda: link,
                    sock,
                    ssl=context,
                    ssl_handshake_timeout=self._backend.settings.limits.login_seconds,
                )
                try:
                    await link.lost.wait()
                finally:
                    link.abort()
        finally:
            if refusal:
                self._overflow.leave(task.cancel)
            else:
                self._limiter.leave(source)

    def stop_listening(self) -> None:
        """Takes no more clients, and dismisses those that have no session yet."""
        self._closing = True
        for stop in self._stops:
            stop()
        for link in self.links:
            if link.connection is None:
                link.write(f"{CLOSING}\r\n".encode())
                link.close(0)

    async def close(self) -> None:
        await wait_for_hang_ups(each.lost.wait() for each in self.links)
        for link in list(self.links):
            link.abort()
        for task in self._tls_tasks:
            task.cancel()
