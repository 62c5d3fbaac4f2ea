"""What a command is. Help and completion come from the same definitions."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.castle.people import Person
from hogwarts_mud.castle.table import Table


@dataclass(frozen=True)
class Call:
    """One typed line, and who typed it."""

    castle: Castle
    person: Person
    verb: str = ""
    rest: str = ""
    tagged: bool = False  # it began with the @ID of the open decision
    on_screen: int | None = None  # the decision that had been put to them when the line arrived

    @property
    def table(self) -> Table | None:
        return self.castle.table_of(self.person)


Handler: TypeAlias = Callable[[Call], Awaitable[None]]
Completer: TypeAlias = Callable[[Call, Sequence[str]], Iterable[str]]


@dataclass(frozen=True)
class Command:
    usage: str
    summary: str
    run: Handler
    aliases: Sequence[str] = ()
    for_spectators: bool = False
    complete: Completer | None = None  # given the words after the command's own
    cost: int = 1  # how many commands it counts as, against the rate limit

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Group:
    """The commands under one heading of `help`."""

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.commands: list[Command] = []

    def command(
        self,
        usage: str,
        summary: str,
        *aliases: str,
        for_spectators: bool = False,
        complete: Completer | None = None,
        cost: int = 1,
    ) -> Callable[[Handler], Handler]:
        def add(run: Handler) -> Handler:
            self.commands.append(
                Command(usage, summary, run, aliases, for_spectators, complete, cost)
            )
            return run

        return add
