"""Telling an offensive name, by the operator's list in world/offensive-names.txt."""

import re
from collections.abc import Collection, Mapping
from itertools import accumulate, combinations, pairwise
from pathlib import Path
from typing import Self

from hogwarts_mud.settings.files import SetupError, read_text
from hogwarts_mud.text.clean import fold, quoted
from hogwarts_mud.text.names import is_guest_name
from hogwarts_mud.text.refusals import Illegal

FILE_NAME = "offensive-names.txt"
_SECTIONS = ("allowed", "padding", "whole", "anywhere")
_MOST_WORDS = 5000
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z0-9_-]+|[0-9]+")
_SHORTEST_ORDINARY_PART = 3
# A capital I is read as a 1, since either can pass for an i or an l.
_DISGUISES = {"a": "4", "b": "8", "e": "3", "f": "ph", "g": "6 9", "i": "1 l", "l": "1"}
_DISGUISES |= {"m": "rn", "o": "0", "s": "5", "t": "7", "u": "v", "w": "vv"}


def _any_of(words: Collection[str]) -> str:
    """A pattern for the words, with any letter disguised or repeated."""

    def forms(letter: str) -> str:
        return "|".join(f"{each}+" for each in [letter, *_DISGUISES.get(letter, "").split()])

    patterns = ("".join(f"(?:{forms(letter)})" for letter in word) for word in sorted(words))
    return f"(?:{'|'.join(patterns) or '(?!)'})"


class OffensiveNames:
    def __init__(self, words: Mapping[str, Collection[str]]) -> None:
        """`words` has each section's, folded."""
        self._allowed, self._listed = words["allowed"], {*words["whole"], *words["anywhere"]}
        self._anywhere = re.compile(f"(?=({_any_of(words['anywhere'])}))")
        padding = _any_of(words["padding"]) + "{0,2}"
        self._whole = re.compile(f"{padding}({_any_of(words['whole'])}[sz5]?){padding}")

    @classmethod
    def load(cls, path: Path) -> Self:
        words: dict[str, set[str]] = {section: set() for section in _SECTIONS}
        section = "anywhere"
        for number, row in enumerate(read_text(path).split("\n"), 1):
            row = fold(row.partition("#")[0]).strip()
            if heading := re.fullmatch(r"\[\s*(\w+)\s*\]", row):
                if (section := heading[1]) not in words:
                    known = ", ".join(f"[{each}]" for each in _SECTIONS)
                    raise SetupError(path, f"line {number}", f"the headings are {known}")
                continue
            for word in re.sub("[,;]", " ", re.sub("[_-]", "", row)).split():
                if not re.fullmatch("[a-z0-9]{2,16}", word):
                    cause = f"{quoted(word)} is not 2 to 16 Latin letters or digits"
                    raise SetupError(path, f"line {number}", cause)
                words[section].add(word)
        if sum(map(len, words.values())) > _MOST_WORDS:
            raise SetupError(path, f"more than {_MOST_WORDS:,} words")
        return cls(words)

    def check(self, name: str) -> None:
        if self.refuses(name):
            raise Illegal("That name is not allowed here. Please choose another.")

    def refuses(self, name: str) -> bool:
        if is_guest_name(name):
            return False
        parts = _PART.findall(name)
        plain = fold("".join(parts))
        letters = fold("".join(parts).replace("I", "1"))
        edges = [0, *accumulate(len(fold(part)) for part in parts)]
        spans = [
            found.span(1)
            for found in self._anywhere.finditer(letters)
            if not _is_an_accident(*found.span(1), edges)
        ]
        wholes = (self._whole.fullmatch(letters, *run) for run in combinations(edges, 2))
        spans += [found.span(1) for found in wholes if found]
        return any(not self._is_innocent(plain, *span) for span in spans)

    def _is_innocent(self, plain: str, start: int, end: int) -> bool:
        """Whether what was found is only a number, or lies within an allowed word."""
        if plain[start:end].isdigit() and plain[start:end] not in self._listed:
            return True
        return any(
            plain[first:last] in self._allowed
            for first in range(start + 1)
            for last in range(end, len(plain) + 1)
        )


def _is_an_accident(start: int, end: int, edges: list[int]) -> bool:
    """Whether a word only straddles ordinary parts of a name, as in ChrisLutz."""
    touched = [last - first for first, last in pairwise(edges) if first < end and last > start]
    fits = start in edges and end in edges
    return len(touched) > 1 and not fits and min(touched) >= _SHORTEST_ORDINARY_PART
