"""What people have lately said to each other, and who has lately left. It is in memory only."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from hogwarts_mud.castle.castle import CROWD
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.account_changes import AccountChange, Renaming
from hogwarts_mud.store.moderation import QuotedLine
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

MOST_LINES = 20
_MOST_SPEAKERS = 30  # whose lines are kept for one hearer
_MOST_GONE, _GONE_SECONDS = 1000, 3600


class _Said(NamedTuple):
    number: int
    line: QuotedLine


@dataclass(slots=True)
class Person:
    """What is remembered of a visit. One who is known only by name has no `visit_id`."""

    name: str
    account_id: int | None = None
    visit_id: int | None = None
    address: str | None = None
    key: str | None = None
    former_names: tuple[str, ...] = ()
    is_erased: bool = False
    left_at: float = 0
    latest_visit: int = 0  # when they left
    heard: dict[int, list[_Said]] = field(default_factory=dict)  # by speaker's visit, latest last
    to_crowds: list[_Said] = field(default_factory=list)  # kept once, and not for each hearer

    def was_called(self, name: str) -> bool:
        return skeleton(name) in map(skeleton, (self.name, *self.former_names))


class RecentTalk:
    def __init__(self, visits: Visits, clock: Clock) -> None:
        self._visits, self._clock, self._numbers = visits, clock, count()
        self._here: dict[int, Person] = {}  # by visit id
        self._gone: dict[int, Person] = {}  # the latest last

    def person(self, visit: Visit) -> Person:
        person = self._kept(visit)
        # A visit that is shut out loses its name, and one that is signed out its account.
        person.name, person.former_names = visit.name or person.name, visit.former_names
        person.account_id = visit.account_id or person.account_id
        return person

    def note(self, speaker: Visit, hearers: Collection[Visit], channel: str, words: str) -> None:
        own, line = self.person(speaker), (self._clock.timestamp(), speaker.name, channel, words)
        said = _Said(next(self._numbers), QuotedLine(*line))
        if len(hearers) > CROWD:
            own.to_crowds = [*own.to_crowds, said][-MOST_LINES:]
            return
        for hearer in hearers:
            heard = self._kept(hearer).heard
            heard[speaker.id] = [*heard.pop(speaker.id, ()), said][-MOST_LINES:]
            if len(heard) > _MOST_SPEAKERS:
                del heard[next(iter(heard))]

    def has_heard(self, hearer: Visit, speaker: Visit) -> bool:
        return speaker.id in self._kept(hearer).heard

    def note_departure(self, visit: Visit) -> None:
        """Call it while the visit is still in the directory."""
        person = self.person(visit)
        self._here.pop(visit.id, None)
        if person.is_erased:
            return
        person.left_at, person.latest_visit = self._clock.now(), self._visits.last_id
        if person.name and not visit.only_watches:
            self._gone[visit.id] = person
        self._forget_the_long_gone()

    def follow(self, change: AccountChange) -> None:
        """Keeps a later report from storing a name that an operator has changed or erased."""
        everyone = list(self._everyone())
        for own in (each for each in everyone if each.account_id == change.account.id):
            if isinstance(change, Renaming):
                own.name = change.new_name
            elif change.by_operator and own.visit_id:
                own.is_erased = True
                self._gone.pop(own.visit_id, None)
                for each in everyone:
                    each.heard.pop(own.visit_id, None)

    def named(self, name: str, asker: Visit) -> Person | None:
        """Who the asker last heard by that name; or else whoever has it, or lately had it."""
        self._forget_the_long_gone()
        for speaker, lines in reversed(self._kept(asker).heard.items()):
            is_meant = any(skeleton(each.line.name) == skeleton(name) for each in lines)
            if is_meant and (found := self._with_id(speaker)):
                return found
        if visit := self._visits.with_name(name):
            return self.person(visit)
        return next((each for each in self._everyone() if each.was_called(name)), None)

    def between(self, one: Person, other: Person) -> list[QuotedLine]:
        """The latest lines that each has said in the other's hearing, on any of their visits."""
        ones, others = self._visits_of(one), self._visits_of(other)
        said = {each for person in (*ones, *others) for each in person.to_crowds}
        for hearers, speakers in ((ones, others), (others, ones)):
            for hearer in hearers:
                said.update(*(hearer.heard.get(each.visit_id or 0, ()) for each in speakers))
        return [each.line for each in sorted(said)[-MOST_LINES:]]

    def _visits_of(self, person: Person) -> list[Person]:
        if person.account_id is None:
            return [person]
        return [each for each in self._everyone() if each.account_id == person.account_id]

    def _everyone(self) -> Iterator[Person]:
        yield from map(self.person, self._visits)
        yield from reversed(self._gone.values())

    def _with_id(self, visit_id: int) -> Person | None:
        visit = self._visits.get(visit_id)
        return self.person(visit) if visit else self._gone.get(visit_id)

    def _kept(self, visit: Visit) -> Person:
        if found := self._here.get(visit.id) or self._gone.get(visit.id):
            return found
        key = visit.origin.key.fingerprint if visit.origin.key else None
        person = Person(visit.name, visit.account_id, visit.id, visit.origin.address, key)
        if self._visits.get(visit.id):  # a line can be overtaken by its visit's end
            self._here[visit.id] = person
        return person

    def _forget_the_long_gone(self) -> None:
        oldest = self._clock.now() - _GONE_SECONDS
        while self._gone:
            visit_id, person = next(iter(self._gone.items()))
            if len(self._gone) <= _MOST_GONE and person.left_at > oldest:
                return
            del self._gone[visit_id]
