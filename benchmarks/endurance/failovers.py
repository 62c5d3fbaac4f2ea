"""Kill, freeze and replace nodes under games, and see that nobody loses or is dropped."""

import asyncio
import os
import signal
from argparse import Namespace
from pathlib import Path
from random import Random

from endurance.database import Postgres, postgres_if
from endurance.faults import FREEZE, KILL, NO_FAULT, RESTART, UPGRADE, Fault, Ledger
from endurance.games import Games
from endurance.harness import NO_RATE_LIMIT, Report, RunFailed, Server
from hogwarts_mud.store.nodes import LEASE_SECONDS

OPTIONS = {
    "faults": (100, "kill -9, SIGSTOP, SIGHUP and a restart of any PostgreSQL, in turn"),
    "tables": (4, "games at once, each with players on SSH, telnet and WebSockets"),
    "within": (1.5, "each fault comes up to this many seconds after the last is over"),
    "rounds": (20, "the longest game"),
    "most-seconds": (10.0, "between any two events that a player is sent"),
    "workers": (1, "nodes"),
    "postgres": (False, "starts a PostgreSQL in place of SQLite, as several nodes do anyway"),
}


async def _cause(fault: Fault, server: Server, postgres: Postgres | None) -> set[int]:
    """Returns the nodes that should outlive it."""
    nodes = await server.nodes()
    if postgres and fault is RESTART:
        await asyncio.to_thread(postgres.restart)
        await asyncio.sleep(LEASE_SECONDS + 2)  # no node can be taken for dead any sooner
        return set(nodes)
    if fault is UPGRADE:
        await server.upgrade()
        return set()
    busiest = max(nodes, key=lambda pid: len(nodes[pid]))
    os.kill(busiest, signal.Signals[fault.name])
    await server.until_replaced([busiest])
    return nodes.keys() - {busiest}


async def run(options: Namespace, folder: Path, report: Report) -> None:
    random = Random(options.seed)
    with postgres_if(options.postgres or options.workers > 1) as postgres:
        how = {"workers": options.workers, "rounds": options.rounds, **NO_RATE_LIMIT}
        server = Server(folder, postgres=postgres, **how)
        games = Games(server, random, has_several_nodes=options.workers > 1)
        faults, ledger = (
            [KILL, FREEZE, UPGRADE, *([RESTART] if postgres else [])],
            Ledger(server, games),
        )
        try:
            async with server, games.playing(options.tables):
                for number in range(options.faults):
                    await asyncio.sleep(random.uniform(0, options.within))
                    ledger.begin(fault := faults[number % len(faults)])
                    spared = await _cause(fault, server, postgres)
                    await games.until_moved()
                    if lost := spared - (await server.nodes()).keys():
                        raise RunFailed(f"nodes {lost} did not outlive {fault.name}")
                    ledger.begin(NO_FAULT)
        finally:
            ledger.check(report, options.most_seconds)
        report.check(True, "no node ended but those that were killed, frozen or upgraded")
        games.check(report)
