"""Sanctions, operators' acts, complaints and table talk, as they are stored."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Effect: TypeAlias = Literal["ban", "mute"]
STAFF_MARK = "[staff]"  # before an operator's name, in talk
COMMAND_LINE = "(command line)"  # as an operator's name


class Sanction(NamedTuple):
    effect: Effect
    kind: str  # account, key, address (its guests), everyone (at an address), or one guest
    value: str  # the name's skeleton, the fingerprint, the address, or the address and the name
    shown: str  # the account's or the guest's name, if it was made from one; or else `value`
    until: float | None
    reason: str

    @property
    def target(self) -> str:
        """The name, address or key on which it falls."""
        return self.shown if self.kind in ("account", "guest") else self.value


class AuditEntry(NamedTuple):
    at: float
    operator: str
    act: str
    detail: str


class QuotedLine(NamedTuple):
    at: float
    name: str
    channel: str
    words: str


class Complaint(NamedTuple):
    at: float
    reporter: str
    name: str
    game_id: int | None
    note: str
    reporter_id: int | None  # their accounts
    account_id: int | None
    lines: Sequence[QuotedLine]  # between the two
    outcome: str | None = None  # once it is closed: by whom, and any note
    address: str | None = None  # of a reported guest, for operators alone
    fingerprint: str | None = None  # of that guest's SSH key


class TalkLine(NamedTuple):
    at: float
    name: str
    words: str

    @property
    def is_staffs(self) -> bool:
        return self.name.startswith(STAFF_MARK)
