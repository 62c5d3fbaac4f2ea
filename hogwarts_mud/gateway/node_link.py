"""A gateway's link to one address, which is made again whenever it is lost."""

import asyncio
import json
import logging
from collections.abc import Coroutine
from typing import Any, Protocol, TypeVar

import aiohttp

from hogwarts_mud.gateway.sessions import Remote
from hogwarts_mud.link.channel import MOST_UNSENT, Channel
from hogwarts_mud.link.frames import FAILED, Kind
from hogwarts_mud.link.roster import Roster
from hogwarts_mud.link.trust import NodeAddress
from hogwarts_mud.net.backend import Status

log = logging.getLogger(__name__)
T = TypeVar("T")
_PATIENCE_SECONDS, _CONNECT_SECONDS, _RETRY_SECONDS = 30, 10, 0.1
_SILENT = f"no answer in {_CONNECT_SECONDS} seconds; it may still be starting"
_REFUSALS = {
    426: "the node has another version of the link; restart the gateway with the node's release",
}


class Gateway(Protocol):
    name: str
    left: bytes  # by the last node, for the next

    def counts(self) -> dict[str, int]: ...

    def wants(self, link: "NodeLink") -> bool: ...

    def take_beat(self, link: "NodeLink", status: Status, before: Roster) -> None: ...

    async def take_welcome(self, link: "NodeLink", channel: Channel, heading: str) -> None: ...

    def take_answer(self, number: int, answer: list[Any]) -> None: ...

    def take_move(self, session: Remote, node_id: str) -> None: ...

    def take_drain(self) -> None: ...

    def take_loss(self, link: "NodeLink", sessions: list[Remote], left: bytes) -> None: ...


class NodeLink:
    def __init__(self, address: NodeAddress, gateway: Gateway) -> None:
        self.address, self._gateway, self.client = address, gateway, address.client()
        self.roster = Roster()  # from the last beat, even of a link that has been lost
        self.channel: Channel | None = None  # while it takes input
        self.sessions: dict[int, Remote] = {}  # it is heard for these alone
        self.has_drained = False
        self._open: Channel | None = None
        self._left = b""
        self._requests: set[asyncio.Task[Any]] = set()

    @property
    def load(self) -> int:
        return len(self.sessions) + self.roster.others_sessions

    @property
    def quiet_seconds(self) -> int:
        return self._open.quiet_seconds if self._open else 0

    def give_up(self) -> None:
        if self._open:
            self.channel = None
            self._open.drop()

    async def while_it_lasts(self, request: Coroutine[Any, Any, T]) -> T:
        """Raises ClientConnectionError if the link is lost, since a frozen node never answers."""
        self._requests.add(task := asyncio.create_task(request))
        try:
            await asyncio.wait([task])
        finally:
            self._requests.remove(task)
            task.cancel()
        if task.cancelled():
            raise aiohttp.ClientConnectionError
        return task.result()

    async def run(self) -> None:
        """For as long as the gateway wants it."""
        url, told, gateway = f"{self.address.url}/link", "", self._gateway
        async with self.client:
            while gateway.wants(self):
                try:
                    async with asyncio.timeout(_CONNECT_SECONDS):
                        socket = await self.client.ws_connect(
                            url, params={"gateway": gateway.name}, max_msg_size=MOST_UNSENT
                        )
                except (aiohttp.ClientError, OSError) as error:
                    cause = _REFUSALS.get(getattr(error, "status", 0)) or str(error) or _SILENT
                    is_expected = isinstance(error, aiohttp.ServerDisconnectedError)
                    if cause != told and not is_expected and gateway.wants(self):
                        about = {"url": self.address.url, "cause": (told := cause)}
                        log.warning("a node cannot be reached", extra=about)
                else:
                    told = ""
                    await self._use(Channel(socket))
                    if self.has_drained:
                        continue
                await asyncio.sleep(_RETRY_SECONDS)

    async def _use(self, channel: Channel) -> None:
        self._open, self._left, self.has_drained = channel, b"", False
        try:
            await channel.run(self._read(channel), self._gateway.counts, _PATIENCE_SECONDS)
        finally:
            self._detach()
            sessions, self.sessions, self._open = list(self.sessions.values()), {}, None
            for request in self._requests:
                request.cancel()
            self._gateway.take_loss(self, sessions, self._left)
            await channel.close()

    async def _read(self, channel: Channel) -> None:
        gateway = self._gateway
        channel.put(Kind.LEFT, 0, gateway.left)
        async for frames in channel.batches():
            for kind, number, payload in frames:
                if session := self.sessions.get(number):
                    self._take(session, kind, payload)
                elif kind == Kind.BEAT:
                    found, before = json.loads(payload), self.roster
                    self.roster = Roster.read(found["roster"])
                    status = Status(*(found[name] for name in Status._fields))
                    gateway.take_beat(self, status, before)
                elif kind == Kind.QUESTION:
                    gateway.take_answer(number, json.loads(payload))
                elif kind == Kind.WELCOME:
                    await gateway.take_welcome(self, channel, payload.decode())
                elif kind == Kind.DRAIN:
                    self._detach()
                    self.has_drained = True
                    channel.put(Kind.DRAIN)
                    gateway.take_drain()
                elif kind == Kind.LEFT:
                    self._left = payload
                    return

    def _take(self, session: Remote, kind: int, payload: bytes) -> None:
        try:
            if kind == Kind.MOVE:
                node_id, taken = json.loads(payload)
                del self.sessions[session.number]
                session.take_back(taken)
                self._gateway.take_move(session, node_id)
            else:
                session.take(kind, payload)
        except Exception:
            log.exception("a session's output failed")
            session.dismiss(FAILED)

    def _detach(self) -> None:
        self.channel = None
        for session in self.sessions.values():
            session.detach()
