"""Random codes for people to type."""

from random import Random

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread


def new_code(random: Random, length: int) -> str:
    return "".join(random.choice(_LETTERS) for _ in range(length))
