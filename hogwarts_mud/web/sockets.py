"""A WebSocket as a session's client: a line in each message received, an object in each sent."""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from hogwarts_mud.app.app import App
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.session.session import Entry, Session
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.web.assets import Assets
from hogwarts_mud.web.castle_feed import CastleFeed
from hogwarts_mud.web.page_output import PageOutput
from hogwarts_mud.web.visitors import ORIGIN
from hogwarts_mud.web.welcome import welcome

_PING_SECONDS, _CLOSING_SECONDS = 60, 1
_QUIET_SECONDS = 20  # a page hears something this often, and so can tell that its network has gone
_LINGER_SECONDS = 10  # for a client to read its last objects
_as_text = json.JSONEncoder(separators=(",", ":")).encode


class Sockets:
    def __init__(self, app: App, limiter: ConnectionLimiter, assets: Assets) -> None:
        self._app, self._limiter, self._assets = app, limiter, assets
        self._feed = CastleFeed(app)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """`?watch` makes it a spectator's, and `?page` a person's in place of a program's."""
        app, origin, is_page = self._app, request[ORIGIN], "page" in request.query
        most = app.settings.limits.paste_characters
        socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS, heartbeat=_PING_SECONDS, max_msg_size=most, compress=False
        )
        transport = request.transport
        if transport is None or not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="This address takes a WebSocket.")
        await socket.prepare(request)
        closing = "The castle is closing." if app.tables.shutting_down else None
        if refusal := closing or self._limiter.enter(origin.address):
            with suppress(ConnectionError):
                await socket.send_str(_as_text({"type": "text", "text": refusal}))
                await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=refusal.encode())
            return socket
        try:
            preferences = Preferences.for_a_websocket("page" if is_page else "json")
            entry = Entry(origin, preferences, only_watches="watch" in request.query)
            first = [welcome(app, self._assets, origin)] if is_page else []
            await _Client(app, socket, transport, entry, self._feed, first).run()
        finally:
            self._limiter.leave(origin.address)
        return socket


class _Client:
    def __init__(
        self,
        app: App,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        entry: Entry,
        feed: CastleFeed,
        first: Iterable[dict[str, Any]],
    ) -> None:
        self._app, self._socket, self._transport, self._feed = app, socket, transport, feed
        self._unsent, self._unsent_bytes = deque[str](), 0
        self._is_due, self._is_queued = asyncio.Event(), False
        self._lines_read = self._lines_answered = 0
        self._timer: Timer | None = None
        self._session = Session(app, self, entry)
        is_page = entry.preferences.output == "page"
        self._page = PageOutput(app, self._session.visit, feed) if is_page else None
        self._queue(first)

    async def run(self) -> None:
        writing = asyncio.create_task(self._write())
        if self._page:
            self._feed.subscribe(self._session.visit, self._wake_at_low_priority)
        try:
            await self._read()
        finally:
            self._session.disconnected()
            self._feed.unsubscribe(self._session.visit)
            writing.cancel()
            if self._timer:
                self._timer.cancel()
            if self._transport.get_write_buffer_size():  # closing would wait for it to be read
                self._transport.abort()

    def show(self, message: m.Message, is_own: bool) -> None:
        found = self._page.as_json(message) if self._page else as_json(message)
        self._queue([found] if found else [])
        is_watching = self._session.visit.role == "watching"
        if is_watching or (isinstance(message, m.Text) and message.to_a_crowd):
            self._wake_at_low_priority()
        else:
            self._is_due.set()

    def lines_done(self) -> None:
        self._lines_answered = self._lines_read
        self._is_due.set()

    def close(self, failed: bool) -> None:
        self._is_due.set()
        self._after(_LINGER_SECONDS, self._transport.abort)

    async def _read(self) -> None:
        session, longest = self._session, self._app.settings.limits.line_length
        async for message in self._socket:
            if session.closed or message.type is WSMsgType.ERROR:
                continue
            began = self._app.clock.thread_time()
            self._lines_read += 1
            session.note_input()
            if message.type is not WSMsgType.TEXT:
                session.refuse_flood("Send each line as a text message, not as a binary one.")
            elif message.data.strip():
                session.add_line(message.data if len(message.data) <= longest else None)
            else:
                session.add_empty_line()
            if not session.is_busy:  # it was no command, so nothing else will answer it
                self.lines_done()
            session.budget.charge(self._app.clock.thread_time() - began)

    async def _write(self) -> None:
        """Sends what is waiting, whenever it is due. A page's batch ends with how things stand."""
        with suppress(ConnectionError):
            while self._unsent or not self._session.closed:
                await self._is_due.wait()
                self._is_due.clear()
                if self._page and not (self._session.closed or self._session.has_backlog):
                    self._queue(self._page.changes())
                    self._queue([{"type": "ready", "answered": self._lines_answered}])
                    self._after(_QUIET_SECONDS, self._wake_at_low_priority)
                while self._unsent:
                    self._unsent_bytes -= len(text := self._unsent.popleft())
                    await self._socket.send_str(text)
            is_restart = self._app.tables.shutting_down
            await self._socket.close(
                code=WSCloseCode.SERVICE_RESTART if is_restart else WSCloseCode.OK
            )

    def _queue(self, objects: Iterable[dict[str, Any]]) -> None:
        for text in map(_as_text, objects):
            self._unsent.append(text)
            self._unsent_bytes += len(text)
        if self._unsent_bytes > self._app.settings.limits.output_backlog_bytes:
            self._transport.abort()

    def _wake_at_low_priority(self) -> None:
        def wake() -> None:
            self._is_queued = False
            self._is_due.set()

        if not self._is_queued:
            self._is_queued = True
            self._app.low_priority.add(wake)

    def _after(self, seconds: float, callback: Callable[[], object]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._app.clock.call_later(seconds, callback)
