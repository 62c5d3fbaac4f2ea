"""The telnet server, plain and over TLS. Everyone arrives as a guest."""

import asyncio
import socket
import ssl
from contextlib import suppress

from hogwarts_mud.app.app import App
from hogwarts_mud.net.listening import BACKLOG, ConnectionLimiter, Porch, farewells
from hogwarts_mud.net.telnet.connection import Connection
from hogwarts_mud.net.telnet.mssp import status
from hogwarts_mud.visits.origin import origin_of

_RETRY_SECONDS = 0.1


class TelnetServer:
    def __init__(self, app: App, limiter: ConnectionLimiter) -> None:
        self._app, self._limiter, self._porch = app, limiter, Porch()
        self.connections: set[Connection] = set()
        self._acceptor: asyncio.Server | None = None
        self._port: int | None = None
        self._tls_port: int | None = None
        self._tls_acceptor: asyncio.Task[None] | None = None
        self._visits: set[asyncio.Task[None]] = set()  # over TLS, from before the handshake
        self._closing = False

    async def start(self, listener: socket.socket) -> None:
        loop, self._port = asyncio.get_running_loop(), listener.getsockname()[1]
        # The backlog is also how many asyncio accepts before anyone else has a turn.
        self._acceptor = await loop.create_server(self.new_connection, sock=listener, backlog=1)
        listener.listen(BACKLOG)

    def new_connection(self) -> Connection:
        return Connection(self._app, self._status, self._enter, self._leave)

    def _status(self) -> bytes:
        return status(self._app, self._port, self._tls_port)

    def _enter(self, connection: Connection) -> str | None:
        if not (refusal := self._limiter.enter(connection.source)):
            self.connections.add(connection)
        return refusal

    def _leave(self, connection: Connection) -> None:
        self.connections.remove(connection)
        self._limiter.leave(connection.source)

    def start_tls(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        listener.setblocking(False)
        self._tls_port = listener.getsockname()[1]
        self._tls_acceptor = asyncio.create_task(self._accept(listener, context))

    async def _accept(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        """`create_server` would show a connection only after its handshake, too late to count."""
        while True:
            try:
                line, peer = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # it has gone already, or descriptors have run out
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            visit = asyncio.create_task(self._visit(line, origin_of(peer[0]), context))
            self._visits.add(visit)
            visit.add_done_callback(self._visits.remove)
            await asyncio.sleep(0)  # a queue of arrivals would keep everyone else waiting

    async def _visit(self, line: socket.socket, source: str, context: ssl.SSLContext) -> None:
        def enter(connection: Connection) -> str | None:
            if refusal or self._closing:
                return refusal or "The castle is closing."
            self.connections.add(connection)
            return None

        visit = asyncio.current_task()
        assert visit
        if refusal := self._limiter.enter(source):
            self._porch.enter(source, visit.cancel)
        connection = Connection(self._app, self._status, enter, self.connections.remove, True)
        try:
            with suppress(OSError):  # the handshake failed, or took too long
                await asyncio.get_running_loop().connect_accepted_socket(
                    lambda: connection,
                    line,
                    ssl=context,
                    ssl_handshake_timeout=self._app.settings.limits.login_seconds,
                )
                try:
                    await connection.gone.wait()
                finally:
                    connection.abort()
        finally:
            if refusal:
                self._porch.leave(visit.cancel)
            else:
                self._limiter.leave(source)

    def stop_listening(self) -> None:
        """The castle says goodbye to those inside. These are still at the door."""
        self._closing = True
        if self._acceptor:
            self._acceptor.close()
        if self._tls_acceptor:
            self._tls_acceptor.cancel()
        for connection in self.connections:
            if connection.session is None:
                connection.write(b"The castle is closing.\r\n")
                connection.close(0)

    async def close(self) -> None:
        await farewells(each.gone.wait() for each in self.connections)
        for connection in list(self.connections):
            connection.abort()
        for visit in self._visits:
            visit.cancel()
