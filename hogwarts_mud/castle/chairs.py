"""The seats of a table, and arranging them before its game starts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hogwarts_mud.castle.people import check_new_name
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import listed

LARGEST_TEAM = 6
_BOT_NAMES = ("Oak", "Ash", "Yew", "Elm", "Holly", "Willow", "Rowan")  # wand woods


@dataclass(slots=True)
class Absence:
    """When a member went, and how many events and lines of talk there had been."""

    since: float
    events: int
    lines: int


@dataclass(slots=True)
class Member:
    """A person's claim to a seat, which outlasts their connection; or a bot."""

    id: int  # at this table
    name: str
    resume_hash: str | None = None
    account_id: int | None = None
    counts: bool = False  # the account had the seat at the start, so the result is its own
    got_up: bool = False  # chose to leave, rather than being cut off
    was_out: bool = False  # of the game when they got up, so they did finish it
    muted: bool = False  # when they last played, so the words that they type are not shown
    absence: Absence | None = None
    marks: dict[str, str] = field(default_factory=dict)  # their own notes on the game

    @property
    def gave_up(self) -> bool:
        return self.got_up and not self.was_out


@dataclass(slots=True)
class Chair:
    members: list[Member]
    bot: str | None = None  # its level
    team: str | None = None
    adjustments: dict[str, str] = field(default_factory=dict)  # those for this seat alone
    stand_in: bool = False
    timeouts: int = 0  # in a row

    @property
    def name(self) -> str:
        return self.team or self.members[0].name

    @property
    def note(self) -> str:
        if self.team:
            return f" ({listed(member.name for member in self.members)})"
        return f" ({self.bot} bot)" if self.bot else ""

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in

    @property
    def got_up(self) -> bool:
        return all(member.got_up for member in self.members)


@dataclass(slots=True)
class Chairs:
    """In the order of their seats. No two have the same name."""

    most: int
    chairs: list[Chair] = field(default_factory=list)
    last_id: int = 0  # of a member

    def __iter__(self) -> Iterator[Chair]:
        return iter(self.chairs)

    def __len__(self) -> int:
        return len(self.chairs)

    def at(self, seat: int) -> Chair:
        return self.chairs[seat - 1]

    def members(self) -> list[Member]:
        return [member for chair in self.chairs for member in chair.members]

    def people(self) -> list[Member]:
        return [member for chair in self.chairs if not chair.bot for member in chair.members]

    @property
    def with_people(self) -> int:
        return sum(not chair.bot for chair in self.chairs)

    @property
    def has_an_account(self) -> bool:
        return any(each.account_id for each in self.people())

    def of_account(self, account_id: int) -> Member | None:
        return next((each for each in self.people() if each.account_id == account_id), None)

    def member(self, member_id: int) -> Member:
        return next(each for each in self.holding(member_id).members if each.id == member_id)

    def holding(self, member_id: int) -> Chair:
        return self.at(self.seat_holding(member_id))

    def seat_holding(self, member_id: int) -> int:
        for seat, chair in enumerate(self.chairs, 1):
            if any(each.id == member_id for each in chair.members):
                return seat
        raise Illegal("That seat has just been given up.")

    def new_member(self, name: str) -> Member:
        self.last_id += 1
        return Member(self.last_id, name)

    def add(self, chair: Chair) -> Chair:
        if len(self) == self.most:
            raise Illegal(f"The table is full: it seats {self.most}.")
        self.chairs.append(chair)
        return chair

    def add_bot(self, level: str) -> Chair:
        return self.add(Chair([self.new_member(self._bot_name())], level))

    def seat(self, member: Member, team: str | None) -> None:
        """Alone, in a new team, or with the team or the player of that name."""
        own, wanted = self._chair_of(member), self._named(team or member.name)
        if team is None:
            self._require_unused(member.name)
            self.add(Chair([member]))
        elif wanted is None:
            check_new_name(team)
            if own and own.members == [member]:
                own.team = team
            else:
                self.add(Chair([member], team=team))
                self._unseat(member, own)
        elif wanted is not own:
            if len(wanted.members) == LARGEST_TEAM:
                raise Illegal(f"A team has at most {LARGEST_TEAM} people.")
            wanted.team = wanted.name
            wanted.members.append(member)
            self._unseat(member, own)
        self._rename_bots()

    def unseat(self, member: Member) -> None:
        self._unseat(member, self._chair_of(member))

    def _chair_of(self, member: Member) -> Chair | None:
        return next((chair for chair in self if member in chair.members), None)

    def _unseat(self, member: Member, chair: Chair | None) -> None:
        if chair and chair.members == [member]:
            self.chairs.remove(chair)
        elif chair:
            chair.members.remove(member)

    def check_rename(self, member: Member, name: str, bots_give_way: bool) -> None:
        own = self._chair_of(member)
        taken = [each.name for each in self if each is not own and not (each.bot and bots_give_way)]
        taken += [each.name for each in self.people() if each is not member]
        if skeleton(name) in map(skeleton, taken):
            raise Illegal(f"The name {name} is taken at your table.")

    def rename(self, member: Member, name: str) -> None:
        member.name = name
        self._rename_bots()

    def get_up(self, member_id: int, was_out: bool = False) -> None:
        """When all its people have got up, a bot stands in for a seat."""
        member = self.member(member_id)
        member.got_up, member.was_out = True, was_out
        chair = self.holding(member_id)
        chair.stand_in |= chair.got_up

    def give_up_seat(self, member_id: int) -> None:
        """For good. The game counts neither for nor against them."""
        member = self.member(member_id)
        member.resume_hash, member.account_id, member.counts = None, None, False
        self.get_up(member_id)

    def forget(self, member_id: int, name: str) -> None:
        """Its account is deleted, so its name goes, from a team that was called after it too."""
        member = self.member(member_id)
        for chair in self:
            chair.team = name if chair.team == member.name else chair.team
        member.name, member.marks = name, {}
        self.give_up_seat(member_id)

    def _named(self, name: str) -> Chair | None:
        """A player's name stands for their team too."""
        for chair in self:
            names = [chair.name, *(member.name for member in chair.members)]
            if not chair.bot and skeleton(name) in map(skeleton, names):
                return chair
        return None

    def _require_unused(self, name: str) -> None:
        if chair := self._named(name):
            raise Illegal(f"The name {chair.name} is taken at this table. Try `name NEW`.")

    def _rename_bots(self) -> None:
        """A bot gives up its name to a person."""
        for chair in self:
            if chair.bot and self._named(chair.name):
                chair.members[0].name = self._bot_name()

    def _bot_name(self) -> str:
        bots = {chair.name for chair in self if chair.bot}
        spare = (*_BOT_NAMES, *(f"Bot{number}" for number in range(1, 100)))
        return next(name for name in spare if name not in bots and not self._named(name))
