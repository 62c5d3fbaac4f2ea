"""A database that the format 2 release left in mid-play opens whole, and its games go on."""

import json
import re
import shutil
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parents[1] / "fixtures/format-2-in-progress.sqlite"
FACTS = json.loads(FIXTURE.with_suffix(".json").read_text())  # as that release sent them
RUNNING, ACCOUNTS = FACTS["running"], FACTS["accounts"]


@pytest.fixture
async def hogwarts(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURE, tmp_path / "old/hogwarts.sqlite")
    return await castles("old")


async def logged_in(hogwarts, name):
    client = await hogwarts.connect()
    assert "Welcome back" in await client.ask(f"login {name} {FACTS['password']}")
    return client


async def seated(hogwarts, game):
    """Everyone who had not left. An account needs no code."""
    clients = {}
    for name, facts in RUNNING[game]["people"].items():
        if name in ACCOUNTS:
            clients[name] = await logged_in(hogwarts, name)
        elif not facts.get("left"):
            clients[name] = await hogwarts.connect()
            await clients[name].send(f"resume {facts['resume']}")
    return clients


def assert_as_it_was(client, game, name):
    facts = RUNNING[game]["people"][name]
    assert (client.table, len(client.events())) == (RUNNING[game]["id"], facts["events"])
    if decision := facts["decision"]:
        same = decision.keys() - {"text"}  # the wording may change
        assert all(getattr(client.decision, key) == decision[key] for key in same)
    else:
        assert client.decision is None


@pytest.mark.parametrize("game", RUNNING)
async def test_a_running_game_is_as_it_was_and_is_played_to_its_end(hogwarts, game):
    for name, client in (await seated(hogwarts, game)).items():
        assert_as_it_was(client, game, name)
    await hogwarts.restart()  # this time from the new format
    clients = await seated(hogwarts, game)
    for name, client in clients.items():
        assert_as_it_was(client, game, name)
    await hogwarts.finish(*clients.values())
    number = RUNNING[game]["id"]
    assert hogwarts.games("status")[number - 1] == "finished"
    assert hogwarts.run("verify", number).exit_code == 0


async def test_every_game_is_listed_and_verified(hogwarts):
    wanted = {game["id"]: ("running", None) for game in RUNNING.values()}
    wanted |= {game["id"]: (game["status"], game["winner"]) for game in FACTS["ended"].values()}
    assert {row["id"]: (row["status"], row["winner"]) for row in hogwarts.games()} == wanted
    reader = await hogwarts.connect()
    for game in FACTS["ended"].values():
        assert hogwarts.run("verify", game["id"]).exit_code == 0
        assert "The seed was" in await reader.ask(f"replay {game['id']} text")


async def test_profiles_histories_and_the_cup_are_as_they_were(hogwarts):
    for name, facts in ACCOUNTS.items():
        client = await logged_in(hogwarts, name)
        await client.send("leave")  # or in mid-question these would be answers
        profile, history = await client.ask("profile"), await client.ask("history")
        assert all(each in profile for each in (facts["house"], *facts["profile"]))
        assert dict(re.findall(r"Game (\d+),.*: (.*)\.", history)) == facts["history"]
    cup = re.findall(r"(\w+): (\d+) point", await client.ask("cup"))
    assert {house: int(points) for house, points in cup} == FACTS["cup"]


async def test_a_standard_game_between_accounts_is_still_rated(hogwarts):
    alba, bryn = (await seated(hogwarts, "standard")).values()
    await hogwarts.finish(alba, bryn, auto=False)
    profile = await alba.ask("profile")
    assert re.search(r"rating \d+, won \d of 2", profile)
    assert ACCOUNTS["Alba"]["profile"][0].partition(",")[0] not in profile


async def test_the_handicap_holds(hogwarts):
    cleo = (await seated(hogwarts, "handicap"))["Cleo"]
    assert cleo.events("terms_agreed")[0]["targets"] == RUNNING["handicap"]["targets"]


async def test_the_open_question_takes_its_answer_and_the_pack_is_still_offered(hogwarts):
    enzo = (await seated(hogwarts, "pack"))["Enzo"]
    await enzo.send(RUNNING["pack"]["answer"])
    assert enzo.events("answered")[-1]["verdict"] == "right"
    guest, pack = await hogwarts.connect(), FACTS["pack"]
    assert f"has {pack['questions']} questions" in await guest.ask("packs")
    await guest.send(f"play trivia pack={pack['name']} pace=instant")
    assert (await hogwarts.until_asked("answer", guest)).text.startswith("What is")


async def test_the_private_game_keeps_its_door_its_marks_its_talk_and_a_left_seat(hogwarts):
    game, clients = RUNNING["team"], await seated(hogwarts, "team")
    stranger = await hogwarts.connect()
    for verb in ("watch", "replay"):
        await stranger.refusal(f"{verb} {game['id']}")
    for name, client in clients.items():
        assert game["people"][name]["mark"] in await client.ask("notes")
    told = await hogwarts.admin(f"replay {game['id']} text")
    assert all(words in told for words in game["talk"])
    await stranger.send(f"resume {game['people']['Lev']['resume']}")
    assert_as_it_was(stranger, "team", "Lev")
    await stranger.send("team I am back")
    assert b"I am back" in clients["Kit"].output
    assert b"I am back" not in clients["Juno"].output


async def test_the_expelled_account_is_still_not_heard(hogwarts):
    faye, gwen = (await seated(hogwarts, "expelled")).values()
    await faye.send("say it was Binns", "chat it was Binns", "tell Gwen it was Binns")
    assert b"it was Binns" not in gwen.output


async def test_the_ban_and_the_mute_last_for_ever(hogwarts):
    await hogwarts.restart(down=400 * 86400)
    banned = await hogwarts.connect(output="pipe", address=FACTS["banned_address"])
    assert b"You are banned" in banned.output
    muted = await logged_in(hogwarts, FACTS["muted_account"])
    assert "muted" in (await muted.refusal("say hello"))["text"]


async def test_the_reports_reach_the_operator(hogwarts):
    listed, question = await hogwarts.admin("reports"), FACTS["reported_question"]
    for each in FACTS["reported_players"]:
        assert re.search(f"{each['by']}.* reports {each['about']}: {each['note']}", listed)
    (stored,) = hogwarts.reports()
    assert stored["player"] == question["by"]
    assert all(stored[key] == question[key] for key in ("game", "question", "note"))
