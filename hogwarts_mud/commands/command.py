"""What a command is. Help and completion come from the same definitions."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypedDict, Unpack

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.chairs import Chair, Member
from hogwarts_mud.castle.descriptions import room_text
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import marked


@dataclass(frozen=True)
class Call:
    """One typed line, and who typed it."""

    castle: Castle
    person: Person
    verb: str = ""
    rest: str = ""
    tagged: bool = False  # it began with the @ID of the open decision
    on_screen: int | None = None  # the decision that had been put to them when the line arrived
    veiled: bool = False  # it may be a password, so no refusal repeats it

    @property
    def table(self) -> Table | None:
        return self.castle.table_of(self.person)

    @property
    def chair(self) -> Chair | None:
        return self.table.chair_of(self.person) if self.table else None

    @property
    def in_game(self) -> bool:
        return self.castle.playing_at(self.person) is not None

    @property
    def games(self) -> Iterable[AnyGame]:
        """That of their table, or with no table every one."""
        return [self.table.game] if self.table else self.castle.games.values()


Handler: TypeAlias = Callable[[Call], Awaitable[None]]
Completer: TypeAlias = Callable[[Call, Sequence[str]], Iterable[str]]


def is_free(call: Call) -> bool:
    """Has no seat at a table that is gathering or playing."""
    return call.table is None or call.table.ended or call.chair is None


def has_account(call: Call) -> bool:
    return call.person.account is not None


async def account_named(call: Call, name: str) -> Account:
    account = await call.castle.register.named(name)
    if account is None:
        raise NotUnderstood(f"Nobody has registered the name {quoted(name)}.")
    return account


def member_named(table: Table, name: str) -> Member:
    members = table.chairs.members()
    return members[Names("person here", dict(enumerate(each.name for each in members))).one(name)]


async def check_team_name(call: Call, team: str | None) -> None:
    if team is not None:
        call.castle.talk.require_free_to_name(call.person)
        await call.castle.register.check_no_operators(call.person, team)


def back_in_the_room(castle: Castle, person: Person, news: str) -> None:
    if person.only_watches:
        person.reply([marked(news)])
    else:
        person.send(room_text(castle, person, after=[marked(news)]))


class Traits(TypedDict, total=False):
    for_spectators: bool
    mid_question: bool
    complete: Completer
    offered: Callable[[Call], bool]


@dataclass(frozen=True)
class Command:
    usage: str
    summary: str
    run: Handler
    aliases: Sequence[str] = ()
    for_spectators: bool = False
    mid_question: bool = False  # still a command where any other words would be an answer
    complete: Completer | None = None  # given the words after the command's own
    offered: Callable[[Call], bool] | None = None  # by Tab and `help`; None for always

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def suits(self, call: Call) -> bool:
        allowed = self.for_spectators or not call.person.only_watches
        return allowed and (self.offered is None or self.offered(call))


class Group:
    """The commands under one heading of `help`."""

    def __init__(self, heading: str, **usual: Unpack[Traits]) -> None:
        self.heading, self._usual = heading, usual
        self.commands: list[Command] = []

    def command(
        self, usage: str, summary: str, *aliases: str, **traits: Unpack[Traits]
    ) -> Callable[[Handler], Handler]:
        def add(run: Handler) -> Handler:
            self.commands.append(Command(usage, summary, run, aliases, **(self._usual | traits)))
            return run

        return add
