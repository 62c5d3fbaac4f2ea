"""Messages between nodes: small dataclasses, known by their class's name.

They come in order from each sender, at most once, and are never stored. One that this release
does not know is passed over, so a new field needs a default. Whenever some may have been lost,
`resync` is emitted at both ends.
"""

import asyncio
import logging
from base64 import b64decode, b64encode
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import dump, load
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.node_line import NodeLine
from hogwarts_mud.store.nodes import NodeRow

log = logging.getLogger(__name__)
T = TypeVar("T")
_BATCH_SECONDS = 0.05
_NOTE_BYTES = 7900  # of PostgreSQL's 8,000, which leaves room for a heading


@dataclass
class _Hello:
    """The sender has begun to listen, or has begun again."""


class Bus:
    def __init__(self, line: NodeLine | None, clock: Clock, pulse: Clock) -> None:
        """`clock` is the one that messages' moments are on, and `pulse` times the batches."""
        self._line, self._clock, self._pulse = line, clock, pulse
        self.node_id = line.lease.node_id if line else ""
        self.peers: set[str] = set()
        self.sender = ""  # of the message that is being handled
        # Each gives a peer's id. After `joined` or `resync`, send it all that it should know.
        self.joined: Signal[str] = Signal()
        self.resync: Signal[str] = Signal()
        self.gone: Signal[str] = Signal()
        self._handlers: dict[str, tuple[type, list[Callable[[Any], object]]]] = {}
        self._outbox: list[tuple[str | None, bytes]] = []
        self._parts: list[str] = []  # of the batch that is coming in
        self._sending, self._tasks = asyncio.Lock(), Tasks()
        self._is_open = self._must_greet = False
        if line:
            line.heard.subscribe(self._hear)

    @property
    def has_peers(self) -> bool:
        return bool(self.peers)

    def subscribe(self, kind: type[T], handler: Callable[[T], object]) -> None:
        known, handlers = self._handlers.setdefault(kind.__name__, (kind, []))
        assert known is kind, f"two kinds of message are called {kind.__name__}"
        handlers.append(handler)

    def publish(self, message: object, to: str | None = None) -> None:
        """Sends it to one peer, or to all."""
        if not (to in self.peers if to else self.peers):
            return
        if not self._outbox:
            self._pulse.call_later(_BATCH_SECONDS, lambda: self._tasks.spawn(self.flush()))
        name = type(message).__name__.encode()
        self._outbox.append((to, b"%s %s" % (name, dump(message, self._clock.now()))))

    async def flush(self) -> None:
        """Sends now what is waiting for the next batch."""
        async with self._sending:
            waiting, self._outbox = self._outbox, []
            try:
                if waiting and self._line:
                    await self._line.send(self._as_notes(waiting))
            except StoreError as error:
                log.info("messages to other nodes were lost", extra={"cause": str(error)})
                self._must_greet = True

    def open(self) -> None:
        self._is_open = self._must_greet = True

    async def close(self) -> None:
        await self.flush()
        self._is_open, self.peers = False, set()

    def take_roll(self, nodes: Collection[NodeRow], has_reconnected: bool) -> None:
        if not self._is_open:
            return
        for node_id in self.peers - {each.id for each in nodes}:
            self.peers.remove(node_id)
            self.gone.emit(node_id)
        known = set(self.peers)
        self.peers |= {each.id for each in nodes if each.phase != "starting"} - {self.node_id}
        must_greet, self._must_greet = self._must_greet or has_reconnected, False
        if must_greet:
            self.publish(_Hello())
        for node_id in sorted(self.peers):
            if node_id not in known:
                self.joined.emit(node_id)
            elif must_greet:
                self.resync.emit(node_id)

    def _as_notes(self, waiting: list[tuple[str | None, bytes]]) -> list[tuple[str | None, str]]:
        """Notes that are sent together arrive together, unless two are the same."""
        notes: list[tuple[str | None, str]] = []
        for to, run in groupby(waiting, key=lambda each: each[0]):
            text = b64encode(b"\n".join(message for _, message in run)).decode()
            parts = [text[at : at + _NOTE_BYTES] for at in range(0, len(text), _NOTE_BYTES)]
            for index, part in enumerate(parts):
                notes.append((to, f"{self.node_id} {len(notes)} {index} {len(parts)} {part}"))
        return notes

    def _hear(self, note: str) -> None:
        try:
            sender, _, index, count, part = note.split(" ")
            self._parts[int(index) :] = [part]
            if len(self._parts) != int(count) or sender == self.node_id:
                return
            parts, self._parts = self._parts, []
            messages = b64decode("".join(parts)).split(b"\n")
        except ValueError:
            log.warning("a note that no node sent was passed over")
            return
        for message in messages if self._is_open else ():
            try:
                self._handle(sender, message)
            except Exception:
                log.exception("a message from another node failed")

    def _handle(self, sender: str, message: bytes) -> None:
        self.sender = sender
        name, _, body = message.partition(b" ")
        if sender not in self.peers:
            self.peers.add(sender)
            self.joined.emit(sender)
        elif name.decode() == _Hello.__name__:
            self.resync.emit(sender)
        if known := self._handlers.get(name.decode()):
            kind, handlers = known
            if (found := load(kind, body, self._clock.now())) is not None:
                for handler in handlers:
                    handler(found)
