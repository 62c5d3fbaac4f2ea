"""The castle at the far end of a gateway's links."""

from itertools import count
from typing import Any

from aiohttp import web

from hogwarts_mud.gateway.pages import PageRelay
from hogwarts_mud.gateway.routing import Router
from hogwarts_mud.gateway.sessions import RemoteSocket, RemoteTerminal
from hogwarts_mud.net.backend import Backend, Status
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.web.socket_link import ServeSocket, SocketArrival, SocketLink


class NodeBackend(Backend):
    def __init__(self, settings: Settings, clock: Clock, limiter: ConnectionLimiter) -> None:
        self.settings, self.clock, self._numbers = settings, clock, count(1)
        status = Status(settings.server.name, 0, 0, 0, is_closed=True, is_closing=False)
        self.router = Router(status, lambda: {"total": limiter.total, "refused": limiter.refused})

    def status(self) -> Status:
        return self.router.status

    def open_terminal(self, link: Link, arrival: Arrival, connection: int) -> RemoteTerminal:
        session = RemoteTerminal(link, arrival, next(self._numbers), connection, self.router.forget)
        self.router.place(session)
        return session

    def open_socket(self, link: SocketLink, arrival: SocketArrival) -> RemoteSocket:
        session = RemoteSocket(link, arrival, next(self._numbers), self.router.forget)
        self.router.place(session)
        return session

    def site(self, serve_socket: ServeSocket) -> web.Application:
        return PageRelay(self.router).application(serve_socket)

    async def is_closed(self) -> bool:
        return bool(await self._ask("is_closed"))

    async def any_keys(self) -> bool:
        return bool(await self._ask("any_keys"))

    async def has_account(self, fingerprint: str) -> bool:
        return bool(await self._ask("has_account", fingerprint))

    async def operator_with(self, fingerprint: str) -> str | None:
        name: str | None = await self._ask("operator_with", fingerprint)
        return name

    async def ban_on(self, fingerprint: str) -> str | None:
        ban: str | None = await self._ask("ban_on", fingerprint)
        return ban

    async def _ask(self, *words: str) -> Any:
        """Waits for a node if need be, for as long as SSH allows for a login."""
        if found := await self.router.ask(next(self._numbers), list(words)):
            return found[0]
        raise ConnectionError("The node cannot read its database.")
