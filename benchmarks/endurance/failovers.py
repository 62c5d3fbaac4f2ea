"""Kill, freeze and replace nodes under games, and see that nobody loses or is dropped."""

import asyncio
import os
import signal
import time
from argparse import Namespace
from collections import defaultdict
from pathlib import Path
from random import Random

from endurance.database import Postgres, postgres_if
from endurance.games import Games
from endurance.harness import NO_RATE_LIMIT, Report, Server

OPTIONS = {
    "faults": (100, "kill -9, SIGSTOP, SIGHUP and a restart of any PostgreSQL, in turn"),
    "tables": (4, "games at once, each with players on SSH, telnet and WebSockets"),
    "within": (1.5, "each fault comes up to this many seconds after the last is over"),
    "rounds": (20, "the longest game"),
    "most-seconds": (10.0, "from a fault until every table has moved again"),
    "workers": (1, "nodes"),
    "postgres": (False, "starts a PostgreSQL in place of SQLite, as several nodes do anyway"),
}
_RESTART = "a restart of PostgreSQL"
_EXPECTED = ("the node has ended", "is killed", "is silent", "taken for dead")
_WITH_NO_DATABASE = ("could not be renewed", "DatabaseFault", "StoreError")


async def _cause(fault: str, server: Server, postgres: Postgres | None, games: Games) -> float:
    """Returns the seconds until every table had moved, after the last step of the fault."""
    if postgres and fault == _RESTART:
        await asyncio.to_thread(postgres.restart)
    elif fault == "SIGHUP":
        await server.upgrade()
    else:
        nodes = await server.nodes()
        busiest = max(nodes, key=lambda pid: len(nodes[pid]))
        os.kill(busiest, signal.Signals[fault])
        took = await games.seconds_to_move(time.monotonic())
        await server.until_replaced([busiest])
        return took
    return await games.seconds_to_move(time.monotonic())


async def run(options: Namespace, folder: Path, report: Report) -> None:
    random, seconds = Random(options.seed), defaultdict(list)
    with postgres_if(options.postgres or options.workers > 1) as postgres:
        how = {"workers": options.workers, "rounds": options.rounds, **NO_RATE_LIMIT}
        games = Games(server := Server(folder, postgres=postgres, **how), random)
        faults = ["SIGKILL", "SIGSTOP", "SIGHUP", *([_RESTART] if postgres else [])]
        try:
            async with server, games.playing(options.tables):
                for number in range(options.faults):
                    await asyncio.sleep(random.uniform(0, options.within))
                    fault = faults[number % len(faults)]
                    waited = await _cause(fault, server, postgres, games)
                    seconds[fault].append(waited)
        finally:
            for fault, took in seconds.items():
                text = f"{len(took)} of {fault}: every table moved again within {max(took):.1f} s"
                report.check(max(took) <= options.most_seconds, text)
            server.check_quiet(report, _EXPECTED + (_WITH_NO_DATABASE if postgres else ()))
        games.check(report)
