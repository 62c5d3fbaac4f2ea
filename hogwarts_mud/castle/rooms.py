"""The castle's rooms, from world/castle.toml."""

from collections.abc import Set
from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from hogwarts_mud.castle.nouns import Named, names_in
from hogwarts_mud.settings.files import Model, SetupError, load
from hogwarts_mud.text.fields import Id, Label, Prose

Direction = Literal["north", "south", "east", "west", "up", "down"]
OPPOSITE: dict[Direction, Direction] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
    "up": "down",
    "down": "up",
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


class RoomChange(Model):
    description: Prose | None = None
    looks: dict[Prose, Prose] = Field(default_factory=dict)  # by the first name of each


def reworded(texts: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    return {key: new.get(names_in(key)[0], text) for key, text in texts.items()}


class Room(Model):
    name: Prose  # as it reads in the middle of a sentence
    label: Label
    description: Prose
    exits: dict[Direction, Id]
    things: dict[Prose, Prose] = Field(default_factory=dict)  # to `look` at, by their names
    details: dict[Prose, Prose] = Field(default_factory=dict)  # the same, but not listed
    after: dict[Id, RoomChange] = Field(default_factory=dict)  # by what is carried or done

    def as_seen(self, held: Set[str]) -> Self:
        seen = self
        for change in (each for key, each in self.after.items() if key in held):
            update = {
                "description": change.description or seen.description,
                "things": reworded(seen.things, change.looks),
                "details": reworded(seen.details, change.looks),
            }
            seen = seen.model_copy(update=update)
        return seen

    @property
    def title(self) -> str:
        return sentence(self.name)

    @property
    def listed_things(self) -> list[str]:
        return [names_in(key)[0] for key in self.things]

    @property
    def scenery(self) -> list[Named[str]]:
        """The names and the description of all that can be looked at."""
        return [(names_in(key), text) for key, text in (self.things | self.details).items()]


class Plan(Model):
    start: Id
    rooms: dict[Id, Room]


def load_plan(world: Path) -> Plan:
    path = world / "castle.toml"
    plan = load(Plan, path)
    if plan.start not in plan.rooms:
        raise SetupError(path, "start", f"there is no room {plan.start}")
    exits = [(key, way, to) for key, room in plan.rooms.items() for way, to in room.exits.items()]
    for key, way, to in exits:
        if to not in plan.rooms:
            raise SetupError(path, f"rooms.{key}.exits.{way}", f"there is no room {to}")
    for key, way, to in exits:
        if plan.rooms[to].exits.get(OPPOSITE[way]) != key:
            cause = f'{to} needs the way back, {OPPOSITE[way]} = "{key}"'
            raise SetupError(path, f"rooms.{key}.exits.{way}", cause)
    reached = [plan.start]
    for key in reached:
        reached += [to for to in plan.rooms[key].exits.values() if to not in reached]
    for key in plan.rooms:
        if key not in reached:
            raise SetupError(path, f"rooms.{key}", f"no exits lead here from {plan.start}")
    return plan
