"""What people have lately said to each other, and who has lately left. It is in memory only."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hogwarts_mud.castle.castle import CROWD
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.portable import Moment
from hogwarts_mud.runtime.serials import Serials
from hogwarts_mud.store.account_changes import AccountChange, Renaming
from hogwarts_mud.store.moderation import QuotedLine
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

_MOST_LINES = 20  # of tells, and as many of other talk
_MOST_SPEAKERS = 30  # whose lines are kept for one hearer
_MOST_GONE, _GONE_SECONDS = 1000, 3600


class Said(NamedTuple):
    number: int
    line: QuotedLine
    latest_hearer: int  # a visit's id


def _latest(lines: Iterable[Said]) -> list[Said]:
    """Counts tells apart, so that chatter cannot push them out."""
    lines = sorted({each.number: each for each in lines}.values())
    tells = [each for each in lines if each.line.channel == "tell"]
    others = [each for each in lines if each.line.channel != "tell"]
    return sorted(tells[-_MOST_LINES:] + others[-_MOST_LINES:])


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
    left_at: Moment = 0
    latest_visit: int = 0  # when they left
    heard: dict[int, list[Said]] = field(default_factory=dict)  # by speaker's visit, latest last
    to_crowds: list[Said] = field(default_factory=list)  # kept once, and not for each hearer
    hearers: dict[int, None] = field(default_factory=dict)  # their visits, the latest last

    def hear(self, speaker: "Person", lines: list[Said]) -> None:
        own, other = self.visit_id or 0, speaker.visit_id or 0
        self.heard[other] = _latest([*self.heard.pop(other, ()), *lines])
        speaker.hearers[own] = speaker.hearers.pop(own, None)
        for latest in (self.heard, speaker.hearers):
            if len(latest) > _MOST_SPEAKERS:
                del latest[next(iter(latest))]

    def was_called(self, name: str) -> bool:
        return skeleton(name) in map(skeleton, (self.name, *self.former_names))

    def may_be_earlier_visit_of(self, other: "Person") -> bool:
        """Whether this is a guest who had the other's address and a name of theirs."""
        if self.account_id or self.address is None or self.address != other.address:
            return False
        return any(map(self.was_called, (other.name, *other.former_names)))


@dataclass
class SavedTalk:
    """Each line once, and for each person the numbers of those that they heard, by speaker."""

    said: list[Said]
    people: list[tuple[Person, dict[int, list[int]]]]
    next_number: int


class _Exchange(NamedTuple):
    other: Person  # with no lines
    heard: list[Said]
    told: list[Said]


@dataclass
class CarriedTalk:
    """What one visit and others have said to each other, for a node that has not heard it."""

    exchanges: list[_Exchange]
    to_crowds: list[Said]


class RecentTalk:
    def __init__(self, visits: Visits, clock: Clock) -> None:
        self._visits, self._clock, self.numbers = visits, clock, Serials()
        self._here: dict[int, Person] = {}  # by visit id
        self._gone: dict[int, Person] = {}  # the latest last

    def person(self, visit: Visit) -> Person:
        person = self._kept(visit)
        # A visit that is shut out loses its name, and one that is signed out its account.
        person.name, person.former_names = visit.name or person.name, visit.former_names
        person.account_id = visit.account_id or person.account_id
        return person

    def note(self, speaker: Visit, hearers: Collection[Visit], channel: str, words: str) -> Said:
        line = QuotedLine(self._clock.timestamp(), speaker.name, channel, words)
        said = Said(self.numbers.next(), line, max((each.id for each in hearers), default=0))
        self.keep(said, speaker, hearers, len(hearers) > CROWD)
        return said

    def keep(self, said: Said, speaker: Visit, hearers: Iterable[Visit], to_a_crowd: bool) -> None:
        self.numbers.note(said.number)
        own = self.person(speaker)
        if to_a_crowd:
            own.to_crowds = _latest([*own.to_crowds, said])
        for hearer in () if to_a_crowd else hearers:
            self._kept(hearer).hear(own, [said])

    def carried_by(self, visit: Visit) -> CarriedTalk:
        own, exchanges = self._kept(visit), []
        for other_id in own.hearers | dict.fromkeys(own.heard):
            if other := self._known(other_id):
                bare = replace(other, heard={}, to_crowds=[], hearers={}, left_at=0)
                lines = own.heard.get(other_id, []), other.heard.get(visit.id, [])
                exchanges.append(_Exchange(bare, *lines))
        return CarriedTalk(exchanges, own.to_crowds)

    def take(self, visit: Visit, carried: CarriedTalk) -> None:
        own = self.person(visit)
        own.to_crowds = _latest([*own.to_crowds, *carried.to_crowds])
        for bare, heard, told in carried.exchanges:
            self.numbers.note(max((each.number for each in (*heard, *told)), default=0))
            other_id = bare.visit_id or 0
            if (other := self._known(other_id)) is None:
                other = self._gone[other_id] = replace(bare, left_at=self._clock.now())
            if heard and not other.is_erased:
                own.hear(other, heard)
            if told:
                other.hear(own, told)
        self._forget_the_long_gone()

    def _known(self, visit_id: int) -> Person | None:
        visit = self._visits.get(visit_id)
        return self.person(visit) if visit else self._gone.get(visit_id)

    def has_heard(self, hearer: Visit, speaker: Visit) -> bool:
        return bool(self._heard(self._kept(hearer), self._kept(speaker)))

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

    def saved(self) -> SavedTalk:
        """Has everyone as gone, until `note_return`."""
        now, latest = self._clock.now(), self._visits.last_id
        own = map(self.person, self._visits.here(self._visits))
        here = (replace(each, left_at=now, latest_visit=latest) for each in own)
        people = [*self._gone.values(), *here]
        said = {s.number: s for each in people for lines in each.heard.values() for s in lines}
        heard = ({k: [s.number for s in v] for k, v in each.heard.items()} for each in people)
        bare = (replace(each, heard={}) for each in people)
        return SavedTalk([*said.values()], [*zip(bare, heard, strict=True)], self.numbers.next())

    def restore(self, saved: SavedTalk) -> None:
        said = {s.number: s for s in saved.said}
        self.numbers.note(saved.next_number)
        for person, heard in saved.people:
            person.heard = {key: [said[n] for n in numbers] for key, numbers in heard.items()}
            self._gone[person.visit_id or 0] = person

    def note_return(self, visit: Visit) -> None:
        if person := self._gone.pop(visit.id, None):
            self._here[visit.id] = replace(person, left_at=0, latest_visit=0)

    def apply_change(self, change: AccountChange) -> None:
        """Keeps a later report from storing a name that an operator has changed or erased."""
        self._apply_among(list(self._everyone()), change)

    def apply_on_return(
        self, change: AccountChange, visit: Visit, talk: CarriedTalk | None
    ) -> None:
        """As `apply_change`, for a visit and the people that it has brought."""
        others = (self._known(each.other.visit_id or 0) for each in talk.exchanges) if talk else ()
        self._apply_among([self.person(visit), *filter(None, others)], change)

    def _apply_among(self, everyone: list[Person], change: AccountChange) -> None:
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
        own, key = self._kept(asker), skeleton(name)
        speakers: dict[int, Person] = {}  # by the number of their last line under that name
        for person in self._everyone():
            last_lines = {each.line.name: each.number for each in self._heard(own, person)}
            speakers |= {n: person for used, n in last_lines.items() if skeleton(used) == key}
        if speakers:
            return speakers[max(speakers)]
        if visit := self._visits.with_name(name):
            return self.person(visit)
        return next((each for each in self._everyone() if each.was_called(name)), None)

    def guest_called(self, name: str) -> Person | None:
        self._forget_the_long_gone()
        guests = (each for each in self._everyone() if each.account_id is None)
        return next((each for each in guests if each.was_called(name)), None)

    def names_heard_by(self, visit: Visit) -> set[str]:
        own = self._kept(visit)
        return {said.line.name for each in self._everyone() for said in self._heard(own, each)}

    def between(self, one: Person, other: Person) -> list[QuotedLine]:
        """The latest lines that each has said in the other's hearing, on any of their visits."""
        ones, others = self._visits_of(one), self._visits_of(other)
        said = {each for person in (*ones, *others) for each in person.to_crowds}
        for hearers, speakers in ((ones, others), (others, ones)):
            for hearer in hearers:
                said.update(*(hearer.heard.get(each.visit_id or 0, ()) for each in speakers))
        return [each.line for each in _latest(said)]

    def _visits_of(self, person: Person) -> list[Person]:
        earlier = [each for each in self._gone.values() if each.may_be_earlier_visit_of(person)]
        if person.account_id is None:
            return [person, *earlier]
        return [each for each in self._everyone() if each.account_id == person.account_id] + earlier

    def _heard(self, hearer: Person, speaker: Person) -> list[Said]:
        """A line to a crowd is taken to have reached all who were connected by then."""
        if hearer is speaker:
            return []
        in_a_crowd = (s for s in speaker.to_crowds if s.latest_hearer >= (hearer.visit_id or 0))
        return sorted([*hearer.heard.get(speaker.visit_id or 0, ()), *in_a_crowd])

    def _everyone(self) -> Iterator[Person]:
        yield from map(self.person, self._visits)
        yield from reversed(self._gone.values())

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
