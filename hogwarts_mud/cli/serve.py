"""Running the server until it is told to stop."""

import asyncio
import ipaddress
import logging
import signal
import socket
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

import click

from hogwarts_mud.app.account_requests import keep_answering
from hogwarts_mud.app.app import App
from hogwarts_mud.app.world import World
from hogwarts_mud.cli.garbage import GarbageCollector
from hogwarts_mud.cli.logs import start_logging
from hogwarts_mud.cli.options import database_of
from hogwarts_mud.net.certificate import tls_context
from hogwarts_mud.net.host_key import host_key
from hogwarts_mud.net.listening import listen_on
from hogwarts_mud.net.ssh import SshServer
from hogwarts_mud.net.telnet.server import TelnetServer
from hogwarts_mud.net.web import MOST_LOADING, WebServer, own_site
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store
from hogwarts_mud.upkeep.shutdown import in_words

log = logging.getLogger(__name__)
_SPARE_DESCRIPTORS = 100
_SWITCH_SECONDS = 0.0001
_PLAIN_HTTP = "\nThe web is not encrypted either; docs/operating.md shows how to serve HTTPS."
_NO_WAY_IN_BY_WEB = (
    "Warning: only accounts can come in, but the web is not encrypted, so a browser on another "
    "machine cannot log in or register. Serve HTTPS (docs/operating.md), or on a network that you "
    "trust set plain_passwords = true."
)
_HOW_TO_STOP = "Ctrl-C stops the server."


class Endpoint(NamedTuple):
    """An address to listen on, with where it was set, for errors."""

    host: str
    port: int
    set_by: str
    flag: str
    required: bool  # if not, the server starts without it when the port is busy

    def open(self, stack: ExitStack) -> socket.socket:
        return stack.enter_context(listen_on(self.host, self.port, self.set_by, self.flag))


class Endpoints(NamedTuple):
    ssh: Endpoint
    telnet: Endpoint | None
    tls: Endpoint | None  # telnet over TLS
    web: Endpoint | None


def serve(settings: Settings, data: Path, endpoints: Endpoints, config: Path | None) -> None:
    try:
        from uvloop import run
    except ImportError:
        run = asyncio.run  # type: ignore[assignment]
    # Switch threads often, so that working out odds delays neither the loop nor the writer.
    sys.setswitchinterval(_SWITCH_SECONDS)
    run(_serve(settings, data, endpoints, config))


async def _serve(settings: Settings, data: Path, endpoints: Endpoints, config: Path | None) -> None:
    server, limits = settings.server, settings.limits
    world = World.load(server.world_folder)
    is_https = endpoints.web and (server.tls_cert or server.tls_key) and not server.proxies
    context = tls_context(server.tls_cert, server.tls_key) if endpoints.tls or is_https else None
    with ExitStack() as stack:
        listener = endpoints.ssh.open(stack)
        database = stack.enter_context(database_of(settings, data).claimed())
        tls_listener = endpoints.tls.open(stack) if endpoints.tls else None
        telnet_listener = _open_if_possible(endpoints.telnet, "plain telnet", stack)
        web_listener = _open_if_possible(endpoints.web, "the web", stack)
        site = (server.public_url or own_site(web_listener, bool(is_https))) if web_listener else ""
        store = stack.enter_context(closing(Store(database)))
        key = host_key(data)
        start_logging(data)
        most, loading = _share_descriptors(limits.connections, MOST_LOADING if web_listener else 0)
        limiter = ConnectionLimiter(most, limits.connections_per_address)
        app = App(settings, world, store, Clock(), SystemRandom(), site)
        GarbageCollector(lambda: len(app.visits) + len(app.visits.strangers)).start()
        await app.open()
        with suppress(StoreError):  # it is wanted only for the links that `invitations add` prints
            await store.save_site(site)
        stack.callback(asyncio.create_task(keep_answering(app)).cancel)
        if (port := server.metrics_port) is not None:
            from hogwarts_mud.node.metrics import Metrics

            endpoint = Endpoint("127.0.0.1", port, "server.metrics_port", "that setting", True)
            sock = endpoint.open(stack)
            stack.callback((await Metrics(app, limiter).start(sock)).close)
            click.echo(f"Metrics: http://127.0.0.1:{sock.getsockname()[1]}/metrics")
        backend = AppBackend(app)
        ssh_server, telnet_server = SshServer(backend, limiter), TelnetServer(backend, limiter)
        servers: list[SshServer | TelnetServer | WebServer] = [ssh_server, telnet_server]
        await ssh_server.start(listener, key)
        if telnet_listener:
            await telnet_server.start(telnet_listener)
        if tls_listener and context:
            telnet_server.start_tls(tls_listener, context)
        if web_listener:
            servers.append(web_server := WebServer(backend, limiter, loading))
            await web_server.start(web_listener, context if is_https else None)

        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows Ctrl-C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(number, _take_signal, app)
        ways = _ways_in(listener, telnet_listener, tls_listener, site)
        if web_listener and (server.public_url or server.web_host):
            host, port = web_listener.getsockname()[:2]
            ways += f"\nThe web has an address of its own, and listens on {host} port {port}."
        ways = f"{_heading(app)}\n{ways}"
        if app.access.is_closed and _web_takes_no_passwords(app, web_listener, site):
            click.echo(_NO_WAY_IN_BY_WEB, err=True)
        files = f"Data: {data}" + (f"\nSettings: {config.absolute()}" if config else "")
        click.echo(f"{ways}\nHost key: {key.get_fingerprint()}\n{files}\n{_HOW_TO_STOP}")
        log.info("opened")
        try:
            await app.shutdown.due.wait()
        finally:
            log.info("closing")
            for each in servers:
                each.stop_listening()
            await app.close()
            await asyncio.gather(*(each.close() for each in servers))
    click.echo("The castle is closed. Running games will be taken up at the next start.")


def _take_signal(app: App) -> None:
    app.shutdown.take_signal(app.settings.server.shutdown_seconds)
    if not app.shutdown.due.is_set():
        left = in_words(app.shutdown.seconds_left or 0)
        click.echo(f"Closing in {left}. Ctrl-C or SIGTERM again stops it at once.")


def _heading(app: App) -> str:
    server = app.settings.server
    for_whom = f" {app.access.described()}" if app.access.is_closed else ""
    motd = f"\nMessage of the day: {server.motd}" if server.motd else ""
    return f"{server.name} is open.{for_whom}{motd}"


def _web_takes_no_passwords(app: App, listener: socket.socket | None, site: str) -> bool:
    """Whether browsers on other machines can reach it, but only by plain HTTP."""
    server = app.settings.server
    if listener is None or server.plain_passwords:
        return False
    if server.proxies:
        return site == server.public_url and site.startswith("http:")
    is_local = ipaddress.ip_address(listener.getsockname()[0]).is_loopback
    return not server.tls_cert and bool(server.public_url or not is_local)


def _share_descriptors(sessions: int, loading: int) -> tuple[int, int]:
    """How many sessions fit, and how many connections that fetch pages, of those wanted."""
    wanted = sessions + loading
    room = _most_descriptors(wanted + _SPARE_DESCRIPTORS) - _SPARE_DESCRIPTORS
    if room >= wanted:
        return sessions, loading
    loading = min(loading, max(room - sessions, room // 4, 1))
    fit = max(min(sessions, room - loading), 1)
    if fit < sessions:
        log.warning("too few descriptors for limits.connections", extra={"connections": fit})
    return fit, loading


def _most_descriptors(needed: int) -> int:
    """Raises the limit on them, often 1,024, and returns how many of those needed can be had."""
    if sys.platform == "win32":
        return needed
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < needed:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(needed, hard) if hard > 0 else needed, hard)
            )
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return soft if 0 <= soft < needed else needed


def _open_if_possible(
    endpoint: Endpoint | None, what: str, stack: ExitStack
) -> socket.socket | None:
    try:
        return endpoint.open(stack) if endpoint else None
    except SetupError as error:
        if endpoint and endpoint.required:
            raise
        click.echo(f"Serving without {what}: {error}", err=True)
        return None


def _ways_in(
    listener: socket.socket, telnet: socket.socket | None, tls: socket.socket | None, site: str
) -> str:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        reach = "Only this machine can connect. To let others in, add --host 0.0.0.0"
    else:
        reach = "Others can connect too, at this machine's name or address."
        reach += "\nPlain telnet is not encrypted; --no-telnet turns it off." if telnet else ""
        reach += _PLAIN_HTTP if site.startswith("http:") else ""
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
    ssh = "ssh" if port == 22 else f"ssh -p {port}"
    or_telnet = f"    telnet {host} {telnet.getsockname()[1]}\n" if telnet else ""
    or_web = f"Or in a browser:\n\n    {site}/\n\n" if site else ""
    or_tls = f"Telnet over TLS, for MUD clients: port {tls.getsockname()[1]}\n" if tls else ""
    return (
        "In another terminal:\n\n"
        f"    {ssh} play@{host}\n{or_telnet}\n{or_web}"
        f"To watch: {ssh} watch@{host}\n"
        f"{or_tls}{reach}"
    )
