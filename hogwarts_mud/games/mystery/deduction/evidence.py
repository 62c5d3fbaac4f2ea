"""What one seat's events say of each hand, the deck and the trapdoor."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.cards import FACULTY, PILES
from hogwarts_mud.games.mystery.deduction.counting import Holder
from hogwarts_mud.games.mystery.view import MysteryView


class Evidence:
    def __init__(self, view: MysteryView, clues: Sequence[Event]) -> None:
        self._view, self._cards = view, view.cards
        self._slots = {seat: [view.cards.pile_masks[FACULTY]] for seat in view.seats}
        self._clues: dict[Seat, list[tuple[int, int]]] = {seat: [] for seat in view.seats}
        self._wrong: list[int] = []
        self._hunch = 0
        self.redealt = False
        for event in clues:
            self._apply(event)

    def _apply(self, event: Event) -> None:
        match event:
            case e.HintDrawn():
                self._slots[event.seat].append(self._cards.every)
            case e.HunchMade():
                self._hunch = self._cards.mask(event.cards)
            case e.Answered(showed=True):
                self._has_one_of(event.seat, self._hunch)
            case e.Answered():
                self._slots[event.seat] = [slot & ~self._hunch for slot in self._slots[event.seat]]
            case e.CardShown():
                self._has_one_of(event.seat, self._cards.bit(event.card))
            case e.CardSeen():
                self._has_one_of(event.holder, self._cards.bit(event.card))
            case e.Accused(right=False):
                self._wrong.append(self._cards.mask(event.cards))
            case e.Expelled():
                # This forgets which of them went together, so it allows more deals, never fewer.
                possible = reduce(or_, self._slots[event.seat])
                self._slots[event.seat], self._clues[event.seat], self.redealt = [], [], True
                for seat in event.dealt_to:
                    self._slots[seat].append(possible)

    def _has_one_of(self, seat: Seat, cards: int) -> None:
        self._clues[seat].append((len(self._slots[seat]), cards))

    def holders(self) -> tuple[Holder, ...]:
        """The trapdoor, the deck and each hand, narrowed by the checklist to shorten the count."""
        view = self._view
        # A redeal loses clues here that the full sheet keeps, and its marks must be agreed with.
        sheet = view.full_sheet() if self.redealt else view.checklist
        unplaced = self._cards.every & ~sheet.answers & ~reduce(or_, sheet.holds.values())
        trapdoor = Holder(
            tuple(map(sheet.open, PILES)),
            sheet.answers,
            never=tuple(cards for cards in self._wrong if not cards & sheet.out),
        )
        may_hold = sheet.may_hold if self.redealt else dict.fromkeys(view.seats, unplaced)
        hands = (self._hand(s, sheet.holds[s], unplaced & may_hold[s]) for s in view.seats)
        return trapdoor, Holder((unplaced,) * view.deck_size), *hands

    def _hand(self, seat: Seat, known: int, unplaced: int) -> Holder:
        slots = tuple(slot & (known | unplaced) for slot in self._slots[seat])
        clues = {(size, cards & reduce(or_, slots[:size])) for size, cards in self._clues[seat]}
        needed = [
            (size, cards)
            for size, cards in sorted(clues)
            if not (size == len(slots) and cards & known)
            and not any(n <= size and not few & ~cards for n, few in clues - {(size, cards)})
        ]
        return Holder(slots, known, tuple(needed))
