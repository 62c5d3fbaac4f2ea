"""The reasoning that is shown afterwards: the steps that were needed, numbered and in words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hogwarts_mud.games.case.evidence import RIVALS, RIVALS_HAND
from hogwarts_mud.games.case.solver import TRAPDOOR, Because, Rule, Solver, Step
from hogwarts_mud.games.case.view import CaseView
from hogwarts_mud.games.mystery.cards import FACULTY
from hogwarts_mud.text.style import listed

_READ_OFF = (Rule.SHOWN, Rule.PASSED)  # these cite the record, and have no number of their own


class Reasoning:
    def __init__(self, view: CaseView) -> None:
        self._view, self._cards = view, view.cards
        self._chain = Solver(view.cards, view.evidence).chain()
        steps = (step for step in self._chain if step.rule not in _READ_OFF)
        self._numbers = {step: number for number, step in enumerate(steps, 1)}

    def steps(self) -> list[str]:
        return list(map(self._in_words, self._numbers))

    def mistakes(self) -> list[str]:
        """What ruled out each wrong card of the accusation."""
        wrong = (card for card in self._view.accused if card not in self._view.solution)
        return [f"Not {self._cards.hints[card].short}: {self._against(card)}." for card in wrong]

    def _against(self, card: str) -> str:
        bit, pile = self._cards.bit(card), self._cards.pile_masks[self._cards.hints[card].pile]
        if bit & self._view.evidence.hand:
            return "it was in your hand"
        for number, hunch in enumerate(self._view.evidence.record, 1):
            if hunch.seen == bit and hunch.shower:
                return f"{RIVALS[hunch.shower]} showed it to you (line {number})"
        held = (s for s in self._numbers if s.cards & bit and s.rule != Rule.FULL)
        answer = next(s for s in self._numbers if s.place == TRAPDOOR and s.cards & pile)
        step = next(held, answer)
        return self._facts([Because(step, step.cards & bit or step.cards)])

    def _in_words(self, step: Step) -> str:
        name, who = self._names(step.cards), RIVALS.get(step.place)
        facts = self._facts(self._chain[step])
        match step.rule:
            case Rule.LAST:
                pile = self._cards.hints[self._cards.ids(step.cards)[0]].pile
                kind = "professor" if pile == FACULTY else pile
                return f"{facts}. The only other {kind} that is not yours is {name}: the answer."
            case Rule.NOBODY:
                return f"{facts}. So nobody has {name}: it is the answer."
            case Rule.ONE_OF:
                asked = self._view.evidence.record[step.line - 1].cards
                yours = asked & self._view.evidence.hand
                known = [f"you have {self._names(yours)}"] if yours else []
                but = "; ".join(filter(None, [*known, facts]))
                return f"{who} showed a card in line {step.line}, but {but}. So {who} has {name}."
            case Rule.FULL:
                return f"{facts}. That is all {RIVALS_HAND}, so {who} has nothing else."
            case Rule.ELSEWHERE:
                return f"{facts}. Someone must have {name}, so {who} does."
        return f"{facts}. {who} must have {RIVALS_HAND} cards, so {who} has {name}."

    def _facts(self, grounds: Iterable[Because]) -> str:
        """Rivals who lack the same cards, for the same reason, share a clause."""
        clauses = defaultdict[tuple[int, str], list[Step]](list)
        for step, cards in grounds:
            source = (
                f"line {step.line}" if step.rule in _READ_OFF else f"step {self._numbers[step]}"
            )
            clauses[cards, source].append(step)
        return "; ".join(
            f"{self._clause(steps, self._names(cards))} ({source})"
            for (cards, source), steps in clauses.items()
        )

    def _clause(self, steps: Sequence[Step], names: str) -> str:
        if steps[0].place == TRAPDOOR:
            return f"{names} is the answer"
        who = listed(RIVALS[step.place] for step in steps)
        if steps[0].rule not in (Rule.PASSED, Rule.FULL):
            return f"{who} has {names}"
        return f"{who} {'lack' if steps[1:] else 'lacks'} {names}"

    def _names(self, cards: int) -> str:
        return listed(self._cards.hints[card].short for card in self._cards.ids(cards))
