"""The charms, spells and curses."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, NamedTuple, TypeAlias

Effect: TypeAlias = Literal[
    "hermione", "counter", "release", "exchange", "roll_again", "gain_charm", "steal_charm",
    "lose_charm", "steal_spell", "lose_spell", "lose_turn", "send_out", "to_hall", "forward",
    "back", "detention",
]  # fmt: skip
Target: TypeAlias = Literal["self", "player", "house"]

HARMS: Final = frozenset({"lose_charm", "lose_spell", "lose_turn", "send_out", "back", "detention"})
BETWEEN_TWO: Final = frozenset({"exchange", "steal_charm", "steal_spell"})
OUT_OF_TURN: Final = frozenset({"hermione", "counter"})
COPIES_OF_A_CHARM = 5


class Charm(NamedTuple):
    id: str
    name: str
    sign: str


class Card(NamedTuple):
    id: str  # its kind, and its number among those: "leviosa-2"
    kind: str
    name: str
    flavour: str
    effect: Effect
    target: Target
    spaces: int
    area: str

    @property
    def backfires(self) -> bool:
        return self.target == "self" and self.effect in HARMS


class Cards:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.charms = {charm["id"]: Charm(**charm) for charm in data["charm"]}
        self.spells, self.curses = _deck(data["spell"]), _deck(data["curse"])


def _deck(entries: Sequence[Mapping[str, Any]]) -> dict[str, Card]:
    """A card for each line of flavour, by its id."""
    deck = {}
    for entry in entries:
        kind, name = entry["id"], entry.get("name", "A curse")
        rule = entry["effect"], entry["target"], entry["spaces"], entry["area"]
        for number, flavour in enumerate(entry["flavour"], 1):
            card = Card(f"{kind}-{number}", kind, name, flavour, *rule)
            deck[card.id] = card
    return deck
