"""Keeping passwords off the screen and out of the history, even when typed on a command's line."""

import re

_NAMED = r"[`/+]*(?:log ?in|register|delete)`*"
_MEMBERSHIP_CODE = r"`*invitation`*(?=\s+\S+\s*$)"  # with more words it may be an answer in trivia
_WITH_A_PASSWORD = re.compile(
    rf"\s*(?:{_NAMED}\s+\S+|[`/+]*password`*|{_MEMBERSHIP_CODE})\s+(?=\S)", re.IGNORECASE
)
_ASKS_FOR_ONE = re.compile(rf"\s*(?:{_NAMED}(?:\s+\S+)?|[`/+]*password`*)\s*", re.IGNORECASE)


def leads_to_a_password(typed: str) -> bool:
    return bool(_ASKS_FOR_ONE.fullmatch(typed))


def password_starts(typed: str) -> int | None:
    found = _WITH_A_PASSWORD.match(typed)
    return found.end() if found else None
