"""A person's sheet: all that is so in every deal that agrees with one viewer's events."""

from collections.abc import Sequence
from contextlib import suppress

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import mask_of, single
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.checklist import Checklist, Sheet
from hogwarts_mud.games.mystery.deal_search import Budget, Deals, NoDeal, OutOfWork
from hogwarts_mud.games.mystery.slots import TRAPDOOR, Slots

MOST_WORK = 30_000  # for each update, past which the rest stays in doubt
_MOVE_SLOTS = {e.HintDrawn, e.Expelled}


class FullSheet(Sheet):
    def __init__(self, cards: Cards, seats: range) -> None:
        super().__init__(cards)
        self.holds = dict.fromkeys(seats, 0)
        self.may_hold = dict.fromkeys(seats, 0)
        self.holds_one_of: list[tuple[Seat, int]] = []
        self.clues_read = 0
        self._slots = Slots(cards, seats)
        self._deals = Deals.of(len(cards.hints))
        self._demands = self._slots.piles()

    def catch_up(self, clues: Sequence[Event], checklist: Checklist, work: int) -> None:
        """Reads the new clues. Whatever the work, it marks all that the checklist does."""
        news, self.clues_read = clues[self.clues_read :], len(clues)
        deals, slots = self._deals, self._slots
        where, still_open = deals.where[:], self._demands
        try:
            if demands := [demand for event in news for demand in slots.read(event)]:
                deals.add_stages(slots.in_use)
                self._demands = deals.simplify(still_open + demands)
            if has_changed := deals.where != where or self._demands != still_open:
                with suppress(OutOfWork):
                    self._bar_the_impossible(Budget(work))
        except NoDeal:  # only an imported game can have such events
            self._deals, self._demands = Deals.of(len(where)), []
            has_changed = True
        if has_changed or checklist.out & ~self.out or not _MOVE_SLOTS.isdisjoint(map(type, news)):
            self._mark(checklist)

    def _bar_the_impossible(self, budget: Budget) -> None:
        """Looks for a deal with each card in each place, unless one has been found on the way."""
        deals, slots = self._deals, self._slots
        deals.count()
        if not self._demands:
            return
        demands = self._demands = deals.simplify(self._demands)
        possible = [0] * len(deals.where)
        places = TRAPDOOR, slots.deck, *slots.hands.values()
        for place in places:
            for card, may in enumerate(deals.where):
                if not may & place or possible[card] & place:
                    continue
                trial = deals.copy()
                fits = trial.bar(card, slots.in_use[-1] & ~place)
                if found := fits and trial.search(demands, budget):
                    found.note_deals_like_this(demands, possible)
                    deals.matchings = found.matchings
                else:
                    deals.require(card, place)
        self._demands = deals.simplify(demands)

    def _mark(self, checklist: Checklist) -> None:
        where, hands = self._deals.where, self._slots.hands

        def may_be_in(place: int) -> int:
            return sum([1 << card for card, may in enumerate(where) if may & place])

        hidden = may_be_in(TRAPDOOR)
        self.out = self.cards.every & ~hidden | checklist.out
        once, twice = hidden | may_be_in(self._slots.deck), 0
        for seat, hand in hands.items():
            cards = self.may_hold[seat] = may_be_in(hand) & checklist.may_hold[seat]
            once, twice = once | cards, twice | once & cards
        for seat, cards in self.may_hold.items():
            self.holds[seat] = cards & ~twice | checklist.holds[seat]
        self.holds_one_of = [
            (seat, cards)
            for demand in self._demands
            if not single(cards := mask_of(card for card, _, _ in demand))  # a redeal's are of one
            for seat, hand in hands.items()
            if not demand[0][1] & ~hand and not cards & self.holds[seat]
        ]
