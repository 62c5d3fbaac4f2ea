import json
import re

import pytest

from tests.support.castle import settle

PAGE_UP = "\x1b[5~"
COLOUR = re.compile(rb"\x1b\[[0-9;]*\b(3|4|9)[0-8]\b[0-9;]*m")


async def test_a_newcomer_finishes_a_game_on_what_the_screen_says(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    assert "Type play mystery" in ann.screen
    await ann.send("play mystery")
    assert "four cards under the Trapdoor" in ann.screen
    for _ in range(3000):
        if " win" in ann.rows[0]:
            break
        if "yes or no" in ann.rows[-1]:
            await ann.send("yes")
        elif ann.decision:
            assert re.search(r"(Your turn|Over to you): .* [12] min$", ann.rows[0])
            assert f"[{len(ann.decision.options)}]" in ann.screen
            assert "resume " in ann.rows[-1] or "accuse" in ann.rows[-1]
            await ann.send("1")
        else:
            assert re.search(r"'s turn$|Waiting for", ann.rows[0])
            await hogwarts.clock.advance(1)
    assert "Under the trapdoor" in ann.screen
    assert "rematch" in ann.rows[-1]


async def test_the_countdown_goes_by_the_second_only_when_time_is_short(hogwarts):
    ann, shown, writes = await hogwarts.connect(output="screen"), [], []
    await hogwarts.table(ann, bots=3)
    ann.on_write = writes.append
    await hogwarts.clock.advance(0.5)
    for _ in range(119):
        shown.append(ann.rows[0].rpartition(" · ")[2])
        await hogwarts.clock.advance(1)
    steps = ["2 min"] * 60 + ["1 min"] * 30 + ["30 s"] * 10 + ["20 s"] * 5
    assert shown == [*steps, *(f"{seconds} s" for seconds in range(15, 1, -1))]
    assert len(writes) == 18


async def test_a_long_reply_is_paged_and_the_log_scrolls(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await hogwarts.table(ann, bots=3)
    await ann.send("auto", "auto", "auto", "auto", "rules")
    assert ("Enter: more" in ann.screen, "Faculty" in ann.screen, "[1]" in ann.screen) == (
        True,
        False,
        True,
    )
    while "Enter: more" in ann.screen:
        await ann.send("")
    assert "the others." in ann.screen
    await ann.send("")
    assert ("Faculty" in ann.screen, "Highest roll" in ann.screen) == (True, False)
    await ann.press(PAGE_UP * 3)
    assert "Highest roll" in ann.screen


@pytest.mark.parametrize("size", [(0, 0), (20, 5), (39, 24)])
async def test_a_small_window_gets_plain_lines_and_can_play(hogwarts, size):
    ann = await hogwarts.connect(output="screen", size=size)
    await hogwarts.table(ann, bots=1)
    await hogwarts.play_until([ann], lambda: re.search(rb"game\s+is\s+over", ann.output))
    assert b"\x1b[?1049h" not in ann.output


async def test_a_window_that_was_too_small_gets_its_log_and_its_room_back(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await ann.send("say remember me")
    await ann.resize(39, 24)
    await ann.send("go library")
    await ann.resize(80, 24)
    assert re.search(r"You say: remember me\n.*Library\n[\s\S]*Exits", ann.screen)


async def test_a_window_that_was_too_small_gets_its_replay_back(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await hogwarts.table(ann, bots=1)
    await ann.send(*["auto"] * 6, "resign", "replay 1", "step 3")
    await ann.resize(39, 24)
    await ann.send("step 3")
    await ann.resize(80, 24)
    regrown = ann.screen
    await ann.send("as public", "as all")
    assert ann.screen == regrown


async def test_a_refusal_goes_with_the_first_news_once_it_has_had_time_to_be_read(hogwarts):
    ann, bob = await hogwarts.connect(output="screen"), await hogwarts.connect()
    await hogwarts.table(ann, bob)
    await ann.send("nonsense")
    await bob.send("say one")
    await hogwarts.clock.advance(11)
    assert "not a command" in ann.screen
    await bob.send("say two")
    assert "not a command" not in ann.screen


@pytest.mark.parametrize("lines", [["login Ann abc"], ["login Ann", "a" * 20]])
async def test_the_log_does_not_keep_the_length_of_a_password(hogwarts, lines):
    ann = await hogwarts.connect(output="screen")
    await ann.send(*lines)
    assert re.findall(r"\*+", ann.screen) == ["*" * 8]


async def test_too_small_or_too_large_a_window_in_mid_game(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await hogwarts.table(ann, bots=3)
    await ann.resize(60, 19)
    assert "\n  1. " in ann.screen and "1. move" not in ann.screen
    await ann.resize(80, 24)
    assert ("Hint Deck" in ann.screen, "[1]" in ann.screen, "You roll" in ann.screen) == (True,) * 3
    ann.set_size(10**9, 10**9)
    ann.news()
    await settle()
    assert len(ann.news()) < 50_000


@pytest.mark.parametrize(
    ("term", "environment", "colour", "unicode"),
    [
        ("xterm-256color", {"LANG": "en_GB.UTF-8"}, True, True),
        ("xterm", {"LANG": "C"}, True, False),
        ("xterm", {"LANG": "en_GB.utf8", "LC_ALL": "POSIX"}, True, False),
        ("xterm-256color", {"NO_COLOR": "1"}, False, True),
        ("vt100", {}, False, False),
    ],
)
async def test_colour_and_signs_follow_the_client(hogwarts, term, environment, colour, unicode):
    ann = await hogwarts.connect("Zoë", "screen", term=term, environment=environment)
    await hogwarts.table(ann, bots=3)
    assert (bool(COLOUR.search(ann.output)), not ann.output.isascii()) == (colour, unicode)
    assert (b"38;5;" in ann.output) == (colour and "256" in term)
    assert ("@1 Zoë" if unicode else "@1 Zoe") in ann.screen


async def test_a_dumb_terminal_and_a_pipe_get_no_escape_codes(hogwarts):
    for client in (
        await hogwarts.connect(output="screen", term="dumb"),
        await hogwarts.connect(output="pipe"),
    ):
        assert "You roll" in await client.send("play mystery pace=instant", "map", "notes")
        assert b"\x1b" not in client.output


@pytest.mark.parametrize("how", ["quit\r", "\x04", "shutdown"])
async def test_the_terminal_is_left_as_it_was_found(hogwarts, how):
    ann = await hogwarts.connect(output="screen")
    await ann.send("play mystery")
    await (hogwarts.close() if how == "shutdown" else ann.press(how))
    restored, _, last = ann.output.rpartition(b"\x1b[?1049l")
    assert all(code in restored[-40:] for code in (b"\x1b[0m", b"\x1b[?25h", b"\x1b[?7h"))
    assert (b"Your seat is kept" in last, ann.status) == (True, 0)


@pytest.mark.parametrize("output", ["screen", "plain", "pipe", "json"])
async def test_another_persons_words_are_only_ever_text(hogwarts, output):
    ann, eve = await hogwarts.connect(output=output), await hogwarts.connect("Eve")
    ann.news()
    await eve.send("say a\x1b]0;x\x07\x9b\u202e\x08b")
    sent = ann.news()
    assert "a]0;xb" in sent
    assert not any(each in sent for each in ("\x1b]", "\x07", "\x9b", "\u202e"))


@pytest.mark.parametrize("output", ["screen", "pipe"])
async def test_after_set_output_json_every_line_is_an_object(hogwarts, output):
    ann = await hogwarts.connect(output=output)
    await hogwarts.table(ann, bots=1)
    first = (await ann.send("set output json")).rpartition("\x1b[?1049l\r\n")[2]
    rest = await ann.send("help", "map", "nonsense", "options", "auto", "quit")
    types = [json.loads(row)["type"] for row in (first + rest).splitlines()]
    assert {"text", "table", "decision", "error", "event"} <= set(types)


async def test_refusals_and_warnings_do_not_pile_up_in_the_log(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("move", ann)
    await ann.send("frobnicate", "wibble")
    assert ("frobnicate" in ann.screen, "wibble" in ann.screen) == (False, True)
    await ann.send("move trapdoor")
    assert ("to wait?" in ann.screen, "[1]" in ann.screen) == (True, False)
    await ann.send("hand")
    assert ("to wait?" in ann.screen, "[1]" in ann.screen) == (False, True)


async def test_talk_shows_through_a_page_and_esc_closes_it(hogwarts):
    ann, bob = await hogwarts.connect(output="screen"), await hogwarts.connect("Bob")
    await ann.send("rules")
    await bob.send("say there?")
    assert ("Your turn" in ann.screen, "Bob says: there?" in ann.screen) == (True, True)
    await ann.press("\x1b")
    assert "Your turn" not in ann.screen


@pytest.mark.parametrize(("setting", "rings"), [("set bell", True), ("set bell off", False)])
async def test_the_bell_rings_once_when_a_turn_comes(hogwarts, setting, rings):
    ann = await hogwarts.connect(output="screen")
    await ann.send(setting, "play mystery pace=instant")
    await hogwarts.until_asked("visit", ann)
    before = ann.output.count(b"\a")
    await ann.send("draw")
    assert (bool(before), ann.output.count(b"\a") - before) == (rings, int(rings))


@pytest.mark.parametrize("game", ["mystery", "trivia"])
async def test_a_screen_reader_gets_no_pictures_and_can_ask_for_everything(hogwarts, game):
    ann = await hogwarts.connect(output="plain")
    await ann.send("map", "help", "who", "cup", f"play {game} pace=instant")
    for _ in range(300):
        if not ann.decision:
            break
        if ann.decision.kind == "move":
            assert re.search(
                "With |can bump", await ann.send("reach", "where", "map", "hand", "notes")
            )
        await ann.auto()
    text = re.sub(r"\x1b\[[\d;]*m", "", ann.output.decode())
    assert "The game is over" in text
    assert (text.isascii(), "\x1b" in text, re.search(r"[-_|=#/\\]{3}", text)) == (
        True,
        False,
        None,
    )
