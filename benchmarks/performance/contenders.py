"""The three servers, and what a client must know of each."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from endurance.database import postgres_if
from endurance.harness import SERVER, TIMEOUT_SECONDS, Server

from performance import peer
from performance.load import DatabaseMeter, Meter
from performance.page import Page
from performance.terminal import Terminal

CORES = sorted(os.sched_getaffinity(0))
_ROOMS = ("gryffindor", "ravenclaw", "hufflepuff", "slytherin", "library", "potions", "history")


@dataclass
class Contender:
    port: int
    meter: Meter
    prompt: bytes
    look_ends: bytes
    rooms: tuple[str, ...] = ()  # to gather six in, where they do not start so
    login: Callable[[int], str] | None = None  # the line that a session types first
    has_ctrl_u: bool = True
    data: Path | None = None
    web_port: int = 0
    database: str = ""

    async def connect(self, client: Terminal | Page, number: int) -> None:
        if isinstance(client, Page):
            await client.connect(self.web_port)
        else:
            client.has_ctrl_u = self.has_ctrl_u
            await client.connect(self.port, self.login and self.login(number), self.prompt)


@contextmanager
def on_the_servers_core() -> Iterator[None]:
    """A process that is started meanwhile stays there. The load keeps to another core."""
    os.sched_setaffinity(0, CORES[-1:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES[:1])


@asynccontextmanager
async def hogwarts(folder: Path, workers: int, on_postgres: bool) -> AsyncIterator[Contender]:
    # On the same disk as `folder`, but outside it: under root, PostgreSQL is another user's.
    with postgres_if(on_postgres or workers > 1, Path.cwd()) as postgres:
        async with Server(folder, metrics=False, workers=workers, postgres=postgres) as server:
            nodes = list(await server.nodes()) if workers else []
            parts = {"gateway": Meter([server.pid]), "nodes": Meter(nodes)} if workers else {}
            database = DatabaseMeter(postgres.pids) if postgres else None
            try:
                yield Contender(
                    server.port,
                    Meter([server.pid, *nodes], parts, database),
                    prompt=b"Welcome, ",
                    look_ends=b"Exits: ",
                    rooms=_ROOMS,
                    data=server.data,
                    web_port=server.web_port,
                    database=server.database,
                )
            finally:
                if warnings := server.warnings():
                    print(f"The server complained: {warnings}", file=sys.stderr)


@asynccontextmanager
async def floor() -> AsyncIterator[Contender]:
    script, pipe = Path(__file__).with_name("floor.py"), subprocess.PIPE
    command = [sys.executable, script]
    variables = os.environ | {"PYTHONPATH": str(SERVER.parent)}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=variables) as process:
        try:
            assert process.stdout
            port = await asyncio.wait_for(
                asyncio.to_thread(process.stdout.readline), TIMEOUT_SECONDS
            )
            yield Contender(int(port), Meter([process.pid]), b"> ", b"look", _ROOMS)
        finally:
            process.kill()


@asynccontextmanager
async def evennia(environment: Path, folder: Path) -> AsyncIterator[Contender]:
    async with peer.serving(environment, folder) as (port, pids):
        yield Contender(port, Meter(pids), peer.LOOKED, peer.LOOKED, (), peer.login, False)
