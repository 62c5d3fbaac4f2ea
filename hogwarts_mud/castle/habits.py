"""Other MUDs' words, and what the castle makes of them, from world/habits.toml."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from pydantic import Field

from hogwarts_mud.settings.config import HOME
from hogwarts_mud.settings.files import Model, load, refuse
from hogwarts_mud.text.fields import Id, Prose

_FILE = "habits.toml"
_Word = Annotated[str, Field(pattern=r"^(/?[a-z]+|!)$", max_length=24)]
_Words = Annotated[list[_Word], Field(min_length=1, max_length=50)]


class _Answer(Model):
    to: _Words
    text: Prose
    on_a_thing: Prose | None = None  # in place of the text, before the look of what is named


class _HabitsFile(Model):
    on_a_thing: Prose = "You have a good look instead."  # for a verb that is nowhere else
    same: dict[Id, _Words] = Field(default_factory=dict, max_length=200)
    looks: dict[Prose, Prose] = Field(default_factory=dict, max_length=5)
    answers: list[_Answer] = Field(default_factory=list, max_length=200)


class Habits:
    def __init__(self, world: Path) -> None:
        """An operator's own world need not have the file."""
        path = world / _FILE if (world / _FILE).exists() else HOME / "world" / _FILE
        found = load(_HabitsFile, path)
        self.commands = {word: name for name, words in found.same.items() for word in words}
        self.answers = {word: each.text for each in found.answers for word in each.to}
        self.openings = {word: each.on_a_thing for each in found.answers for word in each.to}
        self.on_a_thing = found.on_a_thing
        self.looks = found.looks  # by house, or "guest"
        lists = (*found.same.values(), *(each.to for each in found.answers))
        uses = Counter(word for words in lists for word in words)
        refuse(path, ((word, "it is there twice") for word, count in uses.items() if count > 1))
