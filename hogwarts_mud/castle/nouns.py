"""Matching typed words to what is in the castle, whatever their case, number and small words."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from hogwarts_mud.text.match import words

T = TypeVar("T")
Named: TypeAlias = tuple[Sequence[str], T]  # its names, and the thing itself
_SMALL_WORDS = frozenset(
    words(
        "a an the some my your his him her its this that at in into inside on onto under behind "
        "through out up to of for from about with over please"
    )
)
_SHORTEST_PREFIX = 3


def names_in(key: str) -> list[str]:
    """The names in a key such as "armour, suits". The first is the one that is shown."""
    return [name.strip() for name in key.split(",") if name.strip()] or [key]


def _main_words(text: str) -> frozenset[str]:
    found = frozenset(words(text.replace("-", " ")))
    return found if found == {"up"} else found - _SMALL_WORDS  # which is said to a broom


def stems(text: str) -> frozenset[str]:
    """The words that matter, each in a form that its plural shares."""
    return frozenset(map(_stem, _main_words(text)))


def _stem(word: str) -> str:
    word = word.removesuffix("es").removesuffix("s") if len(word) > 3 else word
    return word.rstrip("s").removesuffix("e") if len(word) > 3 else word


def all_stems(names: Iterable[str]) -> frozenset[str]:
    return stems(" ".join(names))


def exactly(typed: str, choices: Sequence[Named[T]]) -> T | None:
    """The first that has those words as one of its names; failing that, in another number."""
    for form in (_main_words, stems):
        wanted = form(typed)
        for names, each in choices:
            if wanted and wanted in map(form, names):
                return each
    return None


def best(typed: str, choices: Sequence[Named[T]]) -> T | None:
    """What the words name; or else what they are part of, begin, misspell or contain."""
    if (found := exactly(typed, choices)) is not None or not (wanted := stems(typed)):
        return found
    fits: tuple[Callable[[str, frozenset[str]], object], ...] = (
        lambda word, own: word in own,
        lambda word, own: len(word) >= _SHORTEST_PREFIX and any(w.startswith(word) for w in own),
        lambda word, own: difflib.get_close_matches(word[:30], own, n=1, cutoff=0.8),
    )
    known = [(all_stems(names), each) for names, each in choices]
    for fit in fits:
        for own, each in known:
            if all(fit(word, own) for word in wanted):
                return each
    contained = (
        each for names, each in choices for own in map(stems, names) if own and own < wanted
    )
    return next(contained, None)
