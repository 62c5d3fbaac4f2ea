"""The seats of a table, and arranging them before its game starts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hogwarts_mud.castle.people import check_name
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import listed

LARGEST_TEAM = 6
_BOT_NAMES = ("Oak", "Ash", "Yew", "Elm", "Holly", "Willow", "Rowan")  # wand woods


@dataclass(eq=False)
class Member:
    """A person's claim to a seat, which outlasts their connection; or a bot."""

    name: str
    resume_hash: str | None = None
    got_up: bool = False  # chose to leave, rather than being cut off
    account_id: int | None = None
    seen: tuple[int, int] | None = None  # events and talk, when they were last here
    marks: dict[str, str] = field(default_factory=dict)  # their own notes on the game


@dataclass(eq=False)
class Chair:
    members: list[Member]
    bot: str | None = None  # its level
    team: str | None = None
    adjustments: dict[str, str] = field(default_factory=dict)  # those for this seat alone
    stand_in: bool = False
    awaited: bool = False  # nobody has come back to it since a restart
    timeouts: int = 0  # in a row
    just_timed_out: bool = False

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


class Chairs:
    """In the order of their seats. No two have the same name."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._chairs: list[Chair] = []

    def __iter__(self) -> Iterator[Chair]:
        return iter(self._chairs)

    def __len__(self) -> int:
        return len(self._chairs)

    def at(self, seat: int) -> Chair:
        return self._chairs[seat - 1]

    def members(self) -> list[Member]:
        return [member for chair in self._chairs for member in chair.members]

    def people(self) -> list[Member]:
        return [member for chair in self._chairs if not chair.bot for member in chair.members]

    def holding(self, member: Member) -> Chair | None:
        seat = self.seat_holding(member)
        return self.at(seat) if seat else None

    def seat_holding(self, member: Member) -> int | None:
        for seat, chair in enumerate(self._chairs, 1):
            if member in chair.members:
                return seat
        return None

    def add(self, chair: Chair) -> Chair:
        if len(self) == self.most:
            raise Illegal(f"The table is full: it seats {self.most}.")
        self._chairs.append(chair)
        return chair

    def add_bot(self, level: str) -> Chair:
        return self.add(Chair([Member(self._bot_name())], level))

    def seat(self, member: Member, team: str | None) -> None:
        """Alone, in a new team, or with the team or the player of that name."""
        own, wanted = self.holding(member), self._named(team or member.name)
        if team is None:
            self._require_unused(member.name)
            self.add(Chair([member]))
        elif wanted is None:
            check_name(team)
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
        self._unseat(member, self.holding(member))

    def _unseat(self, member: Member, chair: Chair | None) -> None:
        if chair and chair.members == [member]:
            self._chairs.remove(chair)
        elif chair:
            chair.members.remove(member)

    def check_rename(self, member: Member, name: str, bots_give_way: bool) -> None:
        own = self.holding(member)
        taken = [each.name for each in self if each is not own and not (each.bot and bots_give_way)]
        taken += [each.name for each in self.people() if each is not member]
        if skeleton(name) in map(skeleton, taken):
            raise Illegal(f"The name {name} is taken at your table.")

    def rename(self, member: Member, name: str) -> None:
        member.name = name
        self._rename_bots()

    def forget(self, member: Member, name: str) -> None:
        """Its account is deleted, so its name goes, from a team that was called after it too."""
        for chair in self:
            chair.team = name if chair.team == member.name else chair.team
        member.name = name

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
