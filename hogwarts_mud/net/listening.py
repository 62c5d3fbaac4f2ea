"""Opening a port, accepting its clients, and letting them go."""

import asyncio
import errno
import os
import socket
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from hogwarts_mud.settings.files import SetupError

BACKLOG = 1024
_CLOSING_SECONDS = 1
_MOST_OVERFLOW = 32
_RETRY_SECONDS = 0.1
# Probes begin after a minute of silence, and four unanswered ones end the connection. So does
# output that goes unacknowledged for as long, in milliseconds.
_KEEPALIVE = {
    "TCP_KEEPIDLE": 60,
    "TCP_KEEPALIVE": 60,  # macOS's name for it
    "TCP_KEEPINTVL": 15,
    "TCP_KEEPCNT": 4,
    "TCP_USER_TIMEOUT": 120_000,
}


def listen_on(host: str, port: int, set_by: str, flag: str) -> socket.socket:
    """Opens a port. For errors, `set_by` names the address's source and `flag` the port's."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        dual = family == socket.AF_INET6 and socket.has_dualstack_ipv6()  # so :: takes IPv4 too
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=dual)
    except (socket.gaierror, UnicodeError) as error:
        raise SetupError(set_by, f"the host {host} is not known", error) from error
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        if error.errno == errno.EADDRINUSE:
            cause = f"the port is already in use; choose another with {flag}"
        raise SetupError(set_by, f"cannot listen on {host} port {port}", cause) from error


async def accept_clients(
    listener: socket.socket, take: Callable[[socket.socket, str], object]
) -> None:
    """Hands over each client and its address. Unlike `create_server`, before any TLS handshake."""
    listener.setblocking(False)
    while True:
        try:
            sock, peer = await asyncio.get_running_loop().sock_accept(listener)
        except OSError:  # it has gone already, or descriptors have run out
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        take(sock, peer[0])
        await asyncio.sleep(0)  # a queue of arrivals would keep everyone else waiting


def keep_alive(sock: socket.socket) -> None:
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):  # not every platform has them all
            sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


async def wait_for_hang_ups(hang_ups: Iterable[Coroutine[Any, Any, object]]) -> None:
    """Gives clients a moment to read their last lines and go."""
    if waits := [asyncio.create_task(each) for each in hang_ups]:
        await asyncio.wait(waits, timeout=_CLOSING_SECONDS)


class Overflow:
    """Connections that have no session yet, of which only so many are kept."""

    def __init__(self, most: int = _MOST_OVERFLOW) -> None:
        """By default a few: those past the limits, which need a handshake to be told so."""
        self._most = most
        self._sources: dict[Callable[[], object], str] = {}  # the oldest first

    def enter(self, source: str, abort: Callable[[], object]) -> None:
        """Adds one. When full, aborts the oldest from the address that has most."""
        self._sources[abort] = source
        if len(self._sources) > self._most:
            counts = Counter(self._sources.values())
            oldest = max(self._sources, key=lambda each: counts[self._sources[each]])
            self.leave(oldest)
            oldest()

    def leave(self, abort: Callable[[], object]) -> None:
        self._sources.pop(abort, None)
