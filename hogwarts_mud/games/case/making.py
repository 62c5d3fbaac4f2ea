"""Making a case. It starts as plain crossing-off, and lines are swapped until it is hard enough.

A swap is kept only if the case can still be solved, so there is a case whenever the tries run out.
"""

from collections.abc import Mapping

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.case.evidence import RIVALS, RIVALS_HAND, YOU, YOUR_HAND, Evidence, Hunch
from hogwarts_mud.games.case.levels import Level, effort
from hogwarts_mud.games.case.solver import Because, Rule, Solver, Step
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.cards import Cards

MOST_SWAPS = 250
_SEATS = (YOU, *RIVALS)
# A pile that is settled by "had none" alone leaves nothing to work out, so only two may be.
_MOST_GIVE_AWAYS, _FOR_A_GIVE_AWAY = 2, 3
_FOR_TOO_SIMPLE = 3  # in effort, for a case that lacks its level's kind of step


def make(cards: Cards, level: Level, chance: Chance) -> tuple[Evidence, int]:
    """A case, and its solution."""
    deal = _Deal(cards, chance)
    shown = [deal.showing(seat, 1 << card) for seat in RIVALS for card in members(deal.hands[seat])]
    evidence = Evidence(deal.hands[YOU], tuple(chance.shuffled(shown)))
    gap = _gap(Solver(cards, evidence).chain(), level)
    for _ in range(MOST_SWAPS):
        if not gap:
            break
        hunch, at = deal.any_hunch(), chance.below(len(shown))
        if any(hunch.cards == each.cards for each in evidence.record):
            continue
        swapped = Evidence(
            evidence.hand, (*evidence.record[:at], hunch, *evidence.record[at + 1 :])
        )
        solver = Solver(cards, swapped, level.hardest)
        if solver.solved and (new_gap := _gap(solver.chain(), level)) <= gap:
            evidence, gap = swapped, new_gap
    return evidence, deal.hidden


def _gap(chain: Mapping[Step, list[Because]], level: Level) -> int:
    """How far a case is from being of the level."""
    spent, is_too_simple = effort(chain), all(step.rule < level.needs for step in chain)
    off = max(level.effort[0] - spent, spent - level.effort[-1], 0)
    give_aways = sum(
        step.rule == Rule.NOBODY and all(each.step.rule == Rule.PASSED for each in grounds)
        for step, grounds in chain.items()
    )
    off += _FOR_A_GIVE_AWAY * max(give_aways - _MOST_GIVE_AWAYS, 0)
    return off + _FOR_TOO_SIMPLE * is_too_simple


class _Deal:
    """The cards, shared out, and the hunches that might be made of them."""

    def __init__(self, cards: Cards, chance: Chance) -> None:
        self._chance = chance
        self._piles = [chance.shuffled(map(cards.bit, pile)) for pile in cards.piles.values()]
        self.hidden = sum(pile[-1] for pile in self._piles)
        yours = sum(sum(pile[:size]) for pile, size in zip(self._piles, YOUR_HAND, strict=True))
        rest = chance.shuffled(1 << card for card in members(cards.every & ~yours & ~self.hidden))
        self.hands: Mapping[Seat, int] = {YOU: yours} | {
            seat: sum(rest.pop() for _ in range(RIVALS_HAND)) for seat in RIVALS
        }

    def showing(self, holder: Seat, card: int) -> Hunch:
        """A hunch of yours, to which the holder shows that card."""
        passed = tuple(seat for seat in RIVALS if seat < holder)
        barred = sum(self.hands[seat] for seat in passed)
        return Hunch(YOU, self._one_of_each(barred, card), passed, holder, card)

    def any_hunch(self) -> Hunch:
        """Its cards are picked so that it often goes past several players."""
        at = self._chance.below(len(_SEATS))
        asker, answerers = _SEATS[at], _SEATS[at + 1 :] + _SEATS[:at]
        asked = answerers[: self._chance.below(len(answerers)) + 1]
        must_pass = {*asked[:-1], YOU} & {*asked}
        cards = self._one_of_each(sum(self.hands[seat] for seat in must_pass))
        for passes, seat in enumerate(answerers):
            if held := cards & self.hands[seat]:
                seen = 1 << self._chance.pick([*members(held)]) if asker == YOU else 0
                return Hunch(asker, cards, answerers[:passes], seat, seen)
        return Hunch(asker, cards, answerers, None, 0)

    def _one_of_each(self, barred: int, given: int = 0) -> int:
        return sum(
            given if given in pile else self._chance.pick([c for c in pile if not c & barred])
            for pile in self._piles
        )
