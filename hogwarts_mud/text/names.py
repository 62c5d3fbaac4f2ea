"""The rules for the names of people and teams."""

import re
from collections.abc import Sequence
from itertools import count

from hogwarts_mud.text.clean import fold, skeleton
from hogwarts_mud.text.refusals import Illegal

_NAME = re.compile(r"[a-z][a-z0-9_-]{1,15}")
_LIKE_A_SQUARE = re.compile(r"[a-z][0-9]+")
_RESERVED = {"admin", "all", "and", "bot", "everyone", "ghost", "into", "me", "nobody", "peeves"}
_RESERVED |= {"public", "the", "to", "toward", "towards", "you", "your"}
_STAFF = "admin administrator mod moderator official operator server staff sysop system"
_STAFF_WORDS = {skeleton(word + ending) for word in _STAFF.split() for ending in ("", "s")}
# The words before a name or a number in an operator's commands, and in the audit log.
_KINDS = {"account", "address", "game", "guest", "key", "report", "table"}
PETS = ("Owl", "Toad", "Cat", "Rat", "Newt", "Hare", "Otter", "Moth", "Wren", "Stoat")
TEAMS = tuple(f"{pet}s" for pet in PETS)  # for those who may not type a name
_GUEST_NAME = re.compile(f"({'|'.join(map(skeleton, PETS))})[lo2-9]{{2,}}")


def check_name(name: str) -> None:
    # Each letter must fold to one of a-z, which rules out look-alikes from other scripts.
    folded = fold(name)
    latin = all(c.isascii() or (c.isalpha() and ord(c) < 0x250) for c in name)
    if not latin or not _NAME.fullmatch(folded):
        raise Illegal("A name is one word of 2 to 16 Latin letters or digits, a letter first.")
    if folded in _RESERVED or _LIKE_A_SQUARE.fullmatch(folded):
        raise Illegal(f"{name} would be confusing at a table. Choose another name.")


def check_new_name(name: str) -> None:
    """Checks a name that someone is taking now, which may not pass for the staff's either."""
    check_name(name)
    if fold(name) in _KINDS:
        raise Illegal(f"{name} would be confusing in a command. Choose another name.")
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z0-9_-]+", name)
    if not _STAFF_WORDS.isdisjoint(map(skeleton, [name, name.rstrip("0123456789"), *words])):
        raise Illegal(f"{name} could be taken for the server's staff. Choose another name.")


def is_guest_name(name: str) -> bool:
    return bool(_GUEST_NAME.fullmatch(skeleton(name)))


def departed_name(game_id: int, players: Sequence[str], index: int) -> str:
    """What to call an erased one of a game's players, whose names are in seat order."""
    names = (f"Departed{game_id}{number:02}" for number in count(index + 1))
    return next(name for name in names if name not in players)
