"""What asyncssh offers no public way to do, between a connection and its socket."""

import asyncio
from functools import partial
from typing import Any

from asyncssh.connection import SSHConnection, SSHServerConnection
from asyncssh.constants import MSG_IGNORE, MSG_NEWKEYS

from hogwarts_mud.net.reading import READ_BYTES, pause_if_full

_BUFFER = bytearray(READ_BYTES)  # shared, as each read is copied out at once


def trim_overhead(connection: SSHConnection) -> None:
    """Sends no empty packet before each real one, and forgets each key exchange when it is done.

    Those packets guard CBC, which is not offered. The exchange's lists take 5 KB.
    """
    connection.send_packet = partial(_send, connection)  # type: ignore[method-assign]


def _send(connection: SSHConnection, kind: int, *parts: bytes, handler: Any = None) -> None:
    if kind == MSG_NEWKEYS and isinstance(connection, SSHServerConnection):
        connection._client_kexinit = connection._server_kexinit = b""
        connection._peer_host_key_algs = ()
    if kind != MSG_IGNORE:
        SSHConnection.send_packet(connection, kind, *parts, handler=handler)


class BoundedProtocol(asyncio.BufferedProtocol):
    """Bounds what is read at one turn of the loop, and what may wait to be written."""

    def __init__(self, connection: SSHConnection, backlog: int) -> None:
        assert connection._transport
        self._connection, self.transport = connection, connection._transport
        self.transport.set_write_buffer_limits(backlog)
        self.transport.set_protocol(self)

    def get_buffer(self, sizehint: int) -> bytearray:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self._connection.data_received(bytes(_BUFFER[:nbytes]))
        pause_if_full(self.transport, nbytes)

    def pause_writing(self) -> None:
        """Drops a client that does not read. With a huge window this fills before the channel."""
        self._connection.abort()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
