"""The badly behaved clients of the siege, in a process of their own. Each returns if dropped."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from endurance import gluttons
from endurance.rig import GONE, HOST, Broken, Client, guest

_FLOOD = b"who\nlook\ntables\nhelp\nxyzzy\n" * 1000
_ENDLESS = b"a" * 32_768


class Orders(NamedTuple):
    port: int
    seconds: float
    pests: bool
    logins: int
    families: list[list[gluttons.Visit]]
    repeats: int


class Outcome(NamedTuple):
    pests: Counter[str]
    gluttons: gluttons.Tally


async def _pour(client: Client, chunk: bytes, tally: Counter[str], name: str) -> None:
    """Writes as fast as the server takes it, and throws the replies away."""
    await client.process.redirect_stdout("/dev/null")
    while True:
        client.process.stdin.write(chunk)
        await client.process.stdin.drain()
        tally[name] += len(chunk)
        await asyncio.sleep(0)


async def _flooder(port: int, tally: Counter[str]) -> None:
    async with guest(port) as client:
        await _pour(client, _FLOOD, tally, "flood")


async def _endless_line(port: int, tally: Counter[str]) -> None:
    async with guest(port) as client:
        await _pour(client, _ENDLESS, tally, "line")


async def _stalled_reader(port: int, tally: Counter[str]) -> None:
    """With so small a window, what it does not read piles up in the server."""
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


async def _besiege(orders: Orders) -> Outcome:
    tally, costly = Counter[str](), gluttons.Tally()
    end = time.monotonic() + orders.seconds

    async def persist(pest: Callable[[int, Counter[str]], Awaitable[None]]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(orders.seconds):
                while True:
                    with suppress(*GONE):
                        await pest(orders.port, tally)
                    tally[f"{pest.__name__.strip('_')} dropped"] += 1
                    await asyncio.sleep(0.05)

    pests = (_flooder, _endless_line, _stalled_reader, *[_half_open] * orders.logins)
    async with asyncio.TaskGroup() as group:
        for pest in pests if orders.pests else ():
            group.create_task(persist(pest))
        for visits in orders.families:
            group.create_task(gluttons.gorge(orders.port, visits, orders.repeats, end, costly))
    return Outcome(tally, costly)


def main(pipe: Connection) -> None:
    """Says that it is ready, waits for its orders, and sends back what it did."""
    pipe.send("ready")
    with suppress(EOFError, KeyboardInterrupt):
        try:
            pipe.send(asyncio.run(_besiege(pipe.recv())))
        except* Broken as group:
            pipe.send(group.exceptions[0])
