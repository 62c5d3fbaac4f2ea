"""Many connections and games, after which descriptors, tasks and memory are as they were."""

import asyncio
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from endurance.harness import HOST, KINDS, NO_RATE_LIMIT, TIMEOUT_SECONDS, Report, Server, guest
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal

OPTIONS = {
    "connections": (10_000, "besides the one that each game has"),
    "games": (1000, "played to the end, half of each kind"),
    "at-once": (8, "clients"),
    "warm-up": (20, "games, and ten connections for each, before the baseline is taken"),
    "rounds": (150, "the longest game"),
    "slack-mb": (10.0, "the growth in memory that is allowed"),
}
_VISITS = ("quit", "drop", "drop at a table", "telnet", "half a handshake")
_COUNTS = ("open_fds", "tasks", "connections", "people")
_STAGES = 4
_SETTLING_SECONDS = 10


async def _visit(server: Server, way: str) -> None:
    if way in ("telnet", "half a handshake"):
        telnet = way == "telnet"
        port = server.telnet_port if telnet else server.port
        reader, writer = await asyncio.open_connection(HOST, port)
        with closing(writer):
            writer.write(b"who\r\nquit\r\n" if telnet else b"SSH-2.0-soak\r\n")
            await asyncio.wait_for(reader.read() if telnet else reader.readline(), TIMEOUT_SECONDS)
        return
    async with guest(server.port) as client:
        if way in KINDS:
            await client.play(way)
        elif way == "drop at a table":
            client.send("host mystery")
            await client.until("table")
        elif way == "quit":
            client.send("who", "quit")
            await asyncio.wait_for(client.process.stdout.read(), TIMEOUT_SECONDS)
        else:
            await client.until("text")


def _plan(connections: int, games: int, random: Random) -> list[str]:
    ways = [_VISITS[n % len(_VISITS)] for n in range(connections)]
    ways += [KINDS[n % len(KINDS)] for n in range(games)]
    random.shuffle(ways)
    return ways


async def _carry_out(server: Server, plan: list[str], at_once: int) -> None:
    async def work(ways: Iterator[str]) -> None:
        for way in ways:
            await _visit(server, way)

    shared = iter(plan)
    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(work(shared))


async def _at_rest(
    server: Server, report: Report, when: str, goal: dict[str, float]
) -> dict[str, float]:
    """The metrics once each count in `goal` is met. Sockets and tasks close a moment late."""
    for _ in range(_SETTLING_SECONDS * 20):
        await asyncio.sleep(0.05)
        now = await server.metrics()
        if all(now[name] <= most for name, most in goal.items()):
            break
    figures = f"{now['open_fds']:.0f} descriptors, {now['tasks']:.0f} tasks, {now['mb']:.1f} MB"
    report.note(f"{when}: {figures}")
    return now


async def run(options: Namespace, folder: Path, report: Report) -> None:
    random = Random(options.seed)
    async with Server(folder, rounds=options.rounds, **NO_RATE_LIMIT) as server:
        cold = await _at_rest(server, report, "at the start", {})
        goal = {name: cold[name] for name in _COUNTS}
        warm_up = _plan(options.warm_up * 10, options.warm_up, random)
        await _carry_out(server, warm_up, options.at_once)
        warm = await _at_rest(server, report, "warmed up", goal)
        plan = _plan(options.connections, options.games, random)
        for stage in range(_STAGES):
            await _carry_out(server, plan[stage::_STAGES], options.at_once)
            end = await _at_rest(server, report, f"after {stage + 1}/{_STAGES}", goal)
    with closing(Journal(database_at(server.data))) as journal:
        finished = (
            sum(game.status == "finished" for game in journal.games.summaries()) - options.warm_up
        )
    report.check(finished == options.games, f"{len(plan):,} connections, {finished:,} games ended")
    for name in _COUNTS:
        report.check(end[name] <= cold[name], f"{name}: {cold[name]:.0f}, then {end[name]:.0f}")
    report.check(
        end["mb"] - warm["mb"] <= options.slack_mb,
        f"memory: {end['mb'] - warm['mb']:+.1f} MB since the warm-up (allowed "
        f"{options.slack_mb:g}), {end['mb'] - cold['mb']:+.1f} MB since the start",
    )
    server.check_quiet(report)
