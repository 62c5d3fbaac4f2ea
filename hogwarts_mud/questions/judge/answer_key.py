"""A question's answers and wrong choices, taken apart into the words that matter."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.key_variants import short_forms, variants
from hogwarts_mud.questions.judge.numbers import is_number
from hogwarts_mud.questions.judge.spelling import singular
from hogwarts_mud.questions.judge.words import normalize, printed_words
from hogwarts_mud.questions.question import Question

# Bounds the cost of a verdict. Accepted forms beyond this many words must be typed exactly.
_MOST_KEY_WORDS = 500
_LISTED_NAMES = re.compile(r"\b(?:[A-Z]\w{1,30}, ){1,9}(?=(?:[A-Z]\w{1,30} )?or )")


def content_words(words: Sequence[str]) -> tuple[str, ...]:
    """Drops the small words, unless there are no others, as in "The Who"."""
    kept = [word for word in words if word not in lex.SMALL_WORDS or word == "right"]
    return tuple([word for word in words if word != "the"] if lex.NOT.issuperset(kept) else kept)


@dataclass(frozen=True)
class Form:
    """One way of giving the answer."""

    all_words: tuple[str, ...]
    words: tuple[str, ...]  # without the small ones
    needed: frozenset[str]  # also without titles, initials and what the question has said
    parts: tuple[frozenset[str], ...]  # "holly" and "phoenix feather"
    capitalized: bool
    proper: bool  # a name of several words, with capitals
    personal: bool  # someone's name, of which any part will do
    acronyms: frozenset[str]


class AnswerKey:
    """All that the judge works out from a question before it sees an answer."""

    def __init__(self, question: Question) -> None:
        self.question_words = printed_words(question.question)
        self.asked = frozenset(map(singular, self.question_words))
        self.offered = _offered(question.question, self.question_words)
        self._given = self.asked - self.offered - lex.SIGNS
        self.wants_someone = _wants_someone(self.question_words)
        self.invites_denial = not lex.ABSENCE.isdisjoint(self.question_words)
        self.wrong = [frozenset(content_words(printed_words(text))) for text in question.wrong]
        read = dict(_within_bound(self._read(question)))
        self.forms = list(dict.fromkeys(read.values()))
        self.texts = [normalize(text) for text in read]
        self.acronyms = {text.lower() for text in read if re.fullmatch("[A-Z]{3,5}", text)}
        self.all_words = frozenset(word for form in self.forms for word in form.all_words)
        self.words = tuple(dict.fromkeys(word for form in self.forms for word in form.words))
        self.spellings = {each: word for word in self.words for each in lex.SYNONYMS.get(word, ())}
        self.spellings |= {word: word for word in self.words}
        runs = (run for form in self.forms for run in (form.words, *pairwise(form.words)))
        self.phrases = {"".join(run): run for run in runs if len(run) > 1}
        self.has_number = any(map(is_number, self.words))
        self.measures = {pair for form in self.forms for pair in measures(form.words)}
        self.wrong_words = sorted(
            {word for choice in self.wrong for word in self._distinguishing_words(choice)}
        )

    def rules_out_wrong_choices(self, said: Iterable[str]) -> bool:
        """Whether these words fit none of the wrong choices."""
        words = set(map(singular, said))
        return not any(words <= set(map(singular, choice)) for choice in self.wrong)

    def _read(self, question: Question) -> Iterator[tuple[str, Form]]:
        """Each text that gives the answer, with its form. The main answer comes first."""
        for printed in (question.answer, *question.accept):
            for text in variants(printed, self.asked):
                for each in (text, *short_forms(text, self.asked)):
                    form = self._form(each)
                    if form.words and (each == text or self._is_specific(form)):
                        yield each, form

    def _is_specific(self, short: Form) -> bool:
        is_asked = self.asked.issuperset(map(singular, short.words))
        return not is_asked and self.rules_out_wrong_choices(short.words)

    def _distinguishing_words(self, choice: frozenset[str]) -> list[str]:
        """The words that point to a wrong choice and to nothing else."""
        right = set(map(singular, self.words))
        own = [word for word in choice if singular(word) not in right]
        unasked = [word for word in own if singular(word) not in self.asked]
        named = [word for word in unasked if word not in lex.TITLES and word not in lex.DISPENSABLE]
        return named or unasked or own

    def _form(self, text: str) -> Form:
        every = printed_words(text)
        words = content_words(every)
        capitals = [w[0].isupper() for w in text.split() if len(w) > 3 and w[0].isalpha()]
        capitalized = bool(words) and all(capitals) and text.split()[-1][0].isupper()
        proper = capitalized and len(words) > 1
        # A title or an initial comes before a name. In "Harry's uncle" it is the answer itself.
        named = [
            word
            for word, following in pairwise(words)
            if word not in lex.TITLES
            and not (proper and is_letter(word) and following not in lex.SIGNS)
        ]
        named += words[-1:]
        unasked = [word for word in named if singular(word) not in self._given]
        needed = frozenset(unasked or named)
        parts: list[set[str]] = [set()]
        for word in every:
            if word in lex.AND:
                parts.append(set())
            parts[-1] |= {word} & needed
        shared = set.intersection(*parts) if len(parts) > 1 else set()
        filled = tuple(frozenset(part - shared) for part in parts if part - shared)
        runs = (each for each in (words, every) if len(each) > 2)
        acronyms = {"".join(word[0] for word in run if not is_number(word)) for run in runs}
        personal = proper and self.wants_someone and lex.LINKS.isdisjoint(every)
        return Form(
            tuple(every), words, needed, filled, capitalized, proper, personal, frozenset(acronyms)
        )


def is_letter(word: str) -> bool:
    return len(word) == 1 and word.isascii() and word.isalpha()


def measures(words: Sequence[str]) -> set[tuple[str, str]]:
    """Each number that has a unit after it, with that unit."""
    pairs = ((number, singular(unit)) for number, unit in pairwise(words) if is_number(number))
    return {pair for pair in pairs if pair[1] in lex.UNITS}


def _within_bound(read: Iterable[tuple[str, Form]]) -> Iterator[tuple[str, Form]]:
    count = 0
    for text, form in read:
        yield text, form
        count += len(form.all_words)
        if count > _MOST_KEY_WORDS:
            return


def _offered(question: str, asked: list[str]) -> frozenset[str]:
    """The words beside an "or", and the names listed before it: "Earth, Mars or Venus?"."""
    words = [singular(word) for word in asked if word == "or" or word not in lex.SMALL_WORDS]
    offered = {word for pair in pairwise(words) if "or" in pair for word in pair}
    for names in _LISTED_NAMES.findall(question):
        offered.update(map(singular, content_words(printed_words(names))))
    return frozenset(offered - {"or"})


def _wants_someone(asked: list[str]) -> bool:
    """Whether a question asks who, which famous wizard, or the name of the boy."""
    for at, word in enumerate(asked):
        if word in ("who", "whom", "whose"):
            return True
        if word in ("which", "what", "name"):
            rest = asked[at + 1 :]
            if "name" not in rest:
                rest = list(dropwhile(("of", "the").__contains__, rest))
                rest = list(takewhile(lambda each: each not in lex.SMALL_WORDS, rest))[:4]
            return any(singular(each) in lex.PEOPLE for each in rest)
    return False


@lru_cache(maxsize=64)
def key_for(question: Question) -> AnswerKey:
    return AnswerKey(question)
