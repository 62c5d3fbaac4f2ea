"""The menu, suggestions, search, undo and the kill ring, as a person at a terminal meets them."""

import asyncio

import pytest

from tests.support.castle import PASSWORD

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
ESC, BACK_TAB, ALT_B, ALT_D, ALT_F, ALT_Y = (f"\x1b{rest}" for rest in ("", "[Z", *"bdfy"))
CTRL = {letter: chr(ord(letter) - 64) for letter in "CDEFGKRTUWYZ_"}
SEARCH, UNDO, YANK = CTRL["R"], CTRL["_"], CTRL["Y"]
EARLIER = "say one fish\rsay Two fish\rsay Two fish\rwho\r"


def prompt_row(client):
    rows = client.rows
    return rows[client.display.cursor.y]


def before_cursor(client):
    return prompt_row(client)[: client.display.cursor.x]


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        (["set auto\t", "\t"], "> set autoshow"),
        (["set a\t"], "> set auto"),
        (["set a\t", DOWN, RIGHT], "> set autopass"),
        (["set a\t", BACK_TAB], "> set autopass"),
        (["set a\t", UP, LEFT], "> set autoshow"),
        (["set a\t", "\t", ESC], "> set auto"),
        (["set a\t", "\t", " of\t"], "> set autoshow off"),
        (["set a\t", "\t", UNDO], "> set a"),
        (["SET A\t", "\t"], "> SET autoshow"),
        (["set  on", ALT_B, LEFT, "autos\t"], "> set autoshow  on"),
        ([SEARCH, "FISH"], "search 'FISH': say Two fish"),
        ([SEARCH, "fish", SEARCH], "search 'fish': say one fish"),
        ([SEARCH, "fish", SEARCH * 5], "search 'fish': say one fish"),
        (["draft", SEARCH, "whom"], "no match 'whom': draft"),
        ([SEARCH, "whom\x7f"], "search 'who': who"),
        ([SEARCH, "one", ESC, "!"], "> say one fish!"),
        ([SEARCH, "one", CTRL["W"], "!"], "> say one !"),
        ([SEARCH, "one", ESC, DOWN], "> say Two fish"),
        (["draft", SEARCH, "one", CTRL["G"]], "> draft"),
        (["draft", SEARCH, "one", ESC, UNDO], "> draft"),
        (["draft", SEARCH, "nothing\r"], "> draft"),
        ([SEARCH, CTRL["D"], "x"], "> x"),
        ([SEARCH, f"login Ann {PASSWORD}"], "no match 'login Ann ':"),
        (["a b", CTRL["W"], "c", UNDO], "> a"),
        (["a b", CTRL["W"], "c", UNDO, CTRL["Z"]], "> a b"),
        (["abc", "\x7f", "\x7f", UNDO], "> abc"),
        (["abc\r", UNDO, "x"], "> x"),
        (["a b c", CTRL["W"], CTRL["W"], HOME, YANK], "> b ca"),
        (["a b", CTRL["W"], "c", CTRL["W"], YANK], "> a c"),
        (["old", CTRL["U"], "new", CTRL["U"], CTRL["K"], YANK, ESC, "y"], "> old"),
        (["old", CTRL["U"], "new", CTRL["U"], YANK, ALT_Y, ALT_Y], "> new"),
        (["aa bb cc", HOME, ALT_F, ALT_D, END, YANK], "> aa cc bb"),
        (["sya", CTRL["T"], "!"], "> say!"),
    ],
)
async def test_what_keys_leave_at_the_prompt(hogwarts, keys, row):
    for output in ("screen", "plain"):
        client = await hogwarts.connect(output=output)
        for each in [EARLIER, *keys]:
            await client.press(each)
        assert prompt_row(client) == row


async def test_enter_runs_what_a_search_found(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "plain"), await hogwarts.connect(output="pipe")
    await ann.press(EARLIER)
    bob.news()
    await ann.press(f"{SEARCH}one\r")
    assert (bob.news(), prompt_row(ann)) == ("Ann says: one fish\n", ">")


@pytest.mark.parametrize("key", [RIGHT, END, CTRL["E"], CTRL["F"]])
async def test_a_suggestion_is_taken_only_where_it_is_seen(hogwarts, key):
    seeing, plain = [await hogwarts.connect(output=each) for each in ("screen", "plain")]
    for client in (seeing, plain):
        await client.press(EARLIER)
        await client.press("say o")
    assert (prompt_row(seeing), before_cursor(seeing)) == ("> say one fish", "> say o")
    for client in (seeing, plain):
        await client.press(key)
    assert (before_cursor(seeing), prompt_row(plain)) == ("> say one fish", "> say o")


async def test_a_suggestion_is_not_run_and_goes_when_the_cursor_moves(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await ann.press(EARLIER)
    await ann.press(f"say o{LEFT}")
    assert prompt_row(ann) == "> say o"
    await ann.press(f"{RIGHT}\r")
    assert "You say: o" in ann.rows


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("w", "who: Who is connected."),
        ("", "west: Walk to the Great Hall."),
        ("set c", "colour: Use colours."),
        ("go ", "potions: The Potions dungeon"),
        ("help p", "private: Private tables"),
        ("help k", "keys: Keys and the mouse"),
        ("play mystery l", "level=hard: How well the bots play."),
        ("set colour ", "on  off"),
    ],
)
async def test_plain_lines_list_the_menu_once_with_meanings(hogwarts, typed, row):
    ann = await hogwarts.connect(output="plain")
    await ann.press(f"set colour off\r{typed}")
    for _ in range(3):
        await ann.press("\t")
    assert ann.output.decode().replace("`", "").count(f"{row}\r\n") == 1


async def test_a_games_words_have_meanings(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await hogwarts.table(ann, bots=2, game="mystery")
    await hogwarts.until_asked("move", ann)
    assert all(hogwarts.completions(ann, "").values())
    assert hogwarts.completions(ann, "mark dra") == {"draco": "Draco Malfoy"}
    await ann.press("mark \t")
    assert "Professor Snape" in ann.screen
    await ann.press(ESC)
    assert "Professor Snape" not in ann.screen


async def test_two_sessions_typing_in_turn_get_what_each_would_alone(hogwarts):
    def script(word):
        kills = [f"{word}1", CTRL["U"], f"{word}2 {word}3", CTRL["W"], CTRL["W"], YANK, ALT_Y]
        search = [SEARCH, "say", SEARCH, CTRL["G"], UNDO, UP, CTRL["C"]]
        return [f"help say{word}\r", *kills, *search, "help s", RIGHT, CTRL["U"], "s\t", "\t"]

    async def rows_seen(*words):
        clients = [await hogwarts.connect(output="screen") for _ in words]
        seen = [[] for _ in words]
        for keys in zip(*map(script, words), strict=True):
            for client, key, rows in zip(clients, keys, seen, strict=True):
                await client.press(key)
                rows.append(prompt_row(client))
        return seen

    together = await rows_seen("owl", "toad")
    assert together == [*await rows_seen("owl"), *await rows_seen("toad")]
    assert "> help sayowl" in together[0]


async def test_editing_leaves_no_task(hogwarts):
    ann = await hogwarts.connect(output="screen")
    before = asyncio.all_tasks()
    ann.feed(f"s\t\t{CTRL['U']}{UP}{SEARCH}x{CTRL['G']}{YANK}{UNDO}")
    assert asyncio.all_tasks() == before


async def test_a_password_that_was_mistyped_in_sight_is_dropped_once_it_is_known(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await ann.press(f"who\rregster Ann {PASSWORD}\r")
    await ann.press(f"{UP}{HOME}{RIGHT * 3}i\r")
    await ann.press(UP)
    assert ("registered as Ann" in ann.screen, prompt_row(ann)) == (True, "> who")
