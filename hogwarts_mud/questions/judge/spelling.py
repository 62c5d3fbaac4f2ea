"""How far one word is from another, where the slips that people make cost least."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hogwarts_mud.questions.judge.lexicon import COLOURS, COMMON_WORDS

_VOWELS = frozenset("aeiouy")
_ALIKE = {frozenset(pair) for pair in ("ck", "cs", "sz", "mn", "gj", "fv", "dt", "cg", "bp", "kq")}
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_POSITIONS = {each: (y, x + y / 2) for y, row in enumerate(_KEYBOARD) for x, each in enumerate(row)}
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("^mac", "mc"),
        ("ph", "f"),
        ("ae(?=..)", "e"),
        ("au|aw", "o"),
        ("gu(?=[aeiou])", "gw"),
        ("eigh", "ee"),
        ("ight", "ite"),
        ("(?<=[ou])u?gh$", "f"),
        ("ew|oo|ue$", "u"),
        ("^[kg]n", "n"),
        ("^wr", "r"),
        ("(?<=[wkgr])h", ""),
        ("s?c(?=[eiy])", "s"),
        ("qu", "kw"),
        ("^g(?=[ei])", "j"),
        ("ck|c(?!h)|q", "k"),
        ("x", "ks"),
        ("z", "s"),
        ("ai([^aeiou])$", r"a\1e"),
        ("oar|ore", "or"),
        ("[ui]r(?=[^aeiour])", "er"),
        ("oa([^aeiou])$", r"o\1e"),
        ("(ey|ie|ee|y)$", "i"),
        ("ee|ea|ie|ei", "ē"),
        ("(?<=.)y", "i"),
        ("(?<=...)(our|or|ar|re|ah?)$", "er"),
        ("(?<=...[^aeiou])e$", ""),
        (r"(.)\1", r"\1"),
    )
]
_ENDING = re.compile(r"(?<=....)(ing|ed|ly|al|ry|e|y)$")
# By the length of the key's word. Short words have too many real neighbours to allow much.
_ALLOWED = (0, 0, 0, 0.3, 0.7, 0.85, 1.2, 1.3, 1.6, 1.7, 2.1, 2.4)
SAME_SOUND, _FAR = 0.2, 9.0
_MOST_EDITS, _MOST_CANDIDATES, _MOST_COMPLETIONS = 4, 6, 15
# Slips are forgiven in Latin, Greek and Cyrillic. Elsewhere one character is a syllable or a word.
_ALPHABETIC = re.compile("[0-9a-z\u00c0-\u052f]{1,24}")
_SUFFIX = re.compile(r"(?:is[mt]|i[sz](?:e|ed|ation)|ure|ion|ing|ed|ic|ics|ical|ive|y|e)$")
_DOER = re.compile(r"(?<=...)(?:er|ist)$")
_SORTED_WORDS = sorted(COMMON_WORDS)


def singular(word: str) -> str:
    """Drops a regular plural ending."""
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("lves", "arves", "eaves")):
        return word[:-3] + "f"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "toes")) else word[:-1]


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word


def _sounds(word: str) -> set[str]:
    """A plural's s may be part of the name, "ch" may be hard, and a final e may be spoken."""
    spoken = word[:-1] + "i" if len(word) > 5 and word.endswith("e") else word
    return {_sound(each) for each in {word, singular(word), word.replace("ch", "k"), spoken}}


@lru_cache(maxsize=4096)
def misspelling(typed: str, word: str) -> float:
    """0 for the same word, and up to 1 for a slip that can be forgiven."""
    if singular(typed) == singular(word) or f"{typed}s" == word or f"{word}s" == typed:
        return 0
    allowed = _ALLOWED[min(len(word), len(_ALLOWED) - 1)]
    if not allowed or not _ALPHABETIC.fullmatch(word):
        return _FAR
    if OSA.distance(typed, word) > min(_MOST_EDITS, len(word) // 2 + 2):
        return _FAR
    sounds = _sounds(typed) & _sounds(word)
    if sounds or _ENDING.sub("", singular(typed)) == _ENDING.sub("", singular(word)):
        return SAME_SOUND
    pairs = {(typed, word), (singular(typed), singular(word))}
    cost = min(_edit_cost(a, b) for a, b in pairs)
    if OSA.distance(typed, word) == 1:
        cost -= 0.2  # one slip is far likelier than two
    if len(word) > 5:
        cost = min(cost, 0.3 + _edit_cost(_sound(typed), _sound(word)))
    return cost / allowed


def closest(typed: str, words: Sequence[str], most: float) -> str | None:
    """The word that `typed` misspells least, by no more than `most`. Only a few are weighed."""
    near = process.extract(
        typed, words, scorer=OSA.distance, score_cutoff=_MOST_EDITS, limit=_MOST_CANDIDATES
    )
    cost, best = min(((misspelling(typed, word), word) for word, _, _ in near), default=(_FAR, ""))
    return best if cost <= most else None


def is_clipped(typed: str, word: str) -> bool:
    """Whether `typed` starts `word` and points nowhere else: "transfig", but not "austr"."""
    is_start = word.startswith(typed) and 4 <= len(typed) <= len(word) - 2
    if not is_start or typed in COMMON_WORDS or not typed.isascii():
        return False
    start = bisect_left(_SORTED_WORDS, typed)
    others = _SORTED_WORDS[start : bisect_left(_SORTED_WORDS, typed + "~", start)]
    if not others:
        return 2 * len(typed) >= len(word)
    # A look-alike goes on with another letter, and yet ends up much like the word.
    diverging = (each for each in others if not each.startswith(word[: len(typed) + 1]))
    return len(others) <= _MOST_COMPLETIONS and all(OSA.distance(e, word) > 2 for e in diverging)


def same_stem(typed: str, word: str) -> bool:
    """Whether these are forms of one word: "magnetism" and "magnetised", or "purplish"."""
    if typed[:3] != word[:3]:
        return False
    if typed.endswith("ish") and typed[:-3] in (word, word.removesuffix("e"), word + word[-1]):
        return typed not in COMMON_WORDS or word in COLOURS
    if any(b.endswith("ing") and _DOER.sub("ing", a) == b for a, b in permutations((typed, word))):
        return True  # "boxer" and "boxing"
    stem = _SUFFIX.sub("", singular(typed))
    return len(stem) >= 6 and stem == _SUFFIX.sub("", singular(word))


def _edit_cost(typed: str, word: str) -> float:
    """Edit distance, where likely slips cost less and the first letter costs more."""
    rows = [[0.0]]
    for j in range(len(word)):
        rows[0].append(rows[0][-1] + _letter_cost(word, j, 0.9))
    for i, letter in enumerate(typed):
        above, extra = rows[-1], _letter_cost(typed, i, 1.0)
        row = [above[0] + extra]
        for j, wanted in enumerate(word):
            change = (
                0.0 if letter == wanted else _change_cost(letter, wanted) + 0.8 * (not i or not j)
            )
            best = min(
                above[j] + change, above[j + 1] + extra, row[j] + rows[0][j + 1] - rows[0][j]
            )
            if i and j and letter == word[j - 1] and typed[i - 1] == wanted:
                best = min(best, rows[-2][j - 1] + 0.6)
            row.append(best)
        rows.append(row)
    return round(rows[-1][-1], 2)


def _letter_cost(word: str, at: int, usual: float) -> float:
    """The cost of adding or dropping a letter."""
    if at == 0:
        return 1.5
    return 0.3 if word[at] == word[at - 1] else 0.8 if word[at] in _VOWELS else usual


@lru_cache(maxsize=1024)
def _change_cost(a: str, b: str) -> float:
    """The cost of typing one letter for another."""
    if frozenset((a, b)) in _ALIKE:
        return 0.8
    (ay, ax), (by, bx) = _POSITIONS.get(a, (9, 9)), _POSITIONS.get(b, (-9, -9))
    if abs(ay - by) <= 1 and abs(ax - bx) <= 1:
        return 0.8 if {a, b} <= _VOWELS else 0.9
    return 0.8 if {a, b} <= _VOWELS | {"ē"} else 1.1
