"""What a viewer knows of a case."""

from hogwarts_mud.engine.events import Event, Seat, TurnBegan
from hogwarts_mud.engine.view import View
from hogwarts_mud.games.case import events as e
from hogwarts_mud.games.case.evidence import Evidence, Hunch
from hogwarts_mud.games.mystery.cards import Cards


def hunch_of(cards: Cards, event: e.HunchRecorded) -> Hunch:
    seen = cards.bit(event.seen) if event.seen else 0
    return Hunch(event.asker, cards.mask(event.cards), event.passed, event.shower, seen)


class CaseView(View):
    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.round = self.level = 1
        self.turn: Seat | None = None
        self.evidence = Evidence(0, ())
        self.accused: tuple[str, ...] = ()
        self.solution: tuple[str, ...] = ()  # once the case is closed

    def apply(self, event: Event) -> None:
        match event:
            case TurnBegan():
                self.turn = event.seat
            case e.CaseOpened():
                self.level, self.evidence = event.level, Evidence(self.cards.mask(event.hand), ())
            case e.HunchRecorded():
                record = (*self.evidence.record, hunch_of(self.cards, event))
                self.evidence = Evidence(self.evidence.hand, record)
            case e.Accused():
                self.accused = event.cards
            case e.CaseClosed():
                self.solution = event.cards

    @property
    def solved(self) -> bool:
        return bool(self.solution) and self.accused == self.solution

    def unseen(self, pile: str) -> list[str]:
        """The cards of a pile that are not in the hand."""
        return self.cards.ids(self.cards.pile_masks[pile] & ~self.evidence.hand)
