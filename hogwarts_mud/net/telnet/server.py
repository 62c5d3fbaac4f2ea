"""The telnet server. Everyone arrives as a guest."""

import asyncio
import socket
from functools import partial

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.net.listening import BACKLOG, Turnstile, farewells
from hogwarts_mud.net.telnet.connection import Connection


class TelnetServer:
    def __init__(self, castle: Castle, turnstile: Turnstile) -> None:
        self.connections: set[Connection] = set()
        self.new_connection = partial(Connection, castle, turnstile, self.connections)
        self._acceptor: asyncio.Server | None = None

    async def start(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        # The backlog is also how many asyncio accepts before anyone else has a turn.
        self._acceptor = await loop.create_server(self.new_connection, sock=listener, backlog=1)
        listener.listen(BACKLOG)

    def stop_listening(self) -> None:
        """The castle says goodbye to those inside. These are still at the door."""
        if self._acceptor:
            self._acceptor.close()
        for connection in self.connections:
            if connection.session is None:
                connection.write(b"The castle is closing.\r\n")
                connection.close(0)

    async def close(self) -> None:
        await farewells(each.gone.wait() for each in self.connections)
        for connection in list(self.connections):
            connection.abort()
