"""Upgrade under a crowd that is typing, and find the longest that any key waited."""

import asyncio
import time
from argparse import Namespace
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path

import asyncssh

from endurance.database import postgres_if
from endurance.harness import KINDS, TIMEOUT_SECONDS, Report, RunFailed, Server, connect

OPTIONS = {
    "sessions": (1000, "on SSH, each with a full screen"),
    "playing": (250, "of those, each at a game with three bots"),
    "upgrades": (5, "times that the server is sent SIGHUP"),
    "keys": (500, "a second, from each session in turn"),
    "most-seconds": (2.0, "that a key may wait for its answer"),
    "workers": (1, "nodes"),
    "postgres": (False, "starts a PostgreSQL in place of SQLite, as several nodes do anyway"),
}
_SETTLING_SECONDS = 2


class Typist(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.is_dropped = False
        self.is_greeted = asyncio.Event()
        self.pressed_at: float | None = None  # of the oldest key that is not yet answered
        self.longest = 0.0
        self._keys = cycle((b"x", b"\x7f"))

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.write = chan.write

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_dropped = True

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.is_greeted.set()
        if self.pressed_at:
            self.longest = max(self.longest, time.monotonic() - self.pressed_at)
            self.pressed_at = None

    def press(self) -> None:
        if not (self.is_dropped or self.pressed_at):
            self.pressed_at = time.monotonic()
            self.write(next(self._keys))


async def _type(typists: list[Typist], rate: int) -> None:
    began = time.monotonic()
    for number, typist in enumerate(cycle(typists)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        typist.press()


async def run(options: Namespace, folder: Path, report: Report) -> None:
    with postgres_if(options.postgres or options.workers > 1) as postgres:
        server = Server(folder, workers=options.workers, postgres=postgres, tables=10_000)
        await _upgrade(server, options, report)


async def _upgrade(server: Server, options: Namespace, report: Report) -> None:
    typists, pauses = [], []
    async with server, AsyncExitStack() as stack:
        for number in range(options.sessions):
            connection = await connect(server.port)
            stack.callback(connection.abort)
            screen = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
            typists.append(typist := (await connection.create_session(Typist, **screen))[1])
            await typist.is_greeted.wait()
            if number < options.playing:
                typist.write(f"play {KINDS[number % 2]} pace=instant\r".encode())
        await asyncio.sleep(_SETTLING_SECONDS)
        for _ in range(options.upgrades):
            for typist in typists:
                typist.longest = 0
            typing = asyncio.create_task(_type(typists, options.keys))
            stack.callback(typing.cancel)
            await server.upgrade()
            await asyncio.sleep(_SETTLING_SECONDS)
            typing.cancel()
            limit = time.monotonic() + TIMEOUT_SECONDS
            while lost := sum(bool(each.pressed_at) and not each.is_dropped for each in typists):
                if time.monotonic() > limit:
                    raise RunFailed(f"{lost} keys were never answered: {server.warnings()}")
                await asyncio.sleep(0.05)
            pauses.append(max(each.longest for each in typists))
        dropped = sum(each.is_dropped for each in typists)
        tables = [len(each) for each in (await server.nodes()).values()]
        report.note(f"{len(typists):,} sessions, and on each node so many tables: {tables}")
    report.check(not dropped, f"{dropped} connections were dropped")
    listed = ", ".join(f"{each:.2f}" for each in pauses)
    report.check(max(pauses) <= options.most_seconds, f"the longest wait in each: {listed} s")
    server.check_quiet(report)
