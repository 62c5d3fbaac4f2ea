"""Searches for a deal that meets every demand.

One card for each slot is a matching, which is mended whenever a card is barred from its slot. So
counting needs no search, and only a demand that the matching breaks is tried one way after another.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from hogwarts_mud.games.mystery.slots import Demand, Way

_WORK_OF_A_TRY = 20  # besides one for each demand that it checks


class NoDeal(Exception):
    """The demands contradict each other."""


class OutOfWork(Exception):
    """The search has used up its budget."""


@dataclass(slots=True)
class Budget:
    left: int

    def spend(self, demands: int) -> None:
        self.left -= _WORK_OF_A_TRY + demands
        if self.left < 0:
            raise OutOfWork


@dataclass(slots=True)
class Deals:
    """The slots that each card may be in, and one way to fill those in use at each stage."""

    where: list[int]
    stages: list[int]  # the slots in use at the deal, and after each redeal
    matchings: list[list[int]]  # for each stage, each card's slot

    @classmethod
    def of(cls, cards: int) -> "Deals":
        return cls([-1] * cards, [(1 << cards) - 1], [[1 << card for card in range(cards)]])

    def copy(self) -> "Deals":
        return Deals(self.where[:], self.stages, [each[:] for each in self.matchings])

    def add_stages(self, in_use: Sequence[int]) -> None:
        for stage in in_use[len(self.stages) :]:
            new, matching = stage & ~self.stages[-1], self.matchings[-1][:]
            for card, slot in enumerate(matching):
                if not slot & stage:
                    matching[card] = new & -new
                    new &= new - 1
            self.stages.append(stage)
            self.matchings.append(matching)

    def bar(self, card: int, slots: int) -> bool:
        """Keeps the card out of the slots, and returns whether the cards still fit."""
        self.where[card] &= ~slots
        for matching in self.matchings:
            if matching[card] & slots and not _rehouse(self.where, matching, card):
                return False
        return True

    def require(self, card: int, not_in: int) -> None:
        if not self.bar(card, not_in):
            raise NoDeal

    def simplify(self, demands: Iterable[Demand]) -> list[Demand]:
        """Enforces the demands that can be met in only one way, and returns those still open."""
        where, changed = self.where, True
        while changed:
            still_open, changed = dict[Demand, None](), False
            for demand in demands:
                for card, _, outside in demand:
                    if not where[card] & outside:
                        break
                else:
                    ways = tuple([way for way in demand if where[way[0]] & way[1]])
                    if len(ways) > 1:
                        still_open[ways] = None
                        continue
                    if not ways:
                        raise NoDeal
                    self.require(ways[0][0], ways[0][2])
                    changed = True
            demands = still_open
        return list(demands)

    def count(self) -> None:
        """Bars each card from the slots that other cards need."""
        for stage, matching in zip(self.stages, self.matchings, strict=True):
            for card, slots in _exchanges(self.where, matching, stage):
                if needed := self.where[card] & stage & ~slots:
                    self.require(card, needed)

    def search(self, demands: Collection[Demand], budget: Budget) -> "Deals | None":
        """Returns deals whose matchings meet the demands, if there are any. It spoils these."""
        budget.spend(len(demands))
        where, dealt = self.where, self._dealt()
        fewest: list[Way] | None = None
        for demand in demands:
            for card, _, outside in demand:
                if not dealt[card] & outside:
                    break
            else:
                ways = [way for way in demand if where[way[0]] & way[1]]
                if fewest is None or len(ways) < len(fewest):
                    fewest = ways
        if fewest is None:
            return self
        for card, inside, outside in fewest:
            trial = self.copy()
            if trial.bar(card, outside) and (found := trial.search(demands, budget)):
                return found
            if not self.bar(card, inside):
                break
        return None

    def note_deals_like_this(self, demands: Iterable[Demand], possible: list[int]) -> None:
        """Adds each card's slots in the deals that meet each demand the same way as this one."""
        where, dealt = self.where[:], self._dealt()
        for demand in demands:
            for card, _, outside in demand:
                if not dealt[card] & outside:
                    where[card] &= ~outside
                    break
        earlier = 0
        for stage, matching in zip(self.stages, self.matchings, strict=True):
            for card, slots in _exchanges(where, matching, stage & ~earlier):
                possible[card] |= slots
            earlier |= stage

    def _dealt(self) -> list[int]:
        """Each card's slots. A slot is filled by the matching of its first stage."""
        dealt, earlier = self.matchings[0], self.stages[0]
        for at in range(1, len(self.stages)):
            pairs = zip(dealt, self.matchings[at], strict=True)
            dealt = [slots | slot & ~earlier for slots, slot in pairs]
            earlier |= self.stages[at]
        return dealt


def _rehouse(where: list[int], matching: list[int], card: int) -> bool:
    """Moves the card to another slot, whose card moves on in turn, until one takes its old slot."""
    vacant, tried = matching[card], 0
    ousted_by, queue = {card: -1}, [card]
    for mover in queue:
        if where[mover] & vacant:
            while mover >= 0:
                matching[mover], vacant = vacant, matching[mover]
                mover = ousted_by[mover]
            return True
        if untried := where[mover] & ~tried:
            tried |= untried
            for other, slot in enumerate(matching):
                if slot & untried:
                    ousted_by[other] = mover
                    queue.append(other)
    return False


def _exchanges(where: list[int], matching: list[int], slots: int) -> list[tuple[int, int]]:
    """Each card that is in one of the slots, with those of them that it can get by exchanges.

    Cards can exchange slots just when each can reach the other's, by a chain of cards ousted.
    """
    alike: dict[int, int] = {}  # the slots of the cards that may be in the same ones
    for may, slot in zip(where, matching, strict=True):
        if slot & slots:
            alike[may & slots] = alike.get(may & slots, 0) | slot
    reach, held = list(alike), list(alike.values())
    for at, theirs in enumerate(held):
        onward = reach[at]
        if onward != theirs:
            reach = [each | onward if each & theirs else each for each in reach]
    circles: dict[int, int] = {}
    for reached, theirs in zip(reach, held, strict=True):
        circles[reached] = circles.get(reached, 0) | theirs
    gets = {may: may & circles[reached] for may, reached in zip(alike, reach, strict=True)}
    return [(card, gets[where[card] & slots]) for card, at in enumerate(matching) if at & slots]
