"""One simulated person: an SSH session on an 80x24 terminal, which waits for text to arrive."""

import asyncio
import time
from collections.abc import Callable
from typing import Self

import asyncssh
from endurance.harness import TIMEOUT_SECONDS, RunFailed, connect

from hogwarts_mud.net.asyncssh_internals import trim_overhead

# No screen has these of its own accord. A line is cleared before any of them comes round again.
_KEYS = b"~^{}$%&<"
_LONGEST_MARKER = 40


class Terminal(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.has_ctrl_u = True
        self._keys = self._typed = 0
        self.on_data: Callable[[Self, bytes, float], None] | None = None
        self._awaited: list[tuple[bytes, Callable[[float], object]]] = []
        self._tail = b""

    async def connect(self, port: int, login: str | None, prompt: bytes) -> None:
        greeted = self.until(prompt)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            self._connection = await connect(port, password=login)  # Evennia takes any
            # As OpenSSH's client, which sends one packet for a key.
            trim_overhead(self._connection)
            self._channel, _ = await self._connection.create_session(
                lambda: self, term_type="xterm-256color", term_size=(80, 24), encoding=None
            )
            if login:
                self.enter(login)
            await greeted

    def close(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.abort()

    def expect(self, marker: bytes, then: Callable[[float], object]) -> None:
        """`then` is given the time at which the marker arrived."""
        self._awaited.append((marker, then))

    def until(self, marker: bytes) -> asyncio.Future[float]:
        arrived: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        self.expect(marker, lambda at: arrived.done() or arrived.set_result(at))
        return arrived

    def press(self, then: Callable[[float], object]) -> None:
        key = _KEYS[self._keys % len(_KEYS) :][:1]
        self.expect(key, then)
        self._write(self._cleared() + key if self._typed == len(_KEYS) - 1 else key)
        self._keys, self._typed = self._keys + 1, self._typed + 1

    def enter(self, line: str) -> None:
        # A key that is cleared before it was echoed never will be, so any output answers it.
        self._awaited = [(b"" if len(old) == 1 else old, then) for old, then in self._awaited]
        self._write(self._cleared() + line.encode() + b"\r")

    def _cleared(self) -> bytes:
        typed, self._typed = self._typed, 0
        return b"\x15" if self.has_ctrl_u else b"\x7f" * typed

    def _write(self, data: bytes) -> None:
        if self._channel.is_closing():
            raise RunFailed("the server closed a session")
        self._channel.write(data)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        now, answered = time.monotonic(), 0
        for count, (marker, _) in enumerate(self._awaited, 1):
            start = self._tail[1 - len(marker) :] if len(marker) > 1 else b""
            answered = count if marker in start + data else answered
        # Input is taken in order, so an answer is also the answer to all that was sent before.
        done, self._awaited = self._awaited[:answered], self._awaited[answered:]
        for _, then in done:
            then(now)
        self._tail = (self._tail + data[-_LONGEST_MARKER:])[-_LONGEST_MARKER:]
        if self.on_data:
            self.on_data(self, data, now)
