"""Matching typed words to names: any unambiguous word or prefix, in any case."""

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from hogwarts_mud.text.clean import fold, quoted
from hogwarts_mud.text.refusals import Ambiguous, NotUnderstood
from hogwarts_mud.text.style import listed

K = TypeVar("K")
_WORD = re.compile(r"[\w-]+")
_MOST_LISTED = 12


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text).replace("'", "").replace("’", ""))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word[:30], sorted(known), n=1, cutoff=0.7)
    return f" Did you mean `{close[0]}`?" if close else ""


class Names(Generic[K]):
    """Matches typed words to things of one sort, by name or by a key that is a string."""

    def __init__(self, sort: str, names: Mapping[K, str], typos: bool = False) -> None:
        """With `typos`, a word that fits nothing may be a slip for one that does."""
        self._sort, self._typos = sort, typos
        self._names = names
        self._words: dict[K, set[str]] = {
            key: {*words(name), *([str(key)] if isinstance(key, str) else [])}
            for key, name in names.items()
        }

    def candidates(self, word: str) -> list[K]:
        """What a word could mean. A whole word beats a prefix, so "Ron" is not "Ronald"."""
        if whole := [key for key, own in self._words.items() if word in own]:
            return whole
        found = [key for key, own in self._words.items() if any(w.startswith(word) for w in own)]
        if found or not self._typos:
            return found
        close = set(difflib.get_close_matches(word[:30], self._vocabulary(), cutoff=0.8))
        return [key for key, own in self._words.items() if own & close]

    def _vocabulary(self) -> list[str]:
        return sorted({word for own in self._words.values() for word in own})

    def one(self, typed: str) -> K:
        """The one thing that all the typed words fit."""
        found = list(self._names)
        parts = words(typed)
        for word in [word for word in parts if word != "the"] or parts or [" "]:
            fits = self.candidates(word)
            found = [key for key in found if key in fits]
        if not found:
            raise self.unknown(typed)
        if len(found) > 1:
            raise self.ambiguous(typed, found)
        return found[0]

    def unknown(self, typed: str) -> NotUnderstood:
        advice = did_you_mean(fold(typed), self._vocabulary())
        if not advice and 0 < len(self._names) <= _MOST_LISTED:
            advice = f" Choose from {listed(self._names.values(), 'or')}."
        if not typed:
            return NotUnderstood(f"Which {self._sort}?{advice}")
        return NotUnderstood(f"No {self._sort} matches {quoted(typed)}.{advice}")

    def ambiguous(self, typed: str, found: Iterable[K]) -> Ambiguous:
        names = [self._names[key] for key in found][:_MOST_LISTED]
        return Ambiguous(f"{quoted(typed)} could be {listed(names, 'or')}. Which?")


def choice(sort: str, typed: str, choices: Iterable[str]) -> str:
    return Names(sort, {name: name for name in choices}).one(typed)
