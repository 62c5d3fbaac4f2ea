"""Solving a case as a person would: the simplest step first, and never a guess."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from hogwarts_mud.games.case.evidence import RIVALS, RIVALS_HAND, Evidence
from hogwarts_mud.games.mystery.bits import members, single
from hogwarts_mud.games.mystery.cards import Cards

TRAPDOOR = 0  # a place, as a rival's seat is
_PLACES = (TRAPDOOR, *RIVALS)


class Rule(IntEnum):
    """The kinds of step, the simplest first."""

    SHOWN = 0  # you were shown it
    PASSED = 1  # a rival had none of a hunch's cards
    LAST = 2  # the rest of its pile is held
    NOBODY = 3  # no rival has it
    ONE_OF = 4  # a rival showed one of four, and three are elsewhere
    FULL = 5  # a rival's whole hand is known, so they have nothing else
    ELSEWHERE = 6  # it is not the answer and two rivals lack it, so the third has it
    FILL = 7  # a rival has no more possible cards than their hand holds


_DENIALS = (Rule.PASSED, Rule.FULL)


class Step(NamedTuple):
    """It puts the cards in the place or, for PASSED and FULL, keeps them out of it."""

    rule: Rule
    place: int
    cards: int
    line: int = 0  # of the record, counted from 1


class Because(NamedTuple):
    """A fact that a step relies on, and the step that gave it."""

    step: Step
    cards: int


class Solver:
    def __init__(self, cards: Cards, evidence: Evidence, hardest: Rule = Rule.FILL) -> None:
        self._piles, self._evidence = tuple(cards.pile_masks.values()), evidence
        self._unseen = cards.every & ~evidence.hand
        self._has = dict.fromkeys(_PLACES, 0)
        self._may = dict.fromkeys(_PLACES, self._unseen)
        self._taken: list[Step] = []
        self._shows = []
        for number, hunch in enumerate(evidence.record, 1):
            if hunch.seen and hunch.shower:
                self._take(Step(Rule.SHOWN, hunch.shower, hunch.seen, number))
            elif hunch.shower in RIVALS:
                self._shows.append((number, hunch.shower, hunch.cards))
        for number, hunch in enumerate(evidence.record, 1):
            for seat in hunch.passed:
                if seat in RIVALS:
                    self._take(Step(Rule.PASSED, seat, hunch.cards, number))
        while not self.solved and (step := next(self._steps(), None)) and step.rule <= hardest:
            self._take(step)

    @property
    def answer(self) -> int:
        """The cards that it has shown to be under the trapdoor."""
        return self._has[TRAPDOOR]

    @property
    def solved(self) -> bool:
        return self.answer.bit_count() == len(self._piles)

    def _take(self, step: Step) -> None:
        self._taken.append(step)
        rule, place, cards, _ = step
        if rule in _DENIALS:
            self._may[place] &= ~cards
            return
        self._has[place] |= cards
        for other in _PLACES:
            if other != place:
                self._may[other] &= ~cards

    def _steps(self) -> Iterator[Step]:
        """The steps that would tell something new, the simplest first."""
        has, may = self._has, self._may
        first, second, third = (may[seat] for seat in RIVALS)
        unsolved = [pile for pile in self._piles if not pile & has[TRAPDOOR]]
        for pile in unsolved:
            if single(left := pile & may[TRAPDOOR]):
                yield Step(Rule.LAST, TRAPDOOR, left)
        for pile in unsolved:
            if unheld := pile & self._unseen & ~(first | second | third):
                yield Step(Rule.NOBODY, TRAPDOOR, unheld)
        for number, seat, cards in self._shows:
            if not cards & has[seat] and single(left := cards & may[seat]):
                yield Step(Rule.ONE_OF, seat, left, number)
        for seat in RIVALS:
            if has[seat].bit_count() == RIVALS_HAND and (others := may[seat] & ~has[seat]):
                yield Step(Rule.FULL, seat, others)
        in_one_hand = (first ^ second ^ third) & ~(first & second & third) & ~sum(unsolved)
        for seat in RIVALS:
            for card in members(in_one_hand & may[seat] & ~has[seat]):
                yield Step(Rule.ELSEWHERE, seat, 1 << card)
        for seat in RIVALS:
            if may[seat].bit_count() == RIVALS_HAND and (others := may[seat] & ~has[seat]):
                yield Step(Rule.FILL, seat, others)

    def chain(self) -> dict[Step, list[Because]]:
        """Only the steps that the answer needs, each after those that it relies on."""
        needed: dict[Step, list[Because]] = {}

        def add(step: Step) -> None:
            if step not in needed:
                grounds = self._grounds(step)
                for each in grounds:
                    add(each.step)
                needed[step] = grounds

        for step in self._taken:
            if step.place == TRAPDOOR:
                add(step)
        return needed

    def _grounds(self, step: Step) -> list[Because]:
        rule, place, cards, number = step
        pile = next(pile for pile in self._piles if pile & cards)
        others = [seat for seat in RIVALS if seat != place]
        match rule:
            case Rule.LAST:
                return self._not_in(TRAPDOOR, pile & ~cards)
            case Rule.NOBODY:
                return [each for seat in others for each in self._not_in(seat, cards)]
            case Rule.ONE_OF:
                return self._not_in(place, self._evidence.record[number - 1].cards & ~cards)
            case Rule.FULL:
                return self._in(place, self._has[place])
            case Rule.ELSEWHERE:
                lacking = [each for seat in others for each in self._not_in(seat, cards)]
                return self._in(TRAPDOOR, pile & self.answer) + lacking
            case Rule.FILL:
                return self._not_in(place, ~self._has[place])
        return []

    def _in(self, place: int, cards: int) -> list[Because]:
        placings = (each for each in self._taken if each.rule not in _DENIALS)
        return _earliest((each for each in placings if each.place == place), cards)

    def _not_in(self, place: int, cards: int) -> list[Because]:
        """Your own cards need no step."""
        steps = (each for each in self._taken if (each.rule in _DENIALS) == (each.place == place))
        return _earliest(steps, cards & self._unseen)


def _earliest(steps: Iterator[Step], cards: int) -> list[Because]:
    found = []
    for step in steps:
        if shared := step.cards & cards:
            found.append(Because(step, shared))
            if not (cards := cards & ~shared):
                break
    return found
