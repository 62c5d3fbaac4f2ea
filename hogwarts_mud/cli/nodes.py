"""Finding the running node, and asking it what it holds."""

import ipaddress
import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import click

from hogwarts_mud.cli.options import print_table
from hogwarts_mud.link.trust import NodeAddress, link_secret
from hogwarts_mud.store.folder import private_file

_FILE_NAME = "node.json"
_PATIENCE = aiohttp.ClientTimeout(total=5)


@contextmanager
def note_address(data: Path, listener: socket.socket, is_https: bool) -> Iterator[str]:
    """Keeps this node's address in the data folder, and yields it."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    url = f"{'https' if is_https else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"
    path = private_file(data / _FILE_NAME)
    with suppress(OSError):  # a full disk is no reason not to serve
        path.write_text(json.dumps({"url": url, "pid": os.getpid()}))
    try:
        yield url
    finally:
        path.unlink(missing_ok=True)


def _noted_address(data: Path) -> str | None:
    try:
        found = json.loads((data / _FILE_NAME).read_text())
        os.kill(found["pid"], 0)  # a dead node's port may be a stranger's by now
    except (OSError, ValueError):
        return None
    return str(found["url"])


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
    if as_json:
        click.echo(json.dumps(found))
    else:
        row = found["id"], str(found["pid"]), str(len(found["tables"]))
        print_table(("Node", "Process", "Tables"), [row])
