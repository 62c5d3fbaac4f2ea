"""What a person's sheet says of each player's hand, at the table's level of help."""

from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.mystery.events import SEEN
from hogwarts_mud.games.mystery.view import MysteryView


class KnownHand(NamedTuple):
    """Sets of cards. Each fact is true of the hand as it is now."""

    has: int
    lacks: int = 0
    has_one_of: tuple[int, ...] = ()  # from a card shown to someone else; the fewest cards first


def known_hands(view: MysteryView) -> dict[Seat, KnownHand]:
    if view.help == SEEN:
        return {seat: KnownHand(cards) for seat, cards in view.seen_in_hand.items()}
    sheet, known = view.full_sheet(), {}
    for seat, has in sheet.holds.items():
        clues = {cards for holder, cards in sheet.holds_one_of if holder == seat}
        lacks = view.cards.every & ~sheet.may_hold[seat] & ~has
        ordered = sorted(clues, key=lambda cards: (cards.bit_count(), cards))
        known[seat] = KnownHand(has, lacks, tuple(ordered))
    return known
