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
    folder_option,
    json_option,
    settings_option,
    with_database,
)
from hogwarts_mud.cli.running import run_loop
from hogwarts_mud.settings.config import Settings, load_settings

_NODE_PORT, _MOST_WORKERS = 4100, 64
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
    type=click.IntRange(1, _MOST_WORKERS),
    metavar="N",
    help="Run a gateway and N nodes, so that SIGHUP upgrades without dropping anyone. "
    "More than 1 needs PostgreSQL.",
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
        from hogwarts_mud.games.registry import register_installed_games

        register_installed_games()
        run_loop(in_one_process(settings, data, endpoints, config))
        return
    _refuse_on_windows("--workers")
    if workers > 1 and not settings.server.database:
        raise click.ClickException(
            "Several nodes need PostgreSQL, since only one at a time can have SQLite's file. "
            "Use --workers 1, or give --database."
        )
    from hogwarts_mud.cli.gateway import supervise

    run_loop(supervise(settings, data, endpoints, config, database, workers))


@click.command()
@port_options
@click.option(
    "--node",
    "urls",
    multiple=True,
    default=[f"http://127.0.0.1:{_NODE_PORT}"],
    show_default=True,
    metavar="URL",
    help="A node, which tells of the others. It may be repeated. Off loopback it must be https.",
)
@_authority_option
@config_option
@folder_option
def gateway(
    urls: tuple[str, ...],
    authority: Path | None,
    config: Path | None,
    data: Path | None,
    **ports: Any,
) -> None:
    """Hold people's connections for nodes. `serve --workers N` runs both."""
    from hogwarts_mud.cli.gateway import run_gateway
    from hogwarts_mud.link.trust import NodeAddress, link_secret

    _refuse_on_windows("A gateway")
    settings = load_settings(config)
    endpoints = endpoints_from(settings.server, config, **ports)
    data = data or settings.server.data_folder
    addresses = [NodeAddress.checked(each, link_secret(data), authority) for each in urls]
    run_loop(run_gateway(settings, data, endpoints, config, addresses))


@click.command()
@click.option("--host", default="127.0.0.1", metavar="H", help="Any but loopback needs --tls.")
@click.option("--port", type=PORT, default=_NODE_PORT, metavar="N", help="4100 by default.")
@click.option("--tls", is_flag=True, help="Use server.tls_cert and tls_key for the gateways.")
@click.option("--url", metavar="URL", help="Where gateways find it, if not at its host and port.")
@click.option("--supervised", type=(str, int), hidden=True)  # the web address, and the listener
@click.option("--metrics", type=int, hidden=True)  # the supervisor's listener for those
@settings_option
@data_option
def node(
    host: str,
    port: int,
    tls: bool,
    url: str | None,
    supervised: tuple[str, int] | None,
    metrics: int | None,
    settings: Settings,
    data: Path | None,
) -> None:
    """Run the castle behind gateways. SIGHUP passes its sessions to other nodes."""
    from hogwarts_mud.cli.node import run_alone, run_supervised

    _refuse_on_windows("A node")
    data = data or settings.server.data_folder
    if supervised:
        run_loop(run_supervised(settings, data, *supervised, metrics))
    else:
        endpoint = Endpoint(host, port, "--host and --port", "--port", required=True)
        run_loop(run_alone(settings, data, endpoint, tls, url))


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
    from hogwarts_mud.cli.databases import existing_journal
    from hogwarts_mud.cli.nodes import list_nodes, list_stored_nodes

    _refuse_on_windows("`nodes`")
    if settings.server.database and not url:
        with existing_journal(settings, data, "nodes") as journal:
            if journal:
                list_stored_nodes(journal, as_json)
        return
    run_loop(list_nodes(data or settings.server.data_folder, url, authority, as_json))
