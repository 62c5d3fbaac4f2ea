"""The daily puzzles, as their players see them."""

import json
from datetime import date

import pytest

from hogwarts_mud.daily.puzzles import next_questions
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.text.dates import DAY
from tests.support.castle import PASSWORD, Harness
from tests.support.keys import KEY
from tests.support.world import WORLD


def data_of(client, topic):
    return [each["data"] for each in client.objects("text") if each.get("topic") == topic][-1]


async def quiz_of(client):
    await client.send("daily")
    return data_of(client, "daily")["puzzles"][-1]


async def answer(hogwarts, client, questions=10, right=0):
    """Goes on with the daily quiz, and returns the questions that were put."""
    await client.send("daily quiz")
    put = []
    for number in range(questions):
        put.append((await hogwarts.play_until([], lambda: client.decision)).text)
        events = [e for record in hogwarts.records(client.table) for e in record["events"]]
        key = [e["answer"] for e in events if e["kind"] == "question_drawn"][-1]
        await client.send(f"answer {key}" if number < right else "pass")
    return put


def cup(hogwarts):
    return sum(points for (points,) in hogwarts.query("SELECT points FROM cup"))


async def test_a_day_has_one_quiz_which_no_other_day_or_server_has(hogwarts, tmp_path):
    harry = await hogwarts.register()
    first = await answer(hogwarts, harry)
    await hogwarts.restart(crash=True)
    assert await answer(hogwarts, await hogwarts.connect()) == first
    await hogwarts.restart(down=DAY)
    await answer(hogwarts, await hogwarts.connect(), 1)
    assert hogwarts.opening(1)["seed"] == hogwarts.opening(2)["seed"] != hogwarts.opening(3)["seed"]
    assert hogwarts.query("SELECT count(DISTINCT question_id) FROM daily_questions") == [(20,)]
    other = await Harness.open(tmp_path / "other", seed=2)
    try:
        assert await answer(other, await other.connect(), 2) != first[:2]
    finally:
        await other.close()


def test_the_whole_box_is_asked_before_a_question_returns_and_none_returns_soon():
    box, asked = WORLD.games["quiz"].materials["pack"]["entries"][:80], []
    for day in range(24):
        asked += map(question_id, next_questions(box, asked, bytes([day])))
    size = len(set(asked))
    assert size > 70 and len(set(asked[:size])) == size
    assert all(each not in asked[max(at - 30, 0) : at] for at, each in enumerate(asked))


async def test_a_first_try_earns_points_a_streak_a_place_and_lines_to_share(hogwarts):
    await hogwarts.restart(server={"public_url": "https://castle.example"})
    harry, ron = await hogwarts.register(), await hogwarts.register("Ron")
    await answer(hogwarts, ron)
    await answer(hogwarts, harry, right=7)
    own = data_of(harry, "daily")["puzzles"][-1]
    assert harry.objects("game_over") and own["points"] == 10 and cup(hogwarts) == 12
    assert [each["name"] for each in own["board"]] == ["Harry", "Ron"]
    assert own["share"][2:] == ["Y Y Y Y Y Y Y N N N", "Streak: 1 day", "https://castle.example"]
    assert hogwarts.query("SELECT * FROM results") == []
    assert "played alone" in await harry.ask("rematch")
    assert "7 of 10 right" in await harry.ask("daily quiz") and not harry.decision
    assert "there you stay" in await harry.ask("house slytherin")

    await hogwarts.restart(down=DAY)
    await answer(hogwarts, await hogwarts.login())
    await hogwarts.restart(down=2 * DAY)
    profile = await (await hogwarts.connect()).ask("profile Harry")
    assert "Daily quiz: streak 0 days, best 2; played 2, 12 points." in profile


async def test_the_case_follows_the_week_and_the_quicker_solver_is_first(hogwarts):
    harry, ron = await hogwarts.register(), await hogwarts.register("Ron")
    for client in (harry, ron):
        await client.send("daily case")
    assert harry.decision.text == ron.decision.text
    weekday = date.fromisoformat(data_of(ron, "news")["daily"]["day"]).isoweekday()
    assert hogwarts.opening(1)["terms"] == {"level": weekday}
    guest = await hogwarts.connect()
    await guest.send("daily case", "resign")
    solution = " ".join(data_of(guest, "summary")["solution"])
    for client in (ron, harry):
        await hogwarts.clock.advance(61)
        await client.send(f"accuse {solution}")
    own = data_of(harry, "daily")["puzzles"][0]
    assert [each["name"] for each in own["board"]] == ["Ron", "Harry"] and cup(hogwarts) == 20
    assert own["share"][1:3] == ["Solved, in 2 min 2 sec", "Y Y Y Y"]


async def test_starting_uses_up_the_try(hogwarts):
    harry = await hogwarts.register()
    await answer(hogwarts, harry, 2, right=2)
    await hogwarts.play_until([], lambda: harry.decision)
    await harry.send("daily quiz")
    assert harry.decision
    await harry.send("daily prophet")
    assert "daily prophet" in json.dumps(hogwarts.records())  # as an answer
    assert "Your try waits" in await harry.ask("leave")
    await answer(hogwarts, harry, 1)
    await hogwarts.restart(crash=True)
    harry = await hogwarts.login()
    assert harry.table == 1 and "Today's" not in harry.output.decode().split("Welcome back")[-1]
    await hogwarts.play_until([], lambda: harry.decision)
    assert "played alone" in await harry.ask("auto")
    await harry.send("resign")
    assert "not finished" in await harry.ask("daily quiz")
    own = await quiz_of(harry)
    assert (own["board"], own["streak"]["best"], cup(hogwarts)) == ([], 0, 0)
    assert hogwarts.games("id") == [1]


async def test_two_connections_at_once_get_one_try(hogwarts):
    harry = await hogwarts.register(key=KEY)
    harry.feed("daily case\n")
    await hogwarts.connect(output="pipe", key=KEY, command="daily case")
    assert hogwarts.games("id") in ([1], [2]) and len(await hogwarts.tables()) == 1


@pytest.mark.parametrize("landing", [False, True])
async def test_a_failed_write_neither_loses_a_try_nor_pays_it_twice(hogwarts, landing):
    harry = await hogwarts.register()
    await harry.send("daily case")
    hogwarts.disk.fail(1, landing)
    await harry.send("pass")
    await hogwarts.clock.advance(5)
    await harry.send("pass")
    await hogwarts.restart(crash=True)
    assert "0 of 4" in await (await hogwarts.login()).ask("daily case") and cup(hogwarts) == 2


async def test_a_try_begun_before_midnight_belongs_to_its_own_day(hogwarts):
    harry = await hogwarts.register()
    await answer(hogwarts, harry, 9)
    begun = data_of(harry, "news")["daily"]["day"]
    await hogwarts.restart(down=DAY)
    harry = await hogwarts.login()
    await answer(hogwarts, harry, 1)
    assert data_of(harry, "daily")["day"] == begun
    own = await quiz_of(harry)
    assert (own["status"], own["streak"]["current"], own["board"]) == ("new", 1, [])


async def test_a_guests_try_becomes_the_accounts_first_and_never_a_second(hogwarts):
    guest = await hogwarts.connect()
    await answer(hogwarts, guest, right=10)
    own = await quiz_of(guest)
    assert own["share"] and (own["streak"], own["board"], cup(hogwarts)) == (None, [], 0)
    await guest.send(f"register Harry {PASSWORD}")
    assert (await quiz_of(guest))["board"][0]["name"] == "Harry" and cup(hogwarts) == 10

    again = await hogwarts.connect()
    await answer(hogwarts, again, 9)
    await again.send(f"login Harry {PASSWORD}")
    await hogwarts.play_until([], lambda: again.decision)
    assert "not your account's first try" in await again.ask("pass")
    assert (await quiz_of(again))["solved"] and cup(hogwarts) == 10

    await (await hogwarts.register("Ron")).send("quit")
    ron = await hogwarts.connect()
    await answer(hogwarts, ron, 4)
    await ron.send("leave", f"login Ron {PASSWORD}")
    await answer(hogwarts, ron, 6)
    assert hogwarts.games("id") == [1, 2, 3] and cup(hogwarts) == 12


async def test_nobody_else_sees_a_try_until_its_day_is_over(hogwarts):
    harry, ron = await hogwarts.register(), await hogwarts.register("Ron")
    await answer(hogwarts, harry, 1)
    await harry.send("invite Ron")
    ((state,),) = hogwarts.query("SELECT state FROM tables")
    stored = ("replay 1", "csv 1", "seed 1", "review 1")
    code = json.loads(state)["access"]["code"]
    for typed in ("watch 1", "watch Harry", "next", "join 1", f"join 1 {code}", "accept", *stored):
        await ron.refusal(typed)
    assert "table 1" not in (await ron.ask("tables", "who", "look")).lower()
    await answer(hogwarts, harry, 9)
    for typed in stored:
        assert "Until its day is over" in (await ron.refusal(typed))["text"]
    assert "place,name" in await harry.ask("csv 1")
    await hogwarts.restart(down=DAY)
    assert "place,name" in await (await hogwarts.connect()).ask("csv 1")


async def test_the_board_and_the_news_mind_ignoring_bans_and_erasure(hogwarts):
    harry, ron = await hogwarts.register(), await hogwarts.register("Ron")
    await answer(hogwarts, harry)
    await ron.send("quit")
    await harry.send("owl Ron Your go")
    ron = await hogwarts.login("Ron")
    news = [each["text"] for each in ron.objects("text") if each.get("topic") == "news"][-1]
    assert "daily quiz" in news and "Played by Harry." in news and "1 owl waiting" in news
    assert "Played by" not in await (await hogwarts.connect()).ask(
        "ignore Harry", f"register Neville {PASSWORD}"
    )
    await harry.send("export")
    assert harry.objects("export")[-1]["data"]["daily_tries"][0]["points"] == 2
    await hogwarts.admin("ban Harry 1h cheating")
    assert (await quiz_of(ron))["board"] == []
    await hogwarts.admin("accounts delete Harry --yes")
    assert hogwarts.query("SELECT * FROM daily_tries") == [] and cup(hogwarts) == 0
