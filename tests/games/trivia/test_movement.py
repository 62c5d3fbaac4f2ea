"""The board, and where a roll takes a piece.

r1  r2  r3  r4* r5  r6  r7  r8  r9  r10 r11 r12 r13 r14 r15
r48 Gryffindor              n1               Ravenclaw  r16*
r47                         n2                          r17
r46 Trophy Room             n3            Hospital Wing r18
r45                     +-------+                       r19
r44 w1  w2* w3  w4      | Hall  |       e4  e3  e2* e1  r20
r43                     +-------+                       r21
r42 Dungeon                 s3         Forbidden Forest r22
r41                         s2                          r23
r40* Slytherin              s1               Hufflepuff r24
r39 r38 r37 r36 r35 r34 r33 r32 r31 r30 r29 r28* r27 r26 r25
"""

from collections import Counter

import pytest

from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import CATEGORIES, DIE, Piece
from hogwarts_mud.games.trivia.routes import routes, shifted
from hogwarts_mud.text.refusals import Illegal
from tests.games.trivia.rig import BOARD, CHARMS, SIX, Rig


def ends(piece, roll, taken=(), home=None):
    piece = Piece(piece) if isinstance(piece, str) else Piece(*piece)
    return {way.end.place: way.spells for way in routes(BOARD, piece, roll, set(taken), home)}


def test_the_board_is_a_ring_of_48_with_the_categories_spread_evenly():
    kinds = Counter(BOARD.kinds.values())
    assert (len(BOARD.ring), DIE, kinds["spell"]) == (48, (3, 4, 6, 7, 10, 11), 6)
    assert {kinds[category] for category in CATEGORIES} == {11, 12}
    assert len({area.rolls for area in BOARD.detentions.values()}) == 4


def test_the_hall_is_left_by_any_spoke_but_the_one_that_led_in():
    assert ends("hall", 3).keys() == {"n1", "e2", "s1", "w2"}
    assert ends(("hall", "n3"), 3).keys() == {"e2", "s1", "w2"}
    assert ends(("hall", "n3"), 6) == {"r21": 1, "r34": 0, "r45": 1}


def test_turning_down_a_spoke_is_optional_and_nothing_reverses():
    assert ends("r6", 4).keys() == {"r10", "n2"}
    assert ends(("r8", "n1"), 3).keys() == {"r11"}
    assert ends(("n2", "n1"), 3).keys() == {"hall"}
    assert ends(("n2", "n3"), 3).keys() == {"r9"}


def test_the_whole_roll_is_used_but_the_hall_and_a_house_end_the_move():
    assert ends("r7", 11).keys() == {"r18", "hall"}
    assert ends("r47", 10, home="gryffindor").keys() == {"r9", "n1", "gryffindor"}


def test_from_an_occupied_space_a_piece_goes_on_to_the_next_open_one():
    assert ends("r9", 3, taken={"r12", "r13"}).keys() == {"r14"}
    assert ends("r9", 3, taken={"r10"}).keys() == {"r12"}
    assert ends("r8", 3, taken={"n3"}).keys() == {"r11", "hall"}
    assert ends(("hall", "s3"), 3, taken={"n1", "r8"}).keys() == {"r9", "e2", "w2"}


def test_the_hall_is_shared():
    game = Rig(("n2", "n1"), "hall", dice=[3]).type(1, "roll")
    assert (game.place(1), game.place(2)) == ("hall", "hall")


def test_each_spell_space_passed_or_landed_on_counts_but_not_the_start():
    assert ends("r1", 3) == {"r4": 1}
    assert ends("r4", 3) == {"r7": 0}
    assert ends("r15", 11) == {"r26": 1, "hall": 2}
    assert ends("r48", 3, taken={"r3", "r4"}) == {"r5": 1}


def test_a_spell_space_gives_a_spell_and_asks_no_question():
    game = Rig("r1", "hall", dice=[3]).type(1, "roll")
    assert (game.hand(1), game.asked, game.happened(e.QuestionRead)) == (["post"], {2: "roll"}, [])


def test_a_category_space_asks_a_question_of_its_category_after_the_spells():
    game = Rig("r1", "hall", dice=[4]).type(1, "roll")
    (read,) = game.happened(e.QuestionRead)
    assert (read.category, game.hand(1), game.asked) == ("Magic", ["post"], {1: "answer"})


def test_a_player_is_asked_the_way_only_where_there_is_a_choice():
    game = Rig("r6", "hall", dice=[4]).type(1, "roll")
    assert game.asked == {1: "move"}
    with pytest.raises(Illegal):
        game.type(1, "roll")
    assert game.type(1, "move wizards").place(1) == "n2"


@pytest.mark.parametrize(
    ("piece", "spaces", "end"),
    [
        (("r47", None), 5, ("r4", "r3")),
        (("r2", None), -3, ("r47", None)),
        (("n2", "n1"), 5, ("hall", "n3")),
        (("n2", "n1"), -3, ("r7", None)),
        (("n1", "n2"), -1, ("n2", "n3")),
        (("n2", "n3"), -6, ("hall", "n3")),
        (("r13", None), -3, ("r11", "r10")),
    ],
)
def test_a_card_moves_a_piece_straight_on_or_straight_back(piece, spaces, end):
    assert shifted(BOARD, Piece(*piece), spaces, {"r10"}) == end


def test_being_moved_by_a_card_triggers_no_space():
    game = Rig("r1", "hall", hands={1: ["nimbus"]}).type(1, "cast nimbus")
    assert (game.place(1), game.hand(1), game.asked) == ("r6", [], {1: "roll"})
    game = Rig("r1", "hall", hands={1: ["passage"]}, charms={1: ["owl"]}).type(1, "cast passage")
    assert (game.place(1), game.asked) == ("hall", {1: "roll"})


def test_stopping_in_the_hall_trades_one_charm_and_asks_no_question():
    game = Rig(("n2", "n1"), "r1", dice=[6], charms={1: ["owl", "owl"]}, deck=["wand"])
    game.type(1, "roll")
    with pytest.raises(Illegal):
        game.type(1, "trade wand")
    game.type(1, "trade owl")
    assert (game.charms(1), game.state.charm_deck[-1]) == (["owl", "wand"], "owl")
    assert (game.asked, game.happened(e.QuestionRead)) == ({2: "roll"}, [])


def test_trading_is_optional_and_needs_a_charm_and_a_deck():
    game = Rig(("n2", "n1"), "r1", dice=[6], charms={1: ["owl"]}).type(1, "roll", "pass")
    assert game.charms(1) == ["owl"]
    for charms in ({}, {1: SIX, 2: SIX * 4 + CHARMS[6:] * 5}):
        game = Rig(("n2", "n1"), "r1", dice=[6], charms=charms).type(1, "roll")
        assert game.asked == {2: "roll"}
