"""A WebSocket as a session's client: a line in each message received, an object in each sent."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiohttp import WSCloseCode

from hogwarts_mud.app.app import App
from hogwarts_mud.app.door import Door, door_for
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.runtime.portable import dump, load
from hogwarts_mud.session.session import Entry, Session
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.web.assets import Assets
from hogwarts_mud.web.castle_feed import CastleFeed
from hogwarts_mud.web.page_output import PageOutput
from hogwarts_mud.web.socket_link import SocketArrival, SocketLink, as_text
from hogwarts_mud.web.welcome import welcome

log = logging.getLogger(__name__)
_QUIET_SECONDS = 20  # a page hears something this often, and so can tell that its network has gone
_LEAST_HOLD_SECONDS = 0.02
_SECONDS_A_MESSAGE = 0.0002  # for the system calls and turns of the loop, which no meter sees
_COUNTS, _PASSWORD_WORDS = "counts", "password words"  # entries that a page's link keeps


@dataclass
class _Counts:
    """A page's lines, at a planned handover."""

    read: int
    answered: int


class SocketClient:
    def __init__(
        self,
        app: App,
        link: SocketLink,
        arrival: SocketArrival,
        feed: CastleFeed,
        assets: Assets,
        kept: Mapping[str, bytes] | None = None,
    ) -> None:
        """With what its link has `kept`, it carries on from where another process left it."""
        self._app, self._link, self._feed, self._assets = app, link, feed, assets
        self._unsent: list[str] = []
        self._is_due = self._has_ended = False
        self._waits_its_turn = False  # at low priority
        self._lines_read = self._lines_answered = 0
        self._has_arrived = False  # until then it is not known whether they are banned
        self._asked_for_batch = False  # and so the session is charged for the next
        self._welcomed_at: list[Door | None] = []  # the latest, if any
        self._timer: Timer | None = None
        preferences = Preferences.for_a_websocket("page" if arrival.is_page else "json")
        entry = Entry(arrival.origin, preferences, arrival.only_watches)
        self._session = Session(app, self, entry, link.keep if link.keeps_state else None, kept)
        self._awaits_recount = False
        self._page = PageOutput(app, self._session.visit, feed) if arrival.is_page else None
        if self._page:
            feed.subscribe(self._session.visit, self._send_at_low_priority)
        if self._page and kept:
            self._take_over(self._page, kept)
        for text in self._session.take_unread():
            self.receive(text)

    def _take_over(self, page: PageOutput, kept: Mapping[str, bytes]) -> None:
        """After a crash some of the page's lines may be lost, so both ends count afresh."""
        if self._session.is_resumed:
            self._welcomed_at = [door_for(self._app, self._session.visit)]
            page.password_words = kept.get(_PASSWORD_WORDS, b"").decode(errors="replace")
        if counts := load(_Counts, kept.get(_COUNTS)):
            self._lines_read, self._lines_answered = counts.read, counts.answered
            self._link.keep(_COUNTS, b"")
        else:
            self._awaits_recount = True
            self._queue({"type": "recount"})

    # What the transport calls.

    def receive(self, text: str | None) -> None:
        """Takes a message. None stands for a binary one."""
        if self._session.is_resuming:
            self._session.puts_off_reading(text, partial(self.receive, text))
            self._link.pause_input(_LEAST_HOLD_SECONDS)
        elif not self._session.closed:
            began = self._app.clock.thread_time()
            self._take(text)
            self._charge(self._app.clock.thread_time() - began)

    def pinged(self) -> None:
        """Charges for a ping or a pong, of which there may be a flood."""
        if not self._session.closed:
            self._charge(0)

    def disconnected(self) -> None:
        self._has_ended = True
        self._session.disconnected()
        self._feed.unsubscribe(self._session.visit)
        if self._timer:
            self._timer.cancel()

    async def hold(self) -> None:
        """Starts no more lines, and waits for any that is running."""
        await self._session.hold()

    def hand_over(self) -> None:
        """Has the link keep all the rest, and ends the session without a word to anyone."""
        if self._session.closed:
            self._send()
            return
        self._session.hand_over(self._send)
        if self._page and self._session.has_arrived and not self._awaits_recount:
            self._link.keep(_COUNTS, dump(_Counts(self._lines_read, self._lines_answered)))
        self.disconnected()

    # What the session calls.

    def show(self, message: m.Message, is_own: bool) -> None:
        self._welcome()
        if found := self._page.as_json(message) if self._page else as_json(message):
            self._queue(found)
        if isinstance(message, m.AskPassword) and self._link.keeps_state:
            self._link.keep(_PASSWORD_WORDS, message.prompt.encode())
        is_watching = self._session.visit.role == "watching"
        if is_watching or (isinstance(message, m.Text) and message.to_a_crowd):
            self._send_at_low_priority()
        else:
            self._send_soon()

    def interject(self, text: str) -> None:
        self._link.send([as_text({"type": "text", "text": text})])

    def lines_done(self) -> None:
        self._lines_answered = self._lines_read
        self._has_arrived = self._asked_for_batch = True
        self._send_soon()

    def close(self, failed: bool) -> None:
        self._send_soon()

    def move(self, node_id: str) -> None:
        self.hand_over()
        self._link.move(node_id)

    # Reading.

    def _take(self, text: str | None) -> None:
        session = self._session
        if self._awaits_recount and text is None:  # the page counts from here
            self._awaits_recount = False
            return
        self._lines_read += not self._awaits_recount
        session.note_input()
        if text is None:
            session.refuse("Send each line as a text message, not as a binary one.")
        elif "\n" in text.strip():
            session.refuse("Send each line as a message of its own.")
        elif text.strip():
            session.add_line(text if len(text) <= self._app.settings.limits.line_length else None)
        elif self._page:
            session.add_empty_line()
        if not session.is_busy:  # it was no command, so nothing else will answer it
            self.lines_done()

    def _charge(self, seconds: float) -> None:
        self._session.budget.charge(seconds + _SECONDS_A_MESSAGE)
        if wait := self._session.budget.wait():
            self._link.pause_input(max(wait, _LEAST_HOLD_SECONDS))

    # Writing.

    def _queue(self, found: dict[str, Any]) -> None:
        self._unsent.append(as_text(found))

    def _welcome(self) -> None:
        """Welcomes a page before all else, and again whenever what keeps it out has changed."""
        visit = self._session.visit
        if self._page and self._welcomed_at != [door := door_for(self._app, visit)]:
            self._welcomed_at = [door]
            self._queue(welcome(self._app, self._assets, visit.origin, door))

    def _send_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._send)

    def _send_at_low_priority(self) -> None:
        def send() -> None:
            self._waits_its_turn = False
            self._send_soon()

        if not self._waits_its_turn:
            self._waits_its_turn = True
            self._app.low_priority.add(send)

    def _send(self) -> None:
        self._is_due = False
        if self._has_ended or self._session.is_resuming:
            return
        began = self._app.clock.thread_time()
        try:
            self._send_batch()
        except Exception:
            log.exception("a socket's output failed")
            self._end(WSCloseCode.INTERNAL_ERROR)
            return
        if self._asked_for_batch:
            self._asked_for_batch = False
            self._session.budget.charge(self._app.clock.thread_time() - began)
        if self._session.closed:
            is_restart = self._app.tables.shutting_down
            self._end(WSCloseCode.SERVICE_RESTART if is_restart else WSCloseCode.OK)

    def _send_batch(self) -> None:
        """Sends what is waiting. A page is then told how things stand, unless more is to come."""
        session = self._session
        if self._page and self._has_arrived and not (session.closed or session.has_backlog):
            self._welcome()
            for found in self._page.changes():
                self._queue(found)
            self._queue({"type": "ready", "answered": self._lines_answered})
            if self._timer:
                self._timer.cancel()
            self._timer = self._app.clock.call_later(_QUIET_SECONDS, self._send_at_low_priority)
        if self._unsent:
            batch, self._unsent = self._unsent, []
            self._link.send(batch)
        session.keep()

    def _end(self, code: int) -> None:
        self.disconnected()
        self._link.close(code)
