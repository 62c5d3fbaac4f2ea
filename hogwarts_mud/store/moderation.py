"""Sanctions, operators' acts, complaints and table talk, as they are stored."""

from typing import Literal, NamedTuple, TypeAlias

Effect: TypeAlias = Literal["ban", "mute"]


class Sanction(NamedTuple):
    effect: Effect
    kind: str  # account, key, address (its guests), everyone (at an address), or one guest
    value: str  # the name's skeleton, the fingerprint, the address, or the address and the name
    shown: str
    until: float | None
    reason: str


class AuditEntry(NamedTuple):
    at: float
    operator: str
    act: str
    detail: str


class Complaint(NamedTuple):
    at: float
    reporter: str
    name: str
    game_id: int | None
    note: str
    reporter_id: int | None  # their accounts
    account_id: int | None


class TalkLine(NamedTuple):
    at: float
    name: str
    words: str
