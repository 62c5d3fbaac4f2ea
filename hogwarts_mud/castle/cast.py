"""Where the characters are, whom they have greeted, and the timer of those who wander."""

from collections.abc import Callable, Set
from dataclasses import dataclass

from hogwarts_mud.castle.lore import Character, Lore
from hogwarts_mud.castle.rooms import Plan, sentence
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

_SECONDS_IN_A_ROOM = 90


@dataclass
class Wandered:
    steps: int


class Cast:
    def __init__(
        self,
        plan: Plan,
        lore: Lore,
        visits: Visits,
        clock: Clock,
        announce: Callable[[str, str], None],
    ) -> None:
        """`announce` is given a room, and the news for those in it."""
        self._plan, self._lore = plan, lore
        self._visits, self._clock, self._announce = visits, clock, announce
        self._steps = 0
        self.wandered: Signal[Wandered] = Signal()
        self._timer: Timer | None = None
        self._greeted: dict[int, set[str]] = {}  # by visit

    def replace(self, plan: Plan, lore: Lore) -> None:
        self._plan, self._lore = plan, lore
        self.keep_time()

    @property
    def steps(self) -> int:
        return self._steps

    def carry_on_from(self, steps: int) -> None:
        self._steps = max(self._steps, steps)

    def greeters_of(self, visit: Visit) -> set[str]:
        return self._greeted.get(visit.id, set())

    def restore(self, visit: Visit, greeters: set[str]) -> None:
        self._greeted[visit.id] = greeters

    def room_of(self, character: Character) -> str:
        return character.rooms[self._steps % len(character.rooms)]

    def wait_for_a_visitor(self, character: Character) -> str:
        """Starts a wanderer's stay afresh, and returns the room."""
        if len(character.rooms) > 1:
            self.stop()
            self.keep_time()
        return self.room_of(character)

    def in_room(self, room: str) -> dict[str, Character]:
        return {k: each for k, each in self._lore.characters.items() if self.room_of(each) == room}

    def greet(self, visit: Visit, held: Set[str]) -> str | None:
        """A greeting from someone in the room who has not yet given one on this visit."""
        for key, character in self.in_room(visit.room).items():
            if character.greeting and key not in self._greeted.get(visit.id, ()):
                self._greeted.setdefault(visit.id, set()).add(key)
                return character.as_seen(held).greeting
        return None

    def forget(self, visit: Visit) -> None:
        self._greeted.pop(visit.id, None)
        self.keep_time()

    def keep_time(self) -> None:
        """Runs the wanderers' timer while someone stands about in the rooms, and only then."""
        wanted = any(len(each.rooms) > 1 for each in self._lore.characters.values()) and any(
            visit.table is None for room in self._plan.rooms for visit in self._visits.in_room(room)
        )
        if wanted and not self._timer:
            self._timer = self._clock.call_later(_SECONDS_IN_A_ROOM, self._step)
        elif not wanted:
            self.stop()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _step(self) -> None:
        self.wandered.emit(step := Wandered(self._steps + 1))
        self.follow(step)

    def follow(self, step: Wandered) -> None:
        """The first node whose timer runs out moves them for all."""
        if step.steps <= self._steps:
            return
        self.stop()
        before = [(each, self.room_of(each)) for each in self._lore.characters.values()]
        self._steps = step.steps
        for character, old in before:
            if (new := self.room_of(character)) != old:
                name = sentence(character.name)
                self._announce(old, character.goes or f"{name} goes out.")
                self._announce(new, character.comes or f"{name} comes in.")
        self.keep_time()
