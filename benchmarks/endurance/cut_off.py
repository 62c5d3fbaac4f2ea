"""Cut one of two nodes off from the gateway and the database, and then let it back."""

import asyncio
import os
import socket
import subprocess
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from endurance.database import own_postgres
from endurance.faults import CUT, Ledger
from endurance.games import Games
from endurance.harness import HOST, NO_RATE_LIMIT, TIMEOUT_SECONDS, Report, RunFailed, Server

OPTIONS = {
    "tables": (4, "games at once, each with players on SSH, telnet and WebSockets"),
    "seconds": (15.0, "for which the node is cut off"),
    "rounds": (20, "the longest game"),
    "most-seconds": (10.0, "between any two events that a player is sent"),
}
_FAR = "127.0.0.2"  # the address of the node that is cut off, and its way to the database
_OUTSIDE = "HOGWARTS_MUD_SOAK_NETWORK"  # names the network that the run has left


def enter_own_network() -> None:
    """Starts this script again in a network namespace that holds only loopback."""
    network = str(Path("/proc/self/ns/net").readlink())
    if os.environ.get(_OUTSIDE, network) == network:
        # Not as root, which PostgreSQL refuses.
        unshare = ["unshare", "--net", "--map-user=nobody", "--map-group=65534", "--keep-caps"]
        os.execvpe(
            "unshare", [*unshare, sys.executable, *sys.argv], os.environ | {_OUTSIDE: network}
        )


def _ip(arguments: str) -> None:
    subprocess.run(["ip", *arguments.split()], check=True)


def _black_hole(verb: str) -> None:
    for way in ("from", "to"):
        _ip(f"rule {verb} preference 10 {way} {_FAR} blackhole")


async def _start_node(
    server: Server, stack: AsyncExitStack, host: str, database: str
) -> asyncio.subprocess.Process:
    node = await server.start("node", f"--host={host}", f"--database={database}")

    @stack.push_async_callback
    async def kill() -> None:
        with suppress(ProcessLookupError):
            node.kill()
        await node.wait()

    assert node.stdout
    await asyncio.wait_for(node.stdout.readuntil(b"Ctrl-C"), TIMEOUT_SECONDS)
    return node


async def run(options: Namespace, folder: Path, report: Report) -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"] or _OUTSIDE not in os.environ:
        raise RunFailed("this is not a network of the run's own, so it is left alone")
    _ip("link set lo up")
    _ip("rule add preference 100 lookup local")  # so that a rule can come before it
    _ip("rule delete preference 0")
    with own_postgres(_FAR) as postgres:
        how = {"metrics": False, "rounds": options.rounds, **NO_RATE_LIMIT}
        server = Server(folder, postgres=postgres, **how)
        games = Games(server, Random(options.seed), has_several_nodes=True)
        ledger = Ledger(server, games)
        server.command = ["gateway"]  # which is told only of the near node
        url = urlsplit(postgres.url)
        by_tcp = url._replace(netloc=f"{url.netloc.partition('@')[0]}@{_FAR}").geturl()
        async with AsyncExitStack() as stack:
            await _start_node(server, stack, HOST, postgres.url)
            await stack.enter_async_context(server)
            far = await _start_node(server, stack, _FAR, by_tcp)
            async with games.playing(options.tables):
                tables = len((await server.nodes())[far.pid])
                report.check(tables > 0, f"the node that is cut off has {tables} tables")
                ledger.begin(CUT)
                _black_hole("add")
                await asyncio.sleep(options.seconds)
                await games.until_moved()
                _black_hole("delete")
                status = await asyncio.wait_for(far.wait(), TIMEOUT_SECONDS)
                report.check(status == 1, f"let back, it ended by itself with status {status}")
            ledger.check(report, options.most_seconds)
        games.check(report)
