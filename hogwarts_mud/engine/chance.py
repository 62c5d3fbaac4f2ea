"""A game's one source of random numbers. Draw n is HMAC-SHA256(seed, n as 8 big-endian bytes)."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
SEED_BYTES = 32


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Chance:
    def __init__(self, seed: bytes, position: int = 0) -> None:
        self._keyed = hmac.new(seed, digestmod="sha256")
        self.position = position

    def below(self, bound: int) -> int:
        draw = self._keyed.copy()
        draw.update(self.position.to_bytes(8, "big"))
        self.position += 1
        # With 256 bits to divide, the remainder's bias is too small ever to be seen.
        return int.from_bytes(draw.digest(), "big") % bound

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
