"""HAProxy's PROXY protocol, versions 1 and 2: a header that gives a client's true address."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from hogwarts_mud.net.listening import Overflow, accept_clients
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.settings.config import Server

_SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"  # of version 2
_RELAYED, _ADDRESS_BYTES = 0x21, {0x11: 4, 0x21: 16}  # for TCP over IPv4 and over IPv6
_LONGEST_LINE, _LONGEST_BODY = 107, 4096
_HEADER_SECONDS = 5


async def accept_behind_proxies(
    listener: socket.socket,
    server: Server,
    serve: Callable[[socket.socket, str], Coroutine[Any, Any, object]],
) -> None:
    """Serves each client, with its address. A listed proxy must send a header; no other can."""
    tasks, waiting = Tasks(), Overflow()

    async def take(sock: socket.socket, peer: str) -> None:
        task, address = asyncio.current_task(), None if server.is_tcp_proxy(peer) else peer
        assert task
        if address is None:
            waiting.enter(peer, task.cancel)
            try:
                with suppress(OSError, ValueError, IndexError):
                    async with asyncio.timeout(_HEADER_SECONDS):
                        address = await _read_header(sock)
            finally:
                waiting.leave(task.cancel)
                if address is None:  # as for a proxy's own health check
                    sock.close()
        if address is not None:
            await serve(sock, address)

    await accept_clients(listener, lambda sock, peer: tasks.spawn(take(sock, peer)))


async def _read_header(sock: socket.socket) -> str | None:
    header = await _read(sock, len(_SIGNATURE))
    if header == _SIGNATURE:
        command, family, *length = await _read(sock, 4)
        if (count := int.from_bytes(length)) > _LONGEST_BODY:
            return None
        body, size = await _read(sock, count), _ADDRESS_BYTES.get(family)
        is_whole = command == _RELAYED and size and count >= 2 * size
        return str(ipaddress.ip_address(body[:size])) if is_whole else None
    if not header.startswith((b"PROXY TCP4 ", b"PROXY TCP6 ")):
        return None
    while not header.endswith(b"\r\n"):
        if len(header) == _LONGEST_LINE:
            return None
        header += await _read(sock, 1)
    return str(ipaddress.ip_address(header.decode().split()[2]))


async def _read(sock: socket.socket, count: int) -> bytes:
    """No more than that, since what follows is the client's."""
    found = b""
    while len(found) < count:
        if not (more := await asyncio.get_running_loop().sock_recv(sock, count - len(found))):
            raise ConnectionError
        found += more
    return found
