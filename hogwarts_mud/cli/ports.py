"""Opening the ports that people come in by, and telling the operator of them."""

import asyncio
import ipaddress
import logging
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from hogwarts_mud.cli.endpoints import Endpoint, Endpoints
from hogwarts_mud.net.backend import Backend
from hogwarts_mud.net.certificate import tls_context
from hogwarts_mud.net.host_key import host_key
from hogwarts_mud.net.ssh import SshServer
from hogwarts_mud.net.telnet.server import TelnetServer
from hogwarts_mud.net.web import MOST_LOADING, WebServer, own_site
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError

log = logging.getLogger(__name__)
_SPARE_DESCRIPTORS = 100
_PLAIN_HTTP = "\nThe web is not encrypted either; docs/operating.md shows how to serve HTTPS."
_NO_WAY_IN_BY_WEB = (
    "Warning: only accounts can come in, but the web is not encrypted, so a browser on another "
    "machine cannot log in or register. Serve HTTPS (docs/operating.md), or on a network that you "
    "trust set plain_passwords = true."
)
_HOW_TO_STOP = "Ctrl-C stops the server."


class Ports:
    def __init__(self, settings: Settings, endpoints: Endpoints, stack: ExitStack) -> None:
        """Takes SSH's port alone, so that a second server is refused before it says any more."""
        self._settings, self._endpoints, self._stack = settings, endpoints, stack
        server = settings.server
        has_certificate = bool(server.tls_cert or server.tls_key)
        self._is_https = bool(endpoints.web) and has_certificate and not server.proxies
        needs_tls = endpoints.tls or self._is_https
        self._context = tls_context(server.tls_cert, server.tls_key) if needs_tls else None
        self._ssh = endpoints.ssh.open(stack)
        self._servers: list[SshServer | TelnetServer | WebServer] = []

    def open_the_rest(self) -> str:
        """Returns the web address, if there is one."""
        endpoints, stack = self._endpoints, self._stack
        self._tls = endpoints.tls.open(stack) if endpoints.tls else None
        self._telnet = _open_if_possible(endpoints.telnet, "plain telnet", stack)
        self._web = _open_if_possible(endpoints.web, "the web", stack)
        public_url = self._settings.server.public_url
        self._site = (public_url or own_site(self._web, self._is_https)) if self._web else ""
        return self._site

    def prepare(self, data: Path) -> ConnectionLimiter:
        """Reads the host key, and returns what is to count connections."""
        limits, loading = self._settings.limits, MOST_LOADING if self._web else 0
        self._data, self._key = data, host_key(data)
        most, self._most_loading = _share_descriptors(limits.connections, loading)
        self._limiter = ConnectionLimiter(most, limits.connections_per_address)
        return self._limiter

    async def start(self, backend: Backend) -> None:
        ssh, telnet = SshServer(backend, self._limiter), TelnetServer(backend, self._limiter)
        self._servers += ssh, telnet
        await ssh.start(self._ssh, self._key)
        if self._telnet:
            await telnet.start(self._telnet)
        if self._tls and self._context:
            telnet.start_tls(self._tls, self._context)
        if self._web:
            self._servers.append(web := WebServer(backend, self._limiter, self._most_loading))
            await web.start(self._web, self._context if self._is_https else None)

    def announce(self, heading: str, is_closed: bool, config: Path | None) -> None:
        server = self._settings.server
        ways = _ways_in(self._ssh, self._telnet, self._tls, self._site)
        if self._web and (server.public_url or server.web_host):
            host, port = self._web.getsockname()[:2]
            ways += f"\nThe web has an address of its own, and listens on {host} port {port}."
        if is_closed and self._web_takes_no_passwords():
            click.echo(_NO_WAY_IN_BY_WEB, err=True)
        key = f"Host key: {self._key.get_fingerprint()}"
        files = f"Data: {self._data}" + (f"\nSettings: {config.absolute()}" if config else "")
        click.echo(f"{heading}\n{ways}\n{key}\n{files}\n{_HOW_TO_STOP}")

    def stop_listening(self) -> None:
        for each in self._servers:
            each.stop_listening()

    async def close(self) -> None:
        await asyncio.gather(*(each.close() for each in self._servers))

    def _web_takes_no_passwords(self) -> bool:
        """Whether browsers on other machines can reach it, but only by plain HTTP."""
        server = self._settings.server
        if self._web is None or server.plain_passwords:
            return False
        if server.proxies:
            return self._site == server.public_url and self._site.startswith("http:")
        is_local = ipaddress.ip_address(self._web.getsockname()[0]).is_loopback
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
