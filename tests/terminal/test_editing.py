import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.keys import Keys

from hogwarts_mud.terminal.keys import KeyReader
from hogwarts_mud.terminal.line_reader import LineReader

UP, DOWN, LEFT, HOME = "\x1b[A", "\x1bOB", "\x1b[D", "\x1b[H"


def typed_line(client):
    return client.rows[client.display.cursor.y].removeprefix("> "), client.display.cursor.x - 2


@pytest.mark.parametrize("output", ["screen", "plain"])
@pytest.mark.parametrize(
    ("keys", "text", "cursor"),
    [
        ("aé猫🦉\x7f", "aé猫", 4),
        ("aé猫\x08\x08", "a", 1),
        (f"sy{LEFT}a", "say", 2),
        (f"one two{LEFT}\x15", "o", 0),
        (f"one two\x17{HOME}\x19 ", "two one", 4),
        ("one two\x1bb\x0b\x01\x1b[3~", "ne", 0),
        ("junk\x03pl\tm\t", "play mystery", 13),
        (f"look\rwho\rdraft{UP}{UP}", "look", 4),
        (f"look\rdraft{UP}{DOWN}", "draft", 5),
        ("\x1aa\x18\x1b[<0;1;1M\x1b[200~b\x1b[201~\x00\x1bc", "abc", 3),
        ("\x1b9x", "9x", 2),
    ],
)
async def test_keys(hogwarts, output, keys, text, cursor):
    client = await hogwarts.connect(output=output)
    for byte in keys.encode():
        await client.press(bytes([byte]))
    assert typed_line(client) == (text, cursor)


@pytest.mark.parametrize("output", ["screen", "plain"])
async def test_incoming_text_leaves_a_half_typed_line_alone(hogwarts, output):
    ann, bob = await hogwarts.connect(output=output), await hogwarts.connect("Bob")
    await ann.press(f"say hel{LEFT}")
    await bob.send("say boo")
    assert "Bob says: boo" in ann.rows
    assert typed_line(ann) == ("say hel", 6)


async def test_sessions_share_no_text_history_or_clipboard(hogwarts):
    ann, bob = [await hogwarts.connect(output="screen") for _ in range(2)]
    await ann.press("help secret1\rsecret2\x15secret3")
    await bob.press(f"{UP}\x19\tx")
    assert b"secret" not in bob.output
    await ann.press("\x19")
    assert typed_line(ann)[0] == "secret3secret2"


@pytest.mark.parametrize("output", ["pipe", "screen"])
@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n", "\r\0"])
async def test_thirty_pasted_lines_run_in_order_however_they_end(hogwarts, output, ending):
    ann, bob = await hogwarts.connect("Ann", output), await hogwarts.connect(output="pipe")
    bob.news()
    await ann.press("".join(f"say {n}{ending}" for n in range(30)))
    assert bob.news().splitlines() == [f"Ann says: {n}" for n in range(30)]


@pytest.mark.parametrize("output", ["pipe", "screen"])
async def test_an_endless_line_is_refused_once_and_never_run(hogwarts, output):
    ann, bob = await hogwarts.connect("Ann", output), await hogwarts.connect(output="pipe")
    bob.news()
    await ann.press("say ")
    for _ in range(50):
        await ann.press("x" * 10_000)
    assert ann.output.count(b"at most 500 characters") == 1
    await ann.press(b"\rsay caf\xe9\r")
    assert bob.news() == "Ann says: caf\ufffd\n"


async def test_lines_over_the_rate_wait_and_only_the_overflow_is_refused(castles):
    hogwarts = await castles(commands_per_second=5, queued_lines=20)
    client = await hogwarts.connect(output="pipe")
    await client.press("who\n" * 100)
    assert (
        client.output.count(b"1 in the castle"),
        client.output.count(b"later ones are dropped"),
    ) == (
        5,
        1,
    )
    await client.end_input()
    await hogwarts.clock.advance(1.01)
    assert (client.output.count(b"1 in the castle"), client.status) == (10, None)
    await hogwarts.clock.advance(10)
    assert (client.output.count(b"1 in the castle"), client.status) == (20, 0)


async def test_a_flood_of_keys_is_cut_short(castles):
    hogwarts = await castles(keys_per_second=100)
    client = await hogwarts.connect(output="screen")
    await client.press("say x" + LEFT * 10_000 + "\r")
    assert "too fast" in client.screen
    await hogwarts.clock.advance(1)
    await client.press("\r")
    assert ("You say" in client.screen, "was not run" in client.screen) == (False, True)


async def test_a_flood_of_piped_lines_is_cut_short_and_no_half_line_is_run(castles):
    hogwarts = await castles(keys_per_second=100)
    client = await hogwarts.connect(output="pipe")
    await client.press("who\n" * 300 + "say ")
    await hogwarts.clock.advance(1)
    await client.press("quit\nwho\n")
    assert (client.output.count(b"1 in the castle"), client.status) == (101, None)


async def test_a_flood_of_resizes_is_drawn_once_more_at_the_last_size(castles):
    hogwarts = await castles(keys_per_second=100)
    client = await hogwarts.connect(output="screen")
    for columns in range(200, 79, -1):
        client.set_size(columns, 24)
        await hogwarts.clock.advance(0)
    await hogwarts.clock.advance(2)
    assert client.output.count(b"\x1b[2J") == 3
    header = client.rows[0]
    await hogwarts.clock.advance(2)
    assert header.endswith(await client.name())


PIECES = st.lists(st.text("ab\r\n\x1b[O;1~A\x7f\0", max_size=12), max_size=8)


@given(PIECES)
def test_keys_do_not_depend_on_how_they_were_split(pieces):
    def keys(chunks):
        reader = KeyReader()
        found = [key for chunk in chunks for key in reader.read(chunk)]
        return [part for key in found for part in ([key] if isinstance(key, Keys) else key)]

    assert keys(pieces) == keys(["".join(pieces)])


@given(PIECES)
def test_lines_do_not_depend_on_how_they_were_split(pieces):
    def lines(chunks):
        reader = LineReader(6)
        return [text for chunk in chunks for text in reader.read(chunk)]

    assert lines(pieces) == lines(["".join(pieces)])


async def test_escape_takes_no_letter_that_is_typed_after_it(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await ann.press("\x1b")
    await hogwarts.clock.advance(0.3)
    await ann.press("board")
    assert typed_line(ann) == ("board", 5)


async def test_editing_keys_that_take_too_long_are_dropped_and_a_paste_is_not(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    hogwarts.clock.slowness = 0.004
    await ann.press("say hi\r" * 10)
    await hogwarts.clock.advance(60)
    assert len([each for each in ann.objects("text") if each["text"] == "You say: hi"]) == 10
    await ann.press("say ab" + "\x14" * 100)
    await hogwarts.clock.advance(60)
    assert "coming too fast" in ann.screen


async def test_moving_the_cursor_does_not_let_a_line_that_was_cut_short_run(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.press("say " + "a" * 600 + LEFT + "\r")
    assert "was not run" in ann.screen and "You say" not in ann.screen
