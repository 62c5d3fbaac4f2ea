"""Judges a typed answer.

An answer is right when it says enough of one accepted form, rules out the wrong choices, and adds
nothing but detail. It is vague when all it says is true but too little, and otherwise wrong.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Final, Literal, TypeAlias

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.answer_key import AnswerKey, Form, is_letter, key_for
from hogwarts_mud.questions.judge.classify_words import Kind, Word, classify, key_words_said
from hogwarts_mud.questions.judge.extra_words import (
    Extra,
    Place,
    contradicts,
    extra_words,
    replaced_word,
)
from hogwarts_mud.questions.judge.numbers import is_number
from hogwarts_mud.questions.judge.spelling import singular
from hogwarts_mud.questions.judge.true_false import expected_truth, typed_truth
from hogwarts_mud.questions.judge.typed_words import typed_words
from hogwarts_mud.questions.judge.words import has_other_accent, is_other_code
from hogwarts_mud.questions.question import LONGEST_ANSWER, Question

Verdict: TypeAlias = Literal["right", "vague", "wrong"]
RIGHT: Final = "right"
VAGUE: Final = "vague"
WRONG: Final = "wrong"
_MOST_DETAIL, _MOST_GUESSES = 6, 3
_DESCRIBING = lex.GENERIC | lex.ADJECTIVES | lex.COLOURS


def judge(question: Question, typed: str) -> Verdict:
    """The verdict on a typed line. Its cost is bounded, whatever the question and the line."""
    typed = " ".join(typed.split())
    for same in (str, str.casefold, _run_together):  # "Co" and "CO" may be two choices
        if same(typed) == same(question.answer):
            return RIGHT
        if same(typed) in map(same, question.wrong):
            return WRONG
        if same(typed) in map(same, question.accept):
            return RIGHT
    key = key_for(question)
    if not key.forms or len(typed) > LONGEST_ANSWER:
        return WRONG
    if (truth := expected_truth(question)) is not None:
        return RIGHT if typed_truth(typed, key.asked) == truth else WRONG
    if has_other_accent(typed, question.answer) or is_other_code(typed, key.texts):
        return WRONG
    return _judge_words(key, typed_words(key, typed))


def _run_together(text: str) -> str:
    return text.casefold().replace(" ", "") if text.replace(" ", "").isalpha() else text


def _judge_words(key: AnswerKey, words: list[str]) -> Verdict:
    """Sets aside what is denied, and then judges each guess of "this or that"."""
    words = _without_invited_denial(key, words)
    denials = [at for at, word in enumerate(words) if word in lex.NOT - key.all_words]
    if denials:  # "Fluffy, not Fang" is judged by what comes first
        words, denied = words[: denials[0]], words[denials[0] + 1 :]
        if not denied or _one_guess(key, denied) == RIGHT:
            return WRONG
    if any(len(form.parts) > words.count("/") > 0 for form in key.forms):
        words = ["and" if word == "/" else word for word in words]  # "red/gold"
    dividers = lex.OR - key.all_words
    guesses = [list(run) for is_or, run in groupby(words, dividers.__contains__) if not is_or]
    if not 0 < len(guesses) <= _MOST_GUESSES:
        return WRONG
    return max((_one_guess(key, guess) for guess in guesses), key=(RIGHT, VAGUE, WRONG).index)


def _without_invited_denial(key: AnswerKey, words: list[str]) -> list[str]:
    """Reads "there's no stamp" as "stamp" where the question asks what is missing.

    Where the key has a denial of its own, any other way of denying is read as that one.
    """
    if own := next((word for word in key.forms[0].words if word in lex.NOT), None):
        others = set() if key.forms[0].proper else (lex.NOT | lex.LACKS) - key.all_words
        return [own if word in others else word for word in words]
    if not key.invites_denial:
        return words
    kept = []
    for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        has_verb = before in lex.AUXILIARIES or following in key.asked - lex.SMALL_WORDS
        if word not in lex.NOT or not following or (word in lex.REJECTIONS and not has_verb):
            kept.append(word)
    return kept


def _one_guess(key: AnswerKey, typed: Sequence[str]) -> Verdict:
    """The verdict on words that hold no denial and no "or"."""
    words = classify(key, typed)
    said = key_words_said(key, words)
    if not said or contradicts(key, words) or _repeats_the_question(key, words, said):
        return WRONG
    if _singulars(said) in map(_singulars, key.wrong) and not any(
        _singulars(said) == _singulars(form.words) for form in key.forms
    ):
        return WRONG  # made of words from several accepted forms
    extras = extra_words(words)
    beside = [extra for extra in extras if extra.place is Place.BESIDE]
    if len(extras) > _MOST_DETAIL or any(extra.is_a_guess(key) for extra in extras):
        return WRONG
    whole = [form for form in key.forms if _is_whole(key, form, said)]
    spelt_out = any(len(form.needed) > 1 and said.issuperset(form.words) for form in whole)
    sides = (-1,) if spelt_out else (-1, 1)  # "West Ham FC" needs no "United"
    if any(form.proper and replaced_word(key, form, words, sides) for form in key.forms):
        return WRONG
    other_kind = replaced_word(key, key.forms[0], words)  # "rock cake" for "birthday cake"
    if whole and not spelt_out and other_kind and other_kind not in _DESCRIBING:
        return VAGUE
    if whole:
        is_changed = _qualifies_a_bare_noun(key, said, words)
        return RIGHT if _only_describe(key, whole, beside) and not is_changed else VAGUE
    enough = any(_is_enough(key, form, said, extras) for form in key.forms)
    # Part of the answer with a strange word beside it is most likely another thing.
    if enough and all(extra.is_plain and not extra.trails for extra in beside):
        return RIGHT
    needed_said = {word for form in key.forms for word in form.needed} & said
    return VAGUE if needed_said - lex.DISPENSABLE and not beside else WRONG


def _singulars(words: Iterable[str]) -> set[str]:
    return set(map(singular, words))


def _repeats_the_question(key: AnswerKey, words: Sequence[Word], said: set[str]) -> bool:
    """Whether all that is right in an answer could have been copied from the question.

    A choice that the question offers is no copy if no other is typed, and nor is a whole form if
    no more of the question is.
    """
    if not _singulars(said) <= key.asked:
        return False
    copied = _singulars(word.text for word in words if word.kind is Kind.QUESTION) & key.asked
    if _singulars(said) & key.offered:
        return bool(copied & key.offered)
    return bool(copied) or not any(said == set(form.words) for form in key.forms)


def _is_whole(key: AnswerKey, form: Form, said: set[str]) -> bool:
    """Whether all that matters of a form was said."""
    needed = form.needed - lex.DISPENSABLE if is_number(form.words[0]) else form.needed  # units
    is_specific = key.rules_out_wrong_choices(said) and not said <= lex.LARGE_FAMILIES
    return said.issuperset(form.words) or (needed <= said and is_specific)


def _qualifies_a_bare_noun(key: AnswerKey, said: set[str], words: Sequence[Word]) -> bool:
    """Whether the last word of a longer answer is made another thing by the word before it.

    "Processor" may stand for "a food processor", but "a word processor" may not.
    """
    main = key.forms[0]
    if main.personal or len(main.needed) < 2 or _singulars(said) != {singular(main.words[-1])}:
        return False
    prompts = {word for word, following in pairwise(key.question_words) if following == "what"}
    harmless = lex.SIZES | lex.TITLES | prompts  # "a golden what?" invites "golden"
    # Before a name, a word of the question only restates it.
    changing = (Kind.OTHER,) if main.capitalized else (Kind.OTHER, Kind.QUESTION)
    return any(
        before.kind in changing and before.text not in harmless
        for before, word in pairwise(words)
        if word.kind is Kind.KEY
    )


def _only_describe(key: AnswerKey, whole: Sequence[Form], beside: Sequence[Extra]) -> bool:
    """Whether the words beside a whole answer are detail. Those that trail may be guesses."""
    nouns = [extra for extra in beside if not extra.is_plain]
    if all(form.proper and not form.personal and len(form.parts) == 1 for form in whole):
        # A name takes nothing before it but an owner: not "Atlantic Pacific".
        return len(nouns) <= 1 and all(each.trails or each.text[-1] == "s" for each in nouns)
    if all(len(form.words) == 1 and form.words[0] in lex.COMMON_WORDS for form in whole):
        if key.wants_someone and len(key.words) == len(nouns) == 1:
            # A first name may be given its surname, which is seldom a common word.
            return not nouns[0].trails or nouns[0].text not in lex.COMMON_WORDS
        starts_compound = bool(nouns) and nouns[-1].may_start_a_compound
        ends_compound = any(extra.trails and extra.text in lex.ANIMALS for extra in beside)
        if not key.wants_someone and (starts_compound or ends_compound):  # "kangaroo rat"
            return False
    is_distinctive = any(len(form.words) > 1 or is_number(form.words[0]) for form in whole)
    return sum(extra.trails for extra in nouns) <= is_distinctive and len(nouns) <= 2


def _is_enough(key: AnswerKey, form: Form, said: set[str], extras: Sequence[Extra]) -> bool:
    """Whether part of a form names the same thing as all of it."""
    given, missing = form.needed & said, form.needed - said
    if not given - lex.DISPENSABLE - lex.LARGE_FAMILIES or any(map(is_number, missing)):
        return False
    if key.invites_denial and missing <= lex.NOT:  # "a stamp" for "no stamp"
        return key.rules_out_wrong_choices(said)
    if missing & (lex.SIGNS | lex.NOT) or any(is_letter(word) for word in missing):
        return False
    if form.proper and missing & lex.NAME_PREFIXES:
        return False
    if not key.rules_out_wrong_choices(said) or not all(part & said for part in form.parts):
        return False
    trails = any(extra.trails for extra in extras)
    adds = trails or not all(extra.is_plain for extra in extras)
    described = len(key.forms[0].parts) == len(form.parts) == 1 and not form.proper
    adjectives = lex.COLOURS | (lex.ADJECTIVES - {form.words[-1]})  # but not in "it was empty"
    if missing <= lex.DISPENSABLE | (adjectives if described else set()):
        return True
    if described and not adds and said.issuperset(form.all_words[-2:]):  # "stamp album"
        return True
    if missing == {form.words[-1]} <= lex.GENERIC and not adds:  # "trophy" for "trophy room"
        return True
    if form.personal:
        return form.words[-1] in said or not trails  # not "Alexander the Great" for Fleming
    if form.proper and len(form.words) == 2 and given == {form.words[1]} and not adds:
        return form.words[0] in lex.COMMON_WORDS and form.words[1] not in lex.COMMON_WORDS
    if all(map(is_number, given)):  # "17" for "17 inches"
        return not (adds or form.proper) and key.forms[0].words[0] in given
    return not adds and len(given) >= 2 * len(missing)
