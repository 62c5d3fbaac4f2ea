"""What an operator does with accounts, on admin@ and the command line."""

import asyncio
import json
import re
import time
from contextlib import closing

import pytest

from hogwarts_mud.app.account_requests import answer_requests, keep_answering
from hogwarts_mud.store.accounts import Request
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.journal import Journal
from tests.support.castle import PASSWORD
from tests.support.keys import KEY
from tests.support.playing import HOUR, quiz_until, win

NAME, ADDRESS = "Zebulon", "192.0.2.77"


async def command_line(hogwarts, *arguments):
    """Runs `accounts …` with no server."""
    return await asyncio.to_thread(hogwarts.run, "accounts", *arguments)


async def beside_the_server(hogwarts, *arguments):
    """Runs `accounts …` while the server has the folder, and looks for requests as `serve` does."""
    with hogwarts.app.store.database.claimed():
        running = asyncio.create_task(command_line(hogwarts, *arguments))
        while not running.done():
            await answer_requests(hogwarts.app)
            await asyncio.wait([running], timeout=0.01)
    await hogwarts.clock.advance(3)
    assert running.result().exit_code == 0, running.result().output
    return running.result().stdout


def found_in(folder, *words):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [
        (p.name, w) for p in files for w in words if w.lower().encode() in p.read_bytes().lower()
    ]


@pytest.fixture
async def club(castles, known_world):
    """Zebulon has beaten Ann, and is playing her again. Each has had words about the other."""
    hogwarts = await castles(world=known_world)
    zeb = await hogwarts.register(NAME, address=ADDRESS, key=KEY)
    ann = await hogwarts.register("Ann", address="192.0.2.1")
    await zeb.send(f"host trivia pace=instant charms=1 team={NAME}")
    await ann.send("join 1")
    await zeb.send("start", "say my own words")
    await ann.send(f"say hello {NAME.lower()}!")
    await quiz_until(hogwarts, lambda: zeb.decision and zeb.decision.kind == "answer", zeb, ann)
    await zeb.send("answer I live at Spinners End", "report that was hard")
    await win(hogwarts, zeb, ann)
    await zeb.send("report Ann she was slow")
    await ann.send(f"report {NAME} he was rude", f"ignore {NAME}")
    await hogwarts.table(zeb, ann, pace="untimed")
    return hogwarts, zeb, ann


async def test_a_class_is_given_accounts_and_passwords_that_work(hogwarts):
    made = await command_line(hogwarts, "add", "Ann", "Bob", "--safe-talk")
    passwords = dict(re.findall(r"(\w+) +([a-z]+-[a-z]+-[a-z]+-\d\d)\n", made.stdout))
    assert "Welcome back" in await (await hogwarts.connect()).ask(f"login Bob {passwords['Bob']}")
    refused = await command_line(hogwarts, "add", "Cy", "ann")
    assert (refused.exit_code, "Name 2 of 2: Ann is a registered" in refused.output) == (1, True)
    listed = (await command_line(hogwarts, "list", "--json")).stdout
    rows = [(row["name"], row["safe_talk"]) for row in map(json.loads, listed.splitlines())]
    assert (rows, "argon" in listed) == ([("Ann", True), ("Bob", True)], False)
    assert json.loads((await command_line(hogwarts, "export", "ann")).stdout)["name"] == "Ann"
    acts = [each["act"] for each in hogwarts.audit()]
    assert acts == ["accounts add", "accounts list", "accounts export"]
    assert found_in(hogwarts.folder, *passwords.values()) == []


async def test_a_running_server_takes_safe_talk_and_a_reset_from_the_command_line(hogwarts):
    ann = await hogwarts.register("Ann")
    await beside_the_server(hogwarts, "safetalk", "Ann", "on")
    assert "set phrases" in ann.news()
    password = (await beside_the_server(hogwarts, "reset", "Ann")).split()[-1]
    assert "reset your password" in ann.news()
    assert "Welcome back" in await (await hogwarts.connect()).ask(f"login Ann {password}")


async def test_a_rename_reaches_all_that_players_see_and_a_mute_follows_it(club):
    hogwarts, zeb, ann = club
    await hogwarts.admin(f"mute {NAME}")
    await beside_the_server(hogwarts, "rename", NAME, "Percy")
    assert "You are muted" in await zeb.ask("say hello")
    for typed in ("who", "tables", "leaderboard", "history", "replay 1", "ignore"):
        told = await ann.ask(typed)
        assert ("Percy" in told, NAME in told) == (True, False), typed
    await hogwarts.restart()
    assert "Percy" in (await hogwarts.tables())[2]
    assert "You are muted" in await (await hogwarts.login("Percy")).ask("say hello")
    assert "Percy" in await (await hogwarts.login("Ann")).ask("ignore")
    assert "Percy (say): my own words" in await hogwarts.admin("reports show 2")


async def test_a_rename_is_refused_if_a_table_has_the_name_already(hogwarts):
    await hogwarts.table(await hogwarts.register("Ann"), await hogwarts.connect("Bob"))
    minerva = await hogwarts.connect(operator="Minerva")
    assert "At table 1 another is called Bob" in await minerva.ask("accounts rename Ann Bob")
    assert hogwarts.audit() == []


@pytest.mark.parametrize("way", ["admin@", "server running", "server stopped"])
async def test_erasing_leaves_nothing_in_the_data_folder(club, way):
    hogwarts, zeb, ann = club
    old_lines = [{"event": "arrived", "address": ADDRESS, "account": each} for each in (NAME, None)]
    old_lines += [{"act": "kick", "detail": f"{NAME} rude"}, {"address": "192.0.2.1"}]
    log = hogwarts.folder / "server.log.1"
    log.write_text("".join(json.dumps(each) + "\n" for each in old_lines))
    await hogwarts.admin(f"mute address {ADDRESS} forever because of {NAME}")
    await hogwarts.admin(f"accounts rename {NAME} Percival")
    if way != "server running":
        await hogwarts.admin("ban Percival forever rude")
    traces = NAME, "Percival", ADDRESS, KEY.fingerprint, "Spinners End", "my own words"
    assert {word for _, word in found_in(hogwarts.folder, *traces)} == set(traces)
    if way == "admin@":
        told = await hogwarts.admin("accounts delete Percival")
    elif way == "server running":
        told = await beside_the_server(hogwarts, "delete", "Percival")
    else:
        await hogwarts.stop()
        told = (await command_line(hogwarts, "delete", "Percival")).stdout
    if ann.connected:
        await ann.send("report Percival too late", "set bell off")
    await hogwarts.clock.advance(3)
    assert ("backup" in told, zeb.connected, found_in(hogwarts.folder, *traces)) == (
        True,
        False,
        [],
    )
    assert json.loads(log.read_text().splitlines()[-1]) == old_lines[-1]
    assert hogwarts.audit()[-1]["detail"] == "account 1"
    await hogwarts.restart()
    ann = await hogwarts.login("Ann")
    await ann.send("resign", "yes")
    assert [hogwarts.run("verify", game).exit_code for game in (1, 2)] == [0, 0]
    assert found_in(hogwarts.folder, *traces) == []


async def test_erasing_needs_the_exact_name(hogwarts):
    ali, minerva = await hogwarts.register("Ali"), await hogwarts.connect(operator="Minerva")
    assert "exactly: Ali" in await minerva.ask("accounts delete All")
    assert (ali.connected, "not a command" in await ali.ask("accounts delete Ali")) == (True, True)


async def test_a_player_who_deletes_their_account_leaves_the_reports_about_it(club):
    hogwarts, zeb, _ = club
    await zeb.send("delete account", PASSWORD)
    reports = await hogwarts.admin("reports")
    assert (f"{NAME}: he was rude" in reports, "she was slow" in reports) == (True, False)
    assert "Spinners End" not in await hogwarts.admin("replay 1")


async def test_the_banned_leave_the_leaderboard_until_the_ban_ends(club):
    hogwarts, _, ann = club
    await hogwarts.admin(f"ban {NAME} 1h")
    assert NAME not in await ann.ask("leaderboard")
    assert "no profile" in await ann.ask(f"profile {NAME}")
    assert "won 1 of 1" in await hogwarts.admin(f"profile {NAME}")
    await hogwarts.clock.advance(HOUR)
    assert NAME in await ann.ask("leaderboard")


async def test_a_request_is_tried_once_and_a_fault_holds_up_no_other(hogwarts, monkeypatch):
    async def fail(*_, **__):
        raise KeyError

    await hogwarts.register("Ann")
    asked = ("reset", "hash"), ("rename", "Bea"), ("safetalk", "on")
    with closing(Journal(hogwarts.app.store.database)) as journal:
        with journal.writing():
            for act, value in asked:
                journal.requests.add(Request(act, 1, value), 0, time.time() + 30)
        monkeypatch.setattr(hogwarts.app.store, "reset_password", fail)
        answer = hogwarts.app.store.answer_request
        monkeypatch.setattr(
            hogwarts.app.store, "answer_request", lambda n, *a: (fail if n == 3 else answer)(n, *a)
        )
        with pytest.raises(KeyError):
            await answer_requests(hogwarts.app)
        await answer_requests(hogwarts.app)
        assert [journal.requests.answer_to(number)[0] for number in (1, 2)] == [False, True]
    assert [each["act"] for each in hogwarts.audit()] == ["accounts rename", "safetalk"]


async def test_an_outage_is_logged_once_however_often_requests_are_looked_for(
    hogwarts, monkeypatch, caplog
):
    looks = [StoreError("away")] * 3 + [None] + [StoreError("away")] * 3 + [asyncio.CancelledError]

    async def look(_):
        if error := looks.pop(0):
            raise error
        return {}

    monkeypatch.setattr("hogwarts_mud.app.account_requests._SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(hogwarts.app.store, "waiting_requests", look)
    with pytest.raises(asyncio.CancelledError):
        await keep_answering(hogwarts.app)
    assert caplog.text.count("requests could not be read") == 2


async def test_the_log_is_cleared_before_the_account_goes(hogwarts, monkeypatch):
    async def cut_off(*_, **__):
        raise StoreError("cut off")

    ann, log = await hogwarts.register("Ann"), hogwarts.folder / "server.log"
    log.write_text(json.dumps({"address": ADDRESS, "account": 1}) + "\n")
    monkeypatch.setattr(hogwarts.app.store, "erase_account", cut_off)
    await ann.send("delete account", PASSWORD)
    assert json.loads(log.read_text()) == {"account": 1}


async def test_on_a_terminal_an_erasure_is_asked_about_first(hogwarts):
    ann, bob, cyd = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    minerva = await hogwarts.connect(output="plain", operator="Minerva")
    await minerva.send("accounts delete Bob", "accounts delete Ann")
    await hogwarts.clock.advance(61)
    assert "Erase Ann for good?" in await minerva.ask("accounts delete Ann")
    assert ann.connected and bob.connected
    await minerva.send("accounts delete Ann", "accounts delete Bob --yes")
    await hogwarts.connect(output="screen", operator="Minerva", command="accounts delete Cyd")
    assert not (ann.connected or bob.connected or cyd.connected)


async def test_one_who_is_erased_after_a_game_has_one_label_and_did_not_leave(castles, known_world):
    hogwarts = await castles(world=known_world)
    ann, zeb = await hogwarts.register("Ann"), await hogwarts.register(NAME)
    await ann.send("host trivia pace=instant charms=1")
    await zeb.send("join 1", "leave", "join 1")
    await ann.send("start")
    await win(hogwarts, ann, zeb)
    assert re.search(r"to \w+, your house in the castle", zeb.output.decode())
    await hogwarts.admin(f"accounts delete {NAME}")
    result = await ann.ask("result")
    assert hogwarts.games("players") == [["Ann", "Departed102"]]
    assert "Departed102" in result and not re.search("who left|stand-in", result)
