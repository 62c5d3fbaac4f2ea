"""Splits a typed answer into words, using the key to settle spacing and numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.answer_key import AnswerKey, content_words
from hogwarts_mud.questions.judge.key_variants import FOREIGN_ARTICLE, is_english
from hogwarts_mud.questions.judge.numbers import NUMBER_WORDS, is_number, is_ordinal, roman
from hogwarts_mud.questions.judge.spelling import closest, misspelling, singular
from hogwarts_mud.questions.judge.words import normalize, split, standardize

MOST_WORDS = 60  # bounds the cost of a verdict; anything longer must be typed exactly
_DATE = re.compile(r"([0-9]{1,2})[/.]([0-9]{1,2})(?:[/.]([0-9]{2,4}))?")
_GLOSS = re.compile(r"(?<=\w )\(([^\W\d]+(?: \w+)?)\)")  # "femur (thigh bone)"
_YEAR = re.compile("[0-9]{3,4}")
_LIFESPAN = re.compile(r"(?<=[a-z] )\([0-9]{4} ?- ?[0-9]{2,4}\)")  # "Victoria (1837-1901)"
_SEASON = re.compile(r"\b([0-9]{4})[-/]([0-9]{2})\b")
_LONG_NUMBER_WORDS = sorted(word for word in NUMBER_WORDS if len(word) > 4 and word != "thirds")
_STATE, _COUNTRY = (
    re.compile(rf"\b(?:{'|'.join(sorted(names, key=len, reverse=True))})\b")
    for names in (lex.STATES, lex.COUNTRIES)
)


def typed_words(key: AnswerKey, typed: str) -> list[str]:
    """The words of an answer without its hedges, or none if there are too many."""
    text = normalize(typed if is_english(key.asked) else FOREIGN_ARTICLE.sub("", typed))
    text = _without_address(key, lex.DENIALS.sub(" not ", lex.HEDGES.sub(" ", text)))
    if not any(_YEAR.fullmatch(word) for word in key.words):
        text = _LIFESPAN.sub("", text)
    text = _SEASON.sub(lambda found: _first_year(key, found), text)
    for decimal in (word for word in key.words if "." in word):
        text = text.replace(decimal.replace(".", ","), decimal)
    words = split(_GLOSS.sub(r" aka \1", text))
    if len(words) > MOST_WORDS:
        return []
    if len(words) > 1 and words[-1] == "one" and (not key.has_number or is_ordinal(words[-2])):
        words.pop()  # "the red one"
    named = [word for word in content_words(words) if word not in key.acronyms]
    acronym = "".join(word[0] for word in named)
    if acronym in key.acronyms and key.all_words.isdisjoint(named):
        words = [acronym]  # "DNA" spelt out
    words = list(_respaced(key, words))
    if key.has_number:
        words = [part for at, word in enumerate(words) for part in _as_number(key, word, at == 0)]
    words = _with_ratios(key, standardize(words))
    years = {word[2:]: word for word in key.words if re.fullmatch("(19|20)[0-9]{2}", word)}
    if key.asked & {"year", "decade", "date", "when"}:
        words = [word if word in key.words else years.get(word, word) for word in words]
    return _without_restatement(key, words)[:MOST_WORDS]


def _first_year(key: AnswerKey, season: re.Match[str]) -> str:
    """Reads the season "1998-99" as 1998, where the key is that year alone."""
    is_season = (int(season[1]) + 1) % 100 == int(season[2])
    return season[1] if is_season and season[1] in key.texts else season[0]


def _with_ratios(key: AnswerKey, words: list[str]) -> list[str]:
    """Reads "3 to 1" as the key's "3:1"."""
    text = f" {' '.join(words)} "
    for ratio in (word for word in key.words if ":" in word):
        text = text.replace(f" {ratio.replace(':', ' to ')} ", f" {ratio} ")
    return text.split()


def _without_address(key: AnswerKey, text: str) -> str:
    """Drops "Greece" from "Rhodes, Greece", or "Rhodes" where the key is the country."""
    for region in (_COUNTRY, _STATE):
        found = list(region.finditer(text))
        if len(found) != 1 or text[found[0].end() :].strip(" .!?"):
            continue
        before, name = text[: found[0].start()], found[0][0]
        place, has_comma = before.rstrip(", "), before.endswith(", ")
        if name in key.texts:
            return name if has_comma and "," not in place and _is_name(place) else text
        printed = " ".join(key.texts)
        key_has_no_region = not _COUNTRY.search(printed) and not _STATE.search(printed)
        if (has_comma or place in key.texts) and (
            key_has_no_region or name in ("usa", "united states")
        ):
            text = place
    return text


def _is_name(text: str) -> bool:
    return (lex.NOT | lex.OR | lex.AND).isdisjoint(split(text))


def _without_restatement(key: AnswerKey, words: list[str]) -> list[str]:
    """Puts "that" for each phrase of the question, whose "and", "not" or number is no guess."""
    is_offered = not key.offered.isdisjoint(map(singular, key.words))
    if is_offered or any(key.asked.issuperset(map(singular, form.words)) for form in key.forms):
        return words  # the answer is among them, and `verdict` must see what came with it
    asked = set(zip(*(key.question_words[start:] for start in range(3)), strict=False))
    repeated: set[int] = set()
    for at in range(len(words) - 2):
        phrase = tuple(words[at : at + 3])
        if phrase in asked and not any(word in key.words for word in phrase):
            repeated |= {at, at + 1, at + 2}
    return ["that" if at in repeated else word for at, word in enumerate(words)]


def _as_number(key: AnswerKey, word: str, first: bool) -> list[str]:
    """Reads dates, Roman numerals and misspelt numbers, for a key that has a number."""
    if word in key.all_words or word in key.asked or word in lex.SMALL_WORDS:
        return ["1"] if word == "i" and not first and "1" in key.words[1:] else [word]
    if date := _DATE.fullmatch(word):
        for day, month in (date.group(1, 2), date.group(2, 1)):
            if 1 <= int(month) <= 12 and lex.MONTHS[int(month) - 1] in key.words:
                return [day, lex.MONTHS[int(month) - 1], *filter(None, [date[3]])]
    for letters in (each for form in key.forms for each in form.acronyms):
        if word.startswith(letters) and (value := roman(word.removeprefix(letters))):
            return [*_split_apart(key, letters), value]  # WWII
    if word in NUMBER_WORDS or (key.measures and word in lex.UNIT_LETTERS):
        return [word]
    if (len(word) > 1 or not first) and (value := roman(word)):
        return [value]
    for cut in range(3, len(word) - 2):
        if word[:cut] in NUMBER_WORDS and word[cut:] in NUMBER_WORDS:
            return [word[:cut], word[cut:]]
    near = [known for known in _LONG_NUMBER_WORDS if known[0] == word[0]]
    return [closest(word, near, most=0.8) or word]


def _respaced(key: AnswerKey, words: Sequence[str]) -> Iterator[str]:
    """Joins "mc gonagall" into one word, and parts "wingardiumleviosa" into two."""
    skip = False
    for word, following in pairwise([*words, ""]):
        if skip:
            skip = False
        elif is_number(word) or word in key.all_words:
            yield word
        elif following and (joined := _joined(key, word, following)):
            skip = True
            yield joined
        else:
            yield from _split_apart(key, word)


def _joined(key: AnswerKey, word: str, following: str) -> str | None:
    whole = closest(word + following, key.words, most=0.79)
    if whole is None or len(whole) <= 4:
        return None
    alone = min(misspelling(word, whole), misspelling(following, whole))
    return whole if misspelling(word + following, whole) < alone else None


def _split_apart(key: AnswerKey, word: str) -> Sequence[str]:
    if word in lex.SMALL_WORDS or word in lex.SAME_AS or singular(word) in key.asked:
        return [word]
    if closest(word, key.words, most=0.5):
        return [word]
    for form in key.forms:
        if word in form.acronyms:
            return [each for each in form.words if not is_number(each)]
    whole = closest(word, list(key.phrases), most=1)
    if whole and len(word) >= len(whole) - min(map(len, key.phrases[whole])) / 2:
        return key.phrases[whole]
    return [word]
