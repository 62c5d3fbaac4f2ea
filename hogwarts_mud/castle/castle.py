"""The castle, put together: people arriving, walking and leaving."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Self

from hogwarts_mud.castle.clock import Clock, Tasks, Timer
from hogwarts_mud.castle.leisure import Leisure
from hogwarts_mud.castle.messages import Farewell, Message
from hogwarts_mud.castle.people import Origin, People, Person, Preferences
from hogwarts_mud.castle.register import Register
from hogwarts_mud.castle.rooms import Plan, load_plan
from hogwarts_mud.castle.sanctions import Sanctions
from hogwarts_mud.castle.shelf import Shelf
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.tables import Tables
from hogwarts_mud.castle.talk import Talk
from hogwarts_mud.castle.throttle import Throttle
from hogwarts_mud.castle.usher import Usher
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.settings.config import Settings, world_for
from hogwarts_mud.store.writer import Writer
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import marked

_COMPLAINTS_AN_HOUR = 10  # from one address
_HOUR = 3600
_RECHECK_SECONDS = 10


@dataclass(frozen=True)
class World:
    plan: Plan
    games: Mapping[str, AnyGame]

    @classmethod
    def load(cls, folder: Path) -> Self:
        plan = load_plan(folder)
        names = {key: room.name for key, room in plan.rooms.items()}
        games = {key: game.load(world_for(key, folder), names) for key, game in GAMES.items()}
        return cls(plan, games)


class Castle:
    def __init__(
        self, settings: Settings, world: World, writer: Writer, clock: Clock, random: Random
    ) -> None:
        """`random` makes seeds and codes, so outside tests it must be a SystemRandom."""
        self.settings, self.clock, self.opened_at = settings, clock, clock.timestamp()
        self.plan, self.games, self.writer = world.plan, world.games, writer
        self.people, self.leisure = People(random), Leisure(clock)
        self.tables = Tables(settings, self.people, writer, clock, self.leisure, random)
        self.sanctions = Sanctions(clock)
        self.talk = Talk(settings.limits, self.people, self.tables, self.sanctions, clock)
        self.complaints = Throttle(_COMPLAINTS_AN_HOUR, _HOUR, clock)
        self._pruning: Timer | None = None
        self._rechecks: dict[int, Timer] = {}
        self._tasks = Tasks()
        self.usher = Usher(settings, self.people, self.tables, random)
        self.register = Register(settings.limits, self.people, self.usher, writer, clock, random)
        self.shelf = Shelf(writer)

    async def open(self) -> None:
        await self.tables.restore(self.plan.start)
        for sanction in await self.writer.run(lambda journal: journal.oversight.sanctions()):
            self.sanctions.add(sanction)
        self._prune()

    def _prune(self) -> None:
        now = self.clock.timestamp()
        oldest = now - self.settings.limits.talk_days * 24 * _HOUR
        self.tables.write(lambda journal: journal.oversight.prune(now, oldest))
        self._pruning = self.clock.call_later(_HOUR, self._prune)

    async def close(self) -> None:
        if self._pruning:
            self._pruning.cancel()
        await self.tables.halt()
        for person in self.people:
            self.dismiss(person, "The castle is closing.")
        self.register.passwords.close()

    def admit(
        self,
        send: Callable[[Message], None],
        likes: Preferences,
        only_watches: bool,
        origin: Origin,
    ) -> Person:
        person = self.people.add(self.plan.start, send, likes, only_watches, origin)
        if origin.operator and origin.key:
            self._recheck_later(person)
        return person

    async def still_welcome(self, person: Person) -> bool:
        """Sends away an operator whose key has been removed, which another process does."""
        operator, key = person.origin.operator, person.origin.key
        if operator and key and await self.register.operator_with(key) != operator:
            self.dismiss(person, "Your key is no longer an operator's.")
            return False
        return True

    def _recheck_later(self, operator: Person) -> None:
        async def recheck() -> None:
            self._recheck_later(operator)
            await self.still_welcome(operator)

        self._rechecks[operator.id] = self.clock.call_later(
            _RECHECK_SECONDS, lambda: self._tasks.spawn(recheck())
        )

    def dismiss(self, person: Person, why: str) -> None:
        if table := self.playing_at(person):
            why += f" Your seat is kept. To return, connect and {table.way_back(person)}"
        person.send(Farewell(marked(why)))

    def remove(self, person: Person, quietly: bool) -> None:
        person.stop_viewing()
        if recheck := self._rechecks.pop(person.id, None):
            recheck.cancel()
        self.usher.leave(person, dropped=True)
        self.people.remove(person)
        if not (quietly or person.displaced):
            self.talk.remark(person, f"{person.name} has gone.")

    def table_of(self, person: Person) -> Table | None:
        return self.tables.get(person.table)

    def playing_at(self, person: Person) -> Table | None:
        return self.tables.playing_at(person)

    def walk(self, person: Person, room: str) -> None:
        self.talk.remark(person, f"{person.name} goes to {self.plan.rooms[room].name}.")
        self.people.move(person, room)
        self.talk.remark(person, f"{person.name} comes in.")

    async def rename(self, person: Person, name: str) -> None:
        if person.account:
            raise Illegal("An account keeps the name that it was registered with.")
        await self.register.check_free(person, name)
        if self.playing_at(person) or self.talk.hushed_by(person):
            raise Illegal("Your name stays as it is until your game ends.")
        self.usher.check_rename(person, name)
        old = person.name
        self.people.rename(person, name)
        self.talk.remark(person, f"{old} is now called {name}.")
        self.usher.claim(person)
