"""The castle's characters, things to carry, actions and secrets, as the world's files give them."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from hogwarts_mud.castle.nouns import all_stems, names_in, stems
from hogwarts_mud.castle.rooms import reworded
from hogwarts_mud.settings.files import Model
from hogwarts_mud.text.fields import Id, Prose

Lines = Annotated[list[Prose], Field(min_length=1)]
SORTED = "sorted"  # counts as done by anyone with an account


class Quiz(Model):
    """What a professor says around a question."""

    asks: Prose
    right: Prose
    wrong: Prose
    category: Prose | None = None


class CharacterChange(Model):
    description: Prose | None = None
    greeting: Prose | None = None
    hello: Prose | None = None
    topics: dict[Prose, Prose] = Field(default_factory=dict)  # by the first name of each


class Character(Model):
    name: Prose  # as it reads in the middle of a sentence
    words: list[Prose] = Field(default_factory=list)
    rooms: Annotated[list[Id], Field(min_length=1)]  # with several, it goes round them
    description: Prose
    greeting: Prose | None = None
    hello: Prose | None = None  # when spoken to, with no topic
    reaction: Prose | None = None  # to any gesture
    shrug: Prose  # for a topic that it lacks
    of_others: Prose | None = None  # for a character that is not among its topics, who is {who}
    topics: dict[Prose, Prose] = Field(default_factory=dict)
    lesson: Prose | None = None  # said before a game's rules
    quiz: Quiz | None = None
    comes: Prose | None = None
    goes: Prose | None = None
    after: dict[Id, CharacterChange] = Field(default_factory=dict)  # by what is carried or done

    def as_seen(self, held: Set[str]) -> Self:
        seen = self
        for change in (each for key, each in self.after.items() if key in held):
            topics = {"topics": reworded(seen.topics, change.topics)}
            seen = seen.model_copy(update=change.model_dump(exclude_none=True) | topics)
        return seen


class Thing(Model):
    name: Prose
    words: list[Prose] = Field(default_factory=list)
    room: Id | None = None  # where it lies, unless only an action gives it
    description: Prose
    use: Prose | None = None


class Action(Model):
    """A verb and a noun that do something. That it has been done is remembered by its id."""

    verbs: Annotated[list[Id], Field(min_length=1)]
    nouns: Lines
    room: Id | None = None
    to: Id | None = None  # a character, who must be there
    needs: list[Id] = Field(default_factory=list)  # things carried, and actions done
    unless: list[Id] = Field(default_factory=list)  # any of which puts an end to it
    alone: list[Id] = Field(default_factory=list)  # verbs that do it with no noun
    says: Prose
    again: Prose | None = None  # in place of `says`, when it has nothing more to give
    wrong: Prose | None = None  # makes the nouns an answer, and is said to any other
    otherwise: Prose | None = None  # if a need is not met
    gives: list[Id] = Field(default_factory=list)
    takes: list[Id] = Field(default_factory=list)
    offer: Prose | None = None  # the command, shown once its needs and clues are met
    clues: list[Id] = Field(default_factory=list)


class Secret(Action):
    badge: Prose
    nudge: Prose


@dataclass(frozen=True)
class Lore:
    characters: Mapping[str, Character]
    things: Mapping[str, Thing]
    secrets: Mapping[str, Secret]
    steps: Mapping[str, Action]  # the actions that earn no badge
    finale: str | None = None  # said with the last badge

    @cached_property
    def actions(self) -> dict[str, Action]:
        return {**self.secrets, **self.steps}

    def names_of(self, key: str, named: Character | Thing) -> list[str]:
        return [key, named.name, *named.words]

    def is_meant(self, action: Action, verbs: Set[str], typed: str) -> bool:
        """Whether a line has one of its verbs and nouns, and nothing that is not its own."""
        wanted, own = stems(typed), list(action.nouns)
        if action.to:
            own += self.names_of(action.to, self.characters[action.to])
        for key in action.needs:
            own += self.names_of(key, self.things[key]) if key in self.things else []
        has_noun = any(stems(noun) <= wanted for noun in action.nouns)
        fitting = action.verbs if has_noun else action.alone
        return wanted <= all_stems(own) and not verbs.isdisjoint(fitting)

    def carried(self, held: Set[str]) -> dict[str, Thing]:
        return {key: thing for key, thing in self.things.items() if key in held}

    def lying_in(self, room: str, held: Set[str]) -> dict[str, Thing]:
        return {
            k: thing for k, thing in self.things.items() if thing.room == room and k not in held
        }

    def badges(self, held: Set[str]) -> list[str]:
        return [secret.badge for key, secret in self.secrets.items() if key in held]

    def topics_of(self, key: str) -> list[str]:
        """What the character can be asked about, as each is shown."""
        asked = (a for a in self.actions.values() if a.to == key and "ask" in a.verbs)
        own = (names_in(topic)[0] for topic in self.characters[key].topics)
        return list(dict.fromkeys([*own, *(action.nouns[0] for action in asked)]))
