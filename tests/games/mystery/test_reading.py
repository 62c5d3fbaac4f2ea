"""What is likely: the sample of deals, what rivals' choices tell, and what stays certain."""

from itertools import product
from random import Random

import numpy as np
import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import EVERYONE, only
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.asks import Move, Visit
from hogwarts_mud.games.mystery.deduction import advice
from hogwarts_mud.games.mystery.deduction.belief import belief, bits, likely
from hogwarts_mud.games.mystery.deduction.deals import Wanted, sample
from hogwarts_mud.games.mystery.deduction.evidence import Evidence
from hogwarts_mud.games.mystery.deduction.odds import DECK, HIDDEN, odds
from hogwarts_mud.games.mystery.deduction.rivals import RivalForecast
from hogwarts_mud.games.mystery.deduction.strategy import Strategy
from hogwarts_mud.games.mystery.state import State
from hogwarts_mud.games.simulate import play_out
from tests.support.world import MYSTERY, events_of, names, opening

CARDS = MYSTERY.cards
ROW = list(CARDS.hints).index


def watched(events, seats=4):
    witness = Witness(MYSTERY, seats, 1)
    witness.observe(events)
    return witness.view


def until_hunch(level, number, hunches):
    events = events_of(play_out(MYSTERY, [level] * 4, opening(4, number)))
    made = [at for at, event in enumerate(events) if isinstance(event, e.HunchMade)]
    return events[: made[min(hunches, len(made) - 1)]]


@pytest.mark.parametrize(("number", "hunches"), [(0, 1), (1, 5), (2, 9)])
def test_the_sample_has_the_exact_odds_whatever_it_shuns(number, hunches):
    view = watched(until_hunch("normal", number, hunches))
    holders = Evidence(view, view.clues).holders()
    wanted = [Wanted(each, range(len(each.slots)), CARDS.bit("fred")) for each in holders]
    hands, weights = sample(wanted, 20_000, np.random.default_rng(number))
    whole = np.array([by_size[max(by_size)] for by_size in hands])
    where = (weights @ bits(whole, len(CARDS.hints))).T / weights.sum()
    assert np.allclose(where, odds(view).where, atol=0.03)
    assert not where[odds(view).where == 0].any()


def misleading(view, ask, random):
    """Names its own cards, shows at random, wanders to the trapdoor and guesses there."""
    if isinstance(ask, Visit) and random.random() < 0.6:
        piles = [CARDS.pile_masks[pile] for pile in list(CARDS.piles)[1:]]
        return Action("hunch", tuple(CARDS.ids(pile & view.hand or pile)[0] for pile in piles))
    if isinstance(ask, Move) and ask.may_accuse:
        return Action("accuse", tuple(map(random.choice, CARDS.piles.values())))
    if isinstance(ask, Move) and ask.hat_can_move and view.round > 4 + view.seat:
        return ask.hat.heading_for("trapdoor") or ask.default()
    return MYSTERY.bot("easy", view, ask, random)


@pytest.mark.parametrize(("seats", "number"), list(product((2, 3, 4, 6), range(2))))
def test_no_rival_can_make_the_possible_impossible_or_the_doubtful_certain(seats, number):
    arbiter, random = Arbiter(MYSTERY.rules, opening(seats, number)), Random(number)
    state = State(MYSTERY.board, CARDS, seats)
    witnesses = {seat: Witness(MYSTERY, seats, seat) for seat in state.seats}
    record, view = arbiter.start(), witnesses[1].view
    while True:
        for event in record.events:
            state.apply(event)
        for witness in witnesses.values():
            witness.observe(record.events)
        if view.hats and random.random() < 0.07:
            exact, found = odds(view), likely(view)
            places = [state.trapdoor, state.hint_deck, *state.hands.values()]
            assert all(found.where[ROW(c), at] for at, cards in enumerate(places) for c in cards)
            assert np.array_equal(found.where > 0, exact.where > 0)
            assert np.allclose(found.where.sum(axis=1), 1, atol=1e-5)
            data = advice.table(view, Voice(1, names(seats)), in_words=False).data
            assert (data["chance"] == "100%") == (exact.solutions == 1)
            assert data["chance"] != "0%"
            for card, row in zip(data["cards"], exact.where, strict=True):
                assert (card["words"] == "0%") == (not row[HIDDEN])
                assert (card["words"] == "100%") == (not row[DECK:].any())
        if record.ending:
            break
        seat, (decision, ask, _) = next(iter(arbiter.pending.items()))
        action = misleading(witnesses[seat].view, ask, random)
        record = arbiter.submit(seat, decision, action, "bot")
    assert view.hunches


@pytest.mark.parametrize(("seats", "number"), [(3, 0), (4, 4), (6, 1)])
def test_after_a_redeal_the_odds_and_the_best_guess_agree_with_the_sheet(seats, number):
    arbiter, random = Arbiter(MYSTERY.rules, opening(seats, number)), Random(number)
    witnesses = {seat: Witness(MYSTERY, seats, seat) for seat in range(1, seats + 1)}
    record, redealt = arbiter.start(), False
    while not redealt:
        seat, (decision, ask, _) = next(iter(arbiter.pending.items()))
        for witness in witnesses.values():
            witness.observe(record.events)
        action = misleading(witnesses[seat].view, ask, random)
        record = arbiter.submit(seat, decision, action, "bot")
        redealt = any(isinstance(event, e.Expelled) for event in record.events)
    for witness in witnesses.values():
        witness.observe(record.events)
        if (view := witness.view).seat in view.hats:
            sheet, where = view.sheet, likely(view).where
            assert not belief(view).likeliest & sheet.out
            for card in CARDS.hints:
                row, bit = where[ROW(card)], CARDS.bit(card)
                assert (row[HIDDEN] == 0) == bool(bit & sheet.out)
                assert all((row[DECK + s] > 0) == bool(bit & sheet.may_hold[s]) for s in view.seats)


def after(*steps):
    """Seat 1 of two has drawn Draco and Ron, and seat 2 has drawn eight cards."""
    view = MYSTERY.view(2, 1)
    view.apply(e.FacultyDealt(17, audience=EVERYONE))
    start = [(e.CardReceived, 1, "snape"), (e.HintDrawn, 1, 16), (e.CardReceived, 1, "draco")]
    start += [(e.HintDrawn, 1, 15), (e.CardReceived, 1, "ron")]
    for kind, *fields in [*start, *((e.HintDrawn, 2, n) for n in range(14, 6, -1)), *steps]:
        view.apply(kind(*fields, audience=only(1)))
    return view


def asks(*cards):
    return [(e.HunchMade, 2, ("hooch", *cards)), (e.Answered, 1, 2, False)]


def test_a_rival_seldom_holds_what_they_ask_about_unless_they_were_caught_bluffing():
    question = asks("fred", "leviosa", "harry")
    caught = [(e.CardSeen, 1, 2, "goyle"), (e.CardSeen, 1, 2, "neville")]
    caught += asks("goyle", "locomotor", "hermione") + asks("crabbe", "petrificus", "neville")
    views = after(*question), after(*caught, *question)
    trusted, doubted = (
        likely(view).where[ROW("leviosa"), DECK + 2] / odds(view).where[ROW("leviosa"), DECK + 2]
        for view in views
    )
    assert 0 < trusted < 0.6 < doubted


def test_one_who_shows_a_late_card_seldom_holds_an_earlier_one():
    hunch = (e.HunchMade, 1, ("hooch", "fred", "leviosa", "harry"))
    view = after(hunch, (e.Answered, 2, 1, True), (e.CardShown, 2, 1, "harry"))
    assert (
        0
        < likely(view).where[ROW("fred"), DECK + 2]
        < odds(view).where[ROW("fred"), DECK + 2] - 0.1
    )


def test_reading_real_games_beats_counting_and_tells_slow_rivals_from_quick_ones():
    gained, deduces, waits = 0, {}, {}
    for level in ("easy", "normal"):
        games = [until_hunch(level, number, 12) for number in range(6)]
        views = list(map(watched, games))
        for events, view in zip(games, views, strict=True):
            answer = next(each.trapdoor for each in events if isinstance(each, e.CardsHidden))
            rows = list(map(ROW, answer))
            gained += np.log2(
                likely(view).where[rows, HIDDEN] / odds(view).where[rows, HIDDEN]
            ).sum()
        deduces[level] = np.mean([belief(view).rivals[2].deduces for view in views])
        waits[level] = np.mean([RivalForecast(view).time_left().sum() for view in views])
    assert gained > 6
    assert deduces["easy"] < 0.5 < deduces["normal"]
    assert waits["easy"] > 1.5 * waits["normal"]


def test_a_belief_depends_on_the_events_and_not_on_when_it_was_asked_for():
    events, witness = until_hunch("normal", 3, 8), Witness(MYSTERY, 4, 1)
    for part in (events[:-40], events[-40:]):
        witness.observe(part)
        found = belief(witness.view)
    assert np.array_equal(found.where, belief(watched(events)).where)


def test_the_bot_bluffs_and_every_legal_action_has_a_worth():
    arbiter, random = Arbiter(MYSTERY.rules, opening(4, 1)), Random(1)
    witnesses = {seat: Witness(MYSTERY, 4, seat) for seat in range(1, 5)}
    record, bluffs = arbiter.start(), 0
    while record.ending is None:
        for witness in witnesses.values():
            witness.observe(record.events)
        seat, (decision, ask, _) = next(iter(arbiter.pending.items()))
        view = witnesses[seat].view
        action = MYSTERY.bot("hard" if seat == 1 else "normal", view, ask, random)
        if seat == 1 and ask.kind != "show":
            strategy = Strategy(view)
            assert 0 < strategy.worth(ask.default()) <= 1
            assert strategy.plan(ask).worth <= strategy.worth(action) + 1e-9
            bluffs += action.verb == "hunch" and bool(CARDS.mask(action.args) & view.hand)
        record = arbiter.submit(seat, decision, action, "bot")
    assert bluffs
