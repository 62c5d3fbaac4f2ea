"""Faults that terminals and telnet clients have met in other servers. All go through telnet."""

import re
import tracemalloc

import pytest

from tests.support.castle import settle
from tests.support.telnet import MUD, NAWS, NOP, OPENING, SCREEN, WILL, XTERM, dial, window

BARE = b"\r\n"
any_client = pytest.mark.parametrize("hello", [BARE, MUD, XTERM], ids=["bare", "mud", "terminal"])
either_echo = pytest.mark.parametrize("size", [(80, 24), (80, 10)], ids=["screen", "plain"])


async def ann_and_bob(hogwarts, *hello):
    ann = await dial(hogwarts, *hello, b"name Ann\r\n")
    bob = await hogwarts.connect("Bob", "pipe")
    return ann, bob


def typed_line(wire):
    display = wire.display
    return display.display[display.cursor.y].rstrip(), display.cursor.x


@any_client
@pytest.mark.parametrize("ending", [b"\n", b"\r", b"\r\n", b"\r\0"])
async def test_each_line_ending_makes_one_command(hogwarts, hello, ending):
    ann, bob = await ann_and_bob(hogwarts, hello)
    await ann.send(b"say 1" + ending + b"say 2" + ending[:1], ending[1:])
    assert bob.news() == "Ann says: 1\nAnn says: 2\n"
    # A second Enter would be a move of its own, where Enter rolls the die.
    assert await ann.send(b"who" + ending[:1]) != b""
    assert await ann.send(ending[1:]) == b""


@pytest.mark.parametrize(
    "packets",
    [
        [WILL + NAWS + b"look\r\n"],
        [WILL + NAWS + b"lo\xff\xfa", b"\x1f\0P\0", b"\x18\xff\xf0ok\r\n"],
        [WILL + NAWS + b"\xff", b"\xfa\x1f\0P\0\x18\xff", b"\xf0look\r\n"],
    ],
)
async def test_a_command_among_negotiation_runs(hogwarts, packets):
    ann = await dial(hogwarts, *packets)
    assert ann.output.count(b"The Entrance Hall\r\n") == 2  # on arriving, and for `look`


@any_client
async def test_a_keepalive_does_nothing(hogwarts, hello):
    ann, bob = await ann_and_bob(hogwarts, hello)
    await ann.send(b"say he")
    assert await ann.send(b"\0", NOP) == b""
    await ann.send(b"llo\r\n")
    assert bob.news() == "Ann says: hello\n"


async def test_a_client_that_never_negotiates_is_greeted_and_sent_no_codes(hogwarts):
    ann = await dial(hogwarts)
    await hogwarts.clock.advance(0.2)
    assert b"Welcome" in ann.output
    assert b"You roll" in await ann.send(b"play mystery pace=instant\n", b"map\nnotes\nquit\n")
    assert re.fullmatch(rb"[ -~\r\n]+", ann.output.removeprefix(OPENING))


@pytest.mark.parametrize("hello", [[MUD], [XTERM], [XTERM, window(80, 10)]])
@pytest.mark.parametrize("backspace", [b"\x08", b"\x7f"])
@pytest.mark.parametrize("character", "é猫🦉")
async def test_backspace_takes_one_character(hogwarts, hello, backspace, character):
    ann, bob = await ann_and_bob(hogwarts, *hello)
    await ann.send(f"say é{character}".encode(), backspace)
    if XTERM in hello:
        assert typed_line(ann) == ("> say é", 7)
    await ann.send(b"!\r\n")
    assert bob.news() == "Ann says: é!\n"


async def test_an_accent_in_a_later_packet_goes_with_its_letter(hogwarts):
    ann, bob = await ann_and_bob(hogwarts, XTERM)
    await ann.send(b"say e", b"\xcc\x81\x7f!\r")
    assert bob.news() == "Ann says: !\n"


@any_client
async def test_a_split_character_arrives_whole_and_latin_1_ends_nothing(hogwarts, hello):
    ann, bob = await ann_and_bob(hogwarts, hello)
    await ann.send(b"say \xe7\x8c", b"\xab\r\n", b"say caf\xe9\r\n", b"say on\xff\r\n")
    assert bob.news() == "Ann says: 猫\nAnn says: caf\ufffd\nAnn says: on\n"


@either_echo
async def test_a_message_leaves_a_half_typed_line_intact(hogwarts, size):
    ann, bob = await ann_and_bob(hogwarts, XTERM, window(*size))
    await ann.send(b"say hel")
    await bob.send("say boo")
    assert (b"boo" in ann.news(), typed_line(ann)) == (True, ("> say hel", 9))
    await ann.send(b"lo\r\0")
    assert bob.news() == "Ann says: hello\n"


@pytest.mark.parametrize("hello", [MUD + WILL + NAWS, XTERM], ids=["mud", "terminal"])
@pytest.mark.parametrize("sizes", [[(0, 0)], [(20, 5)], [(80, 24), (20, 5), (0, 0), (65535, 255)]])
async def test_any_window_is_playable(hogwarts, hello, sizes):
    ann = await dial(hogwarts, hello + window(*sizes[0]), b"play mystery bots=1 pace=instant\r\n")
    for size in sizes[1:]:
        await ann.send(b"auto\r\n", window(*size))
    for _ in range(2000):
        if re.search(rb"Under\s+the\s+trapdoor", ann.output):
            break
        assert await ann.send(b"auto\r\n"), ann.output[-400:]
    assert re.search(rb"Under\s+the\s+trapdoor", ann.output)
    assert hogwarts.games("status") == ["finished"]


@pytest.mark.parametrize("hello", [MUD, XTERM], ids=["mud", "terminal"])
@pytest.mark.parametrize(
    ("how", "why"),
    [
        (b"quit\r\n", b"Goodbye."),
        (b"\x04", b"Goodbye."),
        ("kick", b"disconnected you: rude"),
        ("shutdown", b"The castle is closing."),
    ],
)
async def test_leaving_restores_the_terminal_and_says_why(hogwarts, hello, how, why):
    ann = await dial(hogwarts, hello, b"name Ann\r\nplay mystery\r\n")
    if how == "kick":
        await hogwarts.admin("kick ann rude")
    else:
        await (hogwarts.close() if how == "shutdown" else ann.send(how))
    await settle()
    cursor, last = ann.display.cursor, ann.output.rpartition(b"\x1b[?1049l")[2]
    assert (cursor.hidden, cursor.attrs) == (False, ann.display.default_char)
    assert (why in last, SCREEN in last, ann.state) == (True, False, "ended")


@any_client
async def test_thirty_pasted_lines_run_in_order(castles, hello):
    hogwarts = await castles(commands_per_second=20, keys_per_second=2000)
    ann, bob = await ann_and_bob(hogwarts, hello)
    await ann.send(b"".join(b"say %d\r\n" % n for n in range(30)))
    await hogwarts.clock.advance(5)
    assert bob.news().splitlines() == [f"Ann says: {n}" for n in range(30)]


@any_client
@pytest.mark.parametrize("start", [b"say ", b"\xff\xfa\x18"], ids=["line", "subnegotiation"])
async def test_endless_input_is_never_run_and_takes_bounded_memory(hogwarts, hello, start):
    ann, bob = await ann_and_bob(hogwarts, hello)
    tracemalloc.start()
    await ann.send(start, *[b"x" * 20_000] * 100)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 500_000
    assert ann.output.count(b"at most 500 characters") == (start == b"say ")
    await ann.send(b"\xff\xf0\r\nsay done\r\n")
    assert bob.news() == "Ann says: done\n"
