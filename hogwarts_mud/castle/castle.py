"""The rooms that visits are in: walking between them, and being noticed there."""

from dataclasses import dataclass

from hogwarts_mud.castle.cast import Cast
from hogwarts_mud.castle.finds import Finds
from hogwarts_mud.castle.lore import SORTED, Action, Character, Lore
from hogwarts_mud.castle.quizzing import Quizzing
from hogwarts_mud.castle.rooms import Plan, Room
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.style import FAINT, marked
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

CROWD = 25  # in a room fuller than this, comings and goings pass without remark
_GIFTS_A_MINUTE = 3


@dataclass
class Explored:
    """All that the castle knows of one visit, but for a professor's question."""

    finds: frozenset[str]
    greeters: set[str]
    nudged: set[str]
    talking_to: str | None


class Castle:
    def __init__(self, plan: Plan, lore: Lore, visits: Visits, store: Store, clock: Clock) -> None:
        self.plan, self.lore, self._visits = plan, lore, visits
        self.cast = Cast(plan, lore, visits, clock, self._announce)
        self.finds, self.quizzing = Finds(visits, store, clock), Quizzing(store, clock)
        self.gifts = VisitThrottle(_GIFTS_A_MINUTE, 60, clock)
        self.talking_to: dict[int, str] = {}  # by visit, the character last spoken to in its room
        self._nudged: dict[int, set[str]] = {}  # by visit, the actions that may be offered

    def forget(self, visit: Visit) -> None:
        """Drops what was kept for a visit that has ended."""
        for part in (self.cast, self.finds, self.quizzing):
            part.forget(visit)
        self.talking_to.pop(visit.id, None)
        self._nudged.pop(visit.id, None)

    def explored_by(self, visit: Visit) -> Explored:
        nudged, listener = self._nudged.get(visit.id, set()), self.talking_to.get(visit.id)
        return Explored(self.finds.of(visit), self.cast.greeters_of(visit), nudged, listener)

    def restore(self, visit: Visit, explored: Explored) -> None:
        self.finds.hold(visit, explored.finds)
        self.cast.restore(visit, explored.greeters)
        self._nudged[visit.id] = explored.nudged
        if explored.talking_to and explored.talking_to in self.lore.characters:
            self.talking_to[visit.id] = explored.talking_to

    def turn_to(self, visit: Visit, character: str) -> None:
        self.talking_to[visit.id] = character

    def progress(self, visit: Visit) -> frozenset[str]:
        """The ids of all that they carry and have done."""
        return self.finds.of(visit) | ({SORTED} if visit.account else set())

    def characters_with(self, visit: Visit) -> dict[str, Character]:
        held = self.progress(visit)
        return {key: each.as_seen(held) for key, each in self.cast.in_room(visit.room).items()}

    def is_at_hand(self, action: Action, room: str) -> bool:
        is_with_them = not action.to or self.cast.room_of(self.lore.characters[action.to]) == room
        return action.room in (None, room) and is_with_them

    def nudge(self, visit: Visit) -> None:
        """Lets them be offered whatever they have the clues for in this room."""
        self._nudged.setdefault(visit.id, set()).update(self.solvable_here(visit))

    def offers(self, visit: Visit) -> list[str]:
        """The commands that a hint has given them, and have yet to try here."""
        nudged = self._nudged.get(visit.id, ())
        return [offer for key, offer in self.solvable_here(visit).items() if key in nudged]

    def solvable_here(self, visit: Visit) -> dict[str, str]:
        reach, actions = self.within_reach(visit), self.lore.actions
        return {k: offer for k, offer in reach.items() if self.is_at_hand(actions[k], visit.room)}

    def within_reach(self, visit: Visit) -> dict[str, str]:
        """The offer of each action that they have all the clues for, and have yet to do."""
        held = self.progress(visit)
        return {
            key: action.offer
            for key, action in self.lore.actions.items()
            if action.offer
            and held.issuperset([*action.needs, *action.clues])
            and held.isdisjoint(action.unless)
            and (key not in held or self._has_lost_what_it_gave(action, held))
        }

    def _has_lost_what_it_gave(self, action: Action, held: frozenset[str]) -> bool:
        """Whether they lack a thing that it gives, and that something yet to be done needs."""
        needed = {n for k, each in self.lore.actions.items() if k not in held for n in each.needs}
        return bool(needed.intersection(action.gives) - held)

    def _announce(self, room: str, text: str) -> None:
        company = self._visits.in_room(room)
        for each in self._visits.here(company) if len(company) <= CROWD else ():
            if each.table is None:
                self._visits.send(each, Text([marked(text, FAINT)]))

    def room_of(self, visit: Visit) -> Room:
        return self.plan.rooms[visit.room].as_seen(self.progress(visit))

    def remark(self, visit: Visit, text: str, only_here: bool = False) -> None:
        """Tells those who stand about in the visit's room what it did; or only this node's."""
        if onlookers := self._onlookers(visit):
            onlookers = self._visits.here(onlookers) if only_here else onlookers
            self._visits.send_all(onlookers, Text([marked(text, FAINT)]))

    def remark_on_renaming(self, visit: Visit, old: str) -> None:
        """Those with safe talk are not told, since one name after another could spell anything."""
        news = Text([marked(f"{old} is now called {visit.shown_name}.", FAINT)])
        self._visits.send_all((v for v in self._onlookers(visit) if not v.safe_talk), news)

    def _onlookers(self, visit: Visit) -> list[Visit]:
        company = self._visits.in_room(visit.room)
        if len(company) > CROWD or visit.only_watches or visit.must_log_in:
            return []
        return [v for v in company if v is not visit and v.table is None and not v.ignores(visit)]

    def walk(self, visit: Visit, room: str) -> None:
        self.remark(visit, f"{visit.shown_name} goes to {self.plan.rooms[room].name}.")
        self._visits.move(visit, room)
        self.quizzing.forget(visit)
        self.talking_to.pop(visit.id, None)
        self.remark(visit, f"{visit.shown_name} comes in.")

    def replace_plan(self, plan: Plan, lore: Lore) -> None:
        """Takes new rooms. Anyone whose room has gone is moved to the start."""
        self.plan, self.lore = plan, lore
        for visit in self._visits.connected():
            if visit.room not in plan.rooms:
                self._visits.move(visit, plan.start)
                news = f"Your room has gone, so you are in {self.room_of(visit).name}."
                if self._visits.has(visit.id) and not visit.must_log_in:
                    self._visits.notify(visit, news)
        self.cast.replace(plan, lore)
