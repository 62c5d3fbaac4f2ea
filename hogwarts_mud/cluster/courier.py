"""Carrying letters to other nodes' visits: once and in order, even to one that is moving.

A letter is for a visit as of its latest move, and a node that has it otherwise passes the letter
over. The sender keeps it a while, and sends it again if the visit turns up without having read it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.cluster.presence import Presence
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import dump, load
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

_SECONDS_KEPT, _MOST_KEPT = 25, 5000


@dataclass
class Envelope:
    number: int
    kind: str
    letter: str  # as JSON
    readers: dict[int, int]  # by visit, its moves


class _Sent(NamedTuple):
    number: int
    kind: str
    letter: str
    readers: frozenset[int]


class Courier:
    def __init__(self, visits: Visits, presence: Presence, bus: Bus, clock: Clock) -> None:
        self._visits, self._presence, self._bus, self._clock = visits, presence, bus, clock
        self._kept: dict[int, _Sent] = {}  # by number
        self._number, self._tasks = 0, Tasks()
        visits.post.outgoing.subscribe(lambda found: self._post(*found))
        visits.came_back.subscribe(lambda visit: self._tasks.spawn(self._hand_to(visit)))
        presence.appeared.subscribe(self._send_again)
        bus.resync.subscribe(self._send_again_to)
        bus.subscribe(Envelope, lambda envelope: self._open(envelope, bus.sender))

    def _post(self, letter: object, readers: list[int]) -> None:
        self._number = number = self._number + 1
        sent = _Sent(number, type(letter).__name__, dump(letter).decode(), frozenset(readers))
        self._kept[number] = sent
        self._kept.pop(number - _MOST_KEPT, None)
        self._clock.call_later(_SECONDS_KEPT, lambda: self._kept.pop(number, None))
        self._presence.flush()
        self._send(sent, readers)

    def _send(self, sent: _Sent, readers: list[int]) -> None:
        node_of, mirrors = self._presence.node_of, self._visits.mirrors
        if moves := {each: mirrors[each].moves for each in readers if each in node_of}:
            node, *others = {node_of[each] for each in moves}
            envelope = Envelope(sent.number, sent.kind, sent.letter, moves)
            self._bus.publish(envelope, to=None if others else node)

    def _unread_by(self, visit: Visit) -> list[_Sent]:
        read = visit.letters_read.get(self._bus.node_id, 0)
        return [e for e in self._kept.values() if e.number > read and visit.id in e.readers]

    def _send_again(self, mirror: Visit) -> None:
        for sent in self._unread_by(mirror):
            self._send(sent, [mirror.id])

    def _send_again_to(self, node: str) -> None:
        for sent in self._kept.values():
            self._send(sent, [e for e in sent.readers if self._presence.node_of.get(e) == node])

    async def _hand_to(self, visit: Visit) -> None:
        """It is a task since the visit's session is still being made."""
        for number, kind, letter, _ in self._unread_by(visit):
            self._open(Envelope(number, kind, letter, {visit.id: visit.moves}), self._bus.node_id)

    def _open(self, envelope: Envelope, sender: str) -> None:
        if (known := self._visits.post.handlers.get(envelope.kind)) is None:
            return
        readers = [
            each
            for each in filter(None, map(self._visits.own, envelope.readers))
            if each.moves == envelope.readers[each.id]
            and each.letters_read.get(sender, 0) < envelope.number
        ]
        kind, handler = known
        if (letter := load(kind, envelope.letter.encode())) is not None:
            for each in readers:
                each.note_letter(sender, envelope.number)
            handler(letter, readers)
