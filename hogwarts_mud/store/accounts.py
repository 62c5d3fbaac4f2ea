"""An account and its keys, as they are stored."""

from typing import Any, Literal, NamedTuple


class Account(NamedTuple):
    id: int
    name: str
    house: str
    password_hash: str
    settings: dict[str, Any]
    created_at: float
    last_address: str  # where it last signed in
    safe_talk: bool  # an operator has kept it to set phrases


class NewAccount(NamedTuple):
    name: str
    house: str
    password_hash: str
    safe_talk: bool


class ListedAccount(NamedTuple):
    """A row of `accounts list`."""

    name: str
    id: int
    house: str
    created_at: float
    last_played_at: float | None
    banned: bool
    safe_talk: bool
    offensive_name: bool = False  # by today's list, which the store does not know


class Request(NamedTuple):
    """What the command line asks to have done to an account."""

    act: Literal["rename", "delete", "reset", "safetalk"]
    account_id: int
    value: str = ""  # the new name, the new password's hash, or "on" or "off"


class LinkedKey(NamedTuple):
    fingerprint: str
    text: str
    added_at: float
