"""What trivia draws: it fits, hides nothing, needs no decoding, and can be clicked."""

from random import Random

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.events import EVERYONE, PUBLIC
from hogwarts_mud.engine.panel import Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.trivia.events import SideAnswersMarked
from hogwarts_mud.questions.question import Question
from hogwarts_mud.terminal.client import to_ascii
from hogwarts_mud.text.layout import width
from hogwarts_mud.text.style import line, plain
from tests.games.trivia.rig import BOARD, CHARMS, Rig
from tests.support.world import TRIVIA, opening_for

PHONE, USUAL, LARGE, HUGE = Space(40, 13), Space(80, 15), Space(120, 26), Space(160, 37)
SPACES = [PHONE, Space(45, 21), Space(50, 37), USUAL, Space(80, 13), LARGE, HUGE, Space(300, 93)]
LONG_NAMES = ["Bartholomew_Smit", "Ｗｉｄｅｎａｍｅｏｆｓｉｘｔｅｎ", "Al", "Émilie", "Oak", "Yew"]
at_each_size = pytest.mark.parametrize("space", [PHONE, USUAL, LARGE, HUGE], ids=str)


def drawn(rig, space, seat=1):
    pending = rig.arbiter.pending.get(seat)
    return rig.game.text.panel(rig.view(seat), pending and pending.ask, rig.voice(seat), space)


def texts(panel):
    return ["".join(span.text for span in line(*row)) for row in panel.rows]


def words(panel):
    return " ".join(" ".join(texts(panel)).split())


def click_on(panel, wanted):
    row, text = next((n, text) for n, text in enumerate(texts(panel)) if wanted in text)
    return panel.click(row, text.index(wanted))


def asking(question=None, **more):
    """Ann is asked a question on Magic."""
    box = [question] if question else [Question("Who?", "Charlie", (), ("Bill", "Percy"), "Magic")]
    return Rig("r2", "r30", dice=[3, 3], box=box, **more).type(1, "roll")


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_it_fits_any_space_at_a_steady_height_for_every_viewer(seats):
    random, names = Random(seats), dict(enumerate(LONG_NAMES[:seats], 1))
    arbiter = Arbiter(TRIVIA.rules, opening_for(TRIVIA, ["normal"] * seats, seats, rounds=12))
    witnesses = {viewer: Witness(TRIVIA, seats, viewer) for viewer in (PUBLIC, *names)}
    odd = [Space(random.randint(40, 180), random.randint(13, 45)) for _ in range(20)]
    heights, record = {}, arbiter.start()
    while True:
        for witness in witnesses.values():
            witness.observe(record.events)
        for space in random.sample(SPACES + odd, 3):
            viewer = random.choice(list(witnesses))
            pending = arbiter.pending.get(viewer)
            seen = witnesses[viewer].view, pending and pending.ask, Voice(viewer, names)
            tab = random.choice(["", "", "board", "players", "question"])
            panel = TRIVIA.text.panel(*seen, space._replace(tab=tab))
            assert heights.setdefault(space, len(panel.rows)) == len(panel.rows) <= space.rows
            assert max(width(line(*row)) for row in panel.rows) <= space.columns
            assert panel.tab in panel.tabs and (panel.click is None) == (viewer == PUBLIC)
        assert max(map(width, TRIVIA.text.picture(*seen, space.columns))) <= space.columns
        if record.ending:
            break
        seat, (decision, ask, _) = next(iter(arbiter.pending.items()))
        action = TRIVIA.bot("normal", witnesses[seat].view, ask, random)
        record = arbiter.submit(seat, decision, action, "bot")


@at_each_size
@pytest.mark.parametrize("room", ["hall", "dungeon", "trophy-room", "slytherin"])
def test_every_piece_in_a_crowded_room_can_be_found(space, room):
    rows = drawn(Rig(*[room] * 6), space).rows
    pieces = [span.text for row in rows for span in row[0] if span.style.foreground == "black"]
    assert len(pieces) == 6 and "@" in pieces[0]
    assert all(str(seat) in piece for seat, piece in enumerate(pieces[1:], 2))


@at_each_size
def test_the_end_of_a_move_hides_no_piece_and_a_click_on_it_moves_there(space):
    rig = Rig("r7", "hall", dice=[6]).type(1, "roll")
    panel, options = drawn(rig, space), [option.command for option in rig.offer(1).options]
    assert any(
        "▲2" in text and f"[{options.index('move hall') + 1}]" in text for text in texts(panel)
    )
    cells = ((row, column) for row in range(space.rows) for column in range(space.columns))
    assert {panel.click(*cell) for cell in cells} == {"", *options}


@at_each_size
def test_the_last_move_is_marked_and_explained(space):
    shown = words(drawn(asking().type(1, "answer Charlie"), space._replace(tab="board"), seat=2))
    assert shown.count("◎") == 2 and ("where Ann moved from" in shown or "◎ moved" in shown)


def test_a_large_board_has_whole_names_and_the_players_are_described_in_words():
    charms, hands = {2: ["owl", "wand", "owl"]}, {1: ["leviosa"]}
    panel = drawn(Rig("r3", "dungeon", charms=charms, hands=hands), LARGE)
    rooms = [each.name for each in (*BOARD.houses.values(), *BOARD.detentions.values())]
    expected = ["roll 4, 6 or 10", "2 of 6 charms", "owl ×2, wand", "in detention", "1 spell"]
    for phrase in (*rooms, *expected, "Leviosa: steal a charm"):
        assert phrase.removeprefix("the ") in words(panel)
    assert panel.tabs == ["board"]


@at_each_size
def test_each_end_of_a_move_is_numbered_as_in_the_options(space):
    rig = Rig("hall", "r30", dice=[6]).type(1, "roll")
    board = words(drawn(rig, space))
    assert all(f"[{number}]" in board for number in range(1, 5)) and "─→" in board
    assert "Magic (north exit)" in [option.label for option in rig.offer(1).options]


def test_a_move_that_skips_a_taken_space_says_so():
    rig = Rig("r6", "r9", dice=[3]).type(1, "roll")
    assert [o.label for o in rig.offer(1).options] == ["Magic (skips a taken space)", "Places"]
    assert "skipping a taken space" in words(drawn(rig.type(1, "move magic"), USUAL, seat=2))
    assert "skipping" not in words(drawn(asking(), USUAL))


def test_a_large_board_uses_one_kind_of_label():
    rig = Rig("hall", "hall")
    assert "C N W * M P C N W M" in words(drawn(rig, LARGE))
    assert "Beasts Folk Wizards Spell Magic Places Beasts Folk" in words(drawn(rig, HUGE))
    key = [*map(plain, drawn(rig, HUGE).key)]
    assert key == ["Beasts means Magical Creatures", "Folk means Non-magic Folk"]


@pytest.mark.parametrize(
    ("charms", "hand", "row"),
    [
        (["money"], ["leviosa"], "money · 1 spell"),
        (["hourglass", "money"], [], "hourglass, money"),
        (CHARMS[:6], ["leviosa"], "… · 1 spell"),
    ],
)
def test_a_players_charms_come_before_their_spells(charms, hand, row):
    rig = Rig("r3", "r9", "r12", "r15", charms={2: charms}, hands={2: hand})
    assert row in words(drawn(rig, USUAL))


def test_one_who_is_home_without_the_charms_is_said_to_need_no_more():
    rig = Rig("gryffindor", "r9", charms={1: CHARMS[:1], 2: CHARMS[:3]}, target="2")
    shown = words(drawn(rig, LARGE))
    assert "needs no more charms" in shown and "3 charms (2 needed)" in shown
    shown = words(drawn(rig, Space(40, 22)))
    assert "1 charm (enough)" in shown and "1 of 2" not in shown
    assert "Ann is home, so needs no more charms." in rig.offer(2).question


def test_a_new_spare_is_explained_at_the_next_roll():
    rig = asking(deck=["owl", "owl"]).type(1, "answer Charlie").idle(2)
    assert "Only different charms count" in rig.offer(1).question
    assert "different" not in rig.idle(1, 2).offer(1).question


def test_enter_passes_in_the_hall_only_for_one_with_no_spare():
    for charms, on_enter in (["owl"], "pass"), (["owl", "owl"], ""):
        rig = Rig(("n3", "n2"), "r9", dice=[3], charms={1: charms}).type(1, "roll")
        assert (rig.asked, rig.offer(1).on_enter) == ({1: "trade"}, on_enter)


def test_a_hermione_call_is_no_question_for_the_caller_if_the_other_is_right():
    rig = asking(hands={2: ["hermione"]}).type(2, "hermione").type(1, "answer Charlie")
    seats = rig.game.text.recap(rig.view(), {}).seats
    assert [(seats[seat].data["asked"], seats[seat].data["right"]) for seat in (1, 2)] == [
        (1, 1),
        (0, 0),
    ]


def test_a_spectator_is_briefed_without_a_players_advice():
    rig = asking()
    assert TRIVIA.text.brief(rig.view(1)).startswith("Answer")
    assert TRIVIA.text.brief(rig.view(PUBLIC)).startswith("The players")


def test_a_side_score_is_shown_for_each_player_who_has_one():
    rig = asking()
    rig.view().apply(SideAnswersMarked((2,), (), audience=EVERYONE))
    shown = words(drawn(rig, USUAL, PUBLIC))
    assert shown.count("side score") == 1 and shown.index("side score 1") > shown.index("Bob")


def test_a_small_window_has_the_charms_by_name_under_a_tab():
    rig = Rig("r3", "r9", charms={2: CHARMS[:6]})
    assert "players" in drawn(rig, PHONE).tabs
    assert ", ".join(CHARMS[:6]) in words(drawn(rig, PHONE._replace(tab="players")))


@at_each_size
def test_an_answer_stays_in_sight_with_its_question(space):
    rig = asking().type(1, "choices", "answer Bill")
    while rig.view().turn == 1:
        rig.wait()
    shown = words(drawn(rig, space, seat=2))
    assert "Who?" in shown and "wrong." in shown and "nswer: Charlie" in shown
    shown = words(drawn(rig, space._replace(tab="question"), seat=2))
    assert 'Ann says "Bill": wrong.' in shown and ") Percy" in shown


def test_look_says_in_words_what_the_panel_shows():
    rig = asking().type(1, "choices", "answer Bill")
    said = " ".join(map(plain, rig.game.text.report(rig.view(2), None, rig.voice(2), "look")))
    for phrase in (
        "from Non-magic Folk",
        "roll 4, 6 or 10",
        "Who?",
        ") Percy",
        'Ann says "Bill": wrong.',
    ):
        assert phrase in said


def test_what_a_person_typed_is_left_to_the_log_which_minds_mutes():
    shown = words(drawn(asking().type(1, "answer something rude"), USUAL, seat=2))
    assert "rude" not in shown and "Ann is wrong. The answer: Charlie" in shown


@pytest.mark.parametrize(
    ("space", "length"), [(PHONE, 60), (USUAL, 50), (USUAL, 160), (LARGE, 160), (HUGE, 160)]
)
def test_a_long_open_question_can_be_read_whole(space, length):
    text = " ".join(f"w{n:03}" for n in range(length)) + "?"
    rig = asking(Question(text, "Charlie", (), ("Bill", "Percy"), "Magic")).type(1, "choices")
    for seat in (1, 2):
        panel = drawn(rig, space, seat)
        assert text in words(panel) and ") Percy" in words(panel) and len(panel.rows) <= space.rows


def test_a_click_casts_a_spell_or_gives_a_choice():
    rig = Rig("r3", "r9", "r20", hands={1: ["leviosa", "post"]})
    panel = drawn(rig, LARGE)
    assert click_on(panel, "Leviosa") == click_on(panel, "steal a charm") == "cast leviosa "
    rig.type(1, click_on(panel, "Owl Post"))
    assert len(rig.charms(1)) == 1 and click_on(panel, "Bob") == ""

    rig = asking().type(1, "choices")
    answer = click_on(drawn(rig, USUAL), "Charlie")
    assert click_on(drawn(rig, USUAL, seat=2), "Charlie") == answer.replace("answer", "side")
    rig.type(1, answer)
    assert rig.view().asked[-1].right == [1]


def test_the_second_row_of_a_choice_can_be_clicked():
    long = "a choice so long that it goes on to another row"
    rig = asking(Question("Who?", long, (), ("Bill", "Percy"), "Magic")).type(1, "choices")
    panel = drawn(rig, PHONE)
    assert click_on(panel, "Who?") == click_on(panel, "Bob") == ""
    assert rig.type(1, click_on(panel, "her row")).view().asked[-1].right == [1]


def test_the_question_the_choices_and_the_verdict_do_not_run_together():
    wrong = ("In the trash can behind the house", "Into a locker at the station")
    rig = asking(Question("Where " * 20 + "?", "Down the toilet", (), wrong, "Magic"))
    assert texts(drawn(rig.type(1, "choices"), USUAL))[13].startswith("a) ")
    rig.type(1, "answer Down the toilet")
    assert texts(drawn(rig, USUAL, seat=2))[-1] == 'Ann says "Down the toilet": right!'


@at_each_size
def test_every_sign_has_a_stand_in_in_ascii(space):
    rig = asking(Question("Who " * 30, "Charlie", (), ("Bill", "Percy"), "Magic"))
    rig.type(1, "answer Charlie")
    assert "?" not in to_ascii(words(drawn(rig, space, seat=2)))
