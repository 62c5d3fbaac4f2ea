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
    program: bool = False


class HeldName(NamedTuple):
    """A name that an account has had, and when."""

    name: str
    since: float
    until: float

    def is_meant_by(self, name: str, at: float) -> bool:
        return name == self.name and self.since <= at <= self.until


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
    program: bool
    offensive_name: bool = False  # by today's list, which the store does not know


class Request(NamedTuple):
    """What the command line asks to have done to an account."""

    act: Literal["added", "rename", "delete", "reset", "safetalk", "program"]
    account_id: int
    value: str = ""  # the new name or names, the new password's hash, or "on" or "off"


class LinkedKey(NamedTuple):
    fingerprint: str
    text: str
    added_at: float
