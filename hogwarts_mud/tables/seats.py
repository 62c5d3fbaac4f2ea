"""The seats of a table and who is in them, as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.names import TEAMS, check_new_name, departed_name
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import listed
from hogwarts_mud.visits.origin import Origin

LARGEST_TEAM = 6
_BOT_NAMES = ("Oak", "Ash", "Yew", "Elm", "Holly", "Willow", "Rowan")  # wand woods


@dataclass(slots=True)
class Absence:
    """When an occupant went, and how many events and lines of talk there had been."""

    since: float
    events: int
    lines: int


@dataclass(slots=True)
class Occupant:
    """A person's claim to a seat, which outlasts their connection; or a bot."""

    id: int  # at this table
    name: str
    resume_hash: str | None = None
    account_id: int | None = None
    counts: bool = False  # the account began in the seat, so the result is its own
    left: bool = False  # by choice, rather than by being cut off
    was_out: bool = False  # of the game when they left, so they did finish it
    absence: Absence | None = None
    address: str | None = None  # a guest's, when they last sat down
    key: str | None = None  # and the fingerprint of their SSH key, if they proved one
    marks: dict[str, str] = field(default_factory=dict)  # their own notes on the game
    wins: int = 0  # in the games that this one is a rematch of
    came_in_round: int = 0  # for a latecomer
    program: bool = False

    @property
    def shown_name(self) -> str:
        return labelled(self.name, self.program)

    @property
    def gave_up(self) -> bool:
        return self.left and not self.was_out

    @property
    def lateness(self) -> int:
        """Sorts latecomers last, in the order that they came."""
        return self.id if self.came_in_round else 0

    @property
    def is_safe_from_a_kick(self) -> bool:
        """Or a host could escape a loss. But a host has had no say over a latecomer."""
        return self.counts and not self.came_in_round

    def note_origin(self, origin: Origin | None) -> None:
        """Keeps what a guest may be known by again. An account needs none of it."""
        origin = None if self.account_id else origin
        self.address = origin.address if origin else None
        self.key = origin.key.fingerprint if origin and origin.key else None


@dataclass(slots=True)
class TableSeat:
    """One player of the game: a person, a team or a bot."""

    occupants: list[Occupant]
    bot: str | None = None  # its level
    team: str | None = None
    adjustments: dict[str, str] = field(default_factory=dict)  # those for this seat alone
    stand_in: bool = False
    timeouts: int = 0  # in a row

    @property
    def name(self) -> str:
        return self.team or self.occupants[0].name

    @property
    def has_a_program(self) -> bool:
        return any(each.program for each in self.occupants)

    @property
    def shown_name(self) -> str:
        return labelled(self.name, self.has_a_program)

    @property
    def note(self) -> str:
        """What follows its name in a list."""
        if self.team:
            return f" ({listed(each.shown_name for each in self.occupants)})"
        return f" ({self.bot} bot)" if self.bot else labelled("", self.has_a_program)

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in

    @property
    def all_left(self) -> bool:
        return all(each.left for each in self.occupants)

    @property
    def came_late(self) -> bool:
        return all(each.came_in_round for each in self.occupants)

    def take_back(self) -> None:
        """Ends any stand-in, and the run of timeouts that leads to one."""
        self.stand_in, self.timeouts = False, 0


@dataclass(slots=True)
class Seats:
    """In order of play. No two have the same name."""

    most: int
    taken: list[TableSeat] = field(default_factory=list)
    last_id: int = 0  # of an occupant

    def __iter__(self) -> Iterator[TableSeat]:
        return iter(self.taken)

    def __len__(self) -> int:
        return len(self.taken)

    def at(self, number: Seat) -> TableSeat:
        return self.taken[number - 1]

    def occupants(self) -> list[Occupant]:
        """By seat, but for latecomers, who go last, since records name a player by this order."""
        everyone = (each for seat in self for each in seat.occupants)
        return sorted(everyone, key=lambda each: each.lateness)

    def people(self) -> list[Occupant]:
        return [each for seat in self if not seat.bot for each in seat.occupants]

    def guests(self) -> list[Occupant]:
        """Those who have only a code to come back with."""
        return [each for each in self.people() if each.resume_hash and not each.account_id]

    @property
    def bots(self) -> int:
        return sum(bool(seat.bot) for seat in self)

    @property
    def with_people(self) -> int:
        return len(self) - self.bots

    @property
    def has_an_account(self) -> bool:
        return any(each.account_id for each in self.people())

    @property
    def mixes_people_and_programs(self) -> bool:
        """Among its accounts, since only those are rated."""
        return len({each.program for each in self.people() if each.account_id}) > 1

    @property
    def has_a_typed_team_name(self) -> bool:
        ready_made = (None, *TEAMS, *(each.name for each in self.people()))
        return any(seat.team not in ready_made for seat in self)

    def of_account(self, account_id: int) -> Occupant | None:
        return next((each for each in self.people() if each.account_id == account_id), None)

    def occupant(self, occupant_id: int) -> Occupant:
        return next(each for each in self.seat_of(occupant_id).occupants if each.id == occupant_id)

    def seat_of(self, occupant_id: int) -> TableSeat:
        return self.at(self.number_of(occupant_id))

    def number_of(self, occupant_id: int) -> Seat:
        for number, seat in enumerate(self, 1):
            if any(each.id == occupant_id for each in seat.occupants):
                return number
        raise Illegal("That seat has just been given up.")

    def new_occupant(self, name: str) -> Occupant:
        self.last_id += 1
        return Occupant(self.last_id, name)

    def add_bot(self, level: str, name: str = "") -> TableSeat:
        seat = self._add(TableSeat([self.new_occupant(name or self._bot_name())], level))
        self._rename_bots()
        return seat

    def seat(self, occupant: Occupant, team: str | None) -> None:
        """Seats them alone, in a new team, or with the team or the player of that name."""
        own, wanted = self._any_seat_of(occupant), self.named(team or occupant.name)
        if team is None:
            if wanted:
                raise Illegal(f"The name {wanted.name} is taken at this table. Try `name NEW`.")
            self._add(TableSeat([occupant]))
        elif wanted is None:
            check_new_name(team)
            if own and own.occupants == [occupant]:
                own.team = team
            else:
                self._add(TableSeat([occupant], team=team))
                self._take_from(own, occupant)
        elif wanted is not own:
            if len(wanted.occupants) == LARGEST_TEAM:
                raise Illegal(f"A team has at most {LARGEST_TEAM} people.")
            wanted.team = wanted.name
            wanted.occupants.append(occupant)
            self._take_from(own, occupant)
        self._rename_bots()

    def leave_team(self, occupant: Occupant) -> None:
        """Seats them alone. A first member stays ahead of the team, so a host is still the host."""
        own = self.seat_of(occupant.id)
        if own.team is None:
            raise Illegal("You are not in a team.")
        if own.occupants == [occupant]:
            own.team = None
        else:
            self._add(TableSeat([occupant]))
            if own.occupants[0] is occupant:
                self.taken.insert(self.taken.index(own), self.taken.pop())
            own.occupants.remove(occupant)
            first = own.occupants[0].name
            if own.team in (occupant.name, first):  # it has no name of its own
                own.team = first if own.occupants[1:] else None
        if len({skeleton(seat.name) for seat in self}) < len(self):
            raise Illegal("Two seats would then have the same name. Try `name NEW` first.")

    def unseat(self, occupant: Occupant) -> None:
        self._take_from(self._any_seat_of(occupant), occupant)

    def check_rename(self, occupant: Occupant, name: str, bots_give_way: bool) -> None:
        own = self._any_seat_of(occupant)
        taken = [each.name for each in self if each is not own and not (each.bot and bots_give_way)]
        taken += [each.name for each in self.people() if each is not occupant]
        if skeleton(name) in map(skeleton, taken):
            raise Illegal(f"The name {name} is taken at your table.")

    def rename(self, occupant: Occupant, name: str) -> None:
        occupant.name = name
        self._rename_bots()

    def mark_left(self, occupant_id: int, was_out: bool = False) -> None:
        """Marks them as having left a running game. A bot stands in once a whole seat has."""
        occupant, seat = self.occupant(occupant_id), self.seat_of(occupant_id)
        occupant.left, occupant.was_out = True, was_out
        seat.stand_in |= seat.all_left

    def revoke(self, occupant_id: int) -> None:
        """Takes their seat in a running game for good. It counts neither for nor against them."""
        occupant = self.occupant(occupant_id)
        occupant.resume_hash, occupant.account_id, occupant.counts = None, None, False
        occupant.note_origin(None)
        self.mark_left(occupant_id)

    def anonymise(self, occupant_id: int, table_id: int, has_ended: bool = False) -> None:
        """Removes them under another name. A game that has ended keeps how they finished it."""
        occupant, seat = self.occupant(occupant_id), self.seat_of(occupant_id)
        names, finish = (
            [each.name for each in self.occupants()],
            (not occupant.gave_up, seat.stand_in),
        )
        occupant.name = departed_name(table_id, names, self.occupants().index(occupant))
        occupant.marks = {}
        self.revoke(occupant_id)
        if has_ended:
            occupant.was_out, seat.stand_in = finish

    def require_room(self) -> None:
        if len(self) == self.most:
            raise Illegal(f"The table is full: it seats {self.most}.", "full")

    def _add(self, seat: TableSeat) -> TableSeat:
        self.require_room()
        self.taken.append(seat)
        return seat

    def _any_seat_of(self, occupant: Occupant) -> TableSeat | None:
        return next((seat for seat in self if occupant in seat.occupants), None)

    def _take_from(self, seat: TableSeat | None, occupant: Occupant) -> None:
        if seat and seat.occupants == [occupant]:
            self.taken.remove(seat)
        elif seat:
            seat.occupants.remove(occupant)

    def named(self, name: str) -> TableSeat | None:
        """The seat of the person or the team with that name."""
        for seat in self:
            names = [seat.name, *(each.name for each in seat.occupants)]
            if not seat.bot and skeleton(name) in map(skeleton, names):
                return seat
        return None

    def _rename_bots(self) -> None:
        """Renames any bot whose name a person has taken."""
        for seat in self:
            if seat.bot and self.named(seat.name):
                seat.occupants[0].name = self._bot_name()

    def _bot_name(self) -> str:
        bots = {seat.name for seat in self if seat.bot}
        spare = (*_BOT_NAMES, *(f"Bot{number}" for number in range(1, 100)))
        return next(name for name in spare if name not in bots and not self.named(name))
