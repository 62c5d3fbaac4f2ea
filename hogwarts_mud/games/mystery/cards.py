"""The blue Hint Cards and the green Hogwarts Cards. Everywhere else a card is its id."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from hogwarts_mud.games.mystery.bits import mask_of, members
from hogwarts_mud.text.match import Names

PILES = ("faculty", "culprit", "spell", "victim")
FACULTY = PILES[0]


@dataclass(frozen=True)
class HintCard:
    id: str
    name: str
    short: str
    pile: str
    room: str | None = None


@dataclass(frozen=True)
class GreenCard:
    id: str
    name: str
    text: str
    effect: str
    room: str | None = None

    @property
    def stays_out(self) -> bool:
        """Whether it stays in play once drawn. The others go back under the deck."""
        return self.effect in ("open", "protect")


class Cards:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.hints = {
            card["id"]: HintCard(pile=pile, **card) for pile in PILES for card in data[pile]
        }
        self.names = Names("card", {card.id: card.name for card in self.hints.values()}, typos=True)
        self.green = {card["id"]: GreenCard(**card) for card in data["green"]}
        self.piles = {pile: tuple(card["id"] for card in data[pile]) for pile in PILES}
        self.professors = {card["room"]: card["id"] for card in data[FACULTY]}  # by classroom
        self._ids = list(self.hints)
        self._indexes = {card: index for index, card in enumerate(self._ids)}
        self.pile_masks = {pile: self.mask(cards) for pile, cards in self.piles.items()}
        self.every = self.mask(self.hints)

    def mask(self, cards: Iterable[str]) -> int:
        return mask_of(self._indexes[card] for card in cards)

    def bit(self, card: str) -> int:
        return 1 << self._indexes[card]

    def ids(self, mask: int) -> list[str]:
        return [self._ids[index] for index in members(mask)]

    def one_of_each(self, cards: tuple[str, ...], piles: tuple[str, ...]) -> bool:
        return len(cards) == len(piles) and all(
            card in self.piles[pile] for card, pile in zip(cards, piles, strict=True)
        )
