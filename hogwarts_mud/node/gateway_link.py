"""A node's end of its link to one gateway, and the sessions that it carries."""

import asyncio
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from hogwarts_mud.link.arrivals import arrival_from
from hogwarts_mud.link.channel import Channel
from hogwarts_mud.link.frames import FAILED, Kind, LinkError
from hogwarts_mud.link.roster import Roster
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.node.sessions import FarSocket, FarTerminal
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.terminal.link import Arrival

log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 30
_QUESTIONS = ("is_closed", "any_keys", "has_account", "operator_with", "ban_on")


class GatewayLink:
    def __init__(
        self,
        backend: AppBackend,
        channel: Channel,
        limiter: ConnectionLimiter,
        roster: Callable[["GatewayLink"], Roster],
    ) -> None:
        """`limiter` counts the connections of every gateway together."""
        self._backend, self.channel, self._limiter = backend, channel, limiter
        self._roster = roster
        self.sessions: dict[int, FarTerminal | FarSocket] = {}
        self.counts = {"total": 0, "refused": 0}  # of its connections, at its last beat
        self.has_attached, self.is_drained, self.has_ended = (asyncio.Event() for _ in range(3))
        self._kept: defaultdict[int, dict[str, bytes]] = defaultdict(dict)  # until its ATTACH
        self._counted: dict[int, tuple[str, int]] = {}  # each session's address and connection
        self._sharing: Counter[tuple[str, int]] = Counter()
        self._tasks = Tasks()
        self._status = backend.status()
        self._is_draining = False

    async def run(
        self, greet: Callable[[bytes], Awaitable[None]], lose: Callable[[], None]
    ) -> None:
        """`greet` is given what the last node left, and returns when this one is open.

        `lose` is called at the end, while it still has its sessions.
        """
        try:
            await self.channel.run(self._read(greet), self._beat, _PATIENCE_SECONDS)
        finally:
            lose()
            for number in list(self.sessions):
                self._end(number)
            for event in (self.has_attached, self.is_drained, self.has_ended):
                event.set()

    def drain(self) -> None:
        self._is_draining = True
        self.channel.put(Kind.DRAIN)

    def beat_now(self) -> None:
        self.channel.put_json(Kind.BEAT, 0, self._beat())

    def _beat(self) -> dict[str, Any]:
        if not self._is_draining:  # a castle that is handed over is not closing
            self._status = self._backend.status()
        return self._status._asdict() | {"roster": vars(self._roster(self))}

    async def _read(self, greet: Callable[[bytes], Awaitable[None]]) -> None:
        async for frames in self.channel.batches():
            for kind, number, payload in frames:
                if kind == Kind.QUESTION:
                    self._tasks.spawn(self._answer(number, *json.loads(payload)))
                elif number:
                    try:
                        self._take(kind, number, payload)
                    except Exception:
                        log.exception("a session's input failed")
                        self.channel.put(Kind.REFUSE, number, FAILED.encode())
                elif kind == Kind.BEAT:
                    self.counts = json.loads(payload)
                elif kind == Kind.LEFT:
                    await greet(payload)
                    self.beat_now()
                    self.channel.put(Kind.WELCOME, 0, self._backend.heading().encode())
                elif kind == Kind.ALL_ATTACHED:
                    self.has_attached.set()
                elif kind == Kind.DRAIN:
                    self.is_drained.set()

    def _take(self, kind: int, number: int, payload: bytes) -> None:
        if kind == Kind.DISCONNECTED:
            self._end(number)
            self.channel.put(Kind.DISCONNECTED, number)
        elif session := self.sessions.get(number):
            if kind == Kind.SYNC:
                session.sync()
            else:
                session.taken += 1
                session.take(kind, payload)
        elif kind == Kind.KEEP:
            name, _, value = payload.partition(b"\0")
            self._kept[number][name.decode()] = value
        elif kind == Kind.ATTACH:
            self._attach(number, json.loads(payload), self._kept.pop(number, {}))

    def _attach(self, number: int, found: dict[str, Any], kept: dict[str, bytes]) -> None:
        arrival = arrival_from(found["arrival"])
        if not arrival.origin.operator:
            connection = arrival.origin.address, found["connection"]
            elsewhere = None if kept else self._backend.app.visits.mirrors_from
            is_counted = self._sharing[connection]
            refusal = None if is_counted else self._limiter.enter(connection[0], elsewhere)
            if refusal is None:
                self._counted[number] = connection
                self._sharing[connection] += 1
            elif not kept:  # a lower limit drops nobody who is already here
                self.channel.put(Kind.REFUSE, number, refusal.encode())
                return
        place = self._backend, self.channel, number, self._forget
        if isinstance(arrival, Arrival):
            self.sessions[number] = FarTerminal(*place, arrival, kept, found["wants_objects"])
        else:
            self.sessions[number] = FarSocket(*place, arrival, kept)

    def _end(self, number: int) -> None:
        if session := self._forget(number):
            session.connection.disconnected()

    def _forget(self, number: int) -> FarTerminal | FarSocket | None:
        if connection := self._counted.pop(number, None):
            self._sharing[connection] -= 1
            if not self._sharing[connection]:
                del self._sharing[connection]
                self._limiter.leave(connection[0])
        return self.sessions.pop(number, None)

    async def _answer(self, number: int, question: str, *arguments: str) -> None:
        if question not in _QUESTIONS:
            raise LinkError("an unknown question")
        try:
            answer = [await getattr(self._backend, question)(*arguments)]
        except StoreError:
            log.exception("a login could not be checked")
            answer = []
        self.channel.put_json(Kind.QUESTION, number, answer)
