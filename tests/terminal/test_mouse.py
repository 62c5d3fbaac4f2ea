"""Clicks and the wheel, as a terminal reports them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hogwarts_mud.terminal.keys import KeyReader, Mouse
from hogwarts_mud.terminal.screen.clicks import words_at
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import marked
from tests.support.castle import PASSWORD

WHEEL_UP, WHEEL_DOWN = "\x1b[<64;5;5M", "\x1b[<65;5;5M"


async def test_a_highlighted_command_runs(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.click("play trivia")
    assert "Trivia" in ann.rows[0]


def test_a_command_that_wrapped_is_whole_from_either_row():
    rows = wrap(marked("  Type `play mystery` or `map`"), 13)
    found = [words_at(rows, *place) for place in ((0, 2), (0, 8), (1, 2), (1, 11), (2, 2))]
    assert found == ["", "play mystery", "play mystery", "", "map"]


async def test_a_command_with_a_blank_is_left_to_be_finished(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.send("map")
    await ann.click("go ROOM")
    await ann.send("library")
    assert "Library" in ann.rows[0]


async def test_a_players_words_cannot_be_clicked(hogwarts):
    ann, eve = await hogwarts.connect("Ann", "screen"), await hogwarts.connect("Eve")
    await eve.send("say try `quit` now")
    await ann.click("quit")
    assert ann.connected and ann.rows[-1].startswith("> play")


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (160, 50)])
async def test_an_option_is_taken_once_by_a_double_click(hogwarts, size):
    ann, bob = await hogwarts.connect("Ann", "screen", size), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob)
    asked, before = await hogwarts.until_asked("move", ann, bob), len(hogwarts.records())
    row, column = ann.find("[2]")
    await ann.click_at(row, column + 5)
    await ann.click_at(row, column + 6)
    (record,) = hogwarts.records()[before:]
    assert asked.options[1].split()[1] in str(record)


async def test_in_a_game_a_command_in_a_sentence_waits_for_enter(hogwarts):
    ann = await hogwarts.connect("Ann", "screen", (160, 50))
    await hogwarts.table(ann, bots=1)
    await ann.send("help resign")
    await ann.click("resign")
    assert (ann.rows[-1].split()[:2], hogwarts.games("status")) == ([">", "resign"], ["running"])


async def test_a_click_is_never_taken_for_a_password(hogwarts):
    await (await hogwarts.register("Harry")).drop()
    ann = await hogwarts.connect("Ann", "screen", (80, 40))
    await ann.send("login Harry")
    await ann.click("play trivia")
    assert "Welcome back" in await ann.ask(PASSWORD)


async def test_an_item_of_the_menu_is_taken(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.press("set \t")
    await ann.click(" unicode")
    assert ann.rows[-1] == "> set unicode"


async def test_the_wheel_scrolls_the_log_and_comes_back(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.send(*(f"say line {number}." for number in range(20)))
    before = ann.screen
    await ann.press(WHEEL_UP * 14)
    assert ("line 0." in ann.screen, "line 19." in ann.screen) == (True, False)
    await ann.press(WHEEL_DOWN * 30)
    assert ann.screen == before


async def test_with_the_mouse_off_the_terminal_keeps_its_clicks(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    assert "\x1b[?1000l" in await ann.send("set mouse off")
    await ann.click("play trivia")
    assert not hogwarts.games()
    assert "\x1b[?1000h" in await ann.send("set mouse on")
    assert "\x1b[?1000l" in await ann.send("quit")


@pytest.mark.parametrize("game", ["mystery", "trivia"])
async def test_a_spectator_can_click_anywhere_and_change_nothing(hogwarts, game):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=1, game=game)
    eve = await hogwarts.connect(output="screen", only_watches=True)
    await eve.send("1")
    before = hogwarts.records()
    for row in [*range(-1, 17), 24, 9998]:
        eve.feed("".join(f"\x1b[<0;{column};{row + 1}M" for column in [*range(0, 83, 3), 9999]))
    await eve.press("")
    assert hogwarts.records() == before and "table 1" in eve.rows[0]


@given(st.integers(0, 90), st.integers(0, 90), st.integers(0, 14), st.booleans())
def test_a_report_is_read_in_either_form_however_it_is_split(row, column, cut, is_old):
    report = f"\x1b[<0;{column + 1};{row + 1}M"
    if is_old:
        report = f"\x1b[M {chr(column + 33)}{chr(row + 33)}"
    reader = KeyReader()
    read = [*reader.read(report[:cut]), *reader.read(report[cut:] + "a")]
    assert read == [Mouse(row, column, 0), "a"]


async def test_a_double_click_on_the_menu_does_not_reach_what_is_under_it(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "screen"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob)
    await hogwarts.until_asked("move", ann, bob)
    place, before = ann.find("[1]"), hogwarts.records()
    await ann.press("\t")
    await ann.click_at(*place)
    await ann.click_at(*place)
    assert hogwarts.records() == before


async def test_the_wheel_over_a_pane_with_no_talk_does_nothing(hogwarts):
    ann = await hogwarts.connect("Ann", "screen", (160, 50))
    await hogwarts.table(ann, bots=1)
    before, (row, column) = ann.screen, ann.find("say WORDS")
    await ann.press(f"\x1b[<64;{column + 1};{row + 1}M")
    assert ann.screen == before
