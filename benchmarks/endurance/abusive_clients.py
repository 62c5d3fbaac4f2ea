"""The badly behaved clients of the siege, in a process of their own. Each returns if dropped."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import asyncssh

from endurance import costly_clients
from endurance.harness import DISCONNECTED, HOST, Client, RunFailed, guest

_FLOOD = b"who\nlook\ntables\nhelp\nxyzzy\n" * 1000
_ENDLESS = b"a" * 32_768


class Plan(NamedTuple):
    port: int
    seconds: float
    abusive: bool
    logins: int
    families: list[list[costly_clients.Script]]
    repeats: int


class Outcome(NamedTuple):
    abusive: Counter[str]
    costly: costly_clients.Tally


async def _write_forever(client: Client, chunk: bytes, tally: Counter[str], name: str) -> None:
    """Writes as fast as the server takes it, and throws the replies away."""
    await client.process.redirect_stdout(asyncssh.DEVNULL)
    while True:
        client.process.stdin.write(chunk)
        await client.process.stdin.drain()
        tally[name] += len(chunk)
        await asyncio.sleep(0)


async def _flooder(port: int, tally: Counter[str]) -> None:
    async with guest(port) as client:
        await _write_forever(client, _FLOOD, tally, "flood")


async def _endless_line(port: int, tally: Counter[str]) -> None:
    async with guest(port) as client:
        await _write_forever(client, _ENDLESS, tally, "line")


async def _stalled_reader(port: int, tally: Counter[str]) -> None:
    """Asks and never reads. With so small a window, the replies pile up in the server."""
    async with guest(port, window=4096) as client:
        while True:
            client.send("help")
            tally["unread"] += 1
            await asyncio.sleep(0.05)


async def _half_open(port: int, tally: Counter[str]) -> None:
    reader, writer = await asyncio.open_connection(HOST, port)
    with closing(writer):
        writer.write(b"SSH-2.0-soak\r\n")
        tally["logins"] += 1
        await reader.read()


async def _run(plan: Plan) -> Outcome:
    tally, costly = Counter[str](), costly_clients.Tally()
    end = time.monotonic() + plan.seconds

    async def repeat(client: Callable[[int, Counter[str]], Awaitable[None]]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(plan.seconds):
                while True:
                    with suppress(*DISCONNECTED):
                        await client(plan.port, tally)
                    tally[f"{client.__name__.strip('_')} dropped"] += 1
                    await asyncio.sleep(0.05)

    clients = (_flooder, _endless_line, _stalled_reader, *[_half_open] * plan.logins)
    async with asyncio.TaskGroup() as group:
        for client in clients if plan.abusive else ():
            group.create_task(repeat(client))
        for scripts in plan.families:
            group.create_task(
                costly_clients.run_scripts(plan.port, scripts, plan.repeats, end, costly)
            )
    return Outcome(tally, costly)


def main(pipe: Connection) -> None:
    """Says that it is ready, waits for its plan, and sends back what it did."""
    pipe.send("ready")
    with suppress(EOFError, KeyboardInterrupt):
        try:
            pipe.send(asyncio.run(_run(pipe.recv())))
        except* RunFailed as group:
            pipe.send(group.exceptions[0])
