"""A turn, as docs/mystery.md describes it. Movement itself is in test_movement.py."""

from collections import Counter

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.decision import Action, Outcome
from hogwarts_mud.engine.events import EVERYONE, TurnBegan
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.text.refusals import Illegal
from tests.support.rig import CREST, SOLUTION, LoadedDice, Rig
from tests.support.world import MYSTERY, opening

CARDS = MYSTERY.cards
RIGHT, WRONG = f"accuse {' '.join(SOLUTION)}", "accuse binns george sleeping harry"


def refused(rig, typed, why):
    with pytest.raises(Illegal, match=why):
        rig.read(typed)


def test_the_components():
    assert [len(pile) for pile in CARDS.piles.values()] == [8, 5, 5, 5]
    assert Counter(card.effect for card in CARDS.green.values()) == {
        "open": 4, "protect": 1, "send": 3, "choose": 1, "peek": 1,
    }  # fmt: skip
    assert sorted(e.DIE) == [CREST, 2, 3, 4, 5, 6]
    assert {card: room for room, card in CARDS.professors.items()} == {
        "snape": "potions", "mcgonagall": "transfiguration", "filch": "office", "pince": "library",
        "quirrell": "defense", "hooch": "flying", "sprout": "herbology", "binns": "history",
    }  # fmt: skip


@pytest.mark.parametrize("seats", range(2, 7))
def test_setting_up_hides_one_of_each_pile_and_deals_everyone_a_professor(seats):
    events = Arbiter(MYSTERY.rules, opening(seats, seats)).start().events
    hidden = next(event for event in events if isinstance(event, e.CardsHidden))
    dealt = [event for event in events if isinstance(event, e.CardReceived)][:seats]
    assert hidden.audience == ()
    assert [CARDS.hints[card].pile for card in hidden.trapdoor] == list(CARDS.piles)
    assert [(each.audience, CARDS.hints[each.card].pile) for each in dealt] == [
        ((seat,), "faculty") for seat in range(1, seats + 1)
    ]
    every = [*hidden.trapdoor, *hidden.hint_deck, *(each.card for each in dealt)]
    assert sorted(every) == sorted(CARDS.hints)
    assert sorted(hidden.green_deck) == sorted(CARDS.green)


def test_a_crest_is_lowest_and_those_who_tie_roll_again():
    rules, events = MYSTERY.rules(opening(3, 0)), []
    for event in rules.set_up(LoadedDice([5, CREST, 5, CREST, 2])):
        rules.apply(event)
        events.append(event)
    rolls = [(each.rolls, each.first) for each in events if isinstance(each, e.RolledForFirst)]
    assert rolls == [(((1, 5), (2, CREST), (3, 5)), None), (((1, CREST), (3, 2)), 3)]
    assert not [event for event in events if isinstance(event, e.GreenCardDrawn)]

    order = []
    for _ in range(4):
        order.append(rules.next_turn())
        rules.apply(TurnBegan(*order[-1], audience=EVERYONE))
    assert order == [(3, 1), (1, 1), (2, 1), (3, 2)]


def test_hats_are_safe_on_the_crest_and_the_haunt_is_a_square():
    view = MYSTERY.view(3, "public")
    assert (set(view.hats.values()), view.ghost) == ({"crest"}, MYSTERY.board.haunt)
    rig = Rig(["j8", "crest"], ghost="n9").roll(2, 3)
    refused(rig, "ghost bob", "safe in the Crest")
    refused(rig, "move k8", "not a square")
    assert rig.type(f"move {MYSTERY.board.haunt}").hats[1] == MYSTERY.board.haunt


def test_two_numbers_move_the_hat_or_the_ghost_by_the_total():
    rig = Rig(["v9", "crest"]).roll(2, 3)
    refused(rig, "move p9", "does not reach")
    assert (rig.type("move q9").kind, rig.view().ghost) == (None, "h9")
    assert (rig.roll(2, 3).type("ghost m9").kind, rig.hats[1]) == (None, "q9")


def test_two_crests_are_two_cards_in_order_and_no_move():
    rig = Rig(["crest", "crest"], green=["cauldrons", "red-key"]).roll(CREST, CREST)
    assert (rig.kind, rig.view().opened) == ("visit", frozenset())
    assert (rig.type("draw").kind, rig.view().opened) == (None, {"red-key"})


def test_a_green_card_comes_first_and_then_either_piece_takes_the_other_die():
    rig = Rig(["j4", "crest"], green=["red-key"]).roll(CREST, 3)
    assert (rig.kind, rig.ask.roll) == ("move", 3)
    assert rig.read("ghost k9").action.args == ("k9",)
    assert rig.type("move office").hats[1] == "office"


@pytest.mark.parametrize("lines", [("move potions", "ghost l9"), ("ghost l9", "move potions")])
def test_doubles_move_both_in_either_order_and_then_visit(lines):
    rig = Rig(["h6", "crest"]).roll(2, 2).type(lines[0])
    assert rig.kind == "move"
    refused(rig, lines[0], "has had its move")
    assert (rig.type(lines[1]).kind, rig.view().ghost) == ("visit", "l9")


def test_on_doubles_one_piece_may_be_left_out_but_not_both():
    rig = Rig(["h6", "crest"]).roll(2, 2)
    refused(rig, "pass", "cannot be given up")
    assert rig.type("move potions", "pass").kind == "visit"
    assert rig.roll(2, 2).type("ghost l9", "pass").kind is None


def test_with_no_hat_move_the_ghost_must_move():
    rig = Rig(["j4", "j5"]).roll(2, 3)
    refused(rig, "move potions", "blocked in")
    refused(rig, "pass", "cannot be given up")
    assert rig.read("ghost bob").action.args == ("j5", "2")


def test_the_turn_passes_when_neither_hat_nor_ghost_can_move():
    rig = Rig(["j5", "j6"], ghost="j4").roll(2, 3)
    assert (rig.kind, len(rig.happened(e.CouldNotMove))) == (None, 1)


def test_a_move_with_no_choice_plays_itself():
    rig = Rig(["e4", "d4"], ghost="f4")
    assert (rig.roll(2, 3).kind, rig.view().ghost) == (None, "h4")


def test_a_passage_opens_for_everyone_for_good():
    rig = Rig(["crest", "v9"], green=["green-footsteps"]).roll(CREST, 2).type("move n9")
    assert rig.roll(2, 3, seat=2).type("move library").hats[2] == "library"


def test_commands_go_under_the_green_deck_and_the_rest_stay_out():
    rig, drawn = Rig(["crest", "crest"]), []
    while len(drawn) < 20:
        rig.roll(CREST, CREST)
        while rig.kind:
            rig.type(rig.offer.options[0].command)
        drawn += [event.card for event in rig.happened(e.GreenCardDrawn)]
    commands = ["cauldrons", "whistle", "free-period", "split-bag", "feast"]
    assert drawn == [*CARDS.green, *commands, *commands]


def test_a_visit_is_a_draw_or_a_hunch_and_not_both():
    rig = Rig(["g6", "potions"]).roll(2, 3).type("move potions")
    assert rig.hats == {1: "potions", 2: "potions"}
    assert rig.type("draw").kind is None
    assert (len(rig.hand(1)), rig.view().deck_size) == (2, 16)
    assert rig.happened(e.CardReceived)[0].audience == (1,)


def test_with_the_deck_empty_you_must_hunch():
    rig = Rig(["g6", "crest"], deck=0).roll(2, 3).type("move potions")
    refused(rig, "draw", "Hint Deck is empty")
    refused(rig, "pass", "first test a `hunch`")


def test_staying_in_a_room_earns_nothing():
    rig = Rig(["potions", "crest"]).roll(2, 3)
    refused(rig, "hunch draco leviosa ron", "on entering")
    refused(rig, "move potions", "enter it again")
    assert rig.type("ghost m9").kind is None


def test_a_card_gives_one_visit_and_the_die_may_give_another():
    rig = Rig(["crest", "crest"], green=["free-period"]).roll(CREST, 6)
    refused(rig, "choose library", "downstairs")
    assert rig.type("choose defense", "draw", "move transfiguration", "draw").kind is None
    assert len(rig.hand(1)) == 3


def test_a_card_for_the_room_you_are_in_gives_no_visit():
    assert Rig(["potions", "crest"], green=["cauldrons"]).roll(CREST, 2).kind == "move"


def test_a_classroom_left_by_card_is_not_entered_again_that_turn():
    rig = Rig(["transfiguration", "crest"], green=["free-period"]).roll(CREST, 6)
    refused(rig, "choose transfiguration", "not been in")
    refused(rig.type("choose defense", "draw"), "move transfiguration", "enter it again")


@pytest.mark.parametrize("blocker", [{"ghost": "f6"}, {"hats": ["potions", "f6"]}])
def test_the_trapped_move_the_ghost_or_hunch_and_never_draw(blocker):
    rig = Rig(**{"hats": ["potions", "crest"], **blocker}).roll(2, 3)
    refused(rig, "draw", "never draws")
    refused(rig, "pass", "cannot be given up")
    assert rig.read("ghost k9").action.args == ("k9",)
    assert rig.type("hunch draco leviosa ron").kind is None
    assert rig.happened(e.HunchMade)[0].cards[0] == "snape"


def test_on_doubles_you_clear_the_door_and_walk_out_but_do_not_hunch_too():
    rig = Rig(["potions", "crest"], ghost="f6").roll(2, 2).type("ghost j6")
    refused(rig, "hunch draco leviosa ron", "on entering")
    assert rig.type("move i7").hats[1] == "i7"
    assert Rig(["potions", "crest"], ghost="f6").roll(2, 2).type("hunch dra lev ron").kind is None


def test_two_crests_end_the_turn_and_a_card_that_moves_you_frees_you():
    assert Rig(["potions", "crest"], ghost="f6").roll(CREST, CREST).kind is None
    rig = Rig(["potions", "crest"], ghost="f6", green=["whistle"]).roll(CREST, 2).type("draw")
    refused(rig, "hunch draco leviosa ron", "on entering")
    assert rig.type("move s9").hats[1] == "s9"


def test_being_sent_to_a_blocked_classroom_is_not_being_trapped():
    rig = Rig(["crest", "crest"], ghost="f6", green=["cauldrons"]).roll(CREST, 2).type("draw")
    refused(rig, "hunch draco leviosa ron", "on entering")


def test_every_opponent_answers_in_turn_to_the_left():
    hands = {1: ["draco", "ron"], 2: ["leviosa"], 3: []}
    rig = Rig(["crest", "g6", "crest", "crest"], hands=hands).roll(2, 3, seat=2)
    rig.type("move potions")
    refused(rig, "hunch hooch draco leviosa ron", "always names the professor")
    assert rig.type("hunch draco leviosa ron").asked == 1
    assert set(rig.ask.choices) == {"snape", "draco", "ron"}
    rig.type("show ron")
    assert [(a.seat, a.showed) for a in rig.happened(e.Answered)] == [
        (3, False), (4, False), (1, True),
    ]  # fmt: skip
    assert rig.hats == {1: "crest", 2: "potions", 3: "crest", 4: "crest"}


def test_a_first_card_shown_does_not_end_the_answers():
    rig = Rig(["g6", "crest", "crest"], hands={2: ["draco"], 3: ["ron"]}).roll(2, 3)
    rig.type("move potions", "hunch draco leviosa ron", "show draco", "show ron")
    assert [event.card for event in rig.happened(e.CardShown)] == ["draco", "ron"]


def test_one_match_is_still_asked_and_the_card_is_known_to_two():
    rig = Rig(["g6", "crest", "crest"], hands={2: ["draco", "fred"]}).roll(2, 3)
    rig.type("move potions", "hunch draco leviosa ron")
    refused(rig, "show fred", "that the hunch names")
    refused(rig, "show ron", "a card of yours")
    rig.type("show")
    assert rig.happened(e.Answered)[0].audience == EVERYONE
    assert set(rig.happened(e.CardShown)[0].audience) == {1, 2}


def test_the_default_is_a_card_that_this_asker_has_seen():
    rig = Rig(["potions", "crest"], ghost="f6", hands={2: ["draco", "ron"]})
    rig.roll(2, 3).type("hunch draco leviosa ron", "show ron")
    assert rig.roll(2, 3).type("hunch draco leviosa ron").ask.default().args == ("ron",)


def test_each_bump_sends_a_hat_to_the_great_hall_and_shows_one_card():
    rig = Rig(["crest", "i9", "j10"], hands={2: ["draco"]}).roll(2, 3).type("ghost bob cy m9")
    assert (rig.hats, rig.view().ghost) == ({1: "crest", 2: "great-hall", 3: "great-hall"}, "m9")
    seen = rig.happened(e.CardSeen)
    assert [(each.holder, each.audience) for each in seen] == [(2, (1,)), (3, (1,))]
    assert all(each.card in rig.hand(each.holder) for each in seen)


def test_the_great_hall_is_entered_only_by_bump_or_card():
    rig = Rig(["g10", "great-hall"], green=["feast"])
    refused(rig.roll(2, 3), "move great hall", "Only the Ghost or a green card")
    assert (rig.roll(CREST, 2).hats[1], rig.kind) == ("great-hall", "move")


def test_shut_in_the_great_hall_you_may_only_move_the_ghost():
    rig = Rig(["great-hall", "crest"], ghost="g9").roll(2, 3)
    refused(rig, "move potions", "blocked in")
    refused(rig, "hunch draco leviosa ron", "on entering")
    assert rig.type("ghost l9").kind is None


def test_protection_is_kept_and_the_ghost_neither_bumps_nor_traps():
    rig = Rig(["h6", "crest"], green=["baron"]).roll(CREST, 2).type("move j6")
    refused(rig.roll(2, 3, seat=2), "ghost ann", "protected")
    rig = Rig(["potions", "crest"], ghost="f6", protected=1).roll(2, 3)
    assert not rig.happened(e.Trapped)
    assert rig.type("move j6").hats[1] == "j6"


def test_the_peek_card_shows_one_card_of_a_chosen_player():
    rig = Rig(["crest"] * 3, green=["split-bag"]).roll(CREST, 2)
    refused(rig, "choose ann", "another player")
    assert rig.type("choose cy").happened(e.CardSeen)[0].card == "quirrell"
    assert Rig(["crest"] * 2, green=["split-bag"]).roll(CREST, 2).happened(e.CardSeen)


def test_accusing_needs_the_roll_to_reach_the_trapdoor():
    refused(Rig(["o4", "crest"]).roll(2, 3), RIGHT, "only when a roll reaches")
    rig = Rig(["p4", "crest"]).roll(6, 3)
    assert rig.read(RIGHT).warning
    assert (rig.type(RIGHT).kind, rig.rules.outcome()) == (None, Outcome(1))


def test_accusing_is_never_forced_and_never_the_default():
    rig = Rig(["t4", "s4", "u4"], ghost="v4", protected=3).roll(2, 3)
    assert rig.offer.options[0].command == "pass"
    assert rig.ask.default().verb == "pass"
    assert Rig(["s4", "crest"]).roll(2, 3).ask.default().verb == "move"


def test_on_doubles_the_ghost_can_clear_the_way_to_accuse():
    rig = Rig(["r4", "s4"], ghost="v4").roll(2, 2)
    refused(rig, RIGHT, "only when a roll reaches")
    rig = Rig(["r4", "crest"], ghost="t4", opened=["yellow-footsteps"]).roll(2, 2)
    assert rig.type("ghost i12", RIGHT).rules.outcome() == Outcome(1)


def test_a_wrong_accuser_is_expelled_and_dealt_out_from_the_left():
    rig = Rig(["crest", "s4", "crest"], hands={2: ["draco", "ron"]}).roll(2, 2, seat=2)
    assert rig.type(WRONG).kind is None
    assert rig.happened(e.TrapdoorOpened)[0].audience == (2,)
    dealt = rig.happened(e.CardReceived)
    assert [each.audience for each in dealt] == [(3,), (1,), (3,)]
    assert {each.card for each in dealt} == {"mcgonagall", "draco", "ron"}
    assert (set(rig.hats), rig.hand(2), rig.rules.outcome()) == ({1, 3}, set(), None)
    assert [rig.view().knows_secret(seat) for seat in (1, 2)] == [False, True]
    rig.roll(2, 3, seat=1)
    assert rig.rules.next_turn()[0] == 3


def test_the_last_player_must_still_accuse_and_may_fail():
    rig = Rig(["s4", "u4"]).roll(2, 3).type(WRONG)
    assert (rig.rules.outcome(), rig.rules.next_turn()) == (None, (2, 1))
    assert rig.roll(2, 3, seat=2).type(WRONG).rules.outcome() == Outcome(None)


def test_being_given_protection_frees_a_player_whom_the_ghost_had_trapped():
    rig = Rig(["potions", "crest"], ghost="f6", green=["baron"]).roll(CREST, 2)
    refused(rig, "hunch draco leviosa ron", "on entering")
    assert rig.type("move g6").hats[1] == "g6"


def test_a_timeout_takes_the_nearest_classroom():
    assert Rig(["l9", "crest"]).roll(5, 3).ask.default() == Action("move", ("defense",))
