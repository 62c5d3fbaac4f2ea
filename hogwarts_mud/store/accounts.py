"""An account and its keys, as they are stored."""

from typing import Any, NamedTuple


class Account(NamedTuple):
    id: int
    name: str
    house: str
    password_hash: str
    settings: dict[str, Any]
    created_at: float
    last_address: str  # where it last signed in
    safe_talk: bool  # an operator has kept it to set phrases


class LinkedKey(NamedTuple):
    fingerprint: str
    text: str
    added_at: float
