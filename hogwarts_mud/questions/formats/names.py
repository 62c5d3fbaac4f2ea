"""Which part of a question a column or a JSON key holds, by the names that people give them."""

import difflib
import re
from functools import lru_cache

from hogwarts_mud.questions.formats.entry import Draft
from hogwarts_mud.questions.question import BadEntry, Question
from hogwarts_mud.text.clean import quoted

# Where two names mean one part, the earlier in its row is read.
_SINGLE = {
    "question": "question questiontext questions prompt clue front term q text",
    "answer": "correctanswer rightanswer answer correctanswers answertext correct correctoption "
    "correctchoice answerkey correctindex answerindex correctanswerindex correctoptionindex "
    "correctanswerid correctoptionid solution right answers ans back definition a",
    "category": "category categories categoryname topic subject theme",
    "difficulty": "difficulty difficultylevel level",
    "picture": "image imagelink imageurl img picture media audio video",
    "verbatim": "verbatim",
}
_MOST_OPTIONS = 26
_RUNS = ("012345678", "123456789", "abcdefghi")
_TEXTS = ("question", "category", "difficulty", "picture")
_RANKS = {
    name: (part, rank) for part, names in _SINGLE.items() for rank, name in enumerate(names.split())
}
_NOUN = r"(answer|choice|option|form|spelling)?s?(\d*|[a-j])"
LISTS = {
    "accept": rf"((also)?accept(ed|able)?|alt|alternat(e|ive)|alias(es)?|alsocorrect){_NOUN}",
    "wrong": rf"(wrong|incorrect|false|distract[oe]r|decoy){_NOUN}",
    "options": r"(answer)?(opt|option|choice)s?\d*|[a-j]|"
    r"(option|opt?|choice|answer|ans)(\d+|[a-j])",
}


def _plain(name: str) -> str:
    """Without case, spacing, or a remark as in "Answer (required)" or "Answer - 75 letters"."""
    return re.sub(r"[(（].*|(^|\s)-\s.*|[^\w#]|_", "", name[:100].lower())


@lru_cache(maxsize=256)
def find_parts(names: tuple[str, ...]) -> dict[str, list[int]]:
    """Where each part is, among the names."""
    plain = [_plain(name) for name in names]
    parts: dict[str, list[int]] = {}
    # By name, so that "Wrong 1" comes before "Wrong 2" wherever their columns are.
    for index, name in sorted(enumerate(plain), key=lambda pair: (len(pair[1]), pair[1])):
        if name in _RANKS and not (name == "a" and "b" in plain):
            part, rank = _RANKS[name]
            best = _RANKS[plain[parts[part][0]]][1] if part in parts else rank
            if rank <= best:
                parts[part] = [*parts.get(part, ()), index] if rank == best else [index]
        elif len(name) > 1 or "b" in plain:  # letters name options only where there is a B
            for kind in [kind for kind in LISTS if re.fullmatch(LISTS[kind], name)][:1]:
                parts.setdefault(kind, []).append(index)
    if "answers" in plain and plain.index("answers") not in parts["answer"]:
        parts.setdefault("options", [plain.index("answers")])  # beside a key, they are the choices
    return parts


@lru_cache(maxsize=256)
def naming_fault(names: tuple[str, ...]) -> str | None:
    """Unknown names are ignored, but not where that would quietly lose a part."""
    parts = find_parts(names)
    for part in _SINGLE:
        if len(parts.get(part, ())) > 1:
            return f"{quoted(names[parts[part][1]])} is given twice"
    if {"answer", "correct"} <= {_plain(name).removeprefix("is") for name in names}:
        return '"answer" and "correct" could each be the key; keep one'
    missing = [part for part in Question._fields if part not in parts]
    for name in names:
        plain = _plain(name)
        for part in difflib.get_close_matches(plain, missing, cutoff=0.8):
            if abs(len(part) - len(plain)) <= 1:
                return f"{quoted(name)} is unknown (did you mean {part}?)"
    return None


@lru_cache(maxsize=256)
def skips_an_option(names: tuple[str, ...]) -> bool:
    ends = "".join(_plain(names[at])[-1] for at in find_parts(names).get("options", ())[:9])
    return len(set(ends)) > 1 and not any(run.startswith(ends) for run in _RUNS)


def unknown_names(names: tuple[str, ...]) -> str:
    """Those that might hold options, listed for a message."""
    known = {names[n] for part, at in find_parts(names).items() if part != "accept" for n in at}
    others = (n for n in names if n not in known and _plain(n) not in ("", "#", "id", "no"))
    return ", ".join([quoted(name) for name in others][:10])


def lacking(names: tuple[str, ...]) -> str:
    """Says which of the two needed parts these names lack, and what they are."""
    part = "answer" if "question" in find_parts(names) else "question"
    found = ", ".join(quoted(name, 40) for name in names[:20] if name) or "nothing"
    return f'nothing is named "{part}" (found {found})'


def drafted(names: tuple[str, ...], texts: dict[str, list[str]], is_html: bool | None) -> Draft:
    """A draft from the texts of each part."""
    keys, accept, wrong, options = (texts.get(part, []) for part in ("answer", *LISTS))
    if len(options) > _MOST_OPTIONS:
        raise BadEntry(f"there are {len(options)} options; the limit is {_MOST_OPTIONS}")
    if "alternatives" in map(str.lower, names) and accept[1:] and set(keys) & set(accept):
        raise BadEntry('"alternatives" may be choices or answers; name it "options" or "accept"')
    question, category, level, picture = ("".join(texts.get(part, ())) for part in _TEXTS)
    keys, options = [key for key in keys if key], options if any(options) else []
    return Draft(question, keys, accept, wrong, options, category, level, picture, is_html, names)
