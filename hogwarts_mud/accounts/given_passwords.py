"""Passwords that an operator hands out, which a child can read from a slip of paper and type."""

import secrets

_WORDS = """
    acorn amber apple arrow badge baker barn basket beach bean bell bench berry bike bird boat
    book boot bread brick bridge brook brush bucket cabin cake camel camp candle castle cave chair
    cherry clock cloud coat comet corn crab crown cup daisy desk drum duck eagle farm fern
    fish flag flute forest fox frog garden gate gold grass green hill honey horse house igloo
    jam jelly kite kitten ladder lake lamp leaf lemon lion magnet mango map maple melon milk
    mint moon mouse nest ocean olive orange otter panda paper park pencil piano pizza planet plum
    pond pony rabbit rain river robin robot rocket sand seal seed shell ship silver snow sock
    spoon star stone storm sun swan tent tiger toast tower train tree tulip wagon wind zebra
""".split()  # noqa: SIM905


def new_password() -> str:
    """Three words and two digits: 27 bits, which is plenty while guesses are limited."""
    digits = "".join(secrets.choice("23456789") for _ in range(2))
    return "-".join([*(secrets.choice(_WORDS) for _ in range(3)), digits])
