"""Reads true and false, or yes and no, as people type them."""

import re

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.spelling import closest
from hogwarts_mud.questions.judge.words import normalize, split
from hogwarts_mud.questions.question import Question

_PRINTED = {"true": True, "yes": True, "t": True, "vrai": True, "wahr": True, "verdadero": True}
_PRINTED |= {
    "false": False,
    "no": False,
    "f": False,
    "faux": False,
    "falsch": False,
    "falso": False,
}
_TRUE = """y ya yeah yea yep yup yah aye correct right truth fact affirmative indeed oui ja si"""
_FALSE = """n nope nah nay incorrect untrue wrong lie myth fiction negative non nein"""
_MEANINGS = _PRINTED | dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
_AGREEMENT = re.compile(
    r"(?:it|he|she|they|that) (?:is|are|was|were|do|does|did|can|has|have)"
    r"|of course|sure|definitely|absolutely|certainly"
)
_NO_ANSWER = re.compile(r"\b(?:know|idea|clue|not sure|remember|care|comment)\b")
_OPEN_QUESTION = re.compile(r"\b(?:what|which|who|name)\b", re.IGNORECASE)


def expected_truth(question: Question) -> bool | None:
    """The answer to a true-or-false question, or None for any other, such as "Which band? Yes"."""
    answer, *others = (text.lower().strip(".!") for text in (question.answer, *question.wrong))
    if answer not in _PRINTED or not all(other in _PRINTED for other in others):
        return None
    is_open = _OPEN_QUESTION.search(question.question) and "false" not in question.question.lower()
    return None if not others and (is_open or len(answer) == 1) else _PRINTED[answer]


def typed_truth(typed: str, asked: frozenset[str]) -> bool | None:
    """What a line says, or None if it says neither or both. `asked` holds the question's words."""
    text = lex.HEDGES.sub(" ", normalize(typed))
    if _NO_ANSWER.search(text):
        return None
    claim, *reasons = re.split(r"(?<=\w)[,.;:] | because | but | - ", text.strip())
    said = _truths(split(claim), asked)
    if not said and _AGREEMENT.fullmatch(" ".join(split(claim))):
        said = {True}
    for words in map(split, reasons):
        if said:  # a reason may deny something else, but not name the other answer
            said |= {_PRINTED[word] for word in words if word in _PRINTED and word != "no"}
            said |= {False} if words[-1:] == ["no"] else set()
        else:
            said = _truths(words, asked)
    return said.pop() if len(said) == 1 else None


def _truths(words: list[str], asked: frozenset[str]) -> set[bool | None]:
    """The meanings in a phrase, with None for a word that has no place in such an answer."""
    said: set[bool | None] = set()
    denied = False
    for word in words:
        if word not in lex.COMMON_WORDS:
            word = closest(word, ("true", "false"), most=1) or word
        if word in _MEANINGS:
            said.add(_MEANINGS[word] != denied)
            denied = False
        elif word in lex.NOT:
            denied = True
        elif (
            word not in lex.SMALL_WORDS and word not in asked and word not in ("way", "absolutely")
        ):
            said.add(None)
    return said | {False} if denied else said
