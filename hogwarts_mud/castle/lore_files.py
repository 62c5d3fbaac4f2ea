"""Reading and checking the files of characters, things and secrets. A world need not have them."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from pydantic import Field

from hogwarts_mud.castle.lore import SORTED, Action, Character, Lore, Secret, Thing
from hogwarts_mud.castle.nouns import names_in, stems
from hogwarts_mud.castle.rooms import Plan
from hogwarts_mud.settings.files import M, Model, load, refuse
from hogwarts_mud.text.fields import Id, Prose

_Faults: TypeAlias = Iterator[tuple[str, str]]  # each place and cause


class _Characters(Model):
    characters: dict[Id, Character] = Field(default_factory=dict)


class _Things(Model):
    things: dict[Id, Thing] = Field(default_factory=dict)


class _Secrets(Model):
    finale: Prose | None = None
    secrets: dict[Id, Secret] = Field(default_factory=dict)
    actions: dict[Id, Action] = Field(default_factory=dict)


def load_lore(world: Path, plan: Plan) -> Lore:
    cast, things, secrets = (world / f"{x}.toml" for x in ("characters", "things", "secrets"))
    done = _read(_Secrets, secrets)
    lore = Lore(
        _read(_Characters, cast).characters,
        _read(_Things, things).things,
        done.secrets,
        done.actions,
        done.finale,
    )
    for key, character in lore.characters.items():
        refuse(cast, _unknown(f"characters.{key}.rooms", "room", character.rooms, plan.rooms))
        changes = {k: each.topics for k, each in character.after.items()}
        refuse(cast, _faults_of_changes(f"characters.{key}", changes, character.topics, lore))
    for key, room in plan.rooms.items():
        changes = {k: each.looks for k, each in room.after.items()}
        faults = _faults_of_changes(f"rooms.{key}", changes, room.things | room.details, lore)
        refuse(world / "castle.toml", faults)
    refuse(things, _faults_of_things(lore, plan))
    for section, actions in (("secrets", lore.secrets), ("actions", lore.steps)):
        for key, action in actions.items():
            if key in lore.things or (section == "actions" and key in lore.secrets):
                refuse(secrets, [(f"{section}.{key}", "a thing or a secret has that id already")])
            refuse(secrets, _faults_of_action(f"{section}.{key}", action, lore, plan))
    refuse(secrets, _unreachable(lore))
    return lore


def _read(model: type[M], path: Path) -> M:
    return load(model, path) if path.exists() else model()


def _unknown(place: str, sort: str, ids: Iterable[str | None], known: Container[str]) -> _Faults:
    return ((place, f"there is no {sort} {each}") for each in ids if each and each not in known)


def _faults_of_changes(
    place: str, changes: dict[str, dict[str, str]], texts: Iterable[str], lore: Lore
) -> _Faults:
    if lore.actions:  # a world may leave out its secrets, and keep its other files as they are
        known = {*lore.things, *lore.actions, SORTED}
        yield from _unknown(f"{place}.after", "thing or action", changes, known)
    first_names = {names_in(key)[0] for key in texts}
    for key, names in changes.items():
        yield from _unknown(f"{place}.after.{key}", "text with the first name", names, first_names)


def _faults_of_things(lore: Lore, plan: Plan) -> _Faults:
    given = {key for action in lore.actions.values() for key in action.gives}
    for key, thing in lore.things.items():
        yield from _unknown(f"things.{key}.room", "room", [thing.room], plan.rooms)
        if not thing.room and key not in given:
            yield f"things.{key}", "it needs a room, or an action that gives it"


def _faults_of_action(place: str, action: Action, lore: Lore, plan: Plan) -> _Faults:
    either = {*lore.things, *lore.actions, SORTED}
    yield from _unknown(f"{place}.room", "room", [action.room], plan.rooms)
    yield from _unknown(f"{place}.to", "character", [action.to], lore.characters)
    yield from _unknown(f"{place}.needs", "thing or action", action.needs, either)
    yield from _unknown(f"{place}.unless", "thing or action", action.unless, either)
    yield from _unknown(f"{place}.clues", "thing or action", action.clues, either)
    yield from _unknown(f"{place}.gives", "thing", action.gives, lore.things)
    yield from _unknown(f"{place}.takes", "thing", action.takes, lore.things)
    if action.to and action.room and action.room not in lore.characters[action.to].rooms:
        yield f"{place}.to", f"{action.to} is never in {action.room}"
    if action.wrong and not action.to:
        yield f"{place}.wrong", "it needs a character to say it, in `to`"
    if untaken := [key for key in action.takes if key not in action.needs]:
        yield f"{place}.takes", f"{untaken[0]} should be in needs too"
    if empty := [noun for noun in action.nouns if not stems(noun)]:
        yield f"{place}.nouns", f'"{empty[0]}" has no word that names anything'
    verb, _, rest = (action.offer or "").partition(" ")
    if action.offer and not lore.is_meant(action, {verb}, rest):
        yield f"{place}.offer", "it should be one of the verbs and then one of the nouns"


def _unreachable(lore: Lore) -> _Faults:
    held = {SORTED} | {key for key, thing in lore.things.items() if thing.room}
    left = dict(lore.actions)
    while ready := [key for key, action in left.items() if held.issuperset(action.needs)]:
        for key in ready:
            held |= {key, *left.pop(key).gives}
    for key, action in left.items():
        missing = next(each for each in action.needs if each not in held)
        section = "secrets" if key in lore.secrets else "actions"
        yield (
            f"{section}.{key}",
            f"it cannot be reached, since nobody can get or do {missing} first",
        )
