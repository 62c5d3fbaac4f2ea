"""The subcommands that serve. Each imports what it runs, which the others would not use."""

import sys
from pathlib import Path
from typing import Any

import click

from hogwarts_mud.cli.endpoints import PORT, Endpoint, endpoints_from, port_options
from hogwarts_mud.cli.options import (
    config_option,
    data_option,
    database_option,
    existing_journal,
    folder_option,
    json_option,
    settings_option,
    with_database,
)
from hogwarts_mud.cli.running import run_loop
from hogwarts_mud.settings.config import Settings, load_settings

_NODE_PORT = 4100
_authority_option = click.option(
    "--node-ca",
    "authority",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The certificate that vouches for the node's. By default, this system's authorities.",
)


def _refuse_on_windows(what: str) -> None:
    if sys.platform == "win32":
        raise click.ClickException(f"{what} does not work on Windows. Use plain `serve`.")


@click.command()
@port_options
@click.option(
    "--workers",
    type=click.IntRange(1),
    metavar="N",
    help="1 runs a gateway and a node, so that SIGHUP upgrades without dropping anyone.",
)
@config_option
@folder_option
@database_option
def serve(
    workers: int | None, config: Path | None, data: Path | None, database: str | None, **ports: Any
) -> None:
    """Run the server. This is the default."""
    settings = with_database(load_settings(config), database)
    endpoints = endpoints_from(settings.server, config, **ports)
    data = data or settings.server.data_folder
    if workers is None:
        from hogwarts_mud.cli.serve import serve as in_one_process

        run_loop(in_one_process(settings, data, endpoints, config))
        return
    _refuse_on_windows("--workers")
    if workers > 1:
        raise click.ClickException("This release runs one node at a time. Use --workers 1.")
    from hogwarts_mud.cli.gateway import supervise

    run_loop(supervise(settings, data, endpoints, config, database))


@click.command()
@port_options
@click.option(
    "--node",
    "url",
    default=f"http://127.0.0.1:{_NODE_PORT}",
    show_default=True,
    metavar="URL",
    help="The node's address. On another machine it must be https.",
)
@_authority_option
@config_option
@folder_option
def gateway(
    url: str, authority: Path | None, config: Path | None, data: Path | None, **ports: Any
) -> None:
    """Hold people's connections for a node. `serve --workers 1` runs both."""
    from hogwarts_mud.cli.gateway import run_gateway
    from hogwarts_mud.link.trust import NodeAddress, link_secret

    _refuse_on_windows("A gateway")
    settings = load_settings(config)
    endpoints = endpoints_from(settings.server, config, **ports)
    data = data or settings.server.data_folder
    address = NodeAddress.checked(url, link_secret(data), authority)
    run_loop(run_gateway(settings, data, endpoints, config, address))


@click.command()
@click.option("--host", default="127.0.0.1", metavar="H", help="Any but loopback needs --tls.")
@click.option("--port", type=PORT, default=_NODE_PORT, metavar="N", help="4100 by default.")
@click.option("--tls", is_flag=True, help="Use server.tls_cert and tls_key for the gateways.")
@click.option("--supervised", type=(int, str), hidden=True)  # the listener, and the web address
@settings_option
@data_option
def node(
    host: str,
    port: int,
    tls: bool,
    supervised: tuple[int, str] | None,
    settings: Settings,
    data: Path | None,
) -> None:
    """Run the castle behind gateways. SIGHUP leaves its sessions with them, for the next."""
    from hogwarts_mud.cli.node import run_alone, run_supervised

    _refuse_on_windows("A node")
    data = data or settings.server.data_folder
    if supervised:
        run_loop(run_supervised(settings, data, *supervised))
    else:
        endpoint = Endpoint(host, port, "--host and --port", "--port", required=True)
        run_loop(run_alone(settings, data, endpoint, tls))


@click.command()
@click.option(
    "--node", "url", metavar="URL", help="By default, the database's or the data folder's."
)
@_authority_option
@json_option
@settings_option
@data_option
def nodes(
    url: str | None, authority: Path | None, as_json: bool, settings: Settings, data: Path | None
) -> None:
    """List the running nodes, and the tables on each."""
    from hogwarts_mud.cli.nodes import list_nodes, list_stored_nodes

    _refuse_on_windows("`nodes`")
    if settings.server.database and not url:
        with existing_journal(settings, data, "nodes") as journal:
            if journal:
                list_stored_nodes(journal, as_json)
        return
    run_loop(list_nodes(data or settings.server.data_folder, url, authority, as_json))
