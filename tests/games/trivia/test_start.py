"""The components, the table's options, and setting up."""

from collections import Counter
from dataclasses import replace

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.game import SeatInfo
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.rules.start import set_up
from hogwarts_mud.text.refusals import Illegal
from tests.games.trivia.rig import BOARD, CARDS, Loaded
from tests.support.world import TRIVIA, opening, opening_for


def first(kind, events):
    return next(event for event in events if isinstance(event, kind))


def test_there_are_50_of_each_card_and_every_flavour_is_its_own():
    decks = first(
        e.DecksShuffled, Arbiter(TRIVIA.rules, opening_for(TRIVIA, [None] * 2, 1)).start().events
    )
    assert Counter(decks.charms) == dict.fromkeys(CARDS.charms, 5)
    assert (len(CARDS.charms), len(set(decks.spells)), len(set(decks.curses))) == (10, 50, 50)
    cards = [*CARDS.spells.values(), *CARDS.curses.values()]
    assert len({card.flavour for card in cards}) == 100


def test_the_sorting_is_blind_with_at_most_two_to_a_house():
    starts = (opening_for(TRIVIA, [None] * 6, number) for number in range(60))
    sortings = [first(e.Sorted, Arbiter(TRIVIA.rules, s).start().events).houses for s in starts]
    assert {max(Counter(houses).values()) for houses in sortings} == {2}
    assert {houses[0] for houses in sortings} == BOARD.houses.keys()
    assert any(houses[0] == houses[1] for houses in sortings)


@pytest.mark.parametrize(
    ("dice", "birthdays", "rounds"),
    [
        ([7, 11, 3], [(7, 31), None, None], [(2, False)]),
        ([7, 7, 3], [(7, 20), (8, 5), None], [(2, True)]),
        ([7, 7, 3], [(1, 30), (2, 2), None], [(2, True)]),  # the nearer way round the year
        ([7, 7, 3, 4, 3], [None, (7, 31), None], [(None, False), (1, False)]),
        ([7, 7, 7, 3, 4], [(7, 30), (8, 1), (9, 1)], [(None, True), (2, False)]),
    ],
)
def test_the_highest_roll_starts_and_birthdays_settle_a_tie(dice, birthdays, rounds):
    terms = TRIVIA.terms([SeatInfo(None, {}, [day] if day else []) for day in birthdays])
    assert all(rank in (None, 0, 1) for rank in terms["birthdays"])
    state = TRIVIA.rules(replace(opening(3, 1), terms=terms))._state
    events = set_up(state, terms, Loaded(Chance(b""), dice, list(BOARD.houses)))
    rolled = [(x.first, x.by_birthday) for x in events if isinstance(x, e.RolledForFirst)]
    assert rolled == rounds


@pytest.mark.parametrize(("seats", "most"), [(3, 10), (4, 9), (6, 7)])
def test_no_target_may_exceed_13_less_the_seats(seats, most):
    def targets(charms):
        infos = [SeatInfo(None, {"charms": str(charms)}), *[SeatInfo(None, {})] * (seats - 1)]
        return TRIVIA.terms(infos)["targets"]

    assert targets(most) == [most, *[6] * (seats - 1)]
    with pytest.raises(Illegal, match=f"more than {most} charms.*robbed"):
        targets(most + 1)


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_play_passes_left_and_no_card_is_made_or_lost(seats):
    for number in range(8):
        start = opening_for(TRIVIA, ["normal"] * seats, number)
        rules, turns = TRIVIA.rules(start), []
        state = rules._state
        for record in play_out(TRIVIA, ["normal"] * seats, start):
            for event in record.events:
                rules.apply(event)
                turns += [event.seat] if event.kind == "turn_began" else []
            held = [charm for each in state.charms.values() for charm in each]
            assert Counter([*held, *state.charm_deck]) == dict.fromkeys(CARDS.charms, 5)
            spells = [card.id for hand in state.hands.values() for card in hand]
            assert sorted([*spells, *state.spell_deck]) == sorted(CARDS.spells)
            assert sorted(state.curse_deck) == sorted(CARDS.curses)
            assert state.spell_counts == {seat: len(hand) for seat, hand in state.hands.items()}
            on_spaces = [state.place(s) for s in state.seats if state.place(s) in BOARD.kinds]
            assert len(on_spaces) == len(set(on_spaces))
        assert turns == [(turns[0] + n - 1) % seats + 1 for n in range(len(turns))]
