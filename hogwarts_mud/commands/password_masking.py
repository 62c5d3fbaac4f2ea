"""Keeping passwords off the screen and out of the history, even when typed on a command's line."""

import re

from rapidfuzz.distance import OSA

_NAMED = r"[`/+]*(?:log ?in|register|delete|program|connect|create)`*"
_MEMBERSHIP_CODE = r"`*invitation`*(?=\s+\S+\s*$)"  # with more words it may be an answer in trivia
_WITH_A_PASSWORD = re.compile(
    rf"(?:^|;)\s*(?:{_NAMED}\s+\S+|[`/+]*password`*|{_MEMBERSHIP_CODE})\s+(?=\S)", re.IGNORECASE
)
_ASKS_FOR_ONE = re.compile(
    rf"(?:^|;)\s*(?:{_NAMED}(?:\s+\S+)?|[`/+]*password`*)\s*$", re.IGNORECASE
)


def leads_to_a_password(typed: str) -> bool:
    return bool(_ASKS_FOR_ONE.search(typed))


def is_about_a_password(typed: str) -> bool:
    return password_starts(typed) is not None or leads_to_a_password(typed)


def is_near_a_login(word: str) -> bool:
    """Whether one who typed this, which is no command, may think that a password comes next."""
    names = ("login", "register", "connect", "create")
    return any(OSA.distance(word.lstrip("/+"), name) <= 1 for name in names)


def password_starts(typed: str) -> int | None:
    found = _WITH_A_PASSWORD.search(typed)
    return found.end() if found else None
