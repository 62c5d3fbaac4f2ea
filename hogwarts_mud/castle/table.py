"""One table: its chairs, who is present, and keeping each of them up to date."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from hogwarts_mud.castle import messages as m
from hogwarts_mud.castle.chairs import Chair, Chairs, Member
from hogwarts_mud.castle.clock import Clock
from hogwarts_mud.castle.door import Door
from hogwarts_mud.castle.leisure import Leisure
from hogwarts_mud.castle.match import Match, retell
from hogwarts_mud.castle.people import People, Person
from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.events import PUBLIC, Seat
from hogwarts_mud.engine.game import AnyGame, Offer, Sitter, View
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.text.style import FAINT, Line, Span, Style, line, marked

_BRIEFING = Style("magenta")
HUSHED = "You know the answer, so until the end only the expelled can hear you."
_CHANGED = m.Changed()
_TALK_KEPT = 20  # for those who come back


def for_seat(adjustments: Mapping[str, Sequence[str]], seat: Seat) -> dict[str, str]:
    """A table's values go seat by seat, and the last holds for the seats that are left."""
    return {key: values[:seat][-1] for key, values in adjustments.items()}


@dataclass
class Presence:
    """A person at the table, and how much they have been told. A spectator is no member."""

    member: Member | None
    resume_code: str | None = None
    events_told: int = 0
    asked: m.Asked | None = None
    overtaken_at: float | None = None  # when a window or a teammate last closed their decision
    told_the_end: bool = False
    tips: set[str] = field(default_factory=set)


class Table:
    def __init__(
        self,
        table_id: int,
        game: AnyGame,
        pace: str,
        room: str,
        people: People,
        clock: Clock,
        leisure: Leisure,
    ) -> None:
        self.id, self.game, self.pace, self.room = table_id, game, pace, room
        self._people, self._clock, self._leisure = people, clock, leisure
        self.chairs = Chairs(game.seats[-1])
        self.adjustments: dict[str, Sequence[str]] = {}
        self.present: dict[int, Presence] = {}  # by person id
        self.match: Match | None = None
        self.started = False  # from a moment before there is a match, so that the chairs stay put
        self.ended = self.is_lesson = False
        self.door = Door()
        self.held = False  # paused by agreement
        self.asked_to_pause: dict[Chair, float] = {}  # and when
        self.rematch: int | None = None  # its table
        self.awaited: set[int] = set()  # the people whom a rematch waits for
        self.talk: deque[tuple[int, str, Line]] = deque(maxlen=_TALK_KEPT)  # number, name, words
        self.deadlines: dict[bool, float] = {}  # for those in a window, and for the others

    @property
    def running(self) -> bool:
        return self.started and not self.ended

    @property
    def paused(self) -> bool:
        """Spectators keep a game going only if its players have all chosen to leave it."""
        if any(presence.member for presence in self.present.values()):
            return False
        return not self.present or not all(chair.bot or chair.got_up for chair in self.chairs)

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: chair.name for seat, chair in enumerate(self.chairs, 1)}

    @property
    def host(self) -> Member | None:
        """Whoever has sat here longest, in the first seat that people have."""
        return next((member for member in self.chairs.people() if not member.got_up), None)

    @property
    def is_cherished(self) -> bool:
        people = self.chairs.people()
        return len(people) > 1 or any(each.account_id for each in people)

    def everyone(self) -> list[Person]:
        return [self._people[person_id] for person_id in self.present]

    def sitting_in(self, chair: Chair) -> list[Person]:
        here = self.present.items()
        return [self._people[key] for key, there in here if there.member in chair.members]

    def holder(self, member: Member) -> Person | None:
        here = (key for key, there in self.present.items() if there.member is member)
        return self._people.get(next(here, None))

    def seat_kept_for(self, person: Person) -> Member | None:
        if (account := person.account) is None:
            return None
        return next((each for each in self.chairs.members() if each.account_id == account.id), None)

    def shows_to(self, person: Person) -> bool:
        door = self.door
        open_to_all = not door.private or (self.started and door.watchable)
        open_to_all |= person.origin.operator is not None
        return open_to_all or door.has_invited(person) or self.seat_kept_for(person) is not None

    @property
    def way_in(self) -> str:
        return f"join {self.id}{f' {self.door.code}' * self.door.private}"

    def way_back(self, person: Person, connected: bool = False) -> str:
        if self.seat_kept_for(person):
            return f"`resume {self.id}`" if connected else "log in"
        return f"`resume {self.resume_code(person)}`"

    def depart(self, person: Person) -> None:
        person.catch_up()
        presence = self.present.pop(person.id)
        if presence.member:
            presence.member.seen = presence.events_told, self.talk[-1][0] if self.talk else 0
        person.table = person.doubt = None
        self._people.set_playing(person, False)
        person.send(_CHANGED)

    def call_the_roll(self) -> None:
        """After a game has begun or ended, or a player has come back."""
        for key, presence in self.present.items():
            if presence.member:
                self._people.set_playing(self._people[key], self.running)

    def note_talk(self, name: str, said: Line) -> None:
        self.talk.append((self.talk[-1][0] + 1 if self.talk else 1, name, said))

    def member(self, person: Person) -> Member | None:
        return self.present[person.id].member

    def chair_of(self, person: Person) -> Chair | None:
        member = self.member(person)
        return self.chairs.holding(member) if member else None

    def resume_code(self, person: Person) -> str | None:
        return self.present[person.id].resume_code

    def seat_of(self, person: Person) -> Seat | None:
        member = self.member(person)
        return self.chairs.seat_holding(member) if member else None

    def sitters(self) -> list[Sitter]:
        def birthdays(chair: Chair) -> list[tuple[int, int]]:
            return [day for each in self.sitting_in(chair) if (day := each.preferences.birthday)]

        return [
            Sitter(each.bot, for_seat(self.adjustments, seat) | each.adjustments, birthdays(each))
            for seat, each in enumerate(self.chairs, 1)
        ]

    def voice(self, person: Person) -> Voice:
        member = self.member(person)
        return Voice(self.seat_of(person) or PUBLIC, self.names, member.marks if member else {})

    def view(self, person: Person) -> View | None:
        return self.match.witnesses[self.seat_of(person) or PUBLIC].view if self.match else None

    def pending(self, person: Person) -> Pending | None:
        """The decision that is this person's to make."""
        seat = self.seat_of(person)
        if (
            self.match is None
            or self.ended
            or self.held
            or seat is None
            or self.chairs.at(seat).stand_in
        ):
            return None
        pending = self.match.pending.get(seat)
        return None if pending and self.passes_itself(seat, pending) else pending

    def passes_itself(self, seat: Seat, pending: Pending) -> bool:
        """With only bots for company there is nobody to fool. A program is always asked."""
        if not pending.ask.only_for_show:
            return False
        likes = [each.preferences for each in self.sitting_in(self.chairs.at(seat))]
        alone = len(self.present) == len(likes) and all(each.output != "json" for each in likes)
        return bool(likes) and (alone or all(each.autopass for each in likes))

    def deadline(self, pending: Pending) -> float | None:
        return self.deadlines.get(pending.in_window)

    def offer(self, person: Person) -> Offer | None:
        asked = self.present[person.id].asked
        return asked.offer if asked else None

    def report(self, person: Person, topic: str) -> list[Line]:
        ask = pending.ask if (pending := self.pending(person)) else None
        return self.game.report(self.view(person), ask, self.voice(person), topic)

    def announce(self, text: Line, but: Person | None = None) -> None:
        for person in self.everyone():
            if person is not but:
                person.send(m.Text([text]))

    def remark(self, text: str, but: Person | None = None) -> None:
        self.announce(line(Span(text, FAINT)), but)

    def stand_in(self, chair: Chair) -> None:
        chair.stand_in, chair.awaited = True, False
        self.remark(f"A bot stands in for {chair.name}.")

    def introduce(self, person: Person) -> None:
        code = self.resume_code(person)
        person.send(m.AtTable(self.id, self.game.key, code, person.account is None))

    def ask_again(self, person: Person) -> None:
        self.present[person.id].asked = None
        self.update(person)

    def tell_again(self, person: Person) -> None:
        """From the beginning, for an output that starts empty."""
        presence = self.present[person.id]
        presence.events_told, presence.told_the_end, person.owed = 0, False, None
        self.introduce(person)
        self.ask_again(person)

    def update_all(self, answered: Person | None = None) -> None:
        if answered is not None and answered.id in self.present:
            self.present[answered.id].asked = None
        self.update_players()
        for person in self.everyone():
            if self.member(person):
                continue
            if not self.running:
                self.update(person)
            elif person.owed is None:
                person.owed = partial(self.update, person)
                self._leisure.add(person.catch_up)

    def update_players(self) -> None:
        """Enough when only the company has changed, however large the gallery."""
        for key, presence in list(self.present.items()):
            if presence.member:
                self.update(self._people[key])

    def update(self, person: Person) -> None:
        """Sends whatever the person has not yet been told, be it one event or the whole game."""
        person.owed = None
        if self.match is None:
            person.send(_CHANGED)
            return
        presence, voice, seat = self.present[person.id], self.voice(person), self.seat_of(person)
        witness, pending = self.match.witnesses[voice.viewer], self.pending(person)
        if presence.asked and (pending is None or pending.id != presence.asked.id):
            person.send(m.Closed(presence.asked.id))
            chair = self.chair_of(person)
            if presence.asked.in_window or (chair and chair.team):
                presence.overtaken_at = self._clock.now()
            presence.asked = None
        if not presence.events_told:
            person.send(
                m.Lineup(list(self.names.values()), seat, marked(self.game.briefing, _BRIEFING))
            )
        for happened in retell(self.game, witness, voice, presence.events_told):
            person.send(happened)
        presence.events_told = len(witness.events)
        if seat is not None and witness.view.hushed(seat) and self.id not in person.hushed_by:
            person.hushed_by.add(self.id)
            person.notify(HUSHED)
        if pending and presence.asked is None:
            self._coach(person, witness.view, pending)
            offer = self.game.offer(witness.view, pending.ask, voice)
            kind, seconds = pending.ask.kind, self._seconds_left(pending)
            presence.asked = m.Asked(pending.id, kind, offer, seconds, pending.in_window)
            person.send(presence.asked)
        if self.ended:
            self.tell_the_end(person)
        person.send(_CHANGED)

    def _coach(self, person: Person, view: View, pending: Pending) -> None:
        given = self.present[person.id].tips
        tips = self.game.tips(view, pending.ask) if self.is_lesson else ()
        if tip := next((tip for tip in tips if tip not in given), None):
            given.add(tip)
            person.send(m.Tip(marked(tip, _BRIEFING)))

    def tell_the_end(self, person: Person) -> None:
        person.catch_up()
        presence, ending = self.present[person.id], self.match and self.match.ending
        if not presence.told_the_end:
            presence.told_the_end, presence.asked = True, None
            winner = self.names[ending.seat] if ending and ending.seat else None
            person.send(m.GameOver(self.id, winner))

    def _seconds_left(self, pending: Pending) -> int | None:
        deadline = self.deadline(pending)
        if deadline is None:
            return None
        return max(0, math.ceil(round(deadline - self._clock.now(), 3)))
