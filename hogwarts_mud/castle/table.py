"""One table: its stored state, who is present, and keeping each of them up to date."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from hogwarts_mud.castle.chairs import Chair, Chairs, Member
from hogwarts_mud.castle.door import Door
from hogwarts_mud.castle.match import Match, retell
from hogwarts_mud.castle.people import People, Person
from hogwarts_mud.castle.scoring import TOO_FEW_ACCOUNTS
from hogwarts_mud.castle.table_state import TableState
from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.events import PUBLIC, Seat
from hogwarts_mud.engine.game import AnyGame, Offer, Sitter, View
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.standings import Award
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.style import FAINT, Line, Style, counted, line, listed, marked

_BRIEFING = Style("magenta")
HUSHED = "You know the answer, so until the end only the expelled can hear you."
_CHANGED = m.Changed()
_TOLD_AT_ONCE = 40  # events; more are a backlog


@dataclass(slots=True)
class Presence:
    """A person at the table, and how much they have been told. A spectator is no member."""

    member_id: int | None
    resume_code: str | None = None
    events_told: int = 0
    asked: m.Asked | None = None
    overtaken_at: float | None = None  # when a window or a teammate last closed their decision
    timed_out: bool = False  # and has played nothing since
    told_the_end: bool = False
    tips: set[str] = field(default_factory=set)


class Table:
    """Its `state` is never edited: its umpire stores a changed copy, which it then adopts."""

    def __init__(
        self, table_id: int, state: TableState, game: AnyGame, people: People, clock: Clock
    ) -> None:
        self.id, self.game, self._people, self._clock = table_id, game, people, clock
        self.lock = asyncio.Lock()
        self.match: Match | None = None
        self.stopped = False  # closed before its start, or by a fault
        self.present: dict[int, Presence] = {}  # by person id
        self._holders: dict[int, Person] = {}  # by member id
        self.missing: set[int] = set()  # the members who have not come back since a restart
        self.asked_to_pause: dict[Seat, float] = {}  # and when
        self.rematch: int | None = None  # its table
        self.rematch_awaits: set[int] = set()  # the people who have yet to agree to this one
        self.deadlines: dict[bool, float] = {}  # for those in a window, and for the others
        self._use(state)

    def _use(self, state: TableState) -> None:
        self.state = state
        seats = enumerate(state.chairs, 1)
        self._seats = {each.id: (seat, each) for seat, chair in seats for each in chair.members}

    def adopt(self, state: TableState) -> None:
        """Takes a state that has been stored. Anyone whose seat it lacks leaves the table."""
        old, old_news = self.state, self.rating_news
        for member_id in self._holders.keys() - {each.id for each in state.chairs.people()}:
            self.depart(self._holders[member_id])
        self._use(state)
        for person in self.everyone() if old.rated != state.rated else ():
            self.introduce(person, again=True)
        has_rivals = {old.why_unrated, state.why_unrated} != {TOO_FEW_ACCOUNTS}
        if has_rivals and not old.started and self.rating_news != old_news:
            self.announce(line(self.rating_news))

    def close(self) -> None:
        """Sends everyone away from a table that has not started."""
        self.stopped = True
        for person in self.everyone():
            self.depart(person)
            person.notify(f"Table {self.id} has closed.")

    @property
    def chairs(self) -> Chairs:
        return self.state.chairs

    @property
    def door(self) -> Door:
        return self.state.door

    @property
    def started(self) -> bool:
        return self.state.started

    @property
    def ended(self) -> bool:
        return self.stopped or (self.match is not None and self.match.ending is not None)

    @property
    def running(self) -> bool:
        return self.started and not self.ended

    @property
    def paused(self) -> bool:
        """Spectators keep a game going only if its players have all chosen to leave it."""
        if self._holders:
            return False
        return not self.present or not all(chair.bot or chair.got_up for chair in self.chairs)

    @property
    def absences_differ(self) -> bool:
        """The stored state does not say who is here. Before the start the absent have no seat."""
        people = self.chairs.people()
        return not people or any(
            (each.id in self._holders) != (each.absence is None)
            or not (self.started or each.id in self._holders or each.id in self.missing)
            for each in people
        )

    @property
    def rating_news(self) -> str:
        if not self.state.rated:
            return f"This game is not rated: {self.state.why_unrated}."
        rated = (m for m in self.chairs.people() if m.counts or (m.account_id and not self.started))
        return f"This game is rated, for {listed(member.name for member in rated)}."

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: chair.name for seat, chair in enumerate(self.chairs, 1)}

    @property
    def host(self) -> Member | None:
        """Whoever has sat here longest, in the first seat that people have."""
        return next((member for member in self.chairs.people() if not member.got_up), None)

    def everyone(self) -> list[Person]:
        return [self._people[person_id] for person_id in self.present]

    def players(self) -> list[Person]:
        return list(self._holders.values())

    def sitting_in(self, chair: Chair) -> list[Person]:
        return [self._holders[each.id] for each in chair.members if each.id in self._holders]

    def holder(self, member: Member) -> Person | None:
        return self._holders.get(member.id)

    def is_missing(self, chair: Chair) -> bool:
        """Nobody has come back to it since a restart, and no bot stands in yet."""
        awaited = any(each.id in self.missing for each in chair.members)
        return awaited and not chair.stand_in and not self.sitting_in(chair)

    def seat_kept_for(self, person: Person) -> Member | None:
        return self.chairs.of_account(person.account.id) if person.account else None

    def events_seen_by(self, member: Member) -> int:
        return len(self.match.witnesses[self._seats[member.id][0]].events) if self.match else 0

    def is_hushed(self, member: Member) -> bool:
        seat = self._seats[member.id][0]
        return self.match is not None and self.match.witnesses[seat].view.hushed(seat)

    def shows_to(self, person: Person) -> bool:
        door = self.door
        open_to_all = not door.private or (self.started and door.watchable)
        open_to_all |= person.origin.operator is not None or person.table == self.id
        return open_to_all or door.has_invited(person) or self.seat_kept_for(person) is not None

    @property
    def way_in(self) -> str:
        return f"join {self.id} {self.door.code}" if self.door.private else f"join {self.id}"

    def way_back(self, person: Person, connected: bool = False) -> str:
        if self.seat_kept_for(person):
            return f"`resume {self.id}`" if connected else "log in"
        return f"`resume {self.resume_code(person)}`"

    def arrive(self, person: Person, presence: Presence) -> None:
        person.stop_viewing()
        person.table, self.present[person.id] = self.id, presence
        if presence.member_id:
            self._holders[presence.member_id] = person
            self.missing.discard(presence.member_id)
            person.sat_at.add(self.id)
            self.call_the_roll()

    def depart(self, person: Person) -> None:
        if member_id := self.present.pop(person.id).member_id:
            del self._holders[member_id]
        person.table = person.doubt = None
        self._people.set_playing(person, False)
        person.send(_CHANGED)

    def call_the_roll(self) -> None:
        """After a game has begun or ended, or a player has come back."""
        for person in self._holders.values():
            self._people.set_playing(person, self.running)

    def member(self, person: Person) -> Member | None:
        presence = self.present.get(person.id)
        return self._seats[presence.member_id][1] if presence and presence.member_id else None

    def seat_of(self, person: Person) -> Seat | None:
        member = self.member(person)
        return self._seats[member.id][0] if member else None

    def chair_of(self, person: Person) -> Chair | None:
        seat = self.seat_of(person)
        return self.chairs.at(seat) if seat else None

    def resume_code(self, person: Person) -> str | None:
        return self.present[person.id].resume_code

    def sitters(self) -> list[Sitter]:
        def birthdays(chair: Chair) -> list[tuple[int, int]]:
            return [day for each in self.sitting_in(chair) if (day := each.preferences.birthday)]

        return [
            Sitter(each.bot, self.state.options_of(seat), birthdays(each))
            for seat, each in enumerate(self.chairs, 1)
        ]

    def voice(self, person: Person) -> Voice:
        member = self.member(person)
        seat, marks = self.seat_of(person), member.marks if member else {}
        return Voice(seat or PUBLIC, self.names, marks, self._unheard(person) - {seat})

    def _unheard(self, reader: Person | None) -> frozenset[Seat]:
        """The seats whose typed words are hidden, from this reader or from everyone."""
        ignored = reader.ignoring if reader else {}
        return frozenset(
            seat
            for seat, member in self._seats.values()
            if member.muted
            or (ignored and skeleton(member.name) in ignored)
            or (reader and (holder := self.holder(member)) and reader.ignores(holder))
        )

    def view(self, person: Person) -> View | None:
        return self.match.witnesses[self.seat_of(person) or PUBLIC].view if self.match else None

    def pending(self, person: Person) -> Pending | None:
        """The decision that is this person's to make."""
        seat = self.seat_of(person)
        if (
            self.match is None
            or self.ended
            or self.state.held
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
        self.announce(marked(text, FAINT), but)

    def tell_of_timeout(self, chair: Chair) -> None:
        for person in self.sitting_in(chair):
            self.present[person.id].timed_out = True
            person.notify("Your time ran out, so that was played for you.")

    def tell_of_stand_in(self, chair: Chair) -> None:
        self.remark(f"A bot stands in for {chair.name}.")
        for person in self.sitting_in(chair):
            person.notify("Type `back`, or anything else, to take your seat again.")

    def tell_awards(self, awards: Sequence[Award]) -> None:
        by_account = {award.account_id: award for award in awards}
        for person in self.players():
            if person.account and (award := by_account.get(person.account.id)):
                news = f"{counted(award.points, 'point')} to {person.account.house}"
                news += f": {award.note}." if award.note else ", your house in the castle!"
                news += f" Your rating is now {award.skill.rating}." if award.skill else ""
                person.notify(f"{news} See the `cup`, and your `profile`.")

    def introduce(self, person: Person, again: bool = False) -> None:
        code, is_guest = self.resume_code(person), person.account is None
        person.send(m.AtTable(self.id, self.game.key, code, is_guest, self.state.rated, again))

    def note_answer(self, person: Person) -> None:
        """Their decision was closed by themselves, so they need not be told so."""
        if person.id in self.present:
            self.present[person.id].asked = None

    def ask_again(self, person: Person) -> None:
        self.present[person.id].asked = None
        self.update(person)

    def tell_again(self, person: Person) -> None:
        """From the beginning, for an output that starts empty."""
        presence = self.present[person.id]
        presence.events_told, presence.told_the_end = 0, False
        self.introduce(person)
        self.ask_again(person)

    def update_all(self) -> None:
        self.update_players()
        if len(self.present) > len(self._holders):
            self._update_spectators()

    def update_players(self) -> None:
        """Enough when only the company has changed, however large the gallery."""
        for person in self.players():
            self.update(person)

    def _update_spectators(self) -> None:
        """They share one telling, and are sent it when the players have nothing waiting."""
        news: dict[int, m.Backlog] = {}
        for person_id, presence in list(self.present.items()):
            if presence.member_id:
                continue
            ignores = self._people[person_id].ignoring
            if ignores or not (self.match and self.running and presence.events_told):
                self.update(self._people[person_id])
                continue
            witness, told = self.match.witnesses[PUBLIC], presence.events_told
            if told not in news:
                voice = Voice(PUBLIC, self.names, unheard=self._unheard(None))
                events = retell(self.game, witness, voice, told)
                news[told] = m.Backlog([*events, _CHANGED], asked_for=False)
            presence.events_told = len(witness.events)
            self._people[person_id].send(news[told])

    def update(self, person: Person) -> None:
        """Sends whatever the person has not yet been told, be it one event or the whole game."""
        if self.match is None or self.stopped:
            if self.stopped:
                self._tell_the_end(person)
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
        news = retell(self.game, witness, voice, presence.events_told)
        is_long = len(witness.events) - presence.events_told > _TOLD_AT_ONCE
        for message in [m.Backlog(news)] if is_long else news:
            person.send(message)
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
            self._tell_the_end(person)
        person.send(_CHANGED)

    def _coach(self, person: Person, view: View, pending: Pending) -> None:
        given = self.present[person.id].tips
        tips = self.game.tips(view, pending.ask) if self.state.is_lesson else ()
        if tip := next((tip for tip in tips if tip not in given), None):
            given.add(tip)
            person.send(m.Tip(marked(tip, _BRIEFING)))

    def _tell_the_end(self, person: Person) -> None:
        presence, ending = self.present[person.id], self.match and self.match.ending
        if not presence.told_the_end:
            presence.told_the_end, presence.asked = True, None
            winner = self.names[ending.seat] if ending and ending.seat else None
            if ending and ending.seat and self.chairs.at(ending.seat).got_up:
                person.notify(f"{winner} had left, so that is a stand-in's win, and not theirs.")
            person.send(m.GameOver(self.id, winner))

    def _seconds_left(self, pending: Pending) -> int | None:
        deadline = self.deadline(pending)
        if deadline is None:
            return None
        return max(0, math.ceil(round(deadline - self._clock.now(), 3)))
