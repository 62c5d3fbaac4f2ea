"""Typed words that are not the answer's: harmless detail, or signs of another guess."""

from collections.abc import Sequence, Set
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.answer_key import AnswerKey, Form, measures
from hogwarts_mud.questions.judge.classify_words import Kind, Word, are_exclusive, key_words_said
from hogwarts_mud.questions.judge.numbers import is_number
from hogwarts_mud.questions.judge.spelling import singular
from hogwarts_mud.questions.judge.words import printed_words

_PLAIN = lex.GENERIC | lex.ADJECTIVES | lex.PEOPLE | lex.TITLES
_COMPOUNDS = {(first, singular(last)) for first, last in map(printed_words, lex.COMPOUNDS)}
_ADJECTIVE_ENDINGS = ("y", "ish", "ous", "ful", "less", "ive", "ic", "an", "ese", "en", "le", "s")


def _is_plain(word: str) -> bool:
    """Whether a word describes, and could not be an answer itself."""
    inflected = len(word) > 4 and word.endswith(("ing", "ed")) and word in lex.COMMON_WORDS
    return inflected or is_number(word) or not _PLAIN.isdisjoint((word, singular(word)))


class Place(Enum):
    """Where an extra word stands, in relation to the answer."""

    BESIDE = auto()  # "big toad"
    LISTED = auto()  # "toad and newt"
    APART = auto()  # "toad from his uncle"


class Extra(NamedTuple):
    """A typed word that is in neither the question nor its answers."""

    text: str
    place: Place
    trails: bool  # comes after the nearest word of the answer

    @property
    def is_plain(self) -> bool:
        return _is_plain(self.text)

    @property
    def may_start_a_compound(self) -> bool:
        """Whether it comes first and looks like a noun, as in "ant lion"."""
        describes = self.is_plain or self.text in lex.COLOURS
        return not (self.trails or describes or self.text.endswith(_ADJECTIVE_ENDINGS))

    def is_a_guess(self, key: AnswerKey) -> bool:
        """Whether it is a second guess. `contradicts` deals with a second number."""
        if self.place is Place.LISTED:
            return not self.is_plain and not is_number(key.forms[0].words[0])
        look_alike = any(len(word) > 5 and word[:4] == self.text[:4] for word in key.words)
        return self.place is Place.BESIDE and look_alike  # "slovenia slovakia"


def extra_words(words: Sequence[Word]) -> list[Extra]:
    """Places each unknown word by the nearest word of the answer, of which there must be one."""
    keys = [at for at, word in enumerate(words) if word.kind is Kind.KEY]
    extras = []
    for at, word in enumerate(words):
        if word.kind is Kind.OTHER:
            nearest = min(keys, key=lambda key: abs(key - at))
            between = words[min(at, nearest) + 1 : max(at, nearest)]
            extras.append(Extra(word.text, _place(between, at > nearest), at > nearest))
    return extras


def _place(between: Sequence[Word], trails: bool) -> Place:
    texts = [word.text for word in between]
    if not lex.LINKS.isdisjoint(texts):
        return Place.APART
    if joins := [text for text in texts if text in lex.AND]:
        is_remark = trails and joins == [","] and texts[-1] in lex.FILLER  # "Snape, the spy"
        return Place.APART if is_remark else Place.LISTED
    return Place.BESIDE if all(word.kind is Kind.OTHER for word in between) else Place.APART


def contradicts(key: AnswerKey, words: Sequence[Word]) -> bool:
    """Whether there is a wrong choice, or another number, unit, sign, compound or direction."""
    if _has_other_unit(key, words) or any(_is_other_thing(key, *pair) for pair in pairwise(words)):
        return True
    for at, (text, kind) in enumerate(words):
        if kind is Kind.WRONG_CHOICE:
            return True
        if is_number(text) and kind is not Kind.KEY and _is_other_number(key, words, at):
            return True
        is_new = kind is Kind.OTHER or (kind is Kind.QUESTION and text in lex.TITLES)
        units = key.asked if key.has_number and is_number(words[at - 1].text) else ()
        if is_new and any(are_exclusive(text, word) for word in (*key.words, *units)):
            return True
        if kind is Kind.QUESTION and _replaces_a_key_word(key, words, at):
            return True
    return False


def _has_other_unit(key: AnswerKey, words: Sequence[Word]) -> bool:
    """Whether a number has another unit than the key, or else the question, gives it."""
    numbers = {number for number, _ in key.measures}
    asked = key.asked & lex.UNITS
    return any(
        (number, unit) not in key.measures if number in numbers else asked and unit not in asked
        for number, unit in measures([word.text for word in words])
        if number in key.words
    )


def _is_other_thing(key: AnswerKey, first: Word, second: Word) -> bool:
    """Whether a neighbour changes a word of the answer: "guinea pig", "New York", "C sharp"."""
    if (first.kind is Kind.KEY) == (second.kind is Kind.KEY):
        return False
    own, added = (first, second) if first.kind is Kind.KEY else (second, first)
    if added.text in lex.SIGNS and (not added.text.isalpha() or len(own.text) <= 2):
        return not (is_number(own.text) and added.text in ("sharp", "flat", "positive"))
    if added.kind is Kind.QUESTION:
        return False
    is_name = any(form.words == (own.text,) and form.capitalized for form in key.forms)
    if added is first and is_name and added.text in lex.NAME_PREFIXES:
        return True
    return (first.text, singular(second.text)) in _COMPOUNDS


def _replaces_a_key_word(key: AnswerKey, words: Sequence[Word], at: int) -> bool:
    """Whether a question's word replaces the answer's: "dragon blood" for "chicken blood"."""
    unsaid = (word for word in key.forms[0].needed if Word(word, Kind.KEY) not in words)
    leads = at + 1 < len(words) and words[at + 1].kind is Kind.KEY
    return leads and any(are_exclusive(words[at].text, word) for word in unsaid)


def _is_other_number(key: AnswerKey, words: Sequence[Word], at: int) -> bool:
    """Whether a number stands for the answer's, unlike the year in "31 July 1980"."""
    given = [word.text for word in words if word.kind is Kind.KEY and is_number(word.text)]
    if not given:
        said = key_words_said(key, words)
        meant = [key.forms[0], *(form for form in key.forms if _lacks_only_numbers(form, said))]
        return any(is_number(word) for form in meant for word in form.words)
    apart = any(word.text.isalpha() and word.kind is not Kind.SMALL for word in words)
    unlike = all(abs(len(words[at].text) - len(number)) >= 2 for number in given)
    return words[at].kind is Kind.OTHER and not (apart and unlike)


def _lacks_only_numbers(form: Form, said: Set[str]) -> bool:
    unsaid = form.needed - said
    return unsaid != form.needed and all(map(is_number, unsaid))


def replaced_word(
    key: AnswerKey, form: Form, words: Sequence[Word], steps: Sequence[int] = (-1, 1)
) -> str | None:
    """The word of the form that another stands in place of, as Fred may for Charlie Weasley."""
    unsaid = set(form.words) - key_words_said(key, words) - lex.TITLES
    elders = lex.ELDERS if lex.TITLES.isdisjoint(key.words) else set()
    for at, word in enumerate(words):
        if word.kind is Kind.KEY and word.text in form.words:
            slot = form.all_words.index(word.text)
            for step in steps:
                pairs = zip(words[at::step], form.all_words[slot::step], strict=False)
                given, wanted = next((p for p in pairs if p[0].text != p[1]), (word, ""))
                is_wanted = wanted in unsaid and (len(wanted) > 1 or form.personal)
                if is_wanted and _could_be_a_name(given, form, elders):
                    return wanted
    return None


def _could_be_a_name(word: Word, form: Form, elders: Set[str]) -> bool:
    """Whether a word could be another name, in the place of one of the form's."""
    if word.kind is Kind.QUESTION:  # "Harry Potter" for Lily, or "Mrs. Longbottom" for Neville
        is_name = word.text not in _PLAIN and not word.text.endswith("s")
        return form.personal and word.text not in form.words and (is_name or word.text in elders)
    return word.kind is Kind.OTHER and not _is_plain(word.text)
