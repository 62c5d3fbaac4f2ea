"""What a table is opened from."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import NamedTuple, Self

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.tables.access import TableAccess
from hogwarts_mud.tables.seats import Occupant, Seats
from hogwarts_mud.tables.state import DailyTerms, TableState
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.visit import Visit

_CODE_LENGTH = 10


def hash_of(resume_code: str) -> str:
    return hashlib.sha256(resume_code.strip().lower().encode()).hexdigest()


class Reservation(NamedTuple):
    """A seat for a person, who takes it with its code or by their account."""

    name: str
    account_id: int | None
    resume_code: str
    team: str | None
    adjustments: Mapping[str, str]
    origin: Origin | None = None
    wins: int = 0
    program: bool = False

    @classmethod
    def make(
        cls,
        visit: Visit,
        random: Random,
        team: str | None,
        adjustments: Mapping[str, str],
        wins: int,
    ) -> Self:
        code = new_code(random, _CODE_LENGTH)
        return cls(
            visit.name, visit.account_id, code, team, adjustments, visit.origin, wins, visit.program
        )

    def add_to(self, seats: Seats) -> Occupant:
        occupant = seats.new_occupant(self.name)
        occupant.resume_hash, occupant.account_id = hash_of(self.resume_code), self.account_id
        occupant.wins, occupant.program = self.wins, self.program
        occupant.note_origin(self.origin)
        seats.seat(occupant, self.team)
        seats.seat_of(occupant.id).adjustments |= self.adjustments
        return occupant


class BotSeat(NamedTuple):
    level: str
    adjustments: Mapping[str, str] = MappingProxyType({})
    name: str = ""  # if it has played before
    wins: int = 0


@dataclass(frozen=True)
class TableSpec:
    game: AnyGame
    pace: str
    room: str = ""
    address: str = ""  # of whoever opens it
    people: Sequence[Reservation] = ()  # they sit before the bots
    bots: Sequence[BotSeat] = ()
    private: bool = False
    watchable: bool = True
    invited: Sequence[Visit] = ()
    adjustments: Mapping[str, list[str]] = field(default_factory=dict)
    pack: str | None = None
    is_lesson: bool = False
    games_before: int = 0
    daily: DailyTerms | None = None
    begins_at_once: bool = False

    def first_state(self, random: Random) -> TableState:
        seats, access = Seats(self.game.seats[-1]), TableAccess(self.private, self.watchable)
        for reservation in self.people:
            reservation.add_to(seats)
        for bot in self.bots:
            seat = seats.add_bot(bot.level, bot.name)
            seat.adjustments, seat.occupants[0].wins = dict(bot.adjustments), bot.wins
        access.began_at_once = self.begins_at_once
        access.change_code(random)
        for visit in self.invited:
            access.invite(visit)
        place, terms = (self.room, self.address), (dict(self.adjustments), self.pack)
        state = TableState(self.game.key, self.pace, *place, seats, access, *terms, self.is_lesson)
        state.games_before, state.daily = self.games_before, self.daily
        return state
