"""The set phrases and gestures, from world/talk.toml."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

from pydantic import Field

from hogwarts_mud.settings.config import HOME
from hogwarts_mud.settings.files import Model, load, refuse
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.fields import Id, Prose
from hogwarts_mud.text.match import words

_FILE = "talk.toml"
_LONGEST = 60
_Group = Annotated[list[Prose], Field(min_length=1, max_length=50)]
_Pair = Annotated[list[Prose], Field(min_length=2, max_length=2)]
_TARGET = "NAME"


class Gesture(Model):
    """Each pair is a line without a target, and one with."""

    own: _Pair
    seen: _Pair

    def own_words(self, target: str) -> str:
        return self.own[bool(target)].replace(_TARGET, target)

    def seen_words(self, target: str) -> str:
        return self.seen[bool(target)].replace(_TARGET, target)


class _TalkFile(Model):
    gestures: Annotated[dict[Id, Gesture], Field(min_length=1, max_length=50)]
    phrases: Annotated[dict[Prose, _Group], Field(min_length=1, max_length=20)]


def bare(text: str) -> str:
    """The text without case or punctuation."""
    return " ".join(words(text.replace("-", " ").replace("_", " ")))


class Phrases:
    """Phrases, or gestures, in groups. They are numbered from 1, across the groups."""

    def __init__(self, groups: dict[str, list[str]]) -> None:
        self.groups = groups
        self.in_order = [text for group in groups.values() for text in group]
        self.by_words = {bare(text): text for text in self.in_order}

    def worded(self, typed: str) -> str | None:
        return self.by_words.get(bare(typed))

    def chosen(self, typed: str) -> str | None:
        """The one with those words, or that number."""
        number = whole_number(bare(typed)) or 0
        return self.in_order[number - 1] if 0 < number <= len(self.in_order) else self.worded(typed)

    def nearest(self, typed: str) -> str | None:
        close = get_close_matches(bare(typed)[:_LONGEST], self.by_words, n=1)
        return self.by_words[close[0]] if close else None


class Phrasebook:
    def __init__(self, world: Path) -> None:
        """An operator's own world need not have the file."""
        path = world / _FILE if (world / _FILE).exists() else HOME / "world" / _FILE
        found = load(_TalkFile, path)
        self.phrases, self.gesture_named = Phrases(found.phrases), found.gestures
        self.gestures = Phrases({"Gestures": [each.seen[0] for each in found.gestures.values()]})
        refuse(path, _misplaced_targets(found.gestures))
        refuse(path, _faults("phrases", self.phrases.in_order))
        refuse(path, _faults("gestures", self.gestures.in_order))

    def of_kind(self, as_action: bool) -> Phrases:
        return self.gestures if as_action else self.phrases


def _misplaced_targets(gestures: dict[str, Gesture]) -> Iterator[tuple[str, str]]:
    for word, gesture in gestures.items():
        for alone, aimed in (gesture.own, gesture.seen):
            if _TARGET in alone or _TARGET not in aimed:
                yield f"gestures.{word}", f"the second line of a pair, and only that, has {_TARGET}"


def _faults(place: str, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    seen = set()
    for text in texts:
        if len(text) > _LONGEST:
            yield place, f"{text[:_LONGEST]!r} goes on past {_LONGEST} characters"
        if not any(map(str.isalpha, text)):
            yield place, f"{text!r} has no word to type"
        if bare(text) in seen:
            yield place, f"{text!r} is there twice"
        seen.add(bare(text))
