"""A node's port, which answers only its own gateways."""

import asyncio
import json
import logging
import os
import secrets
import socket
import ssl
from collections.abc import Iterable
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from hogwarts_mud.link import trust
from hogwarts_mud.link.channel import MOST_UNSENT, Channel
from hogwarts_mud.link.frames import VERSION, Kind
from hogwarts_mud.link.roster import Roster
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.node.gateway_link import GatewayLink
from hogwarts_mud.node.stranding import Stranding
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.visits.origin import Origin

log = logging.getLogger(__name__)
_GATEWAY_SECONDS = 5  # for a gateway to come, to attach its sessions, or to answer
_CLOSING_SECONDS, _LOOK_SECONDS = 1, 0.02
_LONGEST_LINE = 16_384  # of a request; more than a gateway takes from a visitor


async def _for_a_while(events: Iterable[asyncio.Event]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_GATEWAY_SECONDS):
            for event in list(events):
                await event.wait()


async def _allow_socket(request: web.Request, origin: Origin) -> web.Response:
    return web.json_response(origin._asdict(), status=trust.MAY_OPEN_A_SOCKET)


class NodeServer:
    def __init__(self, backend: AppBackend, secret: str) -> None:
        self._backend, self._app, self._door = backend, backend.app, trust.Doorkeeper(secret)
        self.id = self._app.node_id or secrets.token_hex(4)
        limits = backend.settings.limits
        self._limiter = ConnectionLimiter(limits.connections, limits.connections_per_address)
        self._links: dict[str, GatewayLink] = {}  # by the gateway's id
        self._stranding = Stranding(self._app, self._links.values())
        self._left = b""
        self._is_greeted, self._is_open = asyncio.Event(), asyncio.Event()
        self._is_leaving = False
        self._told = Roster()
        self._app.membership.beaten.subscribe(lambda _: self._tell_any_change())
        application = backend.site(_allow_socket)
        application.middlewares.insert(0, self._admit)
        self._runner = web.AppRunner(
            application,
            shutdown_timeout=_LOOK_SECONDS,
            access_log=None,
            max_line_size=_LONGEST_LINE,
            max_field_size=2 * trust.MOST_VISITOR_BYTES,
        )

    @property
    def total(self) -> int:
        """The open connections of all the gateways."""
        return sum(each.counts["total"] for each in self._links.values())

    @property
    def refused(self) -> int:
        return self._limiter.refused + sum(each.counts["refused"] for each in self._links.values())

    async def open(self, listener: socket.socket, context: ssl.SSLContext | None, url: str) -> None:
        """Opens the app, with what the first gateway has from the last node."""
        self._urls = [url] if context else [url, *trust.plain_urls_of(listener)]
        await self._runner.setup()
        assert self._runner.server
        loop = asyncio.get_running_loop()
        self._acceptor = await loop.create_server(self._runner.server, sock=listener, ssl=context)
        await _for_a_while([self._is_greeted])
        await self._app.take_over(self._left)
        self._left = b""
        self._is_open.set()

    async def carry_on(self) -> None:
        """Starts the tables, once the gateways that have come have attached their sessions."""
        await _for_a_while(each.has_attached for each in self._links.values())
        await self._app.carry_on()

    async def hand_over(self) -> None:
        """Closes the app, and leaves its sessions with the gateways for the next node."""
        links = self._stop_listening()
        for link in links:
            link.drain()
        await _for_a_while(link.is_drained for link in links)
        for link in links:
            if not link.is_drained.is_set():
                link.channel.drop()
                await link.has_ended.wait()
        sessions = [each for link in links for each in link.sessions.values()]
        left = await self._app.hand_over([s.connection for s in sessions if not s.is_closed])
        for link in links:
            link.channel.put(Kind.LEFT, 0, left)
        await _for_a_while(link.has_ended for link in links)
        await self._finish()

    async def close(self) -> None:
        """Closes the app, and gives people a moment to read their last lines and go."""
        links = self._stop_listening()
        await self._app.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                while any(not each.is_closed for link in links for each in link.sessions.values()):
                    await asyncio.sleep(_LOOK_SECONDS)
                for link in links:
                    with suppress(ConnectionError):
                        await link.channel.flush()
        await self._finish()

    def _stop_listening(self) -> list[GatewayLink]:
        self._is_leaving = True
        self._acceptor.close()
        self._tell_any_change()
        return list(self._links.values())

    def _roster(self, link: GatewayLink | None = None) -> Roster:
        membership = self._app.membership
        return Roster(
            self._app.node_id,
            urls=membership.urls,
            is_leaving=self._is_leaving or membership.phase == "leaving",
            others_sessions=sum(
                len(x.sessions) for x in self._links.values() if link and x != link
            ),
        )

    def _tell_any_change(self) -> None:
        if (roster := self._roster()) != self._told:
            self._told = roster
            for link in self._links.values():
                link.beat_now()

    async def _finish(self) -> None:
        for link in list(self._links.values()):
            link.channel.drop()
            await link.has_ended.wait()
        await self._runner.cleanup()

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Comes before every path's own checks."""
        if self._is_leaving and request.transport:
            request.transport.abort()  # so that it is sent again, to the next node
            raise web.HTTPServiceUnavailable
        if not self._door.admits(request.headers):
            answer = self._door.answer(request.headers, self._urls)
            why = "This port is for the server's own gateways."
            refusal = web.Response(status=403, text=why, headers=answer)
            refusal.force_close()
            return refusal
        if request.headers.get(trust.VERSION_HEADER) != VERSION:
            raise web.HTTPUpgradeRequired(text=f"This node has version {VERSION} of the link.")
        if trust.VISITOR_HEADER in request.headers:
            visitor = json.loads(request.headers[trust.VISITOR_HEADER])
            how = {"remote": visitor["address"] or "", "scheme": visitor["scheme"]}
            await self._is_open.wait()
            return await handler(request.clone(headers=visitor["headers"], **how))
        if request.path == "/link":
            return await self._serve_link(request)
        await self._is_open.wait()
        tables = [table.id for table in self._app.tables if table.id > 0]
        return web.json_response({"id": self.id, "pid": os.getpid(), "tables": tables})

    async def _serve_link(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS, max_msg_size=MOST_UNSENT, compress=False
        )
        try:
            await socket.prepare(request)
        except ConnectionError:  # it tired of waiting in the port's queue
            return web.Response()
        name = request.query["gateway"]
        link = GatewayLink(self._backend, Channel(socket), self._limiter, self._roster)

        async def greet(left: bytes) -> None:
            if old := self._links.get(name):  # which the gateway has given up
                old.channel.drop()
                await old.has_ended.wait()
            if self._is_leaving:
                raise ConnectionError
            self._links[name] = link
            if not self._is_greeted.is_set():
                self._left = left
                self._is_greeted.set()
            await self._is_open.wait()

        def lose() -> None:
            if self._links.get(name) is link:
                del self._links[name]
                self._stranding.check()

        await link.run(greet, lose)
        return socket
