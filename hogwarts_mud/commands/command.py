"""What a command is. Help and completion come from the same definitions."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypedDict, Unpack

from hogwarts_mud.commands.call import Call
from hogwarts_mud.engine.text import Verb

Handler: TypeAlias = Callable[[Call], Awaitable[None]]
Completer: TypeAlias = Callable[[Call, Sequence[str]], Iterable[str]]
_READ_THEIR_WORDS = ("map", "password", "backup")  # though their usage shows none


class Meanings(dict[str, str]):
    """What a completer returns if it can say what its words mean, for Tab's menu."""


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
    verb: Verb | None = None  # if it is a game's

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def takes_no_words(self) -> bool:
        """A game judges the words after its own actions, and a habit's answer fits any."""
        is_judged = self.verb is not None and self.verb.kind != "report"
        is_bare = " " not in self.usage and self.name not in _READ_THEIR_WORDS
        return is_bare and bool(self.summary) and not is_judged

    def is_allowed(self, call: Call) -> bool:
        return self.for_spectators or not call.visit.only_watches

    def suits(self, call: Call) -> bool:
        return self.is_allowed(call) and (self.offered is None or self.offered(call))


class CommandSet:
    """Commands that apply together. `usual` has the traits of those that do not say otherwise."""

    def __init__(self, heading: str, for_games: bool = False, **usual: Unpack[Traits]) -> None:
        """`help` lists them under the heading: if they are `for_games`, only to a player."""
        self.heading, self.for_games, self._usual = heading, for_games, usual
        self.commands: list[Command] = []
        self.by_name: dict[str, Command] = {}  # and by alias

    def add(self, command: Command) -> None:
        self.commands.append(command)
        self.by_name |= dict.fromkeys([command.name, *command.aliases], command)

    def command(
        self, usage: str, summary: str, *aliases: str, **traits: Unpack[Traits]
    ) -> Callable[[Handler], Handler]:
        """Decorates a function, to add it as a command."""

        def add(run: Handler) -> Handler:
            self.add(Command(usage, summary, run, aliases, **(self._usual | traits)))
            return run

        return add


def is_free(call: Call) -> bool:
    """Whether they have no seat at a table that is gathering or playing."""
    return call.table is None or call.table.ended or call.seat is None


def has_account(call: Call) -> bool:
    return call.visit.account is not None
