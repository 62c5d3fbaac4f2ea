"""Finds the answers that one printed key stands for: "Phobos or Deimos" is two."""

import re
from collections.abc import Iterator, Set

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.spelling import singular

_ALSO = r"(?:or|also(?: accept| called| known as)?|accept|allow|aka|a\.k\.a\.?)\b:?"
_ALTERNATIVE = re.compile(rf"[(\[]\s*(?:(?i:{_ALSO})\s*([^()\[\]]+)|([A-Z]{{3,5}}))[)\]]")
_REFUSAL = re.compile(r"\((?:not|do not|don't)\b[^()]*\)", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OR = re.compile(r",? (?:or|aka|also known as) | / ", re.IGNORECASE)
_SLASH = re.compile("(?<=[a-z]{3})/(?=[A-Za-z][a-z]{2})")  # but not "AC/DC" or "km/h"
_QUOTED = re.compile(r"(?:'s|’s) [\"“']+([^\"“”]+)[\"”']")
_SUBTITLE = re.compile(r"\w: ([A-Z]\S* [A-Z][^:]*)$")
_KIND_OF = re.compile(r"(?:an? )?(?:breed|species|variety|form|genus) of ", re.IGNORECASE)
_REMARK = re.compile(r", (?:who|which|an?|in|by|from|as) |,? because | [-–—] (?=[a-z])")
FOREIGN_ARTICLE = re.compile(
    r"(?i)^(?:(?:l[aeo]|l[aeo]s|un[ae]?|el|il|gli|der|die|das|eine?|het) |l['’])(?=\w)"
)


def variants(text: str, asked: Set[str]) -> list[str]:
    """The key's alternatives, each without its notes. `asked` holds the question's words."""
    noted = [word or initials for word, initials in _ALTERNATIVE.findall(text)]
    text = _REFUSAL.sub(" ", _ALTERNATIVE.sub(" ", text)).strip()
    return [each for whole in (text, *noted) for each in _alternatives(whole, asked)]


def _alternatives(text: str, asked: Set[str]) -> list[str]:
    """Splits at "or", except in a title, a saying or a bound: "Dead or Alive", "5 or more"."""
    is_rate = singular(text.rpartition("/")[2]) in lex.UNITS  # "metres/second"
    wants_both = not asked.isdisjoint(("2", "3", "both", "pair"))
    sides = _OR.split(text if is_rate or wants_both else _SLASH.sub(" / ", text))
    words = [side.lower().strip(".!?").split() for side in sides]
    is_title = not asked.isdisjoint(lex.TITLED_THINGS) and asked.isdisjoint(lex.ANY_ONE)
    is_phrase = any(not side or side[0] in lex.NOT | lex.BOUNDS for side in words[1:])
    if len(sides) == 1 or is_title or is_phrase or text[0] in "\"“'‘":
        return [text]
    return sides[0].split(", ") + sides[1:]


def short_forms(text: str, asked: Set[str]) -> Iterator[str]:
    """The key without an aside, a remark, a lead-in, or the region that a place is in."""
    if (short := " ".join(_ASIDE.sub(" ", text).split())) != text:
        yield short
    if quoted := _QUOTED.search(short):  # Melville's "Moby Dick"
        yield quoted[1]
    if subtitle := _SUBTITLE.search(short):
        yield subtitle[1]
    if kind := _KIND_OF.match(short):
        yield short[kind.end() :]
    if (remark := _REMARK.search(short)) and short[: remark.start()].lower() not in lex.FILLER:
        short = short[: remark.start()]
        yield short
    if (article := FOREIGN_ARTICLE.match(short)) and (short[0].islower() or not is_english(asked)):
        yield short[article.end() :]
    head, *regions = short.rstrip(".").split(", ")
    if regions and _is_region(regions[-1]) and not _are_same_kind(head, regions[-1]):
        yield head


def is_english(asked: Set[str]) -> bool:
    """Whether a question has any of the commonest English words."""
    return not asked.isdisjoint(("the", "what", "which", "who", "where", "when", "how", "of", "is"))


def _is_region(text: str) -> bool:
    return text.lower() in lex.STATES | lex.COUNTRIES or bool(re.fullmatch(r"([A-Z]\.?){2}", text))


def _are_same_kind(first: str, last: str) -> bool:
    """Whether these make a list, as "France, Spain" does, and not an address."""
    return any({first.lower(), last.lower()} <= rank for rank in (lex.STATES, lex.COUNTRIES))
