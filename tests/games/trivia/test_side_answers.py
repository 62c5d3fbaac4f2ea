"""Answering another seat's question in secret, as people meet it."""

import re
from random import Random

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.tables.match import Match
from tests.games.test_conformance import random_game, table
from tests.games.trivia.rig import BOX, packed
from tests.support.world import SETTINGS, events_of

GAME = packed(BOX)
ASKED = "secret side answer"
WINDOW = SETTINGS.paces.normal.window_seconds


@pytest.fixture
async def hogwarts(castles):
    hogwarts = await castles()
    question = {"answer": "Charlie Weasley", "accept": ["Charlie"], "wrong": ["Bill", "Percy"]}
    hogwarts.add_pack("quiz", [{"question": f"Who {n}?", **question} for n in range(5)])
    return hogwarts


async def a_bots_question(hogwarts, output="screen"):
    ann = await hogwarts.connect("Ann", output)
    await ann.send("set state on", "play trivia pack=quiz bots=1")
    await hogwarts.play_until([ann], lambda: is_open_for(ann, 2))
    return ann


def is_open_for(client, seat):
    last = client.events("question_read", "answered")[-1:]
    return bool(last) and (last[0]["kind"], last[0]["seat"]) == ("question_read", seat)


async def anns_question(hogwarts, output="screen", pace="normal", anns_output="pipe"):
    ann, bob = await hogwarts.connect("Ann", anns_output), await hogwarts.connect("Bob", output)
    await hogwarts.table(ann, bob, pace=pace, game="trivia pack=quiz")
    await until_anns_question(hogwarts, ann, bob)
    return ann, bob


async def until_anns_question(hogwarts, ann, bob):
    await hogwarts.play_until([bob, ann], lambda: is_open_for(ann, 1) and not bob.decision)


def marks(client):
    return [(each["right"], each["wrong"]) for each in client.events("side_answers_marked")]


async def test_a_bot_waits_for_a_side_answer_which_is_marked_after_its_own(hogwarts):
    ann = await a_bots_question(hogwarts)
    assert ASKED in ann.screen and "Your turn" not in ann.rows[0] and ann.decision is None
    await hogwarts.clock.advance(2 * WINDOW)
    assert is_open_for(ann, 2)
    await ann.send("charly")
    assert ASKED not in ann.screen and not marks(ann)
    await hogwarts.clock.advance(2)
    assert marks(ann) == [([1], [])] and "On the side, you were right." in ann.screen
    assert [each["side_score"] for each in ann.objects("state")[-1]["players"]] == [1, None]
    for command in ("notes", "look"):
        assert "Right side answers: you 1." in await ann.ask(command)
    await hogwarts.finish(ann)
    assert [each["scores"] for each in ann.events("side_scores_read")] == [[[1, 1]]]
    assert hogwarts.run("verify", 1).exit_code == 0
    assert "Ann gives a right side answer" in str(hogwarts.replay("all"))
    assert "charly" not in str(hogwarts.records())


@pytest.mark.parametrize("typed", ["\r", "pass\r", "no idea\r", "set side off\r"])
async def test_a_bots_question_can_be_skipped(hogwarts, typed):
    ann = await a_bots_question(hogwarts)
    await ann.press(typed)
    assert ASKED not in ann.screen
    await hogwarts.clock.advance(WINDOW)
    assert not is_open_for(ann, 2) and not marks(ann)


async def test_a_program_is_neither_asked_nor_waited_for_but_may_answer(hogwarts):
    ann = await a_bots_question(hogwarts, "json")
    assert ASKED not in ann.output.decode()
    await ann.refusal("charlie")
    await ann.send("side percy")
    assert (await ann.refusal("side charlie"))["reason"] == "stale"
    await hogwarts.clock.advance(WINDOW)
    assert marks(ann) == [([], [1])]


async def test_a_programs_answer_is_never_held(hogwarts):
    ann, _ = await anns_question(hogwarts, anns_output="json")
    await ann.send("charlie")
    assert not is_open_for(ann, 1)


async def test_a_persons_answer_is_held_until_the_side_answers_are_in_even_over_a_restart(hogwarts):
    ann, bob = await anns_question(hogwarts, "plain")
    assert "Your move is held" in await ann.send("charlie")
    await hogwarts.restart()
    again = await hogwarts.resume(bob, output="plain")
    assert ASKED in again.output.decode() and is_open_for(again, 1)
    await again.send("answer map")
    assert again.events("answered")[-1]["verdict"] == "right" and marks(again) == [([], [2])]
    assert hogwarts.run("verify", 1).exit_code == 0


async def test_a_side_answer_survives_a_restart_and_takes_a_letter_once_choices_are_read(hogwarts):
    ann, bob = await anns_question(hogwarts)
    await ann.send("choices")
    await bob.send("abc"[bob.events("choices_read")[-1]["choices"].index("Charlie Weasley")])
    await hogwarts.restart(crash=True)
    again = await hogwarts.resume(ann)
    await again.send("percy")
    assert marks(again) == [([2], [])]


async def test_one_who_ignores_side_questions_is_soon_not_waited_for_and_loses_nothing(hogwarts):
    ann, bob = await anns_question(hogwarts)
    held = []
    for _ in range(3):
        await hogwarts.clock.advance(2)
        held.append("side answers" in await ann.send("zebra"))
        await hogwarts.clock.advance(1.5 * WINDOW - 2)
        assert not is_open_for(ann, 1)
        await until_anns_question(hogwarts, ann, bob)
    assert held == [True, True, False] and "stands in" not in bob.output.decode()


@pytest.mark.parametrize("late", ["1", "answer 1", "pass"])
@pytest.mark.parametrize(("output", "seconds"), [("screen", 30), ("pipe", 4)])
async def test_a_line_that_is_finished_too_late_plays_nothing(hogwarts, late, output, seconds):
    ann, bob = await anns_question(hogwarts, output, "instant")
    await hogwarts.clock.advance(2)
    await bob.press(late[0])
    await ann.send("charlie")
    await hogwarts.clock.advance(seconds)
    records = hogwarts.records()
    assert bob.decision.kind == "roll" and "Too late" in await bob.ask(late[1:])
    assert hogwarts.records() == records
    await bob.send("1")
    assert hogwarts.records() != records


@pytest.mark.parametrize(("pace", "seconds"), [("normal", 20), ("untimed", 37.5)])
async def test_switching_side_questions_off_and_on_does_not_move_the_deadline(
    hogwarts, pace, seconds
):
    ann = await hogwarts.connect("Ann", "plain")
    await ann.send(f"play trivia pack=quiz bots=1 pace={pace}")
    await hogwarts.play_until([ann], lambda: is_open_for(ann, 2) and not ann.decision)
    for _ in range(4):
        assert is_open_for(ann, 2)
        await ann.press("set side off\rset side on\r")
        await hogwarts.clock.advance(seconds / 4)
    await hogwarts.clock.advance(WINDOW)
    assert ann.events("answered")[-1]["seat"] == 2 and "timer" not in str(hogwarts.records())


async def test_a_pause_holds_the_side_question_and_its_time(hogwarts):
    ann, bob = await anns_question(hogwarts, "plain")
    await ann.send("charlie")
    for _ in range(3):
        await hogwarts.clock.advance(2)
        await ann.send("pause")
        await bob.send("pause")
        assert "is paused" in await bob.ask("side charlie")
        await hogwarts.clock.advance(60)
        assert ASKED in await bob.ask("unpause")
    await hogwarts.clock.advance(1.5 * WINDOW - 7)
    assert is_open_for(ann, 1)
    await hogwarts.clock.advance(1)
    assert ann.events("answered")[-1]["verdict"] == "right"


@pytest.mark.parametrize("landing", [False, True])
async def test_a_side_answer_whose_write_fails_counts_only_if_it_landed(hogwarts, landing):
    ann, bob = await anns_question(hogwarts, "plain")
    await ann.send("charlie")
    hogwarts.disk.fail(1, landing)
    assert "could not be saved" in await bob.ask("charlie")
    await hogwarts.clock.advance(2 * WINDOW)
    assert ann.events("answered")[-1]["verdict"] == "right"
    assert marks(ann) == [([2], [])] * landing and hogwarts.run("verify", 1).exit_code == 0


async def test_a_team_has_one_side_answer_and_one_members_skip_is_not_the_others(hogwarts):
    ann, bob, cy, di = [
        await hogwarts.connect(name, "plain") for name in ("Ann", "Bob", "Cy", "Di")
    ]
    await ann.send("host trivia pack=quiz")
    for member in (bob, cy, di):
        await member.send("join 1 team=Owls")
    await ann.send("start")
    await until_anns_question(hogwarts, ann, bob)
    await ann.send("charlie")
    await di.send("")
    assert is_open_for(ann, 1)
    await bob.send("charlie")
    assert "Bob has given your side answer" in cy.news()
    await cy.refusal("side percy")
    assert marks(ann) == [([2], [])]


async def test_a_line_that_names_a_command_or_nearly_does_is_no_side_answer(hogwarts):
    _, bob = await anns_question(hogwarts, "plain")
    records = hogwarts.records()
    for typed in (
        "tell cy 555 0199",
        "signin ABCD1234",
        "kick ann",
        "lgoin harry mimbulus",
        "gtell a secret",
        "page Zed=secret",
        "afk",
        "sya hi",
    ):
        assert "`side WORDS`" in (await bob.refusal(typed))["text"]
    assert hogwarts.records() == records
    assert "Your side answer is in" in await bob.ask("north sea")


async def test_a_code_or_a_password_is_not_said_aloud_as_ones_own_answer_either(hogwarts):
    ann, _ = await anns_question(hogwarts, "json")
    await ann.refusal("signin ABCD1234")
    assert "Did you mean `login`" in await ann.send("lgoin harry mimbulus")
    assert is_open_for(ann, 1)


async def test_a_line_that_was_begun_before_the_question_is_a_command(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob", "screen")
    await hogwarts.table(ann, bob, pace="normal", game="trivia pack=quiz")
    await hogwarts.until_asked("roll", ann, bob)
    await bob.press("meet me after")
    await hogwarts.clock.advance(3)
    await hogwarts.play_until([ann], lambda: is_open_for(ann, 1))
    assert "is not a command" in await bob.ask(" school")
    assert "Your side answer is in" in await bob.ask("charlie")


async def test_gmcp_carries_a_side_question_until_they_are_switched_off(hogwarts):
    ann, bob = await anns_question(hogwarts, "plain")
    await ann.send("choices")
    options = bob.objects("side_question")[-1]["options"]
    assert sorted(options) == ["side Bill", "side Charlie Weasley", "side Percy"]
    await bob.send("set side off")
    await ann.send("percy")
    assert not is_open_for(ann, 1)


async def test_commands_and_talk_still_work_beside_a_side_question(hogwarts):
    ann, bob = await anns_question(hogwarts, "plain")
    records = hogwarts.records()
    await bob.send("say good luck", "tables", "notes", "roll", "auto")
    assert "good luck" in ann.news() and ASKED in await bob.send("options")
    assert hogwarts.records() == records


@pytest.mark.parametrize("typed", ["2", ""])
async def test_a_side_answer_in_the_hermione_window_neither_passes_nor_calls(hogwarts, typed):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.send("play trivia pack=quiz bots=4 pace=instant")
    await hogwarts.until_asked("hermione", ann)
    assert ASKED in ann.screen and "Challenge" in ann.screen
    calls = len(ann.events("hermione_called"))
    await ann.send(typed)
    assert ASKED not in ann.screen and "Challenge" in ann.screen
    assert len(ann.events("hermione_called")) == calls
    await ann.send("hermione")
    assert ann.events("hermione_called")[-1]["seat"] == 1


def choices_made(start, records):
    """What decides whether a player has competed."""
    match = Match(GAME, start)
    match.restore(records[:-1])
    return [match.choices_made(seat, records[-1]) for seat in (1, 2)]


@pytest.mark.parametrize("number", range(3))
def test_side_answers_change_nothing_else_and_a_game_resumes_after_any(number):
    start, random = table(GAME, number, rounds=10), Random(number)
    without = random_game(GAME, start, Random(number))
    arbiter, records = Arbiter(GAME.rules, start), []
    for record in without:
        records.append(arbiter.rerun(record))
        for seat, pending in arbiter.side_pending.items():
            typed = Action("answer", (random.choice(["charlie", "weasley", "toad"]),))
            records.append(arbiter.submit_side(seat, pending.id, typed))
            arbiter = Arbiter(GAME.rules, start)
            assert arbiter.resume(records) is None and seat not in arbiter.side_pending
    events = events_of(records)
    assert [each for each in events if not each.kind.startswith("side")] == events_of(without)
    assert choices_made(start, records) == choices_made(start, without)
    assert records[-1].chance == without[-1].chance and events[-2].kind == "side_scores_read"


async def test_the_log_has_a_bots_question_just_before_its_answer(hogwarts):
    ann = await a_bots_question(hogwarts)
    question = ann.events("question_read")[-1]["question"]
    await ann.send("")
    await hogwarts.clock.advance(2)
    await ann.press("\x1b[5~")
    assert re.search(
        rf"For Oak: {re.escape(question)}( Oak takes the choices|\nOak says)", ann.screen
    )
