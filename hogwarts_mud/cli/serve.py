"""Running the server until it is told to stop."""

import asyncio
import ipaddress
import logging
import signal
import socket
import sys
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

import click

from hogwarts_mud.app.app import App
from hogwarts_mud.app.world import World
from hogwarts_mud.cli.collector import Collector
from hogwarts_mud.cli.logs import start_logging
from hogwarts_mud.net.certificate import tls_context
from hogwarts_mud.net.host_key import host_key
from hogwarts_mud.net.listening import ConnectionLimiter, listen_on
from hogwarts_mud.net.ssh import SshServer
from hogwarts_mud.net.telnet.server import TelnetServer
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.sqlite.checks import sole_server
from hogwarts_mud.store.store import Store
from hogwarts_mud.terminal.connection import TerminalConnection

log = logging.getLogger(__name__)
_SPARE_DESCRIPTORS = 100
_TURN_SECONDS = 0.0001


class Door(NamedTuple):
    host: str
    port: int
    set_by: str
    flag: str
    needed: bool  # a port that nobody asked for does not stop the server by being busy

    def open(self, held: ExitStack) -> socket.socket:
        return held.enter_context(listen_on(self.host, self.port, self.set_by, self.flag))


def serve(settings: Settings, data: Path, ssh: Door, telnet: Door | None, tls: Door | None) -> None:
    try:
        from uvloop import run
    except ImportError:
        run = asyncio.run  # type: ignore[assignment]
    # A thread that is working out odds gives way this soon, and so does the loop to the journal.
    sys.setswitchinterval(_TURN_SECONDS)
    run(_serve(settings, data, ssh, telnet, tls))


async def _serve(
    settings: Settings, data: Path, ssh: Door, telnet: Door | None, tls: Door | None
) -> None:
    world = World.load(settings.server.world_folder)
    context = tls_context(settings.server.tls_cert, settings.server.tls_key) if tls else None
    with ExitStack() as held:
        listener = ssh.open(held)
        held.enter_context(sole_server(data))
        tls_listener = tls.open(held) if tls else None
        telnet_listener = _open_if_possible(telnet, held) if telnet else None
        store = held.enter_context(closing(Store(data)))
        key = host_key(data)
        start_logging(data)
        limiter = ConnectionLimiter(settings.limits, _most_connections(settings.limits.connections))
        app = App(settings, world, store, Clock(), SystemRandom())
        Collector(lambda: len(app.visits)).take_over()
        await app.open()
        if (port := settings.server.metrics_port) is not None:
            from hogwarts_mud.net.metrics import Metrics

            door = Door("127.0.0.1", port, "server.metrics_port", "that setting", True).open(held)
            held.callback((await Metrics(app, limiter).start(door)).close)
            click.echo(f"Metrics: http://127.0.0.1:{door.getsockname()[1]}/metrics")
        server = SshServer(settings.limits, limiter, app, partial(TerminalConnection, app))
        await server.start(listener, key)
        telnet_server = TelnetServer(app, limiter)
        if telnet_listener:
            await telnet_server.start(telnet_listener)
        if tls_listener and context:
            telnet_server.start_tls(tls_listener, context)

        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows Ctrl-C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        click.echo(
            _directions(listener, telnet_listener, tls_listener, data, key.get_fingerprint())
        )
        log.info("opened")
        try:
            await stop.wait()
        finally:
            log.info("closing")
            server.stop_listening()
            telnet_server.stop_listening()
            await app.close()
            await asyncio.gather(server.close(), telnet_server.close())
    click.echo("The castle is closed. Running games will be taken up at the next start.")


def _most_connections(wanted: int) -> int:
    """Out of descriptors, the server could not even say no. The usual soft limit is 1,024."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _SPARE_DESCRIPTORS
    if 0 <= soft < needed:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(needed, hard) if hard > 0 else needed, hard)
            )
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if 0 <= soft < needed:
        log.warning("too few descriptors for limits.connections", extra={"descriptors": soft})
        return max(soft - _SPARE_DESCRIPTORS, 1)
    return wanted


def _open_if_possible(telnet: Door, held: ExitStack) -> socket.socket | None:
    try:
        return telnet.open(held)
    except SetupError as error:
        if telnet.needed:
            raise
        click.echo(f"Serving without plain telnet: {error}", err=True)
        return None


def _directions(
    listener: socket.socket,
    telnet: socket.socket | None,
    tls: socket.socket | None,
    data: Path,
    fingerprint: str,
) -> str:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        reach = "Only this machine can connect. To let others in, add --host 0.0.0.0"
    else:
        reach = "Others can connect too, at this machine's name or address."
        reach += "\nPlain telnet is not encrypted; --no-telnet turns it off." if telnet else ""
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
    ssh = "ssh" if port == 22 else f"ssh -p {port}"
    or_telnet = f"    telnet {host} {telnet.getsockname()[1]}\n" if telnet else ""
    or_tls = f"Telnet over TLS, for MUD clients: port {tls.getsockname()[1]}\n" if tls else ""
    return (
        "Hogwarts is open. In another terminal:\n\n"
        f"    {ssh} play@{host}\n{or_telnet}\n"
        f"To watch: {ssh} watch@{host}\n"
        f"{or_tls}{reach}\n"
        f"Host key: {fingerprint}\n"
        f"Data: {data}\n"
        "Ctrl-C stops the server."
    )
