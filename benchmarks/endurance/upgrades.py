"""Upgrade under a crowd that is typing and playing, and find the longest that anyone can pause."""

import asyncio
import time
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import cycle
from pathlib import Path

from endurance.database import postgres_if, stored_moves
from endurance.harness import KINDS, Report, Server, connect, until
from endurance.typist import COLUMNS, ROWS, Typist

OPTIONS = {
    "sessions": (1000, "on SSH, each with a full screen"),
    "playing": (250, "of those, each at a game with three bots, and moving after every 12 keys"),
    "upgrades": (5, "times that the server is sent SIGHUP"),
    "every": (1.0, "seconds between a session's keys, which count towards its pause"),
    "most-seconds": (2.0, "from any key to the echo of the next"),
    "workers": (1, "nodes"),
    "postgres": (False, "starts a PostgreSQL in place of SQLite, as several nodes do anyway"),
}
_SETTLING_SECONDS = 3
_SCREEN = {"term_type": "xterm-256color", "term_size": (COLUMNS, ROWS), "encoding": None}


async def _type(typists: list[Typist], every: float) -> None:
    began = time.monotonic()
    for number, typist in enumerate(cycle(typists)):
        await asyncio.sleep(began + number * every / len(typists) - time.monotonic())
        typist.press()


def _take_longest(typists: list[Typist]) -> tuple[float, float]:
    """Since it was last taken: the most that a pause can have been, and a key's longest wait."""
    pause, wait = max(x.longest_pause for x in typists), max(x.longest_wait for x in typists)
    for typist in typists:
        typist.longest_pause = typist.longest_wait = 0
    return pause, wait


async def run(options: Namespace, folder: Path, report: Report) -> None:
    with postgres_if(options.postgres or options.workers > 1) as postgres:
        server = Server(folder, workers=options.workers, postgres=postgres, tables=10_000)
        async with server, AsyncExitStack() as stack:
            typists = [await _arrive(server, stack, n, options) for n in range(options.sessions)]
            await _upgrade(server, typists, options, report)
            await _check(server, typists, options, report)
        server.check_quiet(report)


async def _arrive(server: Server, stack: AsyncExitStack, number: int, options: Namespace) -> Typist:
    connection = await connect(server.port)
    stack.callback(connection.abort)
    _, typist = await connection.create_session(partial(Typist, number), **_SCREEN)
    await until(lambda: bool(typist.screen.header))
    if number < options.playing:
        typist.write(f"play {KINDS[number % 2]} pace=instant\r".encode())
    return typist


async def _upgrade(
    server: Server, typists: list[Typist], options: Namespace, report: Report
) -> None:
    await asyncio.sleep(_SETTLING_SECONDS)
    typing, longest = asyncio.create_task(_type(typists, options.every)), []
    try:
        await asyncio.sleep(_SETTLING_SECONDS)
        for _ in range(options.upgrades):
            longest.append(_take_longest(typists))
            await server.upgrade()
            await asyncio.sleep(_SETTLING_SECONDS)
    finally:
        typing.cancel()
    with suppress(TimeoutError):  # the check of the lines then says what is missing
        await until(lambda: all(each.is_dropped or not each.unanswered for each in typists))
    (pause, wait), *upgrades = [*longest, _take_longest(typists)]
    report.note(f"before any upgrade, a pause of at most {pause:.2f} s and a wait of {wait:.2f} s")
    pauses, waits = ([f"{each:.2f}" for each in column] for column in zip(*upgrades, strict=True))
    report.note(f"the longest that a key waited in each: {', '.join(waits)} s")
    is_short = all(pause <= options.most_seconds for pause, _ in upgrades)
    report.check(is_short, f"in each, nobody can have paused for over: {', '.join(pauses)} s")


async def _check(server: Server, typists: list[Typist], options: Namespace, report: Report) -> None:
    tables = [len(each) for each in (await server.nodes()).values()]
    report.note(f"{len(typists):,} sessions, and on each node so many tables: {tables}")
    dropped = sum(each.is_dropped for each in typists)
    report.check(not dropped, f"{dropped} connections were dropped")
    for typist in typists:
        typist.check_line()
    lines, wrong = sum(x.lines for x in typists), [pair for x in typists for pair in x.wrong]
    report.check(not wrong, f"{len(wrong)} of {lines:,} lines were not shown as typed {wrong[:3]}")
    sent, stored = sum(x.moves for x in typists), stored_moves(server.data, server.database)
    movers = sum(each.moves > 0 for each in typists)
    text = f"{movers} players sent {sent:,} moves, and {stored:,} were stored"
    report.check(sent == stored and bool(sent or not options.playing), text)
