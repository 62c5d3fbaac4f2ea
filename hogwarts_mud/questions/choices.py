"""Whether a question can be asked without its choices, and the order in which they are read."""

import re
from collections.abc import Callable, Sequence

from hogwarts_mud.questions.question import Question

MOST_WRONG_READ = 3

_LIST = r"(these|those|the\ (following|above|below|options|choices|answers|alternatives))\b"
_ASKS = r"\b(which|what|who)"
# "Which of these is a fruit?" means nothing without a list.
_PICKS_FROM_A_LIST = re.compile(rf"{_ASKS}( \w+)? (of|among|from) {_LIST}", re.IGNORECASE)
# These have an answer, but far too many unless the choices narrow them down.
_TOO_OPEN = re.compile(
    rf"""\b(of|among|from)\ {_LIST}
    | \b(which|what)\ (one|statement|sentence|option|choice|answer)s?\b(?!-)
    | \bwhich\b.*\b(below|listed)\W*$ | \b(listed|shown|given)\ (here|below)\b
    | {_ASKS}(\ [\w-]+){{0,4}}\ (not|never|cannot|\w+n['’]t)\b
    | (?-i:\bNOT\b) | \bexcept\W*$ | \bexcept\ (for\ )?(which|what|who|one)\b
    | \bodd\ (one|man)\ out\b
    | ^which\ (is|was|are|were)\ (an?\b|true|false|correct|incorrect|spel)
    | ^(which|who)\ (is|was)\ (the\ )?(\w+est|\w+er|(most|more|least|less)\ \w+)\W*$
    | ^(which|what|who)\ (came|happened)\ (first|last)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
# A choice such as "All of the above", "None of these" or "Both".
_ABOUT_THE_REST = re.compile(
    rf"""(they\ are\ |they['’]re\ )?(all|both|any|each|either|neither|none)
    (\ (two|three|four|five|\d|one))?
    (\ (of\ )?({_LIST}.*|above|them|options|choices|answers
        |the\ (others|other\ \w+|two|three|four)))?
    (\ (are|is))?(\ (correct|true|right))?\W*""",
    re.IGNORECASE | re.VERBOSE,
)
# A choice such as "Both A and B", "A, B & C" or "Options 1 and 2".
_NAMES_OTHERS = re.compile(
    r"""(?P<opening>(both|neither|either|only|all\ of|answers?|options?|choices?)\ )*
    (?P<labels>\(?[a-j1-9]\)?((,?\ (and|or|nor|but\ not)\ |\ ?[,&+]\ ?)\(?[a-j1-9]\)?)+)
    (\ (only|both|above))?(\ are\ (both\ )?(correct|true|right))?\W*""",
    re.IGNORECASE | re.VERBOSE,
)


def needs_choices(question: Question) -> bool:
    """Whether it has choices, and cannot fairly be asked without them."""
    if not question.wrong:
        return False
    key = question.answer
    # A bare "None" is a fair answer to "How many?".
    if (_ABOUT_THE_REST.fullmatch(key) and key.lower() != "none") or _places_named(key, question):
        return True
    text = question.question
    points = _PICKS_FROM_A_LIST.search(text) or _TOO_OPEN.search(text)
    return bool(points) and not _lists_its_choices(question)


def lacks_choices(question: Question) -> bool:
    """Whether it refers to choices that its pack does not give."""
    if question.wrong:
        return False
    about_the_rest = _ABOUT_THE_REST.fullmatch(question.answer)
    key_refers = about_the_rest and re.search(_LIST, question.answer, re.IGNORECASE)
    refers = key_refers or _PICKS_FROM_A_LIST.search(question.question)
    return bool(refers) and not _lists_its_choices(question)


def arranged(question: Question, shuffled: Callable[[Sequence[str]], list[str]]) -> list[str]:
    """The choices to read: shuffled, and then any that refer to the others."""
    if named := _places_named(question.answer, question):
        return _in_written_order(question, named)
    choices = [question.answer, *question.wrong[:MOST_WRONG_READ]]
    summing_up = [each for each in choices if _ABOUT_THE_REST.fullmatch(each)]
    naming = [each for each in choices if _places_named(each, question)]
    plain = [each for each in choices if each not in (*summing_up, *naming)]
    still_wrong = [each for each in naming if _is_wrong_in_any_order(each, question, len(plain))]
    return [*shuffled(plain), *still_wrong, *sorted(summing_up, key=_summing_up_order)]


def _lists_its_choices(question: Question) -> bool:
    """As "Which of these is larger, Mars or Venus?" does."""
    text = question.question.casefold()
    return all(
        re.search(rf"(?<!\w){re.escape(choice.casefold())}(?!\w)", text)
        for choice in (question.answer, *question.wrong)
    )


def _places_named(choice: str, question: Question) -> set[int]:
    """The places, from 0, of the other choices that this one names by letter or number."""
    found = _NAMES_OTHERS.fullmatch(choice)
    if found is None:
        return set()
    labels = re.findall(r"\b\w\b", found["labels"].lower())
    if any(map(str.isdigit, labels)) and not found["opening"]:  # "1 and 2" may be just numbers
        return set()
    places = {int(label) - 1 if label.isdigit() else ord(label) - ord("a") for label in labels}
    # Where every choice is like "A and D", they are vitamins or notes.
    others = [
        each for each in (question.answer, *question.wrong) if not _NAMES_OTHERS.fullmatch(each)
    ]
    return places if len(others) > 1 and max(places) <= len(question.wrong) else set()


def _in_written_order(question: Question, named: set[int]) -> list[str]:
    """A pack keeps the wrong choices' order. The key takes the last place that it does not name."""
    choices = list(question.wrong)
    end = len(choices)
    while end - 1 > max(named) and _ABOUT_THE_REST.fullmatch(choices[end - 1]):
        end -= 1
    choices.insert(max(set(range(end + 1)) - named, default=end), question.answer)
    return choices


def _is_wrong_in_any_order(choice: str, question: Question, shuffled: int) -> bool:
    """Shuffling could make "Neither A nor B" or "A or B" true, but never "Both A and B"."""
    places = _places_named(choice, question)
    depends_on_order = re.search(r"\bn?or\b", choice, re.IGNORECASE) and len(places) < shuffled
    return max(places) < shuffled and not depends_on_order


def _summing_up_order(choice: str) -> tuple[bool, str]:
    """Those that deny come last. The order does not depend on which is the key."""
    return bool(re.match("none|neither", choice, re.IGNORECASE)), choice
