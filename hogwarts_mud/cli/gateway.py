"""Running a gateway: by itself, or with nodes that it supervises."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import click

from hogwarts_mud.cli.endpoints import Endpoints, metrics_endpoint
from hogwarts_mud.cli.garbage import GarbageCollector
from hogwarts_mud.cli.logs import start_logging
from hogwarts_mud.cli.ports import Ports
from hogwarts_mud.cli.running import CLOSED, on_stop_signals
from hogwarts_mud.gateway.backend import NodeBackend
from hogwarts_mud.gateway.supervisor import Launch, Supervisor
from hogwarts_mud.gateway.workers import Workers
from hogwarts_mud.link.trust import NodeAddress, link_secret
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import DATABASE_VARIABLE, Settings

_LOG_NAME = "gateway.log"


async def run_gateway(
    settings: Settings,
    data: Path,
    endpoints: Endpoints,
    config: Path | None,
    nodes: Sequence[NodeAddress],
) -> None:
    is_stopped = asyncio.Event()
    on_stop_signals(is_stopped.set)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # it is meant for a node
    with ExitStack() as stack:
        ports = Ports(settings, endpoints, stack)
        ports.open_the_rest()
        async with _gateway(settings, data, ports) as backend:
            backend.router.link_to(nodes, learns=True)
            await ports.start(backend)
            heading = f"This is a gateway to the castle at {', '.join(each.url for each in nodes)}."
            ports.announce(heading, settings.server.access != "open", config)
            await is_stopped.wait()
    click.echo("The gateway is closed.")


async def supervise(
    settings: Settings,
    data: Path,
    endpoints: Endpoints,
    config: Path | None,
    database: str | None,
    count: int,
) -> None:
    """`database` is a URL from the command line. Each node reads the settings afresh."""
    environment = {**os.environ, DATABASE_VARIABLE: database or ""}  # it may hold a password
    with ExitStack() as stack:
        ports = Ports(settings, endpoints, stack)
        site = ports.open_the_rest()
        secret = link_secret(data)
        # Links are not followed, so that one may be pointed at another release.
        command = [sys.executable, str(Path(sys.argv[0]).absolute()), "node", f"--data={data}"]
        command += [f"--config={config}"] if config else []

        def supervisor(number: int) -> Supervisor:
            endpoint = metrics_endpoint(settings.server, number)
            metrics = [endpoint.open(stack).fileno()] if endpoint else []
            own = [*command, *(f"--metrics={each}" for each in metrics), "--supervised", site]
            listeners = [
                stack.enter_context(socket.create_server(("127.0.0.1", 0)))
                for _ in range(2 if settings.server.database else 1)
            ]
            return Supervisor(Launch(own, environment, metrics), listeners, _say, relink)

        def relink() -> None:
            in_use = (each.getsockname()[1] for one in supervisors for each in one.in_use)
            backend.router.link_to(NodeAddress(f"http://127.0.0.1:{n}", secret) for n in in_use)

        async def open_all() -> None:
            await workers.opened()
            await backend.router.is_linked.wait()

        workers = Workers(supervisors := [supervisor(number) for number in range(count)], _say)
        on_stop_signals(workers.stop)
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, workers.replace)
        async with _gateway(settings, data, ports) as backend:
            running, opening = asyncio.create_task(workers.run()), asyncio.create_task(open_all())
            try:
                await asyncio.wait([running, opening], return_when=asyncio.FIRST_COMPLETED)
                if not running.done():
                    await ports.start(backend)
                    ports.announce(backend.router.heading, backend.status().is_closed, config)
                has_opened = await running
            finally:
                opening.cancel()
                ports.stop_listening()
                await workers.close()
    if not has_opened:
        raise click.exceptions.Exit(1)  # the node has said why
    click.echo(CLOSED)


@asynccontextmanager
async def _gateway(settings: Settings, data: Path, ports: Ports) -> AsyncIterator[NodeBackend]:
    start_logging(data, _LOG_NAME)
    limiter = ports.prepare(data)
    backend = NodeBackend(settings, Clock(), limiter)
    GarbageCollector(lambda: limiter.total).start()
    backend.router.start()
    try:
        yield backend
    finally:
        ports.stop_listening()
        await backend.router.close()
        await ports.close()


def _say(text: str) -> None:
    with suppress(OSError):  # SIGHUP also comes when the terminal has gone
        click.echo(text)
