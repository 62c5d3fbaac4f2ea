"""What the player is given: a hand, and a record of hunches."""

from typing import NamedTuple

from hogwarts_mud.engine.events import Seat

YOU = 1
RIVALS = {2: "Cho", 3: "Dean", 4: "Lee"}  # they answer in this order, and then you
RIVALS_HAND = 3
YOUR_HAND = (4, 2, 2, 2)  # of each pile


class Hunch(NamedTuple):
    """One line of the record. Sets of cards are masks."""

    asker: Seat
    cards: int
    passed: tuple[Seat, ...]  # had none of them
    shower: Seat | None
    seen: int  # the card that was shown, if it was shown to you


class Evidence(NamedTuple):
    hand: int
    record: tuple[Hunch, ...]
