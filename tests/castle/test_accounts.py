"""Registering, logging in, keys, settings, and what games earn."""

import json
import sqlite3
from contextlib import closing

import pytest

from hogwarts_mud.castle.people import Key, Origin
from hogwarts_mud.store.journal import FILE_NAME

PASSWORD = "mimbulus 77"
KEY = Origin("10.0.0.1", Key("SHA256:abc", "ssh-ed25519 AAAA"))


async def member(hogwarts, name="Harry", verb="register", **how):
    client = await hogwarts.connect(**how)
    await client.send(f"{verb} {name} {PASSWORD}")
    assert client.person.account.name == name
    return client


def on_disk(hogwarts):
    with closing(sqlite3.connect(hogwarts.folder / FILE_NAME)) as db:
        return "\n".join(db.iterdump())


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
    assert client.person.account.name == "Harry"
    assert "mimb" not in client.output.decode() + caplog.text + on_disk(hogwarts)
    assert "$argon2id$" in on_disk(hogwarts)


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
    assert (cause in client.objects("error")[-1]["text"], client.person.account) == (True, None)


@pytest.mark.parametrize(
    "name", ["harry", "Hаrry", "Har\u200bry", "Hårry", "Harry_", "B1ll", "BiII"]
)
@pytest.mark.parametrize("owner", ["here", "away"])
async def test_a_name_is_taken_in_every_form_that_looks_like_it(hogwarts, name, owner):
    for taken in ("Harry", "Bill"):
        client = await member(hogwarts, taken)
        if owner == "away":
            await client.drop()
    other = await hogwarts.connect()
    for typed in (f"name {name}", f"register {name} {PASSWORD}"):
        await other.refusal(typed)


async def test_guessing_is_throttled_by_account_and_by_address(castles):
    hogwarts = await castles(guesses_per_account=2, guesses_per_address=3)
    await (await member(hogwarts, origin=KEY)).drop()
    await (await member(hogwarts, "Ron")).drop()

    async def guess(address, name, password="not this"):
        client = await hogwarts.connect(origin=Origin(address))
        return await client.send(f"login {name} {password}")

    assert ["not match" in await guess(address, "Harry") for address in "abc"] == [
        True,
        True,
        False,
    ]
    assert "5 minutes" in await guess("d", "Harry", PASSWORD)
    assert (await hogwarts.connect(origin=KEY)).person.name == "Harry"
    assert ["not match" in await guess("e", f"Any{n}") for n in range(4)] == [True] * 3 + [False]
    assert "Too many" in await guess("e", "Ron", PASSWORD)
    await hogwarts.clock.advance(300)
    assert ["Welcome back" in await guess("e", "Ron", PASSWORD) for _ in range(4)] == [True] * 4


async def test_an_address_can_make_only_so_many_accounts(castles):
    hogwarts = await castles(accounts_per_address_hour=1)
    await member(hogwarts)
    assert "Wait 60 minutes" in (await (await hogwarts.connect()).refusal("register Ron"))["text"]


async def test_telnet_is_warned_before_the_password_is_asked_for(hogwarts):
    for encrypted in (True, False):
        client = await hogwarts.connect(origin=Origin(encrypted=encrypted))
        await client.send("login Harry")
        *_, before, asked = client.objects()
        assert (asked["type"], "not encrypted" in before["text"]) == ("password", not encrypted)


async def test_settings_and_ignores_are_kept_but_not_over_this_visits_own(castles, hogwarts):
    await hogwarts.connect("Draco")
    harry = await hogwarts.connect()
    await harry.send(
        "set bell", f"register Harry {PASSWORD}", "set birthday 31 july", "ignore draco"
    )
    await harry.send("set output screen")
    await hogwarts.close()
    again = await castles()
    back = await member(again, verb="login", output="plain")
    likes = back.person.preferences
    assert (likes.bell, likes.birthday, likes.output) == (True, (7, 31), "plain")
    assert back.person.ignores((await again.connect("Draco")).person)


async def test_a_password_is_changed_only_with_the_old_one(hogwarts):
    harry = await member(hogwarts)
    await harry.send(
        "password", "a wrong guess", "password", PASSWORD, "newer than that", "newer than that"
    )
    other = await hogwarts.connect()
    await other.refusal(f"login harry {PASSWORD}")
    await other.send("login harry", "newer than that")
    assert other.person.name == "Harry"


async def test_a_key_is_linked_listed_and_removed(hogwarts):
    harry = await member(hogwarts, origin=KEY)
    assert "1. ssh-ed25519 SHA256:abc" in await harry.send("keys")
    once = await hogwarts.connect(output="pipe", origin=KEY, command="profile")
    assert (b"Harry of " in once.output, once.status, harry.status) == (True, 0, None)
    await harry.refusal("keys remove 2")
    await harry.send("keys remove 1")
    assert (await hogwarts.connect(origin=KEY)).person.account is None


async def test_a_guest_who_registers_keeps_the_seat_and_is_put_back_in_it(castles, hogwarts):
    guest, ron = await hogwarts.connect(), await hogwarts.connect("Ron")
    await hogwarts.table(guest, ron)
    asked = await hogwarts.until_asked("move", guest, ron)
    await guest.send("register Harry", PASSWORD, PASSWORD)
    assert (guest.decision.id, b"is now called Harry" in ron.output) == (asked.id, True)
    await hogwarts.close()
    again = await castles()
    back = await member(again, verb="login")
    assert (back.decision.id, (await again.summaries())[0].players) == (asked.id, ["Harry", "Ron"])


async def test_one_whose_connection_died_silently_gets_name_and_seat_at_once(hogwarts):
    dead = await member(hogwarts, origin=KEY)
    await hogwarts.table(dead, bots=1)
    asked = await hogwarts.until_asked("move", dead)
    back = await hogwarts.connect(origin=KEY)
    assert (back.person.name, back.decision.id, dead.status) == ("Harry", asked.id, 0)
    assert len(hogwarts.castle.people) == 1


@pytest.mark.parametrize("who", ["account", "guest"])
async def test_one_who_comes_back_is_told_what_they_missed_and_takes_over_from_the_bot(
    hogwarts, who
):
    harry = await (member(hogwarts) if who == "account" else hogwarts.connect("Harry"))
    ron = await hogwarts.connect("Ron")
    table = await hogwarts.table(harry, ron)
    await hogwarts.until_asked("move", ron, harry)
    await ron.send("say before")
    await harry.drop()
    await ron.send("say where did he go")
    await hogwarts.clock.advance(20)
    turns = len(ron.events("turn_began"))
    await hogwarts.play_until([ron], lambda: len(ron.events("turn_began")) >= turns + 4)
    back = await hogwarts.connect()
    code = harry.objects("table")[0]["resume"]
    await back.send(f"login harry {PASSWORD}" if who == "account" else f"resume {code}")
    told = back.objects("text")[-1]["text"]
    assert "You missed 4 turns, and 2 of yours were played" in told
    assert ("where did he go" in told, "before" in told) == (True, False)
    assert (back.person.name, table.chairs.at(1).stand_in) == ("Harry", False)


async def finish(hogwarts, *players, bots=0):
    await hogwarts.table(*players, bots=bots, game="trivia charms=1 final=off")
    over = len(players[0].objects("game_over"))
    await hogwarts.play_until(players, lambda: players[0].objects("game_over")[over:])
    return players[0].objects("game_over")[-1]["winner"]


async def standings(hogwarts):
    leaders = await hogwarts.writer.run(lambda journal: journal.standings.leaders("trivia", 9))
    return {each.name: each for each in leaders}


async def test_only_a_game_with_two_accounts_is_rated_and_every_finish_earns_points(hogwarts):
    harry, ron = [await member(hogwarts, name) for name in ("Harry", "Ron")]
    await harry.send("house gryff")
    await ron.send("house slytherin")
    first = 12 if await finish(hogwarts, harry, await hogwarts.connect(), bots=1) == "Harry" else 2
    assert (
        (await standings(hogwarts))["Harry"].rating,
        f"{first} points to Gry".encode() in harry.output,
    ) == (None, True)
    assert "against another account" in await ron.send("profile harry")
    winner = await finish(hogwarts, harry, ron)
    assert "against another account" not in await ron.send("profile harry")
    best, other = (await standings(hogwarts)).values()
    assert (best.name, best.mu > 25 > other.mu, best.rating > other.rating) == (winner, True, True)
    points = {"Harry": first + 2, "Ron": 2, winner: 17 + first * (winner == "Harry")}
    cup = await ron.send("cup")
    assert f"Gryffindor: {points['Harry']} points" in cup
    assert f"Slytherin: {points['Ron']} points" in cup
    assert f" 1. {winner} of" in await ron.send("leaderboard trivia")
    assert f"rating {best.rating}" in await ron.send(f"profile {winner}")
    assert (await ron.send("history harry trivia")).count("Game ") == 2
    assert "Game " not in await ron.send("history mystery")
    await harry.refusal("house ravenclaw")
    await hogwarts.clock.advance(31 * 86400)
    assert "cup went to" in await ron.send("cup")


async def test_one_who_resigns_loses_and_the_tutorial_counts_for_nothing(hogwarts):
    harry, ron = [await member(hogwarts, name) for name in ("Harry", "Ron")]
    await hogwarts.table(harry, ron, game="trivia charms=1,10 final=off")
    await harry.send("resign", "tutorial")
    await hogwarts.play_until(
        [harry, ron], lambda: harry.objects("game_over") and ron.objects("game_over")
    )
    result = await standings(hogwarts)
    assert (result["Harry"].won, result["Harry"].points, result["Ron"].mu > 25) == (0, 0, True)
    assert "Mystery at Hogwarts: no games" in await harry.send("profile")


async def test_an_account_exports_its_data_and_deletes_itself(castles, hogwarts):
    harry, ron = await member(hogwarts, origin=KEY), await member(hogwarts, "Ron")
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
    assert [summary.players[0][:8] for summary in await hogwarts.summaries()] == ["Departed"] * 2
    assert ("'Harry'" in on_disk(hogwarts), "SHA256:abc" in on_disk(hogwarts)) == (False, False)
    await hogwarts.writer.run(lambda journal: None)
    assert not any(b"SHA256:abc" in path.read_bytes() for path in hogwarts.folder.glob("*-wal"))
    await hogwarts.close()
    await member(await castles())


async def test_a_new_account_never_has_a_deleted_ones_id(hogwarts):
    harry = await member(hogwarts)
    old = harry.person.account.id
    await harry.send("delete account", PASSWORD)
    assert (await member(hogwarts, "Ron")).person.account.id > old


async def test_a_password_that_is_typed_again_unasked_is_not_said_as_an_answer(hogwarts):
    client = await hogwarts.connect()
    await hogwarts.table(client, bots=1, game="trivia")
    await hogwarts.until_asked("answer", client)
    await client.send("login Harry", "a slip", "swordfish99")
    assert (b"swordfish" in client.output, client.decision.kind) == (False, "answer")


async def test_strangers_guesses_do_not_lock_the_owner_out(castles):
    hogwarts = await castles(guesses_per_account=1)
    await (await member(hogwarts, origin=Origin("home"))).drop()
    stranger = await hogwarts.connect(origin=Origin("away"))
    assert "Too many" in await stranger.send(*["login harry not this"] * 2)
    await member(hogwarts, verb="login", origin=Origin("home"))


async def test_a_login_that_is_turned_away_in_a_rush_is_no_wrong_guess(castles, monkeypatch):
    hogwarts = await castles(guesses_per_account=1)
    await (await member(hogwarts)).drop()
    with monkeypatch.context() as rush:
        rush.setattr("hogwarts_mud.castle.passwords._MOST_WAITING", 0)
        assert "Many people" in await (await hogwarts.connect()).send(f"login Harry {PASSWORD}")
    await member(hogwarts, verb="login")


async def test_an_account_cannot_be_kicked_out_of_its_result_or_sit_twice(hogwarts):
    harry, ron = [await member(hogwarts, name) for name in ("Harry", "Ron")]
    await harry.send("host trivia pace=untimed")
    await ron.send("join 1")
    await (await hogwarts.connect()).send(f"resume {ron.objects('table')[0]['resume']}")
    ron = await member(hogwarts, "Ron", "login")
    await ron.send("join 1 team=Reds")
    await harry.send("start")
    assert "counts for Ron" in (await harry.refusal("kick ron"))["text"]
    await ron.drop()
    await harry.send("kick ron")
    await hogwarts.play_until([harry], lambda: harry.objects("game_over"))
    assert [each.rated for each in (await standings(hogwarts)).values()] == [1, 1]
