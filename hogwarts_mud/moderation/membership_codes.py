"""Membership codes, which users know as invitations, and what an operator types and is told."""

import hashlib
import re
from collections.abc import Sequence
from random import Random

from hogwarts_mud.store.membership_codes import MembershipCode
from hogwarts_mud.text.clean import clean, quoted, whole_number
from hogwarts_mud.text.codes import new_code
from hogwarts_mud.text.dates import date_and_time, end_of
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import counted

_USUAL_TIME = "14d"
_MOST_USES, _LONGEST_NOTE = 1000, 100
_NO_LINK = (
    "There is no link, since the server has no web address until `serve` runs with the web on. "
    "The code can be typed into the page's form."
)


def new_membership_code(random: Random) -> str:
    return "-".join(new_code(random, 4) for _ in range(3))


def digest_of(code: str) -> str:
    """Case, spaces and hyphens do not count. A whole link stands for its code."""
    letters = re.sub(r"[\s-]", "", code.lower().rpartition("=")[2])
    return hashlib.sha256(letters.encode()).hexdigest()


def membership_code_from(typed: Sequence[str], now: float) -> MembershipCode:
    """Reads `[USES] [TIME] [NOTE]`."""
    words, uses, time = clean(" ".join(typed)).split(), 1, _USUAL_TIME
    if words and words[0].lstrip("-").isdigit():
        uses = whole_number(words[0]) or 0
        if not 1 <= uses <= _MOST_USES:
            raise NotUnderstood(f"USES is from 1 to {_MOST_USES}, not {quoted(words[0])}.")
        del words[0]
    if words and (words[0][0].isdigit() or words[0].lower() == "forever"):
        time = words.pop(0)
    if len(note := " ".join(words)) > _LONGEST_NOTE:
        raise Illegal(f"A note has at most {_LONGEST_NOTE} characters.")
    return MembershipCode(0, uses, end_of(time, now), note)


def terms(code: MembershipCode) -> str:
    """Without the note, which may name a child, and so stays out of the audit log."""
    until = f"until {date_and_time(code.until)}" if code.until else "with no end"
    return f"{counted(code.uses, 'use')}, {until}"


def described(code: MembershipCode) -> str:
    return f"{code.id}. {terms(code)}" + (code.note and f": {code.note}")


def handed_over(code: MembershipCode, secret: str, site: str) -> list[str]:
    """The code is in the link's fragment, which a browser sends to no server or proxy."""
    rows = [f"Invitation {described(code)}", f"Code: {secret}"]
    rows.append(f"Link: {site}/#invitation={secret}" if site else _NO_LINK)
    return [*rows, "It is shown only now. In a terminal, `register NAME` asks for it."]
