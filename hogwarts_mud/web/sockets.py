"""A WebSocket as a session's client: a line in each message received, an object in each sent."""

import asyncio
import json
import logging
import socket as sockets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from hogwarts_mud.app.app import App
from hogwarts_mud.app.door import Door, door_for
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.runtime.meter import Meter
from hogwarts_mud.session.session import Entry, Session
from hogwarts_mud.upkeep.shutdown import CLOSING
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.web.assets import Assets
from hogwarts_mud.web.castle_feed import CastleFeed
from hogwarts_mud.web.page_output import PageOutput
from hogwarts_mud.web.visitors import ORIGIN
from hogwarts_mud.web.welcome import welcome

log = logging.getLogger(__name__)
_PING_SECONDS, _CLOSING_SECONDS = 60, 1
_QUIET_SECONDS = 20  # a page hears something this often, and so can tell that its network has gone
_LINGER_SECONDS = 10  # for a client to read its last objects
_LEAST_HOLD_SECONDS = 0.02
_SECONDS_A_MESSAGE = 0.0002  # for the system calls and turns of the loop, which no meter sees
_as_text = json.JSONEncoder(separators=(",", ":")).encode


def abort(transport: asyncio.Transport) -> None:
    with suppress(AttributeError):  # from asyncio's TLS transport, once aiohttp has closed it
        transport.abort()


@contextmanager
def _corked(tcp: sockets.socket | None) -> Iterator[None]:
    """Has Linux send what is written meanwhile together, and not as a packet for each message."""

    def cork(is_on: bool) -> None:
        with suppress(AttributeError, OSError, ValueError):  # another system, or it has closed
            if tcp:
                tcp.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_CORK, is_on)

    cork(True)
    try:
        yield
    finally:
        cork(False)


class Sockets:
    def __init__(self, app: App, limiter: ConnectionLimiter, assets: Assets) -> None:
        self._app, self._limiter, self._assets = app, limiter, assets
        self._feed = CastleFeed(app)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """`?watch` makes it a spectator's, and `?page` a person's in place of a program's."""
        app, origin, is_page = self._app, request[ORIGIN], "page" in request.query
        socket, transport = await self._handshake(request)
        closing = CLOSING if app.tables.shutting_down else None
        if refusal := closing or self._limiter.enter(origin.address):
            with suppress(ConnectionError):
                await socket.send_str(_as_text({"type": "text", "text": refusal}))
                await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=refusal.encode())
            return socket
        try:
            preferences = Preferences.for_a_websocket("page" if is_page else "json")
            entry = Entry(origin, preferences, only_watches="watch" in request.query)
            await _Client(app, socket, transport, entry, self._feed, self._assets).run()
        finally:
            self._limiter.leave(origin.address)
        return socket

    async def _handshake(
        self, request: web.Request
    ) -> tuple[web.WebSocketResponse, asyncio.Transport]:
        socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS,
            heartbeat=_PING_SECONDS,
            autoping=False,  # so that a flood of pings is charged for
            max_msg_size=self._app.settings.limits.paste_characters,
            compress=False,
        )
        if (transport := request.transport) is None or not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="This address takes a WebSocket.")
        await socket.prepare(request)
        return socket, transport


class _Client:
    def __init__(
        self,
        app: App,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        entry: Entry,
        feed: CastleFeed,
        assets: Assets,
    ) -> None:
        self._app, self._socket, self._feed, self._assets = app, socket, feed, assets
        self._abort = partial(abort, transport)
        self._tcp = transport.get_extra_info("socket")
        self._unsent: deque[str] = deque()
        self._unsent_bytes = 0
        self._is_due = asyncio.Event()
        self._waits_its_turn = False  # at low priority
        self._lines_read = self._lines_answered = 0
        self._has_arrived = False  # until then it is not known whether they are banned
        self._asked_for_batch = False  # and so the session is charged for the next
        self._welcomed_at: list[Door | None] = []  # the latest, if any
        self._timer: Timer | None = None
        self._session = Session(app, self, entry)
        is_page = entry.preferences.in_a_browser
        self._page = PageOutput(app, self._session.visit, feed) if is_page else None

    async def run(self) -> None:
        writing = asyncio.create_task(self._write())
        if self._page:
            self._feed.subscribe(self._session.visit, self._send_at_low_priority)
        try:
            await self._read()
        finally:
            self._session.disconnected()
            self._feed.unsubscribe(self._session.visit)
            writing.cancel()
            self._after(_CLOSING_SECONDS, self._abort)  # closing waits for output to be read

    def queue(self, found: dict[str, Any]) -> None:
        self._unsent.append(text := _as_text(found))
        self._unsent_bytes += len(text)
        if self._unsent_bytes > self._app.settings.limits.output_backlog_bytes:
            self._abort()

    def _welcome(self) -> None:
        """Welcomes a page before all else, and again whenever what keeps it out has changed."""
        visit = self._session.visit
        if self._page and self._welcomed_at != [door := door_for(self._app, visit)]:
            self._welcomed_at = [door]
            self.queue(welcome(self._app, self._assets, visit.origin, door))

    # What the session calls.

    def show(self, message: m.Message, is_own: bool) -> None:
        self._welcome()
        if found := self._page.as_json(message) if self._page else as_json(message):
            self.queue(found)
        is_watching = self._session.visit.role == "watching"
        if is_watching or (isinstance(message, m.Text) and message.to_a_crowd):
            self._send_at_low_priority()
        else:
            self._is_due.set()

    def lines_done(self) -> None:
        self._lines_answered = self._lines_read
        self._has_arrived = self._asked_for_batch = True
        self._is_due.set()

    def close(self, failed: bool) -> None:
        self._is_due.set()
        self._after(_LINGER_SECONDS, self._abort)

    # Reading.

    async def _read(self) -> None:
        budget, thread_time = self._session.budget, self._app.clock.thread_time
        async for message in self._socket:
            if self._session.closed:
                continue
            began = thread_time()
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._take(message)
            # A pong that had to wait would be charged for what others did meanwhile.
            budget.charge(min(thread_time() - began, _LEAST_HOLD_SECONDS))
            if seconds := budget.wait():
                await asyncio.sleep(max(seconds, _LEAST_HOLD_SECONDS))

    def _take(self, message: WSMessage) -> None:
        session, text = self._session, message.data
        self._lines_read += 1
        session.note_input()
        session.budget.charge(_SECONDS_A_MESSAGE)
        if message.type is WSMsgType.BINARY:
            session.refuse("Send each line as a text message, not as a binary one.")
        elif "\n" in text.strip():
            session.refuse("Send each line as a message of its own.")
        elif text.strip():
            session.add_line(text if len(text) <= self._app.settings.limits.line_length else None)
        elif self._page:
            session.add_empty_line()
        if not session.is_busy:  # it was no command, so nothing else will answer it
            self.lines_done()

    # Writing.

    async def _write(self) -> None:
        try:
            while self._unsent or not self._session.closed:
                await self._is_due.wait()
                self._is_due.clear()
                if self._asked_for_batch:
                    self._asked_for_batch, meter = False, Meter(self._app.clock.thread_time)
                    await meter.run(self._send_batch())
                    self._session.budget.charge(meter.seconds)
                else:
                    await self._send_batch()
            is_restart = self._app.tables.shutting_down
            code = WSCloseCode.SERVICE_RESTART if is_restart else WSCloseCode.OK
            await self._socket.close(code=code)
        except Exception as error:
            if not isinstance(error, ConnectionError):
                log.exception("a socket's output failed")
            self._abort()

    async def _send_batch(self) -> None:
        """Sends what is waiting. A page is then told how things stand, unless more is to come."""
        session = self._session
        if self._page and self._has_arrived and not (session.closed or session.has_backlog):
            self._welcome()
            for found in self._page.changes():
                self.queue(found)
            self.queue({"type": "ready", "answered": self._lines_answered})
            self._after(_QUIET_SECONDS, self._send_at_low_priority)
        with _corked(self._tcp):
            while self._unsent:
                self._unsent_bytes -= len(text := self._unsent.popleft())
                await self._socket.send_str(text)

    def _send_at_low_priority(self) -> None:
        def send() -> None:
            self._waits_its_turn = False
            self._is_due.set()

        if not self._waits_its_turn:
            self._waits_its_turn = True
            self._app.low_priority.add(send)

    def _after(self, seconds: float, callback: Callable[[], object]) -> None:
        """Sets the one timer, in place of any that was set."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._app.clock.call_later(seconds, callback)
