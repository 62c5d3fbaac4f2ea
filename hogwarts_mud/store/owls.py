"""A message that waits for an account."""

from typing import NamedTuple


class Owl(NamedTuple):
    at: float
    sender: str
    sender_id: int | None  # None for a guest
    words: str
    is_read: bool = False
    id: int = 0
    from_a_program: bool = False
