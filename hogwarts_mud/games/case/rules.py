"""A case's rules: it is made and proved, and then there is one accusation."""

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import PASS, Outcome, Rules, Steps, decide
from hogwarts_mud.engine.events import EVERYONE, NOBODY, Event, Seat
from hogwarts_mud.games.case import events as e
from hogwarts_mud.games.case.asks import Accuse
from hogwarts_mud.games.case.evidence import YOU
from hogwarts_mud.games.case.levels import LEVELS
from hogwarts_mud.games.case.making import make
from hogwarts_mud.games.case.proof import only_solution
from hogwarts_mud.games.mystery.cards import Cards


class CaseRules(Rules):
    def __init__(self, cards: Cards, level: int, is_daily: bool) -> None:
        self._cards, self._level = cards, level
        self._may_tell = not is_daily  # a daily's solution is only for one who has accused
        self._solution: tuple[str, ...] = ()
        self._outcome: Outcome | None = None

    def apply(self, event: Event) -> None:
        match event:
            case e.SolutionHidden():
                self._solution = event.cards
            case e.Accused():
                self._outcome, self._may_tell = Outcome(YOU if event.right else None), True
            case e.GaveUp():
                self._outcome = Outcome(None)

    def set_up(self, chance: Chance) -> Steps:
        cards = self._cards
        evidence, solution = make(cards, LEVELS[self._level], chance)
        if only_solution(cards, evidence) != solution:
            raise RuntimeError("the exact engine does not agree that this case has one solution")
        yield e.SolutionHidden(tuple(cards.ids(solution)), audience=NOBODY)
        yield e.CaseOpened(self._level, tuple(cards.ids(evidence.hand)), audience=EVERYONE)
        for number, (asker, asked, passed, shower, seen) in enumerate(evidence.record, 1):
            named, shown = tuple(cards.ids(asked)), cards.ids(seen)[0] if seen else None
            yield e.HunchRecorded(number, asker, named, passed, shower, shown, audience=EVERYONE)

    def next_turn(self) -> tuple[Seat, int]:
        return YOU, 1

    def turn(self, seat: Seat, chance: Chance) -> Steps:
        action = yield from decide(seat, Accuse(self._cards))
        if action == PASS:
            yield e.GaveUp(seat, audience=EVERYONE)
        else:
            yield e.Accused(seat, action.args, action.args == self._solution, audience=EVERYONE)

    def outcome(self) -> Outcome | None:
        return self._outcome

    def reveal(self) -> Steps:
        if self._may_tell:
            yield e.CaseClosed(self._solution, audience=EVERYONE)
