"""Sets of squares and of cards are ints, one bit for each member."""

from collections.abc import Iterable, Iterator


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(indexes: Iterable[int]) -> int:
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask


def single(mask: int) -> bool:
    return mask.bit_count() == 1
