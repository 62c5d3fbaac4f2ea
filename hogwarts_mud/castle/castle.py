"""The castle, put together: people arriving, walking and leaving."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Self

from hogwarts_mud.castle.people import Origin, People, Person, Preferences
from hogwarts_mud.castle.register import Register
from hogwarts_mud.castle.rooms import Plan, load_plan
from hogwarts_mud.castle.sanctions import Sanctions, explained
from hogwarts_mud.castle.table import Table
from hogwarts_mud.castle.tables import Tables
from hogwarts_mud.castle.talk import Talk
from hogwarts_mud.castle.throttle import PersonThrottle
from hogwarts_mud.castle.usher import Usher
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.protocol.messages import Farewell, Message
from hogwarts_mud.runtime.budgets import Budgets
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.low_priority import LowPriorityQueue
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.settings.config import Settings, world_for
from hogwarts_mud.store.games import JournalError
from hogwarts_mud.store.oversight import Sanction
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import marked

log = logging.getLogger(__name__)
_COMPLAINTS_AN_HOUR, _INVITATIONS_A_MINUTE = 10, 20
_HOUR = 3600
_RECHECK_SECONDS = 10
_SECONDS_TO_LOG_IN = 60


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
        self, settings: Settings, world: World, store: Store, clock: Clock, random: Random
    ) -> None:
        """`random` makes seeds and codes, so outside tests it must be a SystemRandom."""
        self.settings, self.clock, self.opened_at = settings, clock, clock.timestamp()
        self.plan, self.games, self.store = world.plan, world.games, store
        self.people, self.low_priority = People(random), LowPriorityQueue(clock)
        self.tables = Tables(settings, self.people, store, clock, random)
        self.sanctions, self.budgets = Sanctions(clock), Budgets(settings.limits, clock)
        self.talk = Talk(settings.limits, self.people, self.tables, self.sanctions, store, clock)
        self.complaints = PersonThrottle(_COMPLAINTS_AN_HOUR, _HOUR, clock)
        self.invitations = PersonThrottle(_INVITATIONS_A_MINUTE, 60, clock)
        self._pruning: Timer | None = None
        self._rechecks: dict[int, Timer] = {}
        self._tasks = Tasks()
        self.usher = Usher(settings, self.people, self.tables, store, random)
        self.register = Register(settings.limits, self.people, self.usher, store, clock, random)

    async def open(self) -> None:
        await self.register.erase_deleted()  # in case a crash came first
        await self.tables.restore(self.games)
        for sanction in await self.store.sanctions():
            self.sanctions.add(sanction)
        await self._prune()

    async def _prune(self) -> None:
        self._pruning = self.clock.call_later(_HOUR, lambda: self._tasks.spawn(self._prune()))
        now = self.clock.timestamp()
        try:
            await self.store.prune(now, now - self.settings.limits.talk_days * 24 * _HOUR)
        except JournalError:
            log.exception("old talk could not be deleted, and is left for an hour")

    async def close(self) -> None:
        if self._pruning:
            self._pruning.cancel()
        await self.tables.halt()
        for person in self.people:
            self.dismiss(person, "The castle is closing.")
        await self.register.close()

    def replace_world(self, world: World) -> None:
        """Open tables keep their boards and cards. Anyone whose room has gone is moved."""
        self.plan, self.games = world.plan, world.games
        for person in self.people:
            if person.room not in self.plan.rooms:
                self.people.move(person, self.plan.start)
                self.people.set_playing(person, self.playing_at(person) is not None)
                person.notify(
                    f"Your room has gone, so you are in {self.plan.rooms[person.room].name}."
                )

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

    def turn_away(self, person: Person, ban: Sanction) -> None:
        person.send(Farewell(marked(f"You are banned {explained(ban)}"), refused=True))

    def keep_out(self, person: Person, ban: Sanction) -> None:
        """Gives a guest at a banned address a minute to log in, and nothing else."""

        def time_is_up() -> None:
            if person.kept_out:
                self.turn_away(person, ban)

        person.kept_out = True
        self.people.set_playing(person, False)
        self._rechecks[person.id] = self.clock.call_later(_SECONDS_TO_LOG_IN, time_is_up)
        person.notify(f"Guests from your address are banned {explained(ban)}")
        person.notify("If you have an account, `login NAME`.")

    def dismiss(self, person: Person, why: str) -> None:
        table, way_back = self.table_of(person), ""
        if (
            table
            and table.member(person)
            and (table.running or (self.tables.halted and not table.ended))
        ):
            way_back = f"Your seat is kept. To return, connect and {table.way_back(person)}"
        person.send(Farewell(marked(why), way_back=marked(way_back)))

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
        if self.playing_at(person):
            raise Illegal("Your name stays as it is until your game ends.")
        self.talk.require_free_to_name(person)
        await self.usher.claim(person, name, None)
        old = person.name
        self.people.rename(person, name)
        self.talk.remark(person, f"{old} is now called {name}.")
