"""Registering, logging in, keys, settings, and what games earn."""

import json
import re

import pytest

from tests.support.castle import PASSWORD
from tests.support.keys import KEY
from tests.support.playing import accuse_rightly


@pytest.mark.parametrize("output", ["screen", "plain"])
@pytest.mark.parametrize(
    "keys",
    [
        ["register Harry\r", *PASSWORD, "\r", *PASSWORD, "\r"],
        [f"register Harry\r{PASSWORD}\r{PASSWORD}\r"],
        [*f"register Harry {PASSWORD}\r"],
    ],
    ids=["asked", "pasted", "inline"],
)
async def test_a_password_is_never_echoed_logged_stored_or_recalled(hogwarts, caplog, output, keys):
    caplog.set_level("DEBUG")
    client = await hogwarts.connect(output=output)
    for each in [*keys, "\x1b[A", "\x1b[A", "\x1b[A", "\x19"]:
        await client.press(each)
    await client.press("\x03")
    assert await client.account() == "Harry"
    assert "mimb" not in client.output.decode() + caplog.text + hogwarts.dump()
    assert "$argon2id$" in hogwarts.dump()


async def test_a_password_that_misses_its_prompt_is_not_repeated_or_said(hogwarts):
    client = await hogwarts.connect()
    await client.press("register x\nswordfish99\n")
    await hogwarts.table(client, bots=1, game="trivia")
    await hogwarts.until_asked("answer", client)
    await client.send("login Nobody swordfish99", "password swordfish99")
    assert (b"swordfish" in client.output, client.decision.kind) == (False, "answer")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["register Harry short"], "8 to 128"),
        (["register Harry", PASSWORD, "another one"], "differ"),
        (["register"], "guest's name"),
        (["register 0tter12 password1"], "a letter first"),
        (["login Harry", PASSWORD], "do not match"),
        (["keys"], "needs an account"),
    ],
)
async def test_a_refusal_says_why_and_makes_no_account(hogwarts, lines, cause):
    client = await hogwarts.connect()
    await client.send(*lines)
    assert cause in client.objects("error")[-1]["text"]
    assert await client.account() is None


@pytest.mark.parametrize(
    "name", ["harry", "Hаrry", "Har\u200bry", "Hårry", "Harry_", "B1ll", "BiII"]
)
@pytest.mark.parametrize("owner", ["here", "away"])
async def test_a_name_is_taken_in_every_form_that_looks_like_it(hogwarts, name, owner):
    for taken in ("Harry", "Bill"):
        client = await hogwarts.register(taken)
        if owner == "away":
            await client.drop()
    other = await hogwarts.connect()
    for typed in (f"name {name}", f"register {name} {PASSWORD}"):
        await other.refusal(typed)


async def test_guessing_is_throttled_by_account_and_by_address(castles):
    hogwarts = await castles(guesses_per_account=2, guesses_per_address=3)
    await (await hogwarts.register(key=KEY, address="home")).drop()
    await (await hogwarts.register("Ron")).drop()

    async def guess(address, name, password="not this"):
        client = await hogwarts.connect(address=address)
        return await client.send(f"login {name} {password}")

    assert ["not match" in await guess(address, "Harry") for address in "abc"] == [
        True,
        True,
        False,
    ]
    assert "5 minutes" in await guess("d", "Harry", PASSWORD)
    assert await (await hogwarts.connect(key=KEY)).account() == "Harry"
    assert ["not match" in await guess("e", f"Any{n}") for n in range(4)] == [True] * 3 + [False]
    assert "Too many" in await guess("e", "Ron", PASSWORD)
    await hogwarts.clock.advance(300)
    assert ["Welcome back" in await guess("e", "Ron", PASSWORD) for _ in range(4)] == [True] * 4


async def test_an_address_can_make_only_so_many_accounts(castles):
    hogwarts = await castles(accounts_per_address_hour=1)
    await hogwarts.register()
    assert "Wait 60 minutes" in (await (await hogwarts.connect()).refusal("register Ron"))["text"]


async def test_telnet_is_warned_before_the_password_is_asked_for(hogwarts):
    for encrypted in (True, False):
        client = await hogwarts.connect(encrypted=encrypted, address="127.0.0.1")
        await client.send("login Harry")
        *_, before, asked = client.objects()
        assert (asked["type"], "not encrypted" in before["text"]) == ("password", not encrypted)


async def test_settings_and_ignores_are_kept_but_not_over_this_visits_own(hogwarts):
    await hogwarts.connect("Draco")
    harry = await hogwarts.connect()
    await harry.send(
        "set bell", f"register Harry {PASSWORD}", "set birthday 31 july", "ignore draco"
    )
    await harry.send("set output screen")
    await hogwarts.restart()
    back = await hogwarts.login(output="plain")
    likes = dict(re.findall(r"set (\w+) .* \((\w+)\):", await back.ask("set")))
    assert (likes["bell"], likes["birthday"], likes["output"]) == ("on", "set", "plain")
    assert (await back.answers("export"))[0]["data"]["settings"]["set"]["birthday"] == [7, 31]
    for name in ("Draco", "Ron"):
        await (await hogwarts.connect(name)).send("say boo")
    assert (b"Draco says" in back.output, b"Ron says" in back.output) == (False, True)


async def test_a_password_is_changed_only_with_the_old_one(hogwarts):
    harry = await hogwarts.register()
    await harry.send(
        "password", "a wrong guess", "password", PASSWORD, "newer than that", "newer than that"
    )
    other = await hogwarts.connect()
    await other.refusal(f"login harry {PASSWORD}")
    await other.send("login harry", "newer than that")
    assert await other.account() == "Harry"


async def test_a_key_is_linked_listed_and_removed(hogwarts):
    harry = await hogwarts.register(key=KEY)
    assert f"1. ssh-ed25519 {KEY.fingerprint}" in await harry.send("keys")
    once = await hogwarts.connect(output="pipe", key=KEY, command="profile")
    assert (b"Harry of " in once.output, once.status, harry.status) == (True, 0, None)
    await harry.refusal("keys remove 2")
    await harry.send("keys remove 1")
    assert await (await hogwarts.connect(key=KEY)).account() is None


async def test_a_guest_who_registers_keeps_the_seat_and_is_put_back_in_it(hogwarts):
    guest, ron = await hogwarts.connect(), await hogwarts.connect("Ron")
    await hogwarts.table(guest, ron)
    asked = await hogwarts.until_asked("move", guest, ron)
    await guest.send("register Harry", PASSWORD, PASSWORD)
    assert (guest.decision.id, b"is now called Harry" in ron.output) == (asked.id, True)
    await hogwarts.restart()
    back = await hogwarts.login()
    assert (back.decision.id, hogwarts.games("players")) == (asked.id, [["Harry", "Ron"]])


async def test_one_whose_connection_died_silently_gets_name_and_seat_at_once(hogwarts):
    dead = await hogwarts.register(key=KEY)
    await hogwarts.table(dead, bots=1)
    asked = await hogwarts.until_asked("move", dead)
    back = await hogwarts.connect(key=KEY)
    assert (await back.name(), back.decision.id, dead.status) == ("Harry", asked.id, 0)
    assert (await back.ask("who")).startswith("1 in the castle")


@pytest.mark.parametrize("who", ["account", "guest"])
async def test_one_who_comes_back_is_told_what_they_missed_and_takes_over_from_the_bot(
    hogwarts, who
):
    harry = await (hogwarts.register() if who == "account" else hogwarts.connect("Harry"))
    ron = await hogwarts.connect("Ron")
    await hogwarts.table(harry, ron)
    await hogwarts.until_asked("move", ron, harry)
    await ron.send("say before")
    await harry.drop()
    await ron.send("say where did he go")
    await hogwarts.clock.advance(20)
    turns = len(ron.events("turn_began"))
    await hogwarts.play_until([ron], lambda: len(ron.events("turn_began")) >= turns + 4)
    back = await hogwarts.connect()
    await back.send(f"login harry {PASSWORD}" if who == "account" else f"resume {harry.resume}")
    told = back.objects("text")[-1]["text"]
    assert "You missed 3 turns, and 2 of yours were played" in told
    assert ("where did he go" in told, "before" in told) == (True, False)
    await hogwarts.play_until([ron], lambda: back.decision)  # a stand-in would leave it none
    assert await back.name() == "Harry"


async def finish(hogwarts, *players, bots=0, game="trivia charms=1 final=off"):
    await hogwarts.table(*players, bots=bots, game=game)
    return (await hogwarts.finish(*players, auto=False))["winner"]


async def standing(client, game="trivia"):
    """From the account's export."""
    (export,) = await client.answers("export")
    (found,) = [each for each in export["data"]["standings"] if each["game"] == game]
    return found


async def rating(client):
    found = re.search(r"rating (\d+)", await client.ask("profile"))
    return found and int(found[1])


async def test_only_a_game_with_two_accounts_is_rated_and_every_finish_earns_points(hogwarts):
    harry, ron = [await hogwarts.register(name) for name in ("Harry", "Ron")]
    await harry.send("house gryff")
    await ron.send("house slytherin")
    first = (
        12
        if await finish(hogwarts, harry, await hogwarts.connect(), bots=1, game="mystery")
        == "Harry"
        else 2
    )
    assert ((await standing(harry, "mystery"))["rated"], await rating(harry)) == (0, None)
    assert f"{first} points to Gry".encode() in harry.output
    assert "first rated game" in await ron.send("profile harry")
    await hogwarts.table(harry, ron)
    await hogwarts.play_until([harry, ron], lambda: len(ron.events("turn_began")) > 20, auto=False)
    await accuse_rightly(hogwarts, ron, harry)
    assert "first rated game" not in await ron.send("profile harry")
    assert (await standing(ron, "mystery"))["mu"] > 25 > (await standing(harry, "mystery"))["mu"]
    assert await rating(ron) > await rating(harry)
    cup = await ron.send("cup")
    assert f"Gryffindor: {first + 2} points" in cup
    assert "Slytherin: 17 points" in cup
    assert " 1. Ron of" in await ron.send("leaderboard mystery")
    assert f"rating {await rating(ron)}" in await harry.send("profile ron")
    assert (await ron.send("history harry mystery")).count("Game ") == 2
    assert "Game " not in await ron.send("history trivia")
    await harry.refusal("house ravenclaw")
    await hogwarts.clock.advance(31 * 86400)
    assert "cup went to" in await ron.send("cup")


async def test_one_who_resigns_loses_and_the_tutorial_counts_for_nothing(castles):
    hogwarts = await castles(rounds=20)
    harry, ron = [await hogwarts.register(name) for name in ("Harry", "Ron")]
    await hogwarts.table(harry, ron, game="trivia")
    await harry.send("resign", "tutorial")
    for each in (harry, ron):
        await hogwarts.finish(each, auto=False)
    lost, won = await standing(harry), await standing(ron)
    assert (lost["won"], lost["points"], lost["mu"] < 25, won["played"]) == (0, 0, True, 1)
    assert "Mystery at Hogwarts: no games" in await harry.send("profile")


async def test_an_account_exports_its_data_and_deletes_itself(hogwarts):
    harry, ron = await hogwarts.register(key=KEY), await hogwarts.register("Ron")
    await finish(hogwarts, harry, ron)
    await harry.send("report typo", "host trivia pace=instant")
    await (await hogwarts.connect()).send("join 2 team=harry")
    await ron.send("join 2")
    await harry.send("start", "export")
    data = harry.objects("export")[0]["data"]
    assert [len(data[part]) for part in ("keys", "games", "standings", "reports")] == [1, 2, 1, 1]
    assert "argon" not in json.dumps(data)
    await harry.send("delete account", "not the one")
    assert harry.status is None
    await harry.send("delete account", PASSWORD)
    assert (harry.status, "Harry" in await ron.send("tables")) == (0, False)
    assert [players[0][:8] for players in hogwarts.games("players")] == ["Departed"] * 2
    assert ("'Harry'" in hogwarts.dump(), KEY.fingerprint in hogwarts.dump()) == (False, False)
    await hogwarts.clock.advance(10)  # the server's own read may have put off the first attempt
    assert not any(
        KEY.fingerprint.encode() in path.read_bytes() for path in hogwarts.folder.glob("*-wal")
    )
    await hogwarts.restart()
    await hogwarts.register()


async def test_a_new_account_never_has_a_deleted_ones_id(hogwarts):
    harry = await hogwarts.register()
    (old,) = hogwarts.query("SELECT id FROM accounts")
    await harry.send("delete account", PASSWORD)
    await hogwarts.register("Ron")
    (new,) = hogwarts.query("SELECT id FROM accounts")
    assert new > old


@pytest.mark.parametrize(
    "refused", ["login Harry\na slip", "login Harry slip", "register Ann short", "register A"]
)
async def test_a_password_that_is_typed_again_unasked_is_not_said_as_an_answer(hogwarts, refused):
    client = await hogwarts.connect()
    await hogwarts.table(client, bots=1, game="trivia")
    await hogwarts.until_asked("answer", client)
    await client.send(*refused.splitlines(), "swordfish99")
    assert (b"swordfish" in client.output, client.decision.kind) == (False, "answer")


async def test_strangers_guesses_do_not_lock_the_owner_out(castles):
    hogwarts = await castles(guesses_per_account=1)
    await (await hogwarts.register(address="home")).drop()
    stranger = await hogwarts.connect(address="away")
    assert "Too many" in await stranger.send(*["login harry not this"] * 2)
    await hogwarts.login(address="home")


async def test_an_account_cannot_be_kicked_out_of_its_result_or_sit_twice(castles):
    hogwarts = await castles(rounds=10)
    harry, ron = [await hogwarts.register(name) for name in ("Harry", "Ron")]
    await harry.send("host trivia pace=untimed")
    await ron.send("join 1")
    await hogwarts.resume(ron)
    ron = await hogwarts.login("Ron")
    await ron.send("join 1 team=Reds")
    await harry.send("start")
    assert "counts for Ron" in (await harry.refusal("kick ron"))["text"]
    await ron.drop()
    await hogwarts.play_until([harry], lambda: not harry.decision, auto=False)
    assert "24 hours for a move" in (await harry.refusal("kick ron"))["text"]
    await hogwarts.clock.advance(24 * 3600)
    await harry.send("kick ron")
    await hogwarts.finish(harry, auto=False)
    ron = await hogwarts.login("Ron")
    assert [(await standing(each))["played"] for each in (harry, ron)] == [1, 1]
