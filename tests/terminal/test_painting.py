"""The short cuts in drawing leave a terminal just as drawing it whole would."""

from random import Random

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hogwarts_mud.terminal.screen.log import Log, LogWindow
from hogwarts_mud.terminal.screen.page import Page
from hogwarts_mud.terminal.screen.row_changes import row_changes
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import BOLD, PLAIN, Span, plain
from tests.support.castle import FakeClock

KEYS = ["a", "b", " ", "é", "漢", "x" * 30, "\x7f", "\x15", "\x1b[D", "\x05", "\t", "login a pw"]
KEYS += ["\x1bOQ", "\x12", "\x1b[6~", "\x1b[<64;1;1M", "\x1b[<65;1;1M"]
SIZES = [(40, 20), (47, 31), (80, 24), (120, 36), (160, 50)]


def cells(display):
    rows = (display.buffer[y] for y in range(display.lines))
    return [[row[x] for x in range(display.columns)] for row in rows]


async def check_against_a_repaint(client):
    assert client.rows
    before = len(client.output)
    display, cursor = cells(client.display), (client.display.cursor.x, client.display.cursor.y)
    await client.press("\x0c")
    fresh = pyte.Screen(client.display.columns, client.display.lines)
    pyte.ByteStream(fresh).feed(client.output[before:])
    assert (display, cursor) == (cells(fresh), (fresh.cursor.x, fresh.cursor.y))


@pytest.mark.parametrize(
    ("game", "size"),
    [(None, (80, 24)), ("mystery", (80, 24)), ("mystery", (40, 20)), ("trivia", (130, 40))],
)
async def test_after_any_keys_talk_moves_and_ticks_the_screen_is_right(hogwarts, game, size):
    ann, bob = await hogwarts.connect("Ann", "screen", size), await hogwarts.connect("Bob")
    random = Random(1)
    if game:
        await hogwarts.table(ann, bob, game=game)
    for step in range(150):
        match random.choice(("key", "key", "key", "say", "move", "move", "wait", "size")):
            case "key":
                await ann.press(random.choice(KEYS))
            case "say":
                await bob.send(f"say {step} " + "word " * random.choice((1, 1, 30)))
            case "move" if bob.decision:
                await bob.auto()
            case "move":
                await ann.send("\x07\x05\x15" + ("auto" if game else "look"))
            case "size" if step > 100:
                await ann.resize(*random.choice(SIZES))
            case "wait":
                await hogwarts.clock.advance(random.uniform(0, 2))
        if step % 5 == 4:
            await check_against_a_repaint(ann)


async def test_a_key_a_tick_and_a_line_of_talk_each_send_little(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "screen"), await hogwarts.connect("Bob", "screen")
    await bob.send(*(f"say line {number}" for number in range(30)))
    await hogwarts.clock.advance(2)
    ann.news()
    await bob.send("say one more")
    assert "line 29" not in ann.news()
    assert ann.rows[-4:-2] == ["Bob says: line 29", "Bob says: one more"]

    await hogwarts.table(ann, bob)
    asked = ann if ann.decision else bob
    await asked.press("m")
    asked.news()
    await asked.press("o")
    assert asked.news() == "o"
    await hogwarts.clock.advance(61)
    assert "Your turn" not in asked.news()
    assert asked.rows[0].startswith(" Mystery") and asked.rows[0].endswith("1 min")


@pytest.mark.parametrize("talk", [None, False, True])
def test_the_rows_in_sight_are_the_last_of_the_whole_log(talk):
    clock, random = FakeClock(), Random(2)
    log, columns = Log(clock), 30
    window = LogWindow(log)
    for step in range(400):
        clock.time += 2
        words = [
            Span(f"{step} " * random.randrange(1, 9), random.choice((PLAIN, BOLD))) for _ in "ab"
        ]
        if random.random() < 0.3:
            log.add(words, is_talk=True)
        else:
            log.narrate(words, follows=random.random() < 0.6)
        if random.random() < 0.5:
            columns, room = random.choice((columns,) * 9 + (20, 30)), random.randrange(4, 9)
            lines = zip(log.lines(only_talk=False), log.is_talk, strict=True)
            whole = [
                row for each, kind in lines if talk in (None, kind) for row in wrap(each, columns)
            ]
            rows = window.rows(columns, room, talk)
            shown = [row for row in rows if row]
            assert len(rows) == room and len(shown) >= min(room - 2, len(whole))
            assert shown[1:] == whole[len(whole) - len(shown) :][1:]


@pytest.mark.parametrize(
    ("room", "expected"),
    [(0, []), (1, ["You roll 4."]), (2, ["It is Mrs. Norris.", "You roll 4."])],
)
def test_a_very_short_log_has_whole_sentences(room, expected):
    log = Log(FakeClock())
    log.add([Span("Oak shows you a card. It is "), Span("Mrs. Norris", BOLD), Span(".")])
    log.add([Span("You roll 4.")])
    assert [plain(row).strip() for row in LogWindow(log).rows(20, room)] == expected


def test_the_log_keeps_styles_whatever_the_text_holds():
    log, said = Log(FakeClock()), (Span("\x01\x00", BOLD), Span(""), Span("漢\x02"))
    log.add(said)
    assert log.lines(only_talk=False) == [[said[0], said[2]]]


def test_the_log_keeps_its_last_300_paragraphs():
    log = Log(FakeClock())
    for number in range(310):
        log.add((Span(str(number)),))
    assert log.lines(only_talk=False) == [[Span(str(number))] for number in range(10, 310)]


def test_in_a_very_short_log_talk_keeps_its_speaker():
    log = Log(FakeClock())
    log.add([Span("Bob says: Well, well. Oak shows you Draco.")], is_talk=True)
    assert [plain(row) for row in LogWindow(log).rows(24, 1)] == ["Bob says: Well, well...."]
    log.add([Span("You roll 4.")])
    assert [plain(row) for row in LogWindow(log).rows(40, 2)] == ["You roll 4.", ""]


PARTS = st.lists(
    st.builds(Span, st.text("ab 漢", max_size=10), st.sampled_from([PLAIN, BOLD])), max_size=3
)
ROWS = st.lists(PARTS.map(tuple), min_size=1, max_size=3).map(tuple)


@given(ROWS, ROWS)
def test_any_row_is_turned_into_any_other(old, new):
    changed, fresh = pyte.Screen(200, 1), pyte.Screen(200, 1)
    how = 200, True, True
    pyte.Stream(changed).feed(row_changes(1, None, old, *how) + row_changes(1, old, new, *how))
    pyte.Stream(fresh).feed(row_changes(1, None, new, *how))
    assert cells(changed) == cells(fresh)


def test_a_page_of_the_log_that_is_left_open_stops_growing():
    page = Page([], 80, is_passing=True)
    for number in range(700):
        page.note((Span(str(number)),))
    page.go_to_the_end(3)
    *rows, rule = map(plain, page.draw(80, 3))
    assert rows == ["598", "599"] and " 699 " in rule
