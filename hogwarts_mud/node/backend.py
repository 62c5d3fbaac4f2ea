"""The castle in this process."""

from collections.abc import Mapping
from functools import cached_property

from aiohttp import web

from hogwarts_mud.app.app import App
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.net.backend import Backend, Status
from hogwarts_mud.terminal.connection import TerminalConnection
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.web.assets import Assets
from hogwarts_mud.web.castle_feed import CastleFeed
from hogwarts_mud.web.site import Site
from hogwarts_mud.web.socket_client import SocketClient
from hogwarts_mud.web.socket_link import ServeSocket, SocketArrival, SocketLink


class AppTerminal(TerminalConnection):
    """With what telnet asks of it."""

    @property
    def speaks_json(self) -> bool:
        return self.visit.preferences.is_a_program

    def objects_changed(self) -> None:
        """Its link is asked each time."""

    def reassure(self) -> None:
        self._notify("The castle is still here.")


class AppBackend(Backend):
    def __init__(self, app: App) -> None:
        self.app, self.settings, self.clock = app, app.settings, app.clock

    @cached_property
    def _assets(self) -> Assets:
        return Assets(self.app.games.values())

    @cached_property
    def _feed(self) -> CastleFeed:
        return CastleFeed(self.app)

    def status(self) -> Status:
        app = self.app
        return Status(
            app.settings.server.name,
            people=len(app.visits),
            rooms=len(app.castle.plan.rooms),
            opened_at=int(app.opened_at),
            is_closed=app.access.is_closed,
            is_closing=app.tables.shutting_down,
        )

    def heading(self) -> str:
        """The start of the operator's banner."""
        server, access = self.settings.server, self.app.access
        for_whom = f" {access.described()}" if access.is_closed else ""
        motd = f"\nMessage of the day: {server.motd}" if server.motd else ""
        return f"{server.name} is open.{for_whom}{motd}"

    def open_terminal(self, link: Link, arrival: Arrival, connection: int) -> AppTerminal:
        return AppTerminal(self.app, link, arrival)

    def open_socket(
        self, link: SocketLink, arrival: SocketArrival, kept: Mapping[str, bytes] | None = None
    ) -> SocketClient:
        return SocketClient(self.app, link, arrival, self._feed, self._assets, kept)

    def site(self, serve_socket: ServeSocket) -> web.Application:
        return Site(self.app, self._assets, serve_socket).application()

    async def is_closed(self) -> bool:
        return self.app.access.is_closed

    async def any_keys(self) -> bool:
        return await self.app.store.any_keys()

    async def has_account(self, fingerprint: str) -> bool:
        return await self.app.store.account_with_key(fingerprint) is not None

    async def operator_with(self, fingerprint: str) -> str | None:
        return await self.app.store.operator_with(fingerprint)

    async def ban_on(self, fingerprint: str) -> str | None:
        ban = self.app.sanctions.find("ban", "key", fingerprint)
        return explained(ban) if ban else None
