"""Opening and closing a port, and counting who is connected."""

import asyncio
import errno
import os
import socket
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from hogwarts_mud.settings.config import Limits
from hogwarts_mud.settings.files import SetupError

BACKLOG = 1024
_CLOSING_SECONDS = 1
_MOST_OVERFLOW = 32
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


def keep_alive(sock: socket.socket) -> None:
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):  # not every platform has them all
            sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


async def wait_for_hang_ups(hang_ups: Iterable[Coroutine[Any, Any, object]]) -> None:
    """Gives clients a moment to read their last lines and go."""
    if waits := [asyncio.create_task(each) for each in hang_ups]:
        await asyncio.wait(waits, timeout=_CLOSING_SECONDS)


class ConnectionLimiter:
    def __init__(self, limits: Limits, most: int) -> None:
        self._limits, self._most = limits, most
        self._open: Counter[str] = Counter()
        self.total = self.refused = 0

    def enter(self, source: str) -> str | None:
        """Counts a connection, which must later `leave`, or returns why it is refused."""
        if self.total >= self._most or self._open[source] >= self._limits.connections_per_address:
            self.refused += 1
            if self.total >= self._most:
                return "The castle is full. Please try again later."
            return f"Your address already has {self._open[source]} connections, the most allowed."
        self._open[source] += 1
        self.total += 1
        return None

    def leave(self, source: str) -> None:
        self.total -= 1
        self._open[source] -= 1
        if not self._open[source]:
            del self._open[source]


class Overflow:
    """A few connections past the limits, which need a handshake before they can be told so."""

    def __init__(self) -> None:
        self._sources: dict[Callable[[], object], str] = {}  # the oldest first

    def enter(self, source: str, abort: Callable[[], object]) -> None:
        """Adds one. When full, aborts the oldest from the address that has most."""
        self._sources[abort] = source
        if len(self._sources) > _MOST_OVERFLOW:
            counts = Counter(self._sources.values())
            oldest = max(self._sources, key=lambda each: counts[self._sources[each]])
            self.leave(oldest)
            oldest()

    def leave(self, abort: Callable[[], object]) -> None:
        self._sources.pop(abort, None)
