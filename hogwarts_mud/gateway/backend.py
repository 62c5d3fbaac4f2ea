"""The castle at the far end of a link, which is made again whenever it is lost."""

import asyncio
import json
import logging
import secrets
from itertools import count
from typing import Any, TypeVar

import aiohttp
from aiohttp import web

from hogwarts_mud.gateway.pages import PageRelay
from hogwarts_mud.gateway.sessions import GIVE_UP_SECONDS, Remote, RemoteSocket, RemoteTerminal
from hogwarts_mud.link.channel import MOST_UNSENT, Channel
from hogwarts_mud.link.frames import Kind
from hogwarts_mud.link.trust import SECRET_NAME, NodeAddress
from hogwarts_mud.net.backend import CLOSING, Backend, Status
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.terminal.link import Arrival, Link
from hogwarts_mud.web.socket_link import ServeSocket, SocketArrival, SocketLink

log = logging.getLogger(__name__)
R = TypeVar("R", bound=Remote)
_PATIENCE_SECONDS, _CONNECT_SECONDS, _RETRY_SECONDS = 30, 10, 0.1
_ATTACHED_AT_ONCE = 100
_FAILED = "Something went wrong. Please connect again."
_REFUSALS = {
    403: f"the node does not know this gateway; give both the same {SECRET_NAME}",
    426: "the node has another version of the link; restart the gateway with the node's release",
}


class NodeBackend(Backend):
    def __init__(
        self, settings: Settings, clock: Clock, node: NodeAddress, limiter: ConnectionLimiter
    ) -> None:
        self.settings, self.clock, self._node, self._limiter = settings, clock, node, limiter
        self.is_linked = asyncio.Event()
        self.heading = ""  # for the operator's banner
        self._pages = PageRelay(node, self.is_linked)
        self._status = Status(settings.server.name, 0, 0, 0, is_closed=True, is_closing=False)
        self._channel: Channel | None = None  # while it takes input
        self._sessions: dict[int, Remote] = {}
        self._questions: dict[int, tuple[list[str], asyncio.Future[list[Any]]]] = {}
        self._numbers = count(1)
        self._left = b""  # by the last node, for the next
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        self._tasks = [asyncio.create_task(each) for each in (self._stay_linked(), self._wait())]

    async def close(self) -> None:
        self._status = self._status._replace(is_closing=True)
        for session in list(self._sessions.values()):
            session.dismiss(CLOSING)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._pages.close()

    # What the ports call.

    def status(self) -> Status:
        return self._status

    def open_terminal(self, link: Link, arrival: Arrival, connection: int) -> RemoteTerminal:
        number = next(self._numbers)
        return self._add(number, RemoteTerminal(link, arrival, number, connection, self._forget))

    def open_socket(self, link: SocketLink, arrival: SocketArrival) -> RemoteSocket:
        number = next(self._numbers)
        return self._add(number, RemoteSocket(link, arrival, number, self._forget))

    def site(self, serve_socket: ServeSocket) -> web.Application:
        return self._pages.application(serve_socket)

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

    def _add(self, number: int, session: R) -> R:
        self._sessions[number] = session
        if self._channel:
            session.attach(self._channel)
        return session

    def _forget(self, number: int) -> None:
        self._sessions.pop(number, None)

    async def _ask(self, *words: str) -> Any:
        """Waits for a node if need be, for as long as SSH allows for a login."""
        number, answer = next(self._numbers), asyncio.get_running_loop().create_future()
        self._questions[number] = list(words), answer
        if self._channel:
            self._channel.put_json(Kind.QUESTION, number, words)
        try:
            if found := await answer:
                return found[0]
            raise ConnectionError("The node cannot read its database.")
        finally:
            del self._questions[number]

    # The link.

    async def _stay_linked(self) -> None:
        url, told = f"{self._node.url}/link?gateway={secrets.token_hex(8)}", ""
        async with self._node.client() as client:
            while True:
                try:
                    async with asyncio.timeout(_CONNECT_SECONDS):
                        socket = await client.ws_connect(url, max_msg_size=MOST_UNSENT)
                except (aiohttp.ClientError, OSError) as error:
                    cause = _REFUSALS.get(getattr(error, "status", 0)) or str(error) or "no answer"
                    if cause != told and not isinstance(error, aiohttp.ServerDisconnectedError):
                        log.warning("the node cannot be reached", extra={"cause": (told := cause)})
                    await asyncio.sleep(_RETRY_SECONDS)
                    continue
                channel, told = Channel(socket), ""
                try:
                    await channel.run(self._read(channel), self._counts, _PATIENCE_SECONDS)
                finally:
                    self._detach()
                    await channel.close()

    def _counts(self) -> dict[str, int]:
        return {"total": self._limiter.total, "refused": self._limiter.refused}

    async def _read(self, channel: Channel) -> None:
        channel.put(Kind.LEFT, 0, self._left)
        async for frames in channel.batches():
            for kind, number, payload in frames:
                if session := self._sessions.get(number):
                    try:
                        session.take(kind, payload)
                    except Exception:
                        log.exception("a session's output failed")
                        session.dismiss(_FAILED)
                elif kind == Kind.BEAT:
                    found = json.loads(payload)
                    self._status = Status(*(found[name] for name in Status._fields))
                elif kind == Kind.QUESTION and number in self._questions:
                    if not (answer := self._questions[number][1]).done():
                        answer.set_result(json.loads(payload))
                elif kind == Kind.WELCOME:
                    self.heading, self._left = payload.decode(), b""
                    await self._attach(channel)
                elif kind == Kind.DRAIN:
                    self._detach()
                    channel.put(Kind.DRAIN)
                elif kind == Kind.LEFT:
                    self._left = payload
                    return

    async def _attach(self, channel: Channel) -> None:
        self._channel, waiting = channel, list(self._sessions)
        for done, number in enumerate(waiting, 1):
            if session := self._sessions.get(number):
                session.attach(channel)
            if done % _ATTACHED_AT_ONCE == 0:
                await channel.flush()
        channel.put(Kind.ALL_ATTACHED)
        for number, (words, _) in self._questions.items():
            channel.put_json(Kind.QUESTION, number, words)
        self.is_linked.set()
        log.info("linked", extra={"sessions": len(waiting)})

    def _detach(self) -> None:
        self._channel = None
        self.is_linked.clear()
        for session in self._sessions.values():
            session.detach()

    async def _wait(self) -> None:
        """Counts the seconds with no node, for those who are kept waiting."""
        seconds = 0
        while True:
            await asyncio.sleep(1)
            seconds = 0 if self._channel else seconds + 1
            for session in list(self._sessions.values()) if seconds else ():
                session.wait_a_second()
            if seconds > GIVE_UP_SECONDS:
                self._left = b""  # another node may have come and gone since
