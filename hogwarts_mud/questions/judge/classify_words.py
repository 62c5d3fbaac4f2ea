"""Sorts each typed word: of the answer, of a wrong choice, of the question, small, or other."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.answer_key import AnswerKey, is_letter
from hogwarts_mud.questions.judge.numbers import is_number
from hogwarts_mud.questions.judge.spelling import (
    SAME_SOUND,
    closest,
    is_clipped,
    misspelling,
    same_stem,
    singular,
)

_LOOSE = 1.5  # the cost of a misspelling that is allowed when the word beside it is right
_MOST_MISSING = 12  # of the words that an unknown one is tried against


class Kind(Enum):
    KEY = auto()  # of the answer or an accepted form
    WRONG_CHOICE = auto()
    QUESTION = auto()  # of the question, or a title
    SMALL = auto()
    OTHER = auto()


class Word(NamedTuple):
    text: str  # as the key spells it, if it is the key's
    kind: Kind


def classify(key: AnswerKey, typed: Sequence[str]) -> list[Word]:
    """Classifies each word alone, and then again by its neighbours."""
    words = [_classify(key, word) for word in typed]
    for at, (before, word) in enumerate(pairwise(words[:-1]), 1):
        is_verb = before.text in ("he", "she", "they") or word.text in lex.VERBS
        if is_verb and word.kind is Kind.OTHER:
            words[at] = Word(word.text, Kind.SMALL)
    if words and words[-1].text in lex.TITLES - key.asked and words[-1].kind is Kind.QUESTION:
        words[-1] = Word(words[-1].text, Kind.OTHER)  # with no name after it, "lady" is a noun
    said = {word.text for word in words if word.kind is Kind.KEY}
    begun = [form for form in key.forms if said & form.needed]
    missing = [w for form in begun for w in form.words if w not in said and not is_number(w)]
    nearby = list(dict.fromkeys(missing))[:_MOST_MISSING]
    return [_match_loosely(word, nearby, key.wants_someone) for word in words]


def key_words_said(key: AnswerKey, words: Sequence[Word]) -> set[str]:
    """The key's words that were typed, singular or plural as the key has them."""
    typed = {singular(word.text) for word in words if word.kind is Kind.KEY}
    return {word for word in key.words if singular(word) in typed}


def are_exclusive(a: str, b: str) -> bool:
    """Whether two words cannot both be meant, as with "north" and "south"."""
    pair = {singular(a), singular(b)}
    if pair & lex.HIS_TITLES and pair & lex.HER_TITLES:
        return True
    return len(pair) == 2 and any(pair <= group for group in lex.EXCLUSIVE)


def _classify(key: AnswerKey, word: str) -> Word:
    if word in key.words:
        return Word(word, Kind.KEY)
    if word == "right" and "left" in key.words:
        return Word(word, Kind.WRONG_CHOICE)
    if word in lex.SMALL_WORDS or (word == "A" and not any(map(is_letter, key.words))):
        return Word(word, Kind.SMALL)
    if word in key.wrong_words:
        return Word(word, Kind.WRONG_CHOICE)
    if is_number(word):
        return Word(word, Kind.QUESTION if word in key.asked else Kind.OTHER)
    spelling = closest(word, list(key.spellings), most=1)
    cost = misspelling(word, spelling) if spelling else 1
    is_asked = singular(word) in key.asked
    if not is_asked and (
        closest(word, key.wrong_words, most=cost) or _shortens(word, key.wrong_words)
    ):
        return Word(word, Kind.WRONG_CHOICE)
    if word in lex.TITLES or (cost and is_asked):
        return Word(word, Kind.QUESTION)
    if spelling and _is_slip(word, spelling, cost):
        return Word(key.spellings[spelling], Kind.KEY)
    if len(word) > 4 and closest(word, key.question_words, most=1):
        return Word(word, Kind.QUESTION)
    meant = _shortens(word, key.words) or _other_form(key, word)
    return Word(meant, Kind.KEY) if meant else Word(word, Kind.OTHER)


def _is_slip(typed: str, word: str, cost: float) -> bool:
    """One real word is seldom a slip for another: "badge" is not "badger"."""
    both_real = {typed, word} <= lex.COMMON_WORDS and sorted(typed) != sorted(word)
    return cost == 0 or ((cost <= SAME_SOUND or not both_real) and not are_exclusive(typed, word))


def _shortens(typed: str, words: Sequence[str]) -> str | None:
    return next((word for word in words if is_clipped(typed, word)), None)


def _other_form(key: AnswerKey, typed: str) -> str | None:
    """The key's word that has the same stem, or that names the same nation if one is asked for."""
    wants_nation = not key.asked.isdisjoint(("country", "nation", "nationality"))
    nation = {name for names in lex.NATIONS if wants_nation and typed in names for name in names}
    if wants_nation:  # "Kenyan", "Peruvian" and "Iraqi" need no list
        nation |= {typed.removesuffix(ending) for ending in ("n", "ian", "vian", "i", "ese")}
    return next((word for word in key.words if word in nation or same_stem(typed, word)), None)


def _match_loosely(given: Word, missing: Sequence[str], is_person: bool) -> Word:
    """Beside a right word, an initial, a nickname or a bad misspelling will do."""
    typed = given.text
    if given.kind is not Kind.OTHER or not (typed.isascii() and typed.isalpha()):
        return given
    for word in missing:
        nickname = 3 <= len(typed) <= 4 < len(word) and word.startswith(typed[:-1])  # Abe, Nick
        nickname |= any({typed, word} <= names for names in lex.NICKNAMES)
        is_initial = word.startswith(typed) or (is_person and word == typed[0])
        near = len(word) > 4 and (
            misspelling(typed, word) <= _LOOSE or _consonants(typed) == _consonants(word)
        )
        if (nickname or is_initial or near) and not are_exclusive(typed, word):
            return Word(word, Kind.KEY)
    return given


def _consonants(word: str) -> str:
    return word[0] + re.sub("[aeiouy]", "", word[1:])
