"""How a node and its gateways know each other, by a secret that neither sends.

A gateway sends a challenge. The node answers it, and names its run, which ends with its process.
Only then does the gateway show a pass, which is good for that run alone.
"""

import hmac
import ipaddress
import json
import os
import re
import secrets
import socket
import ssl
from collections.abc import Collection, Mapping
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
_CHALLENGE_HEADER, _ANSWER_HEADER, _RUN_HEADER = "Hogwarts-Ask", "Hogwarts-Answer", "Hogwarts-Run"
VISITOR_HEADER = "Hogwarts-Visitor"  # on a request that a gateway passes on: who sent it, and how
MOST_VISITOR_BYTES = 65_536
MAY_OPEN_A_SOCKET = 202  # a node's status for /ws, with the visitor's origin as the body
_SECRET = re.compile(rb"[\w-]{32,200}")
_STRANGER = f"it is no node with this {SECRET_NAME}, or that is not the node's own address"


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


def _signed(secret: str, *words: str) -> str:
    return hmac.new(secret.encode(), json.dumps(words).encode(), "sha256").hexdigest()


def _has(headers: Mapping[str, str], name: str, value: str) -> bool:
    return hmac.compare_digest(headers.get(name, "").encode(errors="replace"), value.encode())


def _pass_for(secret: str, run: str) -> str:
    return f"Bearer {_signed(secret, 'gateway', run)}"


def plain_urls_of(listener: socket.socket) -> list[str]:
    host, port = listener.getsockname()[:2]
    names = [host, "localhost"] if host == "127.0.0.1" else [host]
    return [str(URL.build(scheme="http", host=each, port=port)) for each in names]


class Doorkeeper:
    """A node's side."""

    def __init__(self, secret: str) -> None:
        self._secret, self._run = secret, secrets.token_hex(16)
        self._pass = _pass_for(secret, self._run)

    def admits(self, headers: Mapping[str, str]) -> bool:
        return _has(headers, "Authorization", self._pass)

    def answer(self, headers: Mapping[str, str], own_urls: Collection[str]) -> dict[str, str]:
        """None is given to a challenge for another plain address, whose listener has relayed it."""
        challenge = headers.get(_CHALLENGE_HEADER, "")
        url = challenge.partition(" ")[2]
        if not (url.startswith("https://") or url in own_urls):
            return {}
        answer = _signed(self._secret, "node", self._run, challenge)
        return {_RUN_HEADER: self._run, _ANSWER_HEADER: answer}


class _Introducer:
    """A gateway's side, as a client's middleware. Pages go by the pass that their link got."""

    def __init__(self, url: str, secret: str) -> None:
        self._url, self._secret, self._pass = url, secret, ""

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if not (self._pass and VISITOR_HEADER in request.headers):
            challenge = f"{secrets.token_hex(16)} {self._url}"
            asking = {_CHALLENGE_HEADER: challenge}
            async with request.session.get(
                self._url, headers=asking, allow_redirects=False, middlewares=()
            ) as reply:
                run = reply.headers.get(_RUN_HEADER, "")
            answer = _signed(self._secret, "node", run, challenge)
            if not _has(reply.headers, _ANSWER_HEADER, answer):
                raise aiohttp.ClientConnectionError(_STRANGER)
            self._pass = _pass_for(self._secret, run)
        request.headers["Authorization"] = self._pass
        return await send(request)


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
        url = URL(self.url)
        # Or whoever had the same port at ::1 could relay the challenge, and be given the pass.
        is_ipv4 = (url.scheme, url.host) == ("http", "localhost")
        family = socket.AF_INET if is_ipv4 else socket.AF_UNSPEC
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self.context or True, limit=32, family=family),
            headers={VERSION_HEADER: VERSION},
            middlewares=[_Introducer(self.url, self.secret)],
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=["Accept-Encoding"],
            auto_decompress=False,
        )
