"""Shows that a card is not in some slots, by steps that a person could take, the plainest first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import attrgetter, or_
from typing import NamedTuple, TypeAlias

from hogwarts_mud.games.mystery.bits import mask_of, members, single
from hogwarts_mud.games.mystery.deal_search import Budget, OutOfWork
from hogwarts_mud.games.mystery.slots import Demand, Way
from hogwarts_mud.runtime.slices import Sliced

MOST_WORK = 1_000_000
_MOST_UNIONS = 200  # tried for one count
_MOST_SPLITS, _DEEPEST = 5, 2  # demands tried for cases; cases within cases


class Clue(NamedTuple):
    at: int  # among the view's clues
    demand: Demand


class Open(NamedTuple):
    """A clue still to be met, by one of these cards being in one of these slots."""

    clue: Clue
    ways: list[Way]
    cards: int
    slots: int


class Forced(NamedTuple):
    """The one way left to meet a clue, or None if there is none."""

    clue: Clue
    way: Way | None


class Crowded(NamedTuple):
    """These cards, and one of each clue's, can only be in these slots, and fill them or more."""

    cards: int
    slots: int
    clues: list[Open]


class Scarce(NamedTuple):
    """Only these cards can be in these slots or meet these clues, and none is to spare."""

    cards: int
    slots: int
    clues: list[Open]


class Cases(NamedTuple):
    """Each way to meet a clue is impossible. With no clue, it is the opposite of the claim."""

    clue: Clue | None
    cases: tuple[tuple[Way, list["Step"]], ...]


Step: TypeAlias = Forced | Crowded | Scarce | Cases


class _Found(NamedTuple):
    """A step, with sets of pairs of a card and a slot."""

    step: Step
    needs: int  # to be barred already
    bars: int  # -1 for a contradiction


def proof(clues: Sequence[Clue], stages: Sequence[int], claim: Way) -> Sliced[list[Step] | None]:
    """The steps that the claim needs, or None if it takes too many cases."""
    try:
        return (yield from _Prover(clues, stages).prove(claim))
    except OutOfWork:
        return None


def clues_in(steps: Iterable[Step]) -> Iterator[int]:
    for step in steps:
        if isinstance(step, Crowded | Scarce):
            yield from (each.clue.at for each in step.clues)
        elif step.clue:
            yield step.clue.at
        if isinstance(step, Cases):
            yield from clues_in(each for _, case in step.cases for each in case)


class _Prover:
    """What it knows is one int, `barred`, with a bit for each pair of a card and a slot."""

    def __init__(self, clues: Sequence[Clue], stages: Sequence[int]) -> None:
        self._clues = sorted(clues, key=lambda clue: len(clue.demand))
        self._stages, self._width = stages, stages[-1].bit_length()
        self._every = stages[0]
        self._budget = Budget(MOST_WORK)

    def prove(self, claim: Way) -> Sliced[list[Step] | None]:
        card, inside, outside = claim
        goal = self._pairs(1 << card, outside)
        found, barred = yield from self._follow(0, goal)
        if goal & ~barred:
            opposite = (card, outside, inside)
            for depth in range(_DEEPEST + 1):
                if supposed := (yield from self._refute_each(None, [opposite], barred, depth)):
                    return _needed([*found, supposed], -1)[0]
            return None
        return _needed(found, goal)[0]

    def _follow(self, barred: int, goal: int) -> Sliced[tuple[list[_Found], int]]:
        """Takes steps until the goal is barred, or none is left."""
        found: list[_Found] = []
        while goal & ~barred:
            yield
            self._budget.spend(len(self._clues))
            before = barred
            for clue in self._clues:
                if goal & ~barred and (forced := self._forced(clue, barred)):
                    found.append(forced)
                    barred |= forced.bars
            if barred == before:
                if not (counted := min(self._counts(barred), key=_difficulty, default=None)):
                    break
                found.append(counted)
                barred |= counted.bars
        return found, barred

    def _refute_each(
        self, clue: Clue | None, ways: Sequence[Way], barred: int, depth: int
    ) -> Sliced[_Found | None]:
        cases, needs = [], self._other_ways(clue, ways) if clue else 0
        for way in ways:
            found, known = yield from self._follow(barred | self._pairs(1 << way[0], way[2]), -1)
            splits = self._open(known)[:_MOST_SPLITS] if depth else []
            for split, its_ways, _, _ in splits:
                if refuted := (yield from self._refute_each(split, its_ways, known, depth - 1)):
                    found.append(refuted)
                    known = -1
                    break
            if known != -1:
                return None
            steps, needed = _needed(found, -1)
            cases.append((way, steps))
            needs |= needed & barred
        return _Found(Cases(clue, tuple(cases)), needs, -1)

    def _pairs(self, cards: int, slots: int) -> int:
        return sum(slots << card * self._width for card in members(cards))

    def _ways(self, clue: Clue, barred: int) -> list[Way] | None:
        """The ways left to meet the clue, or None if it is met."""
        ways = []
        for way in clue.demand:
            may = ~barred >> way[0] * self._width
            if not may & way[2]:
                return None
            if may & way[1]:
                ways.append(way)
        return ways

    def _other_ways(self, clue: Clue, ways: Sequence[Way]) -> int:
        return sum(self._pairs(1 << way[0], way[1]) for way in clue.demand if way not in ways)

    def _open(self, barred: int) -> list[Open]:
        """Those with the fewest ways first, and last a redeal's, whose ways are of one card."""
        found = [
            Open(clue, ways, mask_of(card for card, _, _ in ways), ways[0][1])
            for clue in self._clues
            if (ways := self._ways(clue, barred))
        ]
        return sorted(found, key=lambda each: (single(each.cards), len(each.ways)))

    def _forced(self, clue: Clue, barred: int) -> _Found | None:
        ways = self._ways(clue, barred)
        if ways is None or len(ways) > 1:
            return None
        bars = self._pairs(1 << ways[0][0], ways[0][2]) & ~barred if ways else -1
        return _Found(Forced(clue, ways[0] if ways else None), self._other_ways(clue, ways), bars)

    def _counts(self, barred: int) -> Iterator[_Found]:
        """For each stage, the smallest count of each kind that tells something new."""
        still_open = self._open(barred)
        for stage in self._stages:
            where = [~barred >> card * self._width & stage for card in members(self._every)]
            clues = [each for each in still_open if not (each.slots & ~stage or single(each.cards))]
            for count in self._crowded, self._scarce:
                for found in count(where, clues, stage):
                    if new := found.bars & ~barred:
                        yield found._replace(bars=max(new, -1))
                        break

    def _crowded(self, where: list[int], clues: list[Open], stage: int) -> Iterator[_Found]:
        rooms = [reduce(or_, (where[c] & slots for c, slots, _ in each.ways)) for each in clues]
        for slots in self._unions([*where, *rooms]):
            cards = mask_of(card for card, may in enumerate(where) if not may & ~slots)
            within = [each for each, room in zip(clues, rooms, strict=True) if not room & ~slots]
            spare = slots.bit_count() - cards.bit_count()
            apart = _apart(within, attrgetter("cards"), cards, spare + 1)
            if spare <= len(apart):
                needs, others = self._pairs(cards, stage & ~slots), self._every & ~cards
                for each in apart:
                    needs |= self._other_ways(each.clue, each.ways)
                    needs |= self._pairs(each.cards, each.slots & ~slots)
                    others &= ~each.cards
                bars = self._pairs(others, slots) if spare == len(apart) else -1
                yield _Found(Crowded(cards, slots, apart), needs, bars)

    def _scarce(self, where: list[int], clues: list[Open], stage: int) -> Iterator[_Found]:
        takes = {
            slot: mask_of(card for card, may in enumerate(where) if may >> slot & 1)
            for slot in members(stage)
        }
        for cards in self._unions([*takes.values(), *(each.cards for each in clues)]):
            slots = mask_of(slot for slot, some in takes.items() if not some & ~cards)
            within = [each for each in clues if not each.cards & ~cards]
            spare = cards.bit_count() - slots.bit_count()
            apart = _apart(within, attrgetter("slots"), slots, spare + 1)
            if spare <= len(apart):
                needs, others = self._pairs(self._every & ~cards, slots), stage & ~slots
                for each in apart:
                    needs |= self._other_ways(each.clue, each.ways)
                    others &= ~each.slots
                bars = self._pairs(cards, others) if spare == len(apart) else -1
                yield _Found(Scarce(cards, slots, apart), needs, bars)

    def _unions(self, sets: Iterable[int]) -> Iterator[int]:
        """Unions of the sets, the smallest first."""
        parts = set(sets)
        met, queue = set(parts), sorted((each.bit_count(), each) for each in parts)
        for _ in range(_MOST_UNIONS):
            if not queue:
                return
            self._budget.spend(0)
            _, union = heappop(queue)
            yield union
            for larger in {union | part for part in parts} - met:
                met.add(larger)
                heappush(queue, (larger.bit_count(), larger))


def _apart(clues: list[Open], part: Callable[[Open], int], taken: int, most: int) -> list[Open]:
    """Many clues whose parts overlap neither each other nor what is taken."""
    best: list[Open] = []
    for start in range(len(clues) if most > 0 else 0):
        chosen, used = [], taken
        for clue in clues[start:] + clues[:start]:
            if not part(clue) & used:
                chosen.append(clue)
                used |= part(clue)
        best = max(best, chosen[:most], key=len)
    return sorted(best)


def _difficulty(found: _Found) -> tuple[int, bool]:
    step = found.step
    assert isinstance(step, Crowded | Scarce)
    return step.slots.bit_count() + len(step.clues), found.bars != -1


def _needed(found: Sequence[_Found], goal: int) -> tuple[list[Step], int]:
    """The steps that the goal rests on, and all the pairs that they need."""
    steps: list[Step] = []
    for step, needs, bars in reversed(found):
        if bars == -1:
            steps, goal = [step], needs
        elif bars & goal:
            steps.insert(0, step)
            goal |= needs
    return steps, goal
