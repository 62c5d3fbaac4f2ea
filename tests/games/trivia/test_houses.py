"""Detention and winning."""

import pytest

from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import DIE
from hogwarts_mud.text.refusals import Illegal, Refusal
from tests.games.trivia.rig import SIX, Rig

BOTS = {"levels": ["easy"] * 2, "curses": ["lost"] * 9}


@pytest.mark.parametrize(
    ("area", "rolls"),
    [
        ("dungeon", [10, 11]),
        ("forbidden-forest", [3, 7, 11]),
        ("hospital-wing", [4, 6, 10]),
        ("trophy-room", [7, 10, 11]),  # the player before rolled 6
    ],
)
def test_each_detention_area_has_its_own_release_roll(area, rolls):
    games = {die: Rig(area, "hall", dice=[die]).type(1, "roll") for die in DIE}
    assert [die for die, game in games.items() if game.happened(e.Released)] == rolls


def test_the_trophy_room_wants_more_than_the_previous_players_latest_roll():
    game = Rig("r9", "trophy-room", dice=[4], **BOTS).idle(1).type(2, "roll")
    assert game.happened(e.Released)


def test_a_good_roll_is_also_the_move_and_leaves_by_the_space_next_to_the_area():
    game = Rig("forbidden-forest", "hall", dice=[3]).type(1, "roll")
    assert (game.place(1), game.asked) == ("r24", {1: "answer"})


def test_two_turns_of_release_rolls_are_followed_by_a_normal_third():
    game = Rig("dungeon", "r9", **BOTS).idle(1, 2, 1, 2)
    assert (len(game.happened(e.KeptIn)), game.happened(e.Released)[0].by) == (2, "time")
    assert game.idle(1).place(1) == "r44"


def test_being_sent_again_restarts_the_count():
    game = Rig("dungeon", "r9", hands={2: ["snape"]}, **BOTS).idle(1, 2, 1).type(2, "cast snape")
    game.idle(2, 1, 2, 1)
    assert (len(game.happened(e.KeptIn)), game.place(1)) == (4, "dungeon")


def test_a_card_releases_and_the_player_still_rolls():
    game = Rig("dungeon", "dungeon", dice=[3], hands={1: ["alohomora"]})
    assert game.type(1, "cast alohomora", "roll").place(1) == "r44"


@pytest.mark.parametrize(
    ("start", "charms", "may"),
    [("r47", SIX, True), ("r47", SIX[:5] * 2, False), ("r46", SIX, False), ("r13", SIX, False)],
)
def test_only_your_own_house_opens_with_enough_different_charms_and_steps(start, charms, may):
    game = Rig(start, "hall", dice=[4 if start == "r47" else 3], charms={1: charms}).type(1, "roll")
    options = game.offer(1).options if game.asked == {1: "move"} else []
    assert [option.command for option in options[:1]] == (["move gryffindor"] if may else [])


def test_the_final_question_comes_on_entry_even_past_a_piece_on_the_corner():
    game = Rig("r47", "r1", "hall", dice=[11], charms={1: SIX}).type(1, "roll", "move home")
    assert game.asked == {2: "choose_category"}
    game.type(2, "choose places")
    assert game.happened(e.QuestionRead)[0].category == "Places"
    with pytest.raises(Illegal, match="final question has no choices"):
        game.type(1, "choices")
    assert game.type(1, "answer charlie").ending.seat == 1


def test_a_wrong_answer_brings_a_curse_and_another_question_next_turn_with_no_roll():
    game = Rig("gryffindor", "r9", charms={1: SIX}, **BOTS).type(2, "choose magic")
    game.type(1, "answer bill").idle(2)
    assert (len(game.charms(1)), game.place(1)) == (5, "gryffindor")
    assert game.type(2, "choose folk").type(1, "answer charlie").ending.seat == 1
    assert [event.seat for event in game.happened(e.Rolled)] == [2]


def test_one_who_is_sent_out_goes_to_the_corner_or_the_next_open_space_and_needs_the_charms():
    game = Rig("r9", "ravenclaw", hands={1: ["peeves"]}, dice=[3], **BOTS).type(1, "cast peeves")
    assert game.place(2) == "r15"
    assert game.idle(1).type(2, "roll").place(2) == "r18"
    game = Rig("r15", "ravenclaw", hands={1: ["peeves"]}).type(1, "cast peeves")
    assert game.place(2) == "r16"


def test_a_house_is_no_shelter():
    game = Rig("gryffindor", "r9", curses=["dungeon"], levels=["easy"] * 2).type(2, "choose magic")
    assert game.type(1, "answer bill").place(1) == "dungeon"


def test_exchanging_with_a_housemate_inside_needs_no_charms_and_asks_at_once():
    game = Rig("r9", "hall", "hall", "gryffindor", hands={1: ["switch"]}).type(1, "cast switch di")
    assert (game.place(4), game.asked, game.happened(e.Rolled)) == (
        "r9",
        {2: "choose_category"},
        [],
    )
    assert game.type(2, "choose magic").type(1, "answer charlie").ending.seat == 1


def test_exchanging_into_another_house_asks_nothing_and_is_left_by_its_corner_next_turn():
    game = Rig("r9", "ravenclaw", hands={1: ["switch"]}, **BOTS).type(1, "cast switch")
    assert (game.asked, game.happened(e.QuestionRead)) == ({2: "roll"}, [])
    assert game.idle(2, 1).place(1) == "r17"


def test_exchanging_into_detention_starts_the_count_and_out_of_it_frees():
    game = Rig("r9", "dungeon", hands={1: ["switch"]}).type(1, "cast switch")
    assert (game.view().detained, game.asked) == ({1: 0}, {2: "roll"})
    game = Rig("dungeon", ("n2", "n1"), hands={1: ["switch"]}, dice=[3]).type(1, "cast switch")
    assert (game.view().detained, game.type(1, "roll").place(1)) == ({2: 0}, "hall")


def test_with_no_final_question_entering_wins_at_a_players_own_target():
    game = Rig("r47", "hall", dice=[4], charms={1: ["owl", "wand"]}, final="off", target="2")
    assert game.type(1, "roll", "move home").ending.seat == 1


def test_at_home_with_a_spell_the_player_is_asked_first_whatever_it_is():
    game = Rig("gryffindor", "r9", hands={1: ["counter"]})
    with pytest.raises(Refusal):
        game.type(1, "answer charlie")
    assert game.type(1, "ready").asked == {2: "choose_category"}


@pytest.mark.parametrize("places", [("ravenclaw", "r9"), ("r9", "gryffindor")])
def test_no_other_exchange_lets_anyone_into_their_house_without_the_charms(places):
    game = Rig(*places, hands={1: ["switch"]}).type(1, "cast switch")
    assert (game.place(1), game.place(2)) == places
    game = Rig(*places, hands={1: ["switch"]}, charms={1: SIX, 2: SIX}).type(1, "cast switch")
    assert (game.place(2), game.place(1)) == places
