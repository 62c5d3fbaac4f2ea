"""Keeping the staff's mark out of players' words, which could wrap so that a row began with it.

A program's label is kept out too, or an emote could put it after a name.
"""

import re
import unicodedata

from hogwarts_mud.store.moderation import STAFF_MARK
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.programs import LABEL
from hogwarts_mud.text.refusals import Illegal

_BRACKETS = {"Ps": "[", "Pe": "]"}  # by Unicode category
_BLANKS = "\u115f\u1160\u2800"  # which Unicode counts as letters or symbols
_FOREIGN = r"\x80-\U0010ffff"  # any of which may be drawn like a Latin letter
_LIKE_THE_MARK = re.compile(
    r"\[[s5]t[a4]ff|\[" + "".join(f"[{c}{_FOREIGN}]" for c in "staff") + r"\]"
)


def refuse_staff_mark(typed: str) -> None:
    seen = "".join(map(_as_seen, fold(typed)))
    if LABEL.strip() in seen.replace("0", "o"):
        raise Illegal(f"Only the server writes{LABEL}, after the name of one.")
    without_symbols = re.sub(r"[^\w\[\]]", "", seen)
    if _LIKE_THE_MARK.search(seen) or _LIKE_THE_MARK.search(without_symbols):
        raise Illegal(f"Only the staff's lines have {STAFF_MARK}, or anything like it, in them.")


def _as_seen(character: str) -> str:
    """Nothing for what is invisible or mere padding, and a square bracket for a foreign one."""
    if character.isascii():
        return character if character.isalnum() or character in "[]" else ""
    category = unicodedata.category(character)
    if category[0] == "M" or character in _BLANKS:
        return ""
    return _BRACKETS.get(category, character)
