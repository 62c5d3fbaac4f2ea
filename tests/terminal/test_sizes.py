"""Both games on a phone, in the usual window and in a large one, resized as they are played."""

import re
from itertools import cycle

import pytest

SMALL, USUAL, LARGE = SIZES = [(40, 20), (80, 24), (160, 50)]
LANDMARKS = {"mystery": ["Library", "Trapdoor", "Flying"], "trivia": ["Gryffindor", "Hufflepuff"]}
RIGHT, F2, PAGE_UP, PAGE_DOWN, ESCAPE = "\x1b[C", "\x1bOQ", "\x1b[5~", "\x1b[6~", "\x1b"


async def seated(hogwarts, size, game="mystery"):
    """Ann, on a screen, is to move against Bob."""
    ann, bob = await hogwarts.connect("Ann", "screen", size), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, game=game)
    await hogwarts.until_asked("move", ann, bob)
    await ann.press(ESCAPE)
    return ann, bob


@pytest.mark.parametrize("game", LANDMARKS)
async def test_a_game_is_played_to_its_end_while_the_window_changes(hogwarts, game):
    ann, sizes, moves = await hogwarts.connect("Ann", "screen", SMALL), cycle(SIZES), 0
    await hogwarts.table(ann, bots=3, game=game if game == "mystery" else "trivia charms=2")
    await ann.press(ESCAPE)
    while await hogwarts.play_until([], lambda: ann.decision or ann.objects("game_over")):
        if not ann.decision:
            break
        if ann.decision.kind == "move":
            await ann.resize(*next(sizes))
            moves += 1
            assert all(name in ann.screen for name in LANDMARKS[game]), ann.screen
            assert "Your turn" in ann.rows[0] and "[1]" in ann.screen and ann.rows[-1][0] == ">"
        await ann.auto()
    assert moves >= len(SIZES)
    for size in SIZES:
        await ann.resize(*size)
        assert re.search(r"\bwins?\b", "\n".join(ann.rows[1:]))


@pytest.mark.parametrize("size", SIZES)
async def test_every_option_can_be_seen_with_the_whole_board(hogwarts, size):
    ann, _ = await seated(hogwarts, size, "mystery help=seen")
    seen = set()
    for _ in range(5):
        assert all(name in ann.screen for name in LANDMARKS["mystery"])
        seen |= set(map(int, re.findall(r"\[(\d+)\]", ann.screen)))
        await ann.press(PAGE_DOWN)
    assert seen == set(range(1, len(ann.decision.options) + 1))


async def test_a_briefing_that_would_cover_the_board_has_a_page_of_its_own(hogwarts):
    ann = await hogwarts.connect("Ann", "screen", SMALL)
    await hogwarts.table(ann, bots=1)
    assert "Enter: close" in ann.screen
    await ann.send("")
    assert "Enter: close" not in ann.screen


@pytest.mark.parametrize("how", [RIGHT, F2, "click"])
async def test_a_tab_is_chosen_and_lasts_until_the_next_decision(hogwarts, how):
    ann, bob = await seated(hogwarts, USUAL)
    await (ann.click(" Sheet ") if how == "click" else ann.press(how))
    assert "Great Hall" not in ann.screen and "Hermione" in ann.screen
    await ann.auto()
    await hogwarts.until_asked("move", ann, bob)
    assert "Great Hall" in ann.screen


async def test_talk_has_its_own_pane_in_a_large_window_and_outlasts_any_resize(hogwarts):
    ann, bob = await seated(hogwarts, LARGE)
    await bob.send("say good luck")
    assert ann.screen.count("good luck") == 1 and ann.find("Bob says: good luck")[1] > 100
    await ann.resize(119, 50)
    assert ann.find("Bob says: good luck")[1] == 0
    await ann.resize(*SMALL)
    await ann.click("Talk")
    assert ann.rows[2] == "Bob says: good luck"


async def test_talk_that_has_scrolled_away_can_be_read(hogwarts):
    ann, bob = await seated(hogwarts, (120, 36))
    await bob.send(*(f"say line {number}." for number in range(12)))
    assert "line 0." not in ann.screen
    await ann.press("\x1b[<64;110;31M")
    assert ann.rows[1] == "Bob says: line 0."
    await ann.press(ESCAPE)
    await ann.press(PAGE_UP)
    assert "line 0." in ann.screen and "roll" in ann.screen


async def test_one_tables_talk_is_not_shown_at_the_next(hogwarts):
    ann, bob = await seated(hogwarts, LARGE)
    await bob.send("say good luck")
    await ann.send("resign", "play trivia")
    assert "Trivia" in ann.rows[0] and "good luck" not in ann.screen


async def test_the_logs_past_gives_way_to_a_decision(hogwarts):
    ann, bob = await seated(hogwarts, USUAL)
    await hogwarts.until_asked("move", bob, ann)
    await ann.press(PAGE_UP)
    assert "Great Hall" not in ann.screen
    await hogwarts.play_until([bob], lambda: ann.decision)
    assert "Great Hall" in ann.screen


@pytest.mark.parametrize("game", LANDMARKS)
async def test_a_map_fits_the_window_and_is_cut_not_wrapped_when_that_narrows(hogwarts, game):
    ann, _ = await seated(hogwarts, SMALL, game)
    await ann.send("map")
    assert all(name in ann.screen for name in LANDMARKS[game])
    await ann.resize(100, 20)
    await ann.send("map")
    wide = ann.rows[1:10]
    await ann.resize(*SMALL)
    assert all(map(str.startswith, wide, (row.removesuffix("...") for row in ann.rows[1:10])))


async def test_the_castles_map_is_in_words_where_it_would_not_fit(hogwarts):
    ann = await hogwarts.connect("Ann", "screen", SMALL)
    await ann.send("map")
    assert "north to" in ann.screen
