"""The verdict.

An answer is right when it says enough of one accepted form, rules out the wrong choices, and adds
nothing but detail. It is vague when all it says is true but too little, and otherwise wrong.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final, Literal, TypeAlias

from hogwarts_mud.questions.judge import lexicon as x
from hogwarts_mud.questions.judge.card import Card, Form, card_for
from hogwarts_mud.questions.judge.extras import (
    Extra,
    Place,
    contradicts,
    extras_in,
    replaced_word,
)
from hogwarts_mud.questions.judge.hearing import hear, said_in, typed_words
from hogwarts_mud.questions.judge.numbers import is_number
from hogwarts_mud.questions.judge.spelling import singular
from hogwarts_mud.questions.question import LONGEST_ANSWER, Question

Verdict: TypeAlias = Literal["right", "vague", "wrong"]
RIGHT: Final = "right"
VAGUE: Final = "vague"
WRONG: Final = "wrong"
_SPARE_WORDS = 14  # beyond the longest accepted form; more is a list, or an essay
_MOST_DETAIL = 6
_LONG_WORD = 9
_DESCRIBING = x.GENERIC | x.ADJECTIVES | x.COLOURS


def judge(question: Question, typed: str) -> Verdict:
    typed = " ".join(typed.split())
    for same in (str, str.casefold, _run_together):  # "Co" and "CO" may be two choices
        if same(typed) in map(same, (question.answer, *question.accept)):
            return RIGHT
        if same(typed) in map(same, question.wrong):
            return WRONG
    card = card_for(question)
    longest = max((len(form.words) for form in card.forms), default=0)
    if not longest or len(typed) > LONGEST_ANSWER or typed.count(" ") > 2 * longest + _SPARE_WORDS:
        return WRONG
    words = typed_words(card, typed)
    denials = [at for at, word in enumerate(words) if word in x.NOT - card.every_word]
    if denials:  # "Fluffy, not Fang" stands on what comes first
        words, denied = words[: denials[0]], words[denials[0] + 1 :]
        if not denied or _one_guess(card, denied) == RIGHT:
            return WRONG
    if any(len(form.parts) > words.count("/") > 0 for form in card.forms):
        words = ["and" if word == "/" else word for word in words]  # "red/gold"
    dividers = x.OR - card.every_word
    guesses = [list(run) for is_or, run in groupby(words, dividers.__contains__) if not is_or]
    verdicts = {_one_guess(card, guess) for guess in guesses}
    return verdicts.pop() if len(verdicts) == 1 else WRONG


def _run_together(text: str) -> str:
    return text.casefold().replace(" ", "") if text.replace(" ", "").isalpha() else text


def _one_guess(card: Card, words: Sequence[str]) -> Verdict:
    heard = hear(card, words)
    said = said_in(card, heard)
    if not said or contradicts(card, heard):
        return WRONG
    if _singulars(said) in map(_singulars, card.wrong) and not any(
        _singulars(said) == _singulars(form.words) for form in card.forms
    ):
        return WRONG  # made of words from several accepted forms
    extras = extras_in(heard)
    bare = [extra for extra in extras if extra.place is Place.BESIDE]
    if len(extras) > _MOST_DETAIL or any(extra.is_a_guess(card) for extra in extras):
        return WRONG
    whole = [form for form in card.forms if _is_whole(card, form, said)]
    spelt_out = any(len(form.needed) > 1 and said.issuperset(form.words) for form in whole)
    sides = (-1,) if spelt_out else (-1, 1)  # "West Ham FC" needs no "United"
    if any(form.proper and replaced_word(card, form, heard, sides) for form in card.forms):
        return WRONG
    other_kind = replaced_word(card, card.forms[0], heard)  # "rock cake" for "birthday cake"
    if whole and not spelt_out and other_kind and other_kind not in _DESCRIBING:
        return VAGUE
    if whole:
        return RIGHT if _only_describe(whole, bare) else VAGUE
    enough = any(_is_enough(card, form, said, extras) for form in card.forms)
    # Part of the answer with a strange word beside it is most likely another thing.
    if enough and "something" not in words[1:] and all(extra.suits_a_part for extra in bare):
        return RIGHT
    hints = {word for form in card.forms for word in form.needed} & said
    return VAGUE if hints - x.DISPENSABLE and not bare else WRONG


def _singulars(words: Iterable[str]) -> set[str]:
    return set(map(singular, words))


def _rules_out_the_others(card: Card, said: set[str]) -> bool:
    return not any(_singulars(said) <= _singulars(choice) for choice in card.wrong)


def _is_whole(card: Card, form: Form, said: set[str]) -> bool:
    needed = form.needed - x.DISPENSABLE if is_number(form.words[0]) else form.needed  # units
    singles_out = _rules_out_the_others(card, said) and not said <= x.LARGE_FAMILIES
    if said.issuperset(form.words) or (needed <= said and singles_out):
        return True
    # "Man United", from "Manchester United" and "Man Utd".
    initials = [word[0] for word in form.words]
    alike = [other.words for other in card.forms if [word[0] for word in other.words] == initials]
    return form.proper and all(said.intersection(slot) for slot in zip(*alike, strict=True))


def _only_describe(whole: Sequence[Form], bare: Sequence[Extra]) -> bool:
    """Words that describe come first in English. Those that trail may be further guesses."""
    telling = [extra for extra in bare if not extra.is_plain]
    if all(form.proper and not form.personal and len(form.parts) == 1 for form in whole):
        # A name takes nothing before it but an owner: not "Atlantic Pacific".
        return len(telling) <= 1 and all(each.trails or each.text[-1] == "s" for each in telling)
    unmistakable = any(len(form.words) > 1 or is_number(form.words[0]) for form in whole)
    return sum(extra.trails for extra in telling) <= unmistakable and len(telling) <= 2


def _is_enough(card: Card, form: Form, said: set[str], extras: Sequence[Extra]) -> bool:
    """Whether part of a form names the same thing as all of it."""
    given, missing = form.needed & said, form.needed - said
    if not given - x.DISPENSABLE - x.LARGE_FAMILIES or any(map(is_number, missing)):
        return False
    if not _rules_out_the_others(card, said) or not all(part & said for part in form.parts):
        return False
    trails = any(extra.trails for extra in extras)
    adds = trails or not all(extra.is_plain for extra in extras)
    described = len(card.forms[0].parts) == len(form.parts) == 1 and not form.proper
    if missing <= x.DISPENSABLE | (x.COLOURS | x.ADJECTIVES if described else set()):
        return True
    if missing == {form.words[-1]} <= x.GENERIC and not adds:  # "trophy" for "trophy room"
        return True
    if form.personal:
        return form.words[-1] in said or not trails  # not "Alexander the Great" for Fleming
    if form.proper and len(form.words) == 2 and given == {form.words[1]} and not adds:
        return len(form.words[1]) >= max(len(form.words[0]), _LONG_WORD)  # "Ridgeback"
    if all(map(is_number, given)):
        counted = not form.proper and card.forms[0].words[0] in given  # "17" for "17 inches"
        return counted and not adds
    counted_words = said.intersection(form.words) if missing <= _DESCRIBING else given
    return not adds and len(counted_words) >= 2 * len(missing)
