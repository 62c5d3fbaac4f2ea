"""Keeping a mirror of every other node's visits in this one's directory."""

from dataclasses import dataclass, replace
from functools import partial

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.moderation.recent_talk import CarriedTalk, RecentTalk
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.portable import dump
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

SECONDS_TO_RETURN = 15  # for a visit that no node has
_MOST_DEPARTED = 1000


@dataclass
class Present:
    visits: list[Visit]
    is_all: bool = False  # that the sender has


@dataclass
class Moving:
    visit_id: int
    moves: int


@dataclass
class Departed:
    visit_id: int
    moves: int
    talk: CarriedTalk  # for a report that is made after coming back to another node


class Presence:
    """Two nodes' news of a visit can cross. That with the greater `moves` is the later."""

    def __init__(
        self, visits: Visits, castle: Castle, talk: RecentTalk, bus: Bus, clock: Clock
    ) -> None:
        self._visits, self._castle, self._talk = visits, castle, talk
        self._bus, self._clock, self._tasks = bus, clock, Tasks()
        self.node_of: dict[int, str] = {}  # by mirror
        self.appeared: Signal[Visit] = Signal()  # a mirror that is new, or is on another node now
        self.departed: Signal[Visit] = Signal()  # a mirror
        self._changed: set[int] = set()
        self._sent: dict[int, int] = {}  # by visit, a hash of what the others have
        self._awaited: dict[int, Timer] = {}  # by mirror
        self._departed: dict[int, int] = {}  # by visit, its moves; the latest last
        self._overtaken: dict[int, tuple[Visit, str]] = {}  # ours, that another node has already
        visits.changed.subscribe(self._note_change)
        visits.came_back.subscribe(lambda visit: self._forget(visit.id))
        visits.let_go.subscribe(self._let_go)
        visits.departed.subscribe(self._tell_of_departure)
        bus.subscribe(Present, self._take)
        bus.subscribe(Moving, self._take_move)
        bus.subscribe(Departed, self._take_departure)
        bus.joined.subscribe(self._tell_all)
        bus.resync.subscribe(self._tell_all)
        bus.gone.subscribe(self._await_all_of)

    def flush(self) -> None:
        """Publishes now those that are not as the other nodes have them."""
        changed, self._changed, news = sorted(self._changed), set(), []
        for visit in filter(None, map(self._visits.own, changed)):
            if self._sent.get(visit.id) != (mark := hash(dump(visit.mirrored()))):
                self._sent[visit.id] = mark
                news.append(_with_its_letters(visit))
        if news:
            self._bus.publish(Present(news))

    def _note_change(self, visit: Visit) -> None:
        async def flush() -> None:
            self.flush()

        if not self._bus.has_peers:
            self._sent.pop(visit.id, None)
            return
        if not self._changed:
            self._tasks.spawn(flush())
        self._changed.add(visit.id)

    def _tell_all(self, node: str) -> None:
        self.flush()
        self._bus.publish(Present([*map(_with_its_letters, self._visits.here())], True), to=node)

    def _let_go(self, visit: Visit) -> None:
        self._changed.add(visit.id)
        self.flush()
        self._sent.pop(visit.id, None)
        self._bus.publish(Moving(visit.id, visit.moves))
        self._await(visit.id)

    def _tell_of_departure(self, visit: Visit) -> None:
        self._sent.pop(visit.id, None)
        if elsewhere := self._overtaken.pop(visit.id, None):
            self._mirror(*elsewhere)
        elif self._bus.has_peers:
            self._note_departed(visit.id, visit.moves)
            self._bus.publish(Departed(visit.id, visit.moves, self._talk.carried_by(visit)))

    def _take(self, present: Present) -> None:
        if present.is_all:
            self._await_all_of(self._bus.sender)
        for visit in present.visits:
            if own := self._visits.own(visit.id):
                if visit.moves > own.moves:  # so its link to this node is about to end
                    own.lose_seat_to_another_connection()
                    self._overtaken[visit.id] = visit, self._bus.sender
            elif visit.moves > self._departed.get(visit.id, -1):
                self._mirror(visit, self._bus.sender)

    def _mirror(self, visit: Visit, node: str) -> None:
        old = self._visits.mirrors.get(visit.id)
        if old and old.moves > visit.moves:
            return
        self._forget(visit.id)
        self.node_of[visit.id] = node
        self._visits.mirror(visit)
        if visit.room not in self._castle.plan.rooms:  # its node has read newer files
            self._visits.move(visit, self._castle.plan.start)
        if old is None or old.moves < visit.moves:
            self._talk.note_return(visit)
            self.appeared.emit(visit)

    def _take_move(self, moving: Moving) -> None:
        if (mirror := self._visits.mirrors.get(moving.visit_id)) and mirror.moves <= moving.moves:
            self._await(mirror.id)

    def _take_departure(self, departed: Departed) -> None:
        self._note_departed(departed.visit_id, departed.moves)
        self._overtaken.pop(departed.visit_id, None)
        mirror = self._visits.mirrors.get(departed.visit_id)
        if mirror and mirror.moves <= departed.moves:
            self._talk.take(mirror, departed.talk)
            self._drop(mirror)

    def _note_departed(self, visit_id: int, moves: int) -> None:
        self._departed[visit_id] = max(moves, self._departed.pop(visit_id, 0))
        if len(self._departed) > _MOST_DEPARTED:
            del self._departed[next(iter(self._departed))]

    def _await_all_of(self, node: str) -> None:
        for visit_id in [each for each, its in self.node_of.items() if its == node]:
            self._await(visit_id)

    def _await(self, visit_id: int) -> None:
        self._forget(visit_id)
        give_up = partial(self._give_up, visit_id)
        self._awaited[visit_id] = self._clock.call_later(SECONDS_TO_RETURN, give_up)

    def _give_up(self, visit_id: int) -> None:
        self._drop(mirror := self._visits.mirrors[visit_id])
        self._castle.remark(mirror, f"{mirror.name} has gone.", only_here=True)

    def _drop(self, mirror: Visit) -> None:
        self._forget(mirror.id)
        self._talk.note_departure(mirror)
        self._visits.drop_mirror(mirror.id)
        self.departed.emit(mirror)

    def _forget(self, visit_id: int) -> None:
        self.node_of.pop(visit_id, None)
        if timer := self._awaited.pop(visit_id, None):
            timer.cancel()


def _with_its_letters(visit: Visit) -> Visit:
    return replace(visit.mirrored(), letters_read=visit.letters_read)
