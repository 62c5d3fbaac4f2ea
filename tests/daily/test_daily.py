"""The daily puzzles, as their players see them."""

import json
from datetime import UTC, date, datetime

import pytest

from hogwarts_mud.daily.puzzles import next_questions
from hogwarts_mud.questions.dealing import question_id
from hogwarts_mud.questions.question import Question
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
        wrong = "pass" if number else "answer xylophone"
        await client.send(f"answer {key}" if number < right else wrong)
    return put


def solution_of(hogwarts, table):
    events = (event for record in hogwarts.records(table) for event in record["events"])
    return " ".join(next(each["cards"] for each in events if each["kind"] == "solution_hidden"))


async def skip_to(hogwarts, timestamp):
    await hogwarts.restart(down=timestamp - hogwarts.clock.timestamp())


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


def test_the_box_is_asked_evenly_no_question_returns_soon_and_no_day_is_forced():
    box, asked = WORLD.games["quiz"].materials["pack"]["entries"][:100], []
    for day in range(30):
        one, other = (
            {*map(question_id, next_questions(box, asked, bytes([day, n])))} for n in (0, 1)
        )
        assert one != other
        asked += sorted(one)
    assert len(set(asked)) > 90 and max(map(asked.count, asked)) <= 5
    assert all(each not in asked[max(at - 40, 0) : at] for at, each in enumerate(asked))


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


async def test_the_quiz_goes_from_easy_to_hard_and_ends_with_a_score_not_a_win(hogwarts):
    harry = await hogwarts.connect()
    await harry.send("set state on")
    await answer(hogwarts, harry, right=2)
    box = map(Question.restored, WORLD.games["quiz"].materials["pack"]["entries"])
    levels = {each.as_read: each.difficulty for each in box}
    asked = [e["question"] for e in harry.objects("event") if e["kind"] == "question_read"]
    assert [levels[each] for each in asked] == ["easy"] * 4 + ["medium"] * 4 + ["hard"] * 2
    assert harry.objects("state")[-1]["status"].startswith("2 of 10 right")
    assert "You win" not in json.dumps(harry.objects())


async def test_the_case_follows_the_week_and_the_earlier_solver_is_first(hogwarts):
    harry, ron = await hogwarts.register(), await hogwarts.register("Ron")
    for client in (ron, harry):
        await client.send("daily case")
        await hogwarts.clock.advance(3600)
    assert harry.decision.text == ron.decision.text
    weekday = date.fromisoformat(data_of(ron, "news")["daily"]["day"]).isoweekday()
    assert hogwarts.opening(1)["terms"] == {"level": weekday, "daily": True}
    solution = solution_of(hogwarts, 1)
    for client in (ron, harry):
        await hogwarts.clock.advance(61)
        await client.send(f"accuse {solution}")
    own = data_of(harry, "daily")["puzzles"][0]
    board = [(each["name"], each["result"]) for each in own["board"]]
    assert board == [("Ron", "solved"), ("Harry", "solved")] and cup(hogwarts) == 20
    assert own["share"][1:3] == ["Solved, in 1 hr 2 min", "Y Y Y Y"]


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
    assert "cannot be paused" in await harry.ask("pause")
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
    await harry.send(f"accuse {solution_of(hogwarts, 1)}")
    await hogwarts.clock.advance(5)
    await harry.send(f"accuse {solution_of(hogwarts, 1)}")
    await hogwarts.restart(crash=True)
    assert "solved" in await (await hogwarts.login()).ask("daily case") and cup(hogwarts) == 10


async def test_a_try_begun_before_midnight_belongs_to_its_own_day(hogwarts):
    harry = await hogwarts.register()
    await answer(hogwarts, harry, 9)
    begun = data_of(harry, "news")["daily"]["day"]
    await skip_to(hogwarts, data_of(harry, "news")["daily"]["next_at"] + 60)
    harry = await hogwarts.login()
    assert "This is yesterday's" in harry.output.decode()
    await hogwarts.play_until([], lambda: harry.decision)
    await harry.send("pass")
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


async def test_nobody_else_ever_sees_a_try(hogwarts):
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
    assert "place,name" in await harry.ask("csv 1")
    await hogwarts.restart(down=DAY)
    stranger = await hogwarts.connect()
    for typed in stored:
        assert "only its players" in (await stranger.refusal(typed))["text"]


@pytest.mark.parametrize("way", ["pass", "resign"])
async def test_giving_up_the_case_shows_no_solution_and_earns_nothing(hogwarts, way):
    harry = await hogwarts.register()
    await harry.send("set state on", "daily case", way, "result", "replay 1 as all text", "daily")
    told = harry.output.decode()
    assert "stays secret" in told and "That is the whole record" in told
    assert "Under the trapdoor:" not in told and '"solution"' not in told
    own = data_of(harry, "daily")["puzzles"][0]
    assert (own["status"], own["board"], own["streak"]["best"], cup(hogwarts)) == ("done", [], 0, 0)


async def test_passing_every_question_earns_nothing(hogwarts):
    harry = await hogwarts.register()
    await harry.send("daily quiz")
    for _ in range(10):
        await hogwarts.play_until([], lambda: harry.decision)
        await harry.send("pass")
    own = await quiz_of(harry)
    assert (own["result"], own["board"], own["streak"]["best"]) == ("given up", [], 0)
    assert "Question 10" in await harry.ask("replay 1 as all text") and cup(hogwarts) == 0


async def test_a_try_closes_an_hour_after_its_day_and_changes_no_past_cup(hogwarts):
    new_year = datetime(2040, 1, 1, tzinfo=UTC).timestamp()
    await skip_to(hogwarts, new_year - 60)
    harry, ron = await hogwarts.register(), await hogwarts.register("Ron")
    guest = await hogwarts.connect()
    for client in (harry, ron, guest):
        await client.send("daily case")
    accusation = f"accuse {solution_of(hogwarts, 1)}"
    await guest.send(accusation)
    await hogwarts.clock.advance(120)
    await guest.send(f"register Neville {PASSWORD}")
    assert "`resume 1`" in await harry.ask("leave", "daily case") and harry.table == 4
    await harry.send("leave", "resume 1", accusation)
    assert hogwarts.query("SELECT month, points FROM cup") == [("2040-01", 10)]
    await hogwarts.clock.advance(3600)
    assert "day is over" in ron.news() and not ron.decision
    await hogwarts.restart(down=5 * DAY)
    assert hogwarts.games("status") == ["finished", "abandoned"] * 2
    await hogwarts.admin("accounts delete Harry --yes")
    assert hogwarts.query("SELECT month, points FROM cup") == [("2040-01", 0)]


async def test_a_claimed_try_is_the_accounts_to_finish_and_to_replay(hogwarts):
    guest = await hogwarts.connect()
    await answer(hogwarts, guest)
    await guest.send("daily case", "leave", f"register Harry {PASSWORD}", "quit")
    await hogwarts.clock.advance(3600)
    harry = await hogwarts.login()
    await harry.send("daily case", f"accuse {solution_of(hogwarts, 2)}")
    assert cup(hogwarts) == 12 and "xylophone" in await harry.ask("replay 1 text")
    await hogwarts.admin("accounts delete Harry --yes")
    assert "xylophone" not in hogwarts.dump()


async def test_a_guest_is_known_by_their_key_and_forgotten_after_some_days(hogwarts):
    guest = await hogwarts.connect(key=KEY)
    await guest.send("daily case")
    await guest.drop()
    guest = await hogwarts.connect(key=KEY)
    await guest.send("daily case", "pass")
    assert hogwarts.games("status") == ["finished"]
    await hogwarts.restart(down=3 * DAY)
    assert hogwarts.query("SELECT * FROM daily_tries") == []


async def test_accounts_waiting_tries_block_no_game_at_their_address(hogwarts):
    await hogwarts.restart(waiting_per_address=2, tables_per_person=2)
    harry = await hogwarts.register()
    await harry.send("daily case", "leave", "daily quiz", "leave", "play mystery")
    assert harry.table == 3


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
    await ron.send("ignore Harry")
    assert (await quiz_of(ron))["board"] == []
    await ron.send("unignore Harry")
    assert (await quiz_of(ron))["board"]
    await harry.send("export")
    assert harry.objects("export")[-1]["data"]["daily_tries"][0]["points"] == 2
    await hogwarts.admin("ban Harry 1h cheating")
    assert (await quiz_of(ron))["board"] == []
    await hogwarts.admin("accounts delete Harry --yes")
    assert hogwarts.query("SELECT * FROM daily_tries") == [] and cup(hogwarts) == 0


async def test_a_programs_try_is_on_no_board_and_earns_nothing(hogwarts):
    ann, robo = await hogwarts.register("Ann"), await hogwarts.register("Robo")
    await robo.send("program on", PASSWORD)
    for each in (ann, robo):
        await answer(hogwarts, each, right=10)
        await each.send("leave")
    for name, state, board in [("Robo", "off", ["Ann"]), ("Ann", "on", [])]:
        await hogwarts.admin(f"accounts program {name} {state}")
        assert [each["name"] for each in (await quiz_of(ann))["board"]] == board
    assert (await ann.ask("cup")).count(": 0 points") == 4
