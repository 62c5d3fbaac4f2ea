"""The secret by which a node knows its gateways, and the certificate by which they know it."""

import hmac
import ipaddress
import os
import re
import secrets
import ssl
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import aiohttp
from yarl import URL

from hogwarts_mud.link.frames import VERSION
from hogwarts_mud.settings.files import SetupError, read_start
from hogwarts_mud.store.folder import private_file

SECRET_NAME = "link_secret"
VERSION_HEADER = "Hogwarts-Link"
VISITOR_HEADER = "Hogwarts-Visitor"  # on a request that a gateway passes on: who sent it, and how
MOST_VISITOR_BYTES = 65_536
MAY_OPEN_A_SOCKET = 202  # a node's status for /ws, with the visitor's origin as the body
_SECRET = re.compile(rb"[\w-]{32,200}")


def link_secret(folder: Path) -> str:
    """Made if there is none."""
    path = folder / SECRET_NAME
    if not os.path.exists(path):  # noqa: PTH110, as `Path.exists` may raise
        # Whole or not at all, and never in place of one that another process has just made.
        draft = private_file(path.with_suffix(f".{os.getpid()}"))
        try:
            draft.write_text(f"{secrets.token_urlsafe(32)}\n")
            with suppress(FileExistsError):
                path.hardlink_to(draft)
        except OSError as error:
            raise SetupError(path, f"cannot be made ({error.strerror})") from error
        finally:
            draft.unlink()
    secret = read_start(private_file(path), 1000).strip()
    if not _SECRET.fullmatch(secret):
        raise SetupError(path, "should be 32 to 200 letters and digits; delete it for a new one")
    return secret.decode()


def knows(secret: str, headers: Mapping[str, str]) -> bool:
    given = headers.get("Authorization", "").encode(errors="replace")
    return hmac.compare_digest(given, f"Bearer {secret}".encode())


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class NodeAddress(NamedTuple):
    """A node, and what it takes to talk to it."""

    url: str
    secret: str
    context: ssl.SSLContext | None = None

    @classmethod
    def checked(
        cls, given: str, secret: str, authority: Path | None, option: str = "--node"
    ) -> "NodeAddress":
        try:
            url = URL(given).origin()
        except ValueError:
            url = URL()
        if url.scheme not in ("http", "https"):
            raise SetupError(option, given, "should be like https://node.example.org:4100")
        if url.scheme == "http" and not is_loopback(url.host or ""):
            raise SetupError(option, given, "a node on another machine needs https")
        try:  # a plain one has a context too, for the nodes that it tells of
            return cls(str(url), secret, ssl.create_default_context(cafile=authority))
        except OSError as error:
            raise SetupError("--node-ca", authority, "not a certificate in PEM") from error

    def of_its_peer(self, url: str) -> "NodeAddress | None":
        """None for a plain address, unless it and this one are both on loopback."""
        hosts = (URL(each).host or "" for each in (url, self.url))
        is_safe = url.startswith("https://") or all(map(is_loopback, hosts))
        return self._replace(url=url) if is_safe else None

    def client(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self.context or True, limit=32),
            headers={"Authorization": f"Bearer {self.secret}", VERSION_HEADER: VERSION},
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=["Accept-Encoding"],
            auto_decompress=False,
        )
