"""The odds against listing every deal of a small deck, and against real games."""

from collections import Counter
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from hogwarts_mud.engine.events import EVERYONE, only
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.deduction import odds as counting
from hogwarts_mud.games.mystery.deduction.odds import DECK, HIDDEN, odds
from hogwarts_mud.games.mystery.state import State
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.games.simulate import play_out
from tests.support.world import MYSTERY, events_of, opening

DATA = MYSTERY.materials["cards"]
SMALL = Cards({**DATA, **{p: DATA[p][:n] for p, n in zip(PILES, (4, 3, 2, 2), strict=True)}})


def deals(seats):
    """Each is the trapdoor, and the other cards in the order that they are handed out."""
    for trapdoor in product(*SMALL.piles.values()):
        rest = [card for card in SMALL.hints if card not in trapdoor]
        for dealt in permutations([card for card in rest if card in SMALL.piles["faculty"]], seats):
            for deck in permutations(card for card in rest if card not in dealt):
                yield trapdoor, dealt + deck


class Table:
    """Plays at random on one deal, and keeps every deal that would look the same to seat 1."""

    def __init__(self, seats, random):
        self.random, self.seats = random, range(1, seats + 1)
        self.deals = list(deals(seats))
        self.trapdoor, self.order = random.choice(self.deals)
        self.slots = {seat: [seat - 1] for seat in self.seats}
        self.dealt = seats
        self.view = MysteryView(MYSTERY.board, SMALL, seats, 1)
        self.tell(e.FacultyDealt, len(self.order) - seats)
        self.receive(0)

    def tell(self, kind, *fields):
        self.view.apply(kind(*fields, audience=only(1)))

    def hand(self, seat, order):
        return [order[slot] for slot in self.slots[seat]]

    def keep(self, agrees):
        self.deals = [deal for deal in self.deals if agrees(deal[1])]

    def receive(self, slot):
        self.tell(e.CardReceived, 1, self.order[slot])
        self.keep(lambda order: order[slot] == self.order[slot])

    def draw(self, seat):
        if self.dealt < len(self.order):
            self.slots[seat].append(self.dealt)
            self.dealt += 1
            self.tell(e.HintDrawn, seat, len(self.order) - self.dealt)
            if seat == 1:
                self.receive(self.dealt - 1)

    def hunch(self, asker):
        named = tuple(map(self.random.choice, SMALL.piles.values()))
        self.tell(e.HunchMade, asker, named)
        for seat in set(self.seats) - {asker}:
            held = [card for card in named if card in self.hand(seat, self.order)]
            self.tell(e.Answered, seat, asker, bool(held))
            self.keep(lambda o, s=seat, h=held: any(c in named for c in self.hand(s, o)) == bool(h))
            if held and 1 in (seat, asker):
                self.tell(e.CardShown, seat, asker, card := self.random.choice(held))
                self.keep(lambda order, s=seat, c=card: c in self.hand(s, order))

    def peek(self, holder):
        card = self.random.choice(self.hand(holder, self.order))
        self.tell(e.CardSeen, 1, holder, card)
        self.keep(lambda order: card in self.hand(holder, order))

    def accuse(self, seat):
        named = self.random.choice(self.deals)[0]
        if named != self.trapdoor:
            self.tell(e.Accused, seat, named, False)
            self.deals = [deal for deal in self.deals if deal[0] != named]

    def counted(self):
        where, row = np.zeros((len(SMALL.hints), 2 + len(self.seats))), list(SMALL.hints).index
        holder = {slot: DECK + seat for seat in self.seats for slot in self.slots[seat]}
        tally = Counter()
        for trapdoor, order in self.deals:
            tally.update((card, HIDDEN) for card in trapdoor)
            tally.update((card, holder.get(slot, DECK)) for slot, card in enumerate(order))
        for (card, column), count in tally.items():
            where[row(card), column] = count / len(self.deals)
        return where


@pytest.mark.parametrize(("seats", "seed"), list(product((2, 3), range(15))))
def test_the_odds_are_those_of_listing_every_deal(seats, seed):
    random = Random(seed)
    table = Table(seats, random)
    for _ in range(10):
        step = random.choices([table.draw, table.hunch, table.peek, table.accuse], [6, 4, 1, 1])[0]
        step(random.choice(table.seats))
        found, expected = odds(table.view), table.counted()
        solutions = Counter(trapdoor for trapdoor, _ in table.deals)
        assert found.exact
        assert np.allclose(found.where, expected, rtol=1e-9, atol=0)
        assert found.solutions == len(solutions)
        assert solutions[tuple(SMALL.ids(found.likeliest))] == max(solutions.values())
        assert found.chance == pytest.approx(max(solutions.values()) / len(table.deals))


@pytest.mark.parametrize("seats", [2, 6])
def test_the_largest_counts_do_not_overflow(seats):
    view = MYSTERY.view(seats, 1)
    view.apply(e.FacultyDealt(19 - seats, audience=EVERYONE))
    view.apply(e.CardReceived(1, "snape", audience=only(1)))
    assert odds(view).solutions == 875
    assert np.allclose(odds(view).where[1:, HIDDEN], [1 / 7] * 7 + [1 / 5] * 15)


def assert_sound(view, state):
    found, row = odds(view), list(MYSTERY.cards.hints).index
    assert np.allclose(found.where.sum(axis=1), 1)
    places = [state.trapdoor, state.hint_deck, *(state.hands[seat] for seat in view.seats)]
    assert all(found.where[row(card), at] for at, cards in enumerate(places) for card in cards)
    return found


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("trouble", ["redeal", "MOST_POINTS", "MOST_ORDERS"])
def test_an_approximation_says_so_and_rules_out_no_true_place(monkeypatch, trouble, number):
    events = events_of(play_out(MYSTERY, ["normal"] * 4, opening(4, number)))
    state, witness = State(MYSTERY.board, MYSTERY.cards, 4), Witness(MYSTERY, 4, 1)
    if trouble != "redeal":
        monkeypatch.setattr(counting, trouble, 5)
    hunches = [at for at, event in enumerate(events) if isinstance(event, e.HunchMade)]
    for event in events[: hunches[5]]:
        state.apply(event)
        witness.observe([event])
    if trouble == "redeal":
        assert assert_sound(witness.view, state).exact
        hand = list(state.hands[3])
        dealt_to = tuple([4, 1, 2][at % 3] for at in range(len(hand)))
        redeal = [
            e.CardReceived(s, c, audience=only(s)) for s, c in zip(dealt_to, hand, strict=True)
        ]
        for event in (e.Expelled(3, dealt_to, audience=EVERYONE), *redeal):
            state.apply(event)
            witness.observe([event])
    assert not assert_sound(witness.view, state).exact
