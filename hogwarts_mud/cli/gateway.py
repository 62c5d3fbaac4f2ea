"""Running a gateway: by itself, or with a node that it supervises."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import click

from hogwarts_mud.cli.endpoints import Endpoints
from hogwarts_mud.cli.garbage import GarbageCollector
from hogwarts_mud.cli.logs import start_logging
from hogwarts_mud.cli.ports import Ports
from hogwarts_mud.cli.running import CLOSED, on_stop_signals
from hogwarts_mud.gateway.backend import NodeBackend
from hogwarts_mud.gateway.supervisor import Supervisor
from hogwarts_mud.link.trust import NodeAddress, link_secret
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import DATABASE_VARIABLE, Settings

_LOG_NAME = "gateway.log"


async def run_gateway(
    settings: Settings, data: Path, endpoints: Endpoints, config: Path | None, node: NodeAddress
) -> None:
    is_stopped = asyncio.Event()
    on_stop_signals(is_stopped.set)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # it is meant for a node
    with ExitStack() as stack:
        ports = Ports(settings, endpoints, stack)
        ports.open_the_rest()
        async with _gateway(settings, data, ports, node) as backend:
            await ports.start(backend)
            heading = f"This is a gateway to the node at {node.url}."
            ports.announce(heading, settings.server.access != "open", config)
            await is_stopped.wait()
    click.echo("The gateway is closed.")


async def supervise(
    settings: Settings, data: Path, endpoints: Endpoints, config: Path | None, database: str | None
) -> None:
    """`database` is a URL from the command line. Each node reads the settings afresh."""
    environment = {**os.environ, DATABASE_VARIABLE: database or ""}  # it may hold a password
    with ExitStack() as stack:
        ports = Ports(settings, endpoints, stack)
        site = ports.open_the_rest()
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        node = NodeAddress(f"http://127.0.0.1:{listener.getsockname()[1]}", link_secret(data))
        # Links are not followed, so that one may be pointed at another release.
        command = [sys.executable, str(Path(sys.argv[0]).absolute()), "node", f"--data={data}"]
        command += [f"--config={config}"] if config else []
        command += ["--supervised", str(listener.fileno()), site]
        supervisor = Supervisor(command, environment, listener, _say)
        on_stop_signals(supervisor.stop)
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, supervisor.replace)
        async with _gateway(settings, data, ports, node) as backend:
            work = (supervisor.run(), backend.is_linked.wait())
            running, linking = map(asyncio.create_task, work)
            try:
                await asyncio.wait([running, linking], return_when=asyncio.FIRST_COMPLETED)
                if not running.done():
                    await ports.start(backend)
                    ports.announce(backend.heading, backend.status().is_closed, config)
                has_opened = await running
            finally:
                linking.cancel()
                ports.stop_listening()
                await supervisor.close()
    if not has_opened:
        raise click.exceptions.Exit(1)  # the node has said why
    click.echo(CLOSED)


@asynccontextmanager
async def _gateway(
    settings: Settings, data: Path, ports: Ports, node: NodeAddress
) -> AsyncIterator[NodeBackend]:
    start_logging(data, _LOG_NAME)
    limiter = ports.prepare(data)
    backend = NodeBackend(settings, Clock(), node, limiter)
    GarbageCollector(lambda: limiter.total).start()
    backend.start()
    try:
        yield backend
    finally:
        ports.stop_listening()
        await backend.close()
        await ports.close()


def _say(text: str) -> None:
    with suppress(OSError):  # SIGHUP also comes when the terminal has gone
        click.echo(text)
