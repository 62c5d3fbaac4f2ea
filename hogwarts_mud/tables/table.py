"""One table: its stored state, who is present, and what each of them can see and do.

Its `state` is never edited. Its `GameRunner` stores a changed copy, which it then adopts.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import PUBLIC, Seat
from hogwarts_mud.engine.features import Tip
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.engine.view import View
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.settings.config import Paces
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.seats import LARGEST_TEAM, Occupant, Seats, TableSeat
from hogwarts_mud.tables.side_state import SidePrompt, SideWait
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.text.refusals import Stale
from hogwarts_mud.text.style import FAINT, Line, marked
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

_CHANGED = m.Changed()
CROWD = 25  # people


def _game_with(key: str, info: ValidationInfo) -> object:
    if (game := (info.context or {})["games"].get(key)) is None:
        raise ValueError(f"{key} is not installed")
    return game


_SavedByKey = Annotated[
    AnyGame,
    PlainValidator(_game_with),
    PlainSerializer(lambda game: game.key),
]


@dataclass(slots=True)
class Attendee:
    """A visit at the table, and how much it has been told."""

    visit: Visit
    occupant_id: int | None = None  # None for a spectator
    resume_code: str | None = None
    events_told: int = 0
    state_told: m.State | None = None
    asked: m.Asked | None = None
    overtaken_at: float | None = None  # when a window or a teammate last closed their decision
    timed_out: bool = False  # and has played nothing since
    told_the_end: bool = False
    is_leaving: bool = False  # as soon as their resignation has ended the game
    side: SidePrompt = field(default_factory=SidePrompt)
    tips: set[Tip] = field(default_factory=set)


@dataclass(slots=True)
class Rematch:
    """What a gathering table knows of the game before it."""

    table: int
    state: TableState
    unusual: list[str]  # its options, which another game would not have
    awaits: set[int]  # the visits that have yet to agree
    company: dict[int, int]  # the visits that were in its seats, each with their occupant's id
    wins: dict[int, int]  # by those ids
    wishes: dict[int, _SavedByKey] = field(default_factory=dict)  # by occupant here
    warned: set[int] = field(default_factory=set)  # the visits that were told of `unusual`

    def wins_of(self, visit: Visit) -> int:
        """An account is known again on any visit, and a guest only on the same one."""
        own = self.state.seats.of_account(visit.account.id) if visit.account else None
        return self.wins.get(self.company.get(visit.id, own.id if own else 0), 0)


class Table(ListedTable):
    def __init__(
        self, table_id: int, state: TableState, game: AnyGame, paces: Paces, visits: Visits
    ) -> None:
        self.id, self.game, self.visits, self._paces = table_id, game, visits, paces
        self.match: Match | None = None
        self.stopped = False  # closed before its start, or by a fault
        self.attendees: dict[int, Attendee] = {}  # by visit id
        self._holders: dict[int, Visit] = {}  # by occupant id
        self.expected = {each.id for each in state.seats.people() if not each.left}
        self.dropped_pages = set()
        self.pause_requests: dict[Seat, float] = {}  # and when each was made
        self.rematch: int | None = None  # its table
        self.rematch_of: Rematch | None = None  # until it starts
        self.deadlines: dict[bool, float] = {}  # by whether the decision is a window
        self.side_wait = SideWait()
        self.comings_and_goings = 0  # of players, so that what is drawn from them can be kept
        self.adopt(state)

    # Changes, which its runner makes.

    def adopt(self, state: TableState, game: AnyGame | None = None) -> None:
        """Takes a stored state, with its game if that is new. Anyone whose seat it lacks leaves."""
        self.game = game or self.game
        for occupant_id in self._holders.keys() - {each.id for each in state.seats.people()}:
            self.depart(self._holders[occupant_id])
        self.state, seats = state, list(enumerate(state.seats, 1))
        self.names = {number: seat.name for number, seat in seats}
        self.programs = frozenset(number for number, seat in seats if seat.has_a_program)
        # Whoever has sat here longest, in the first seat that people have. Latecomers come last.
        staying = (each for each in state.seats.people() if not each.left)
        self.host = min(staying, key=lambda each: each.lateness, default=None)
        self._places = {each.id: (n, each) for n, seat in seats for each in seat.occupants}
        self._player_numbers = {each.id: n for n, each in enumerate(state.seats.occupants())}

    def begin(self, game: AnyGame, match: Match) -> None:
        """`game` has the questions that this table was dealt."""
        self.game, self.match = game, match

    def stop(self) -> None:
        """Ends the table with no result. If it has not started, everyone is sent away."""
        self.stopped = True
        for visit in () if self.started else self.everyone():
            self.depart(visit)
            self.visits.notify(visit, f"Table {self.id} has closed.")

    def arrive(self, attendee: Attendee) -> None:
        self.attendees[attendee.visit.id] = attendee
        if attendee.occupant_id:
            self._holders[attendee.occupant_id] = attendee.visit
            self.comings_and_goings += 1
            self.expected.discard(attendee.occupant_id)
            self.dropped_pages.discard(attendee.occupant_id)
            self.update_roles()
        else:
            self.visits.put_at_table(attendee.visit, self.id, "watching")

    def depart(self, visit: Visit) -> None:
        if occupant_id := self.attendees.pop(visit.id).occupant_id:
            del self._holders[occupant_id]
            self.comings_and_goings += 1
        self.visits.take_from_table(visit)
        self.visits.send(visit, _CHANGED)

    def forget_attendees(self) -> None:
        """They have gone on with the table, to another node."""
        self.attendees, self._holders = {}, {}

    def expect_back(self, occupant: Occupant) -> None:
        """Notes that their page has dropped, as it does at a reload, or when a phone sleeps."""
        (self.dropped_pages if self.started else self.expected).add(occupant.id)

    def expect_to_leave(self, visit: Visit) -> None:
        self.attendees[visit.id].is_leaving = True

    def send_away(self, occupant: Occupant) -> None:
        """Sends away one who has lost their seat for good, and says so."""
        if holder := self.holder(occupant):
            self.depart(holder)
        self.expected.discard(occupant.id)
        if self.started:
            self.remark(f"{occupant.name} is out of the game.{self.stand_in_news(occupant)}")
        else:
            self.remark(f"{occupant.name} leaves the table.")

    def update_roles(self) -> None:
        """Tells the directory whether those who are seated are playing."""
        for occupant_id, visit in self._holders.items():
            is_late = bool(self._places[occupant_id][1].came_in_round)
            self.visits.put_at_table(
                visit, self.id, "playing" if self.running else "seated", is_late
            )

    # The table as a whole.

    @property
    def phase(self) -> Phase:
        is_over = self.stopped or (self.match is not None and self.match.ending is not None)
        return Phase.ENDED if is_over else self.state.phase

    @property
    def round(self) -> int | None:
        return self.match.witnesses[PUBLIC].view.round if self.match else None

    @property
    def is_attended(self) -> bool:
        return bool(self.attendees)

    @property
    def seats_before(self) -> Seats | None:
        return self.rematch_of.state.seats if self.rematch_of else None

    @property
    def is_deserted(self) -> bool:
        """Whether it stands still for want of players.

        If they have all chosen to leave, the bots play on for a spectator, or for the sake of
        someone who played their own part to its end.
        """
        if self._holders:
            return False
        people = self.seats.people()
        is_wanted = bool(self.attendees) or any(each.was_out for each in people)
        return not (is_wanted and all(each.left for each in people))

    @property
    def absences_are_stale(self) -> bool:
        """Whether the state is wrong about who is here, or keeps a seat that is now forfeit."""
        people = self.seats.people()
        return not (people or self.started) or any(
            (each.id in self._holders) != (each.absence is None)
            or not (self.started or each.id in self._holders or each.id in self.expected)
            for each in people
        )

    @property
    def is_crowded(self) -> bool:
        """If so, comings and goings are too many for everyone to be told of each."""
        return len(self._places) > CROWD

    def everyone(self) -> list[Visit]:
        return [attendee.visit for attendee in self.attendees.values()]

    def players(self) -> list[Visit]:
        return list(self._holders.values())

    @property
    def host_presides(self) -> bool:
        """Before the start: whether the host will run the game, and not play in it."""
        return self.host is not None and self.game.host_presides(self.state.options_of(1))

    @property
    def presiding_seat(self) -> TableSeat | None:
        """The seat that runs the game, and does not play in it."""
        view = self.match.witnesses[PUBLIC].view if self.match else None
        return next((s for n, s in enumerate(self.seats, 1) if view and view.presides(n)), None)

    def teams_open_to(self, latecomer: Visit) -> list[str]:
        """Those that have room, if one of their members or the host has invited them."""
        senders = {name for name, table in latecomer.invitations.items() if table == self.id}
        inviters = [each for each in self.seats.people() if each.name in senders and not each.left]
        presiding = self.presiding_seat
        return [
            seat.team
            for seat in self.seats
            if seat.team
            and len(seat.occupants) < LARGEST_TEAM
            and seat is not presiding
            and any(each is self.host or each in seat.occupants for each in inviters)
        ]

    def hearers_of_minor_news(self) -> list[Visit]:
        return [each for each in self.everyone() if not self.is_crowded or self.is_host(each)]

    def announce(self, text: Line, about: Visit | None = None, is_minor: bool = False) -> None:
        """Tells everyone, but for the one whom it is about and those who ignore them."""
        message = m.Text([text])
        for visit in self.hearers_of_minor_news() if is_minor else self.everyone():
            if not (about and (visit is about or visit.ignores(about))):
                self.visits.send(visit, message)

    def remark(self, text: str, about: Visit | None = None) -> None:
        self.announce(marked(text, FAINT), about, is_minor=True)

    # A seat, or an occupant.

    def sitting_in(self, seat: TableSeat) -> list[Visit]:
        return [self._holders[each.id] for each in seat.occupants if each.id in self._holders]

    def holder(self, occupant: Occupant) -> Visit | None:
        return self._holders.get(occupant.id)

    def is_held(self, occupant: Occupant) -> bool:
        return occupant.id in self._holders

    def waits_for(self, occupant: Occupant) -> bool:
        return self.match is not None and self._places[occupant.id][0] in self.match.pending

    @property
    def awaits_its_people(self) -> bool:
        """Whether any who were here on its last node have yet to come."""
        return any(each.id in self.expected and not each.absence for each in self.seats.people())

    def is_expected(self, seat: TableSeat) -> bool:
        """Whether nobody has come back to it since a restart, and no bot stands in yet."""
        is_awaited = any(each.id in self.expected for each in seat.occupants)
        return is_awaited and not seat.stand_in and not self.sitting_in(seat)

    def stand_in_news(self, leaver: Occupant) -> str:
        seat = self.seats.seat_of(leaver.id)
        is_needed = seat.all_left and not self.knows_secret(leaver)
        return f" A bot stands in for {seat.name}." if is_needed else ""

    def player_number(self, occupant: Occupant) -> int:
        """Their place among the game's players, as a Typist counts it."""
        return self._player_numbers[occupant.id]

    def events_seen_by(self, occupant: Occupant) -> int:
        return len(self.match.witnesses[self._places[occupant.id][0]].events) if self.match else 0

    def knows_secret(self, occupant: Occupant) -> bool:
        number = self._places[occupant.id][0]
        return self.match is not None and self.match.witnesses[number].view.knows_secret(number)

    def is_auto_passed(self, number: Seat, pending: Pending) -> bool:
        """Whether a decision that holds no choice is skipped. A program is always sent it."""
        if not pending.ask.only_for_show:
            return False
        chosen = [each.preferences for each in self.sitting_in(self.seats.at(number))]
        people = sum(not seat.played_by_bot or bool(self.sitting_in(seat)) for seat in self.seats)
        skips = people == 1 and not any(each.is_a_program for each in chosen)
        return bool(chosen) and (skips or all(each.autopass for each in chosen))

    # A visit.

    def occupant(self, visit: Visit) -> Occupant | None:
        attendee = self.attendees.get(visit.id)
        return self._places[attendee.occupant_id][1] if attendee and attendee.occupant_id else None

    def require_seated(self, visit: Visit) -> Occupant:
        """Their occupant, unless they have lost the seat while waiting for the table's lock."""
        if (occupant := self.occupant(visit)) is None:
            raise Stale("That seat is no longer yours.")
        return occupant

    def is_leaving(self, visit: Visit) -> bool:
        return self.attendees[visit.id].is_leaving

    def is_host(self, visit: Visit) -> bool:
        return self.host is not None and self.occupant(visit) is self.host

    def seat_number(self, visit: Visit) -> Seat | None:
        occupant = self.occupant(visit)
        return self._places[occupant.id][0] if occupant else None

    def seat(self, visit: Visit) -> TableSeat | None:
        number = self.seat_number(visit)
        return self.seats.at(number) if number else None

    def voice(self, visit: Visit) -> Voice:
        occupant = self.occupant(visit)
        marks = occupant.marks if occupant else {}
        asked = attendee.asked if (attendee := self.attendees.get(visit.id)) else None
        unfinished = asked.offer.unfinished if asked else ""
        return Voice(
            self.seat_number(visit) or PUBLIC, self.names, marks, unfinished, self.programs
        )

    def view(self, visit: Visit) -> View | None:
        return self.match.witnesses[self.seat_number(visit) or PUBLIC].view if self.match else None

    def pending(self, visit: Visit) -> Pending | None:
        """The decision that is theirs to make now."""
        number = self.seat_number(visit)
        if self.match is None or self.phase != Phase.PLAYING or number is None:
            return None
        pending = None if self.seats.at(number).stand_in else self.match.pending.get(number)
        return None if pending and self.is_auto_passed(number, pending) else pending

    def side_prompt(self, visit: Visit) -> SidePrompt:
        return self.attendees[visit.id].side

    def has_side_prompt(self, visit: Visit) -> bool:
        return self.side_prompt(visit).shown is not None

    def ask(self, visit: Visit) -> Ask | None:
        pending = self.pending(visit)
        return pending.ask if pending else None

    def decision_sent(self, visit: Visit) -> m.Asked | None:
        """The decision that was last put to them, while it is open."""
        return self.attendees[visit.id].asked

    def offer(self, visit: Visit) -> Offer | None:
        attendee = self.attendees[visit.id]
        asked = attendee.asked or attendee.side.shown
        return asked.offer if asked else None

    def resume_code(self, visit: Visit) -> str | None:
        return self.attendees[visit.id].resume_code

    def report(self, visit: Visit, topic: str) -> list[Line]:
        return self.game.text.report(self.view(visit), self.ask(visit), self.voice(visit), topic)
