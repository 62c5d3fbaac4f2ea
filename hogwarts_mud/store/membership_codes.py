"""A code that lets someone register, as it is stored, less its hash."""

from typing import NamedTuple


class MembershipCode(NamedTuple):
    id: int  # 0 until it is stored
    uses: int  # that are left
    until: float | None
    note: str
