"""An invitation to register, as it is stored, less the hash of its code."""

from typing import NamedTuple


class Invitation(NamedTuple):
    id: int  # 0 until it is stored
    uses: int  # that are left
    until: float | None
    note: str
