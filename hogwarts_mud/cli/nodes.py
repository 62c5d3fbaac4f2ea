"""Finding the running nodes, and what each holds."""

import ipaddress
import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import aiohttp
import click

from hogwarts_mud.cli.options import print_table
from hogwarts_mud.link.trust import NodeAddress, link_secret
from hogwarts_mud.store.folder import private_file
from hogwarts_mud.store.journal import Journal

_FILE_NAME = "node.json"
_PATIENCE = aiohttp.ClientTimeout(total=5)


def address_of(listener: socket.socket, is_https: bool) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"{'https' if is_https else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


@contextmanager
def note_address(data: Path, url: str) -> Iterator[None]:
    """Keeps this node's address in the data folder."""
    path = private_file(data / _FILE_NAME)
    with suppress(OSError):  # a full disk is no reason not to serve
        path.write_text(json.dumps({"url": url, "pid": os.getpid()}))
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def _noted_address(data: Path) -> str | None:
    try:
        found = json.loads((data / _FILE_NAME).read_text())
        os.kill(found["pid"], 0)  # a dead node's port may be a stranger's by now
    except (OSError, ValueError):
        return None
    return str(found["url"])


def list_stored_nodes(journal: Journal, as_json: bool) -> None:
    """Lists those whose leases last."""
    with journal.reading():
        living, tables = journal.nodes.living(), journal.owners.open_tables_by_node()
        found = [each for each in journal.nodes.listed() if each.id in living]
    if not found:
        click.echo("No node is running on that database.", err=True)
    _print([{**each._asdict(), "tables": tables.get(each.id, [])} for each in found], as_json)


def _print(nodes: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        for each in nodes:
            click.echo(json.dumps(each))
    elif nodes:
        rows = [
            (each["id"], str(each["pid"]), str(len(each["tables"])), each["url"]) for each in nodes
        ]
        print_table(("Node", "Process", "Tables", "Address"), rows)


async def list_nodes(data: Path, url: str | None, authority: Path | None, as_json: bool) -> None:
    if not (url := url or _noted_address(data)):
        click.echo(f"No node is running on {data}.", err=True)
        return
    node = NodeAddress.checked(url, link_secret(data), authority)
    try:
        async with node.client() as client, client.get(node.url, timeout=_PATIENCE) as answer:
            if not answer.ok:
                raise click.ClickException(f"The node at {url} refused: {await answer.text()}")
            found = await answer.json()
    except (aiohttp.ClientError, TimeoutError) as error:
        raise click.ClickException(f"The node at {url} does not answer. {error}") from error
    _print([{**found, "url": node.url}], as_json)
