"""A person's sheet, and `why`, against listing every deal and against the exact count."""

from itertools import product
from random import Random

import pytest

from hogwarts_mud.engine.events import EVERYONE, PUBLIC, TurnBegan, only
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.deduction import reasons
from hogwarts_mud.games.mystery.deduction.odds import DECK, HIDDEN, odds
from hogwarts_mud.games.mystery.deduction.proof import proof
from hogwarts_mud.games.mystery.state import State
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import plain
from tests.games.test_conformance import random_game
from tests.support.world import MYSTERY, events_of, names, opening

CARDS, DATA = MYSTERY.cards, MYSTERY.materials["cards"]
SIZES = {2: (4, 3, 3, 2), 3: (4, 3, 2, 2), 4: (5, 2, 2, 2), 6: (7, 2, 1, 1)}


def finished(slices):
    try:
        while True:
            next(slices)
    except StopIteration as done:
        return done.value


def small_game(seats, random, steps=14):
    """A small deck, and random events on it, with their audiences."""
    cards = Cards({**DATA, **{p: DATA[p][:n] for p, n in zip(PILES, SIZES[seats], strict=True)}})
    piles = [random.sample(pile, len(pile)) for pile in cards.piles.values()]
    trapdoor = tuple(pile.pop() for pile in piles)
    hands = {seat: [piles[0].pop()] for seat in range(1, seats + 1)}
    deck = [card for pile in piles for card in pile]
    random.shuffle(deck)
    events = [e.FacultyDealt(len(deck), audience=EVERYONE)]
    events += [e.CardReceived(seat, hand[0], audience=only(seat)) for seat, hand in hands.items()]

    def give(seat, card):
        hands[seat].append(card)
        events.append(e.CardReceived(seat, card, audience=only(seat)))

    for step in random.choices(["draw", "hunch", "peek", "accuse"], [8, 8, 1, 2], k=steps):
        seat, *others = random.sample(list(hands), len(hands))
        named = tuple(map(random.choice, cards.piles.values()))
        if step == "draw" and deck:
            events.append(e.HintDrawn(seat, len(deck) - 1, audience=EVERYONE))
            give(seat, deck.pop())
        elif step == "peek" and others:
            card = random.choice(hands[others[0]])
            events.append(e.CardSeen(seat, others[0], card, audience=only(seat)))
        elif step == "accuse" and others and named != trapdoor:
            dealt_to = tuple(others[at % len(others)] for at in range(len(hands[seat])))
            events.append(e.Accused(seat, named, False, audience=EVERYONE))
            events.append(e.TrapdoorOpened(seat, trapdoor, audience=only(seat)))
            events.append(e.Expelled(seat, dealt_to, audience=EVERYONE))
            for other, card in zip(dealt_to, hands.pop(seat), strict=True):
                give(other, card)
        else:
            events.append(e.HunchMade(seat, named, audience=EVERYONE))
            for other in others:
                held = [card for card in named if card in hands[other]]
                events.append(e.Answered(other, seat, bool(held), audience=EVERYONE))
                if held:
                    events.append(e.CardShown(other, seat, held[-1], audience=only(other, seat)))
    return cards, events


def every_deal(cards, seats, events, ignored=(), never_held=0):
    """After each event, all that could be: the trapdoor, the deck and each hand, as sets."""

    def bits(mask):
        return [cards.bit(card) for card in cards.ids(mask)]

    def moved(deal, source, seat, card):
        deal = list(deal)
        deal[source] ^= card
        deal[DECK + seat] |= card
        return tuple(deal)

    def dealt(deals, source, seat, among=cards.every):
        among &= ~never_held if seat == 1 else among
        return {moved(d, source, seat, card) for d in deals for card in bits(d[source] & among)}

    hidden = map(cards.mask, product(*cards.piles.values()))
    deals, hunch = {(each, cards.every ^ each, *[0] * seats) for each in hidden}, 0
    for at, event in enumerate(events):
        match event:
            case e.FacultyDealt():
                first = cards.every if at in ignored else cards.pile_masks["faculty"]
                for seat in range(1, seats + 1):
                    deals = dealt(deals, DECK, seat, first)
            case e.HintDrawn(seat):
                deals = dealt(deals, DECK, seat)
            case e.Expelled(seat, dealt_to):
                for other in dealt_to:
                    deals = dealt(deals, DECK + seat, other)
            case e.HunchMade():
                hunch = cards.mask(event.cards)
            case _ if at in ignored:
                pass
            case e.Answered(seat, _, showed):
                deals = {deal for deal in deals if bool(deal[DECK + seat] & hunch) == showed}
            case (
                e.CardReceived(seat, card) | e.CardShown(seat, _, card) | e.CardSeen(_, seat, card)
            ):
                deals = {deal for deal in deals if deal[DECK + seat] & cards.bit(card)}
            case e.Accused() | e.TrapdoorOpened():
                named, is_so = cards.mask(event.cards), isinstance(event, e.TrapdoorOpened)
                deals = {deal for deal in deals if (deal[HIDDEN] == named) == is_so}
        yield deals


def marks(view):
    """Each as a card, a seat or None for the trapdoor, and whether it is there. By way of JSON."""
    state = MYSTERY.state(view, Voice(view.seat or PUBLIC, names(len(view.seats))))
    found = {(card, each["seat"], False) for each in state["players"] for card in each["lacks"]}
    for card, entry in state["checklist"].items():
        found |= {(card, entry["holder"], True)} if entry["holder"] else set()
        found |= {(card, None, entry["status"] == "yes")} if entry["status"] != "maybe" else set()
    return found


def certain(cards, seats, deals):
    found = set()
    for seat in (None, *range(1, seats + 1)):
        always, ever = cards.every, 0
        for held in {deal[DECK + seat if seat else HIDDEN] for deal in deals}:
            always, ever = always & held, ever | held
        found |= {(card, seat, True) for card in cards.ids(always)}
        found |= {(card, seat, False) for card in cards.ids(cards.every & ~ever)}
    return found


@pytest.mark.parametrize(("seats", "seed"), [*product((2, 3, 4), range(4)), (6, 0), (6, 1)])
def test_the_sheet_marks_just_what_is_so_in_every_deal(seats, seed):
    cards, events = small_game(seats, Random(seed))
    events = [event for event in events if event.seen_by(1)]
    view = MysteryView(MYSTERY.board, cards, seats, 1)
    for event, deals in zip(events, every_deal(cards, seats, events), strict=True):
        view.apply(event)
        assert marks(view) == certain(cards, seats, deals)
        for seat, shown in view.sheet.holds_one_of:
            assert all(deal[DECK + seat] & shown for deal in deals)


@pytest.mark.parametrize("seed", range(3))
def test_the_clues_of_why_are_enough_and_none_can_be_spared(seed, seats=3):
    random = Random(seed)
    cards, events = small_game(seats, random, steps=9)
    view = MysteryView(MYSTERY.board, cards, seats, 1)
    for event in events:
        if event.seen_by(1):
            view.apply(event)

    def follows(mark, clues):
        count = len(view.clues)
        never_held = sum(1 << at - count for at in clues if at >= count)
        *_, deals = every_deal(cards, seats, view.clues, set(range(count)) - clues, never_held)
        return mark in certain(cards, seats, deals)

    case = reasons.Case(view)
    finished(case.read())
    needs = {mark: set(finished(case.clues_needed(case.claim(*mark)))) for mark in marks(view)}
    mark, needed = max(needs.items(), key=lambda pair: (len(pair[1]), str(pair[0])))
    assert follows(mark, needed)
    for fewer in (needed - {at} for at in needed):
        assert not follows(mark, fewer)
        assert finished(proof(case.clues(fewer), case.slots.in_use, case.claim(*mark))) is None


def games(seats, number):
    """Bots ask well. Random play has early hunches and wrong accusations."""
    if number % 2:
        return random_game(MYSTERY, opening(seats, number, rounds=25), Random(number))
    return play_out(MYSTERY, ["normal"] * seats, opening(seats, number))


@pytest.mark.parametrize(("seats", "number"), [(3, 1), (4, 0), (6, 2), (6, 3)])
def test_the_sheet_agrees_with_the_exact_count_and_the_true_deal(seats, number):
    state, witness = State(MYSTERY.board, CARDS, seats), Witness(MYSTERY, seats, 1)
    view, exact = witness.view, 0
    for event in events_of(games(seats, number)):
        state.apply(event)
        witness.observe([event])
        if not isinstance(event, TurnBegan) or event.seat != state.first:
            continue
        found, marked = odds(view), marks(view)
        counted = {
            (card, seat, bool(chance))
            for card, row in zip(CARDS.hints, found.where, strict=True)
            for seat in (None, *view.seats)
            if not (chance := row[DECK + seat if seat else HIDDEN]) or (row > 0).sum() == 1
        }
        assert marked == counted if found.exact else marked >= counted
        assert all((c in state.hands.get(s, state.trapdoor)) == there for c, s, there in marked)
        exact += found.exact
    assert exact


@pytest.mark.parametrize(("seats", "number"), [(4, 4), (4, 5)])
def test_a_review_says_could_have_known_of_the_round_in_which_the_sheet_did(seats, number):
    events = events_of(games(seats, number))
    review = finished(MYSTERY.review(events, Voice(PUBLIC, names(seats)), False, 80))
    for each in review.data["seats"]:
        witness, solved = Witness(MYSTERY, seats, each["seat"]), None
        for event in events:
            accuses = isinstance(event, e.Accused) and event.seat == each["seat"]
            if accuses or isinstance(event, e.MysteryRevealed):
                break
            witness.observe([event])
            if solved is None and witness.view.sheet.solved:
                solved = witness.view.round
        assert each["knew"] == solved
    assert any(each["knew"] for each in review.data["seats"])


def told(seats, *steps):
    view = MYSTERY.view(seats, 1)
    view.apply(e.FacultyDealt(19 - seats, audience=EVERYONE))
    view.apply(e.CardReceived(1, "snape", audience=EVERYONE))
    for left, seat in enumerate([*range(2, seats + 1)] * 2, 1):
        view.apply(e.HintDrawn(seat, 19 - seats - left, audience=EVERYONE))
    view.apply(TurnBegan(1, 3, audience=EVERYONE))
    for kind, *fields in steps:
        view.apply(kind(*fields, audience=EVERYONE))
    return view


def asked(named, **answers):
    seats = {name.lower(): seat for seat, name in names(6).items()}
    answered = [(e.Answered, seats[name], 1, showed) for name, showed in answers.items()]
    return [(e.HunchMade, 1, tuple(named.split())), *answered]


def why(view, typed):
    voice = Voice(1, names(len(view.seats)))
    return [*map(plain, finished(MYSTERY.advise(view, None, voice, "why", typed, False)).lines)]


THREE_SHOW = asked("snape fred leviosa ron", bob=True, cy=True, di=True)


def test_why_counts_the_cards_that_were_shown():
    assert why(told(4, *THREE_SHOW), "fred") == [
        "Fred Weasley is ruled out, because Bob, Cy or Di must have shown it. The clues:",
        "  1. You got Snape.",
        "  2. In round 3, Bob, with 3 cards, showed one of Snape, Fred, Leviosa and Ron.",
        "  3. In round 3, Cy, with 3 cards, showed one of Snape, Fred, Leviosa and Ron.",
        "  4. In round 3, Di, with 3 cards, showed one of Snape, Fred, Leviosa and Ron.",
        "The cards shown in clues 2, 3 and 4 are 3 different cards, with only Fred, Leviosa and Ron"
        " to choose from. So none of those is anywhere else.",
        "So Fred is not under the trapdoor.",
    ]


def test_why_explains_a_players_column_by_supposing_the_opposite():
    hunches = ["snape fred leviosa ron", "snape fred sleeping harry", "snape fred locomotor norris"]
    view = told(2, *(step for each in hunches for step in asked(each, bob=True)))
    heading, *_, suppose, but, so = why(view, "fred weasley bob")
    assert heading == (
        "Fred Weasley is in Bob's hand, because otherwise the cards would not fit in Bob's hand."
        " The clues:"
    )
    assert (suppose, so) == ("Suppose that Fred is not in Bob's hand.", "So Fred is in Bob's hand.")
    assert but == (
        "  But then one of Leviosa or Ron (clue 3), one of Sleeping or Harry (clue 4) and one of"
        " Locomotor or Norris (clue 5) must be Bob's 2nd and 3rd cards. That is 3 cards, with room"
        " for only 2."
    )
    assert why(view, "ron bob")[0].startswith("Ron Weasley may or may not be in Bob's hand.")
    with pytest.raises(NotUnderstood, match="No player matches"):
        why(view, "fred zed")


def test_why_gives_one_line_to_like_clues_about_one_hand():
    own = [(e.HintDrawn, 1, 14), (e.CardReceived, 1, "leviosa")]
    none = [*asked("binns fred sleeping harry", bob=False), (TurnBegan, 1, 4)]
    none += asked("binns goyle sleeping ron", bob=False)
    view = told(2, *own, *none, *asked("snape fred leviosa norris", bob=True))
    assert why(view, "norris")[:3] == [
        "Mrs. Norris is ruled out, because it is the only card that Bob can have shown. The clues:",
        "  1. You got Snape and Leviosa.",
        "  2. In round 3, Bob, with 3 cards, had none of Binns, Fred, Sleeping and Harry.",
    ]
    view = told(2, *none, *asked("snape fred locomotor ron", bob=True))
    assert why(view, "locomotor")[2:5] == [
        "  2. In rounds 3 and 4, Bob, with 3 cards, had none of Binns, Goyle, Fred, Sleeping, Harry"
        " and Ron.",
        "  3. In round 4, Bob, with 3 cards, showed one of Snape, Fred, Locomotor and Ron.",
        "In clue 3, Bob cannot have shown Snape, Fred or Ron. So it was Locomotor.",
    ]


def test_why_tells_of_the_redeal_that_moved_a_card():
    view = told(4, (e.CardSeen, 1, 2, "fred"), (e.Expelled, 2, (3, 3, 3)))
    assert why(view, "fred cy")[1:] == [
        "  1. You saw Fred in Bob's hand.",
        "The cards that Bob held were dealt to Cy.",
        "That leaves nowhere else for Fred.",
        "So Fred is in Cy's hand.",
    ]


def test_out_of_work_the_sheet_has_only_the_plain_marks():
    view = told(4, *THREE_SHOW)
    assert view.full_sheet(work=0).out == view.checklist.out == CARDS.bit("snape")


def test_events_that_cannot_all_be_true_leave_a_sheet_that_can_be_drawn():
    seen = [(e.CardSeen, 1, seat, "fred") for seat in (2, 3)]
    assert ("fred", None, False) in marks(told(3, *seen))
