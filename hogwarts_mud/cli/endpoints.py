"""The addresses to listen on, from the command line and the settings."""

import socket
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import click

from hogwarts_mud.net.listening import listen_on
from hogwarts_mud.settings.config import HOME, Server
from hogwarts_mud.settings.files import read_toml
from hogwarts_mud.text.style import listed

PORT = click.IntRange(0, 65535)
_OPTIONS = (
    click.option(
        "--host", metavar="H", help="The address to listen on; 0.0.0.0 or :: lets others in."
    ),
    click.option("--ssh-port", type=PORT, metavar="N", help="2222 by default; 0 picks a free one."),
    click.option(
        "--telnet-port", type=PORT, metavar="N", help="4000 by default; 0 picks a free one."
    ),
    click.option(
        "--no-telnet", is_flag=True, help="Turn off plain telnet, which is not encrypted."
    ),
    click.option("--web-port", type=PORT, metavar="N", help="4001 by default; 0 picks a free one."),
    click.option("--no-web", is_flag=True, help="Turn off play in the browser."),
    click.option(
        "--tls-port",
        type=PORT,
        metavar="N",
        help="Telnet over TLS, given server.tls_cert and tls_key; 4443 by default.",
    ),
)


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


def port_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that `endpoints_from` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def endpoints_from(
    server: Server,
    config: Path | None,
    *,
    host: str | None,
    ssh_port: int | None,
    telnet_port: int | None,
    no_telnet: bool,
    web_port: int | None,
    no_web: bool,
    tls_port: int | None,
) -> Endpoints:
    def endpoint(way: str, given: int | None, usual: int, required: bool) -> Endpoint:
        flag, keys = f"--{way}-port", f"server.host and server.{way}_port"
        flags = [name for name, v in (("--host", host), (flag, given)) if v is not None]
        set_by = listed(flags) or f"{config or HOME / 'config.toml'}: {keys}"
        port = usual if given is None else given
        return Endpoint(host or server.host, port, set_by, flag, required)

    def optional(way: str, given: int | None, usual: int | None, off: bool) -> Endpoint | None:
        """A port that the server can do without, unless the operator has named it."""
        if off and given is not None:
            raise click.UsageError(f"Give --{way}-port or --no-{way}, not both.")
        if off or (port := usual if given is None else given) is None:
            return None
        in_file = config is not None and f"{way}_port" in read_toml(config).get("server", {})
        return endpoint(way, given, port, required=in_file or given is not None)

    ssh = endpoint("ssh", ssh_port, server.ssh_port, required=True)
    telnet = optional("telnet", telnet_port, server.telnet_port, no_telnet)
    web = optional("web", web_port, server.web_port, no_web)
    if web and server.web_host:
        web = web._replace(host=server.web_host, set_by="server.web_host and the web's port")
    tls, port = None, server.tls_port if tls_port is None else tls_port
    if port is not None and (tls_port is not None or server.tls_cert or server.tls_key):
        tls = endpoint("tls", tls_port, port, required=True)
    return Endpoints(ssh, telnet, tls, web)


def metrics_endpoint(server: Server, node: int = 0) -> Endpoint | None:
    """Each of a machine's nodes has the next port."""
    if (port := server.metrics_port) is None:
        return None
    number = port and min(port + node, 65535)
    return Endpoint("127.0.0.1", number, "server.metrics_port", "that setting", True)
