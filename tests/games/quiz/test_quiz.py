"""Quiz night, played by typed lines in a whole server."""

import csv

import pytest

from hogwarts_mud.replay.results import _inert
from tests.games.quiz.rig import agrees, begin, key, totals
from tests.support.castle import PASSWORD


@pytest.mark.parametrize("output", ["json", "pipe", "plain", "screen"])
async def test_one_person_plays_it_alone_in_every_output(hogwarts, output):
    ann = await hogwarts.connect("Ann", output, (40, 20))
    await ann.send("play quiz bots=0 questions=1")
    (drawn,) = [e for r in hogwarts.records() for e in r["events"] if e["kind"] == "question_drawn"]
    await ann.send(drawn["answer"])
    assert hogwarts.games("winner") == ["Ann"]


async def test_speed_earns_more_and_choices_earn_half(hogwarts):
    ann, bob, cy = await begin(hogwarts)
    await ann.send(key(ann))
    await hogwarts.clock.advance(15)
    await cy.send("choices")
    assert cy.decision.kind == "pick"
    await cy.send(f"answer {key(cy)}")
    await bob.send(key(bob))
    assert totals(ann) == [1500, 1250, 625]
    await hogwarts.finish(ann, bob, cy)
    assert hogwarts.games("winner") == ["Ann"] and agrees(hogwarts)
    printed = hogwarts.run("results", 1).output
    assert list(csv.reader(printed.splitlines()))[:2] == [
        ["place", "name", "score", "right", "members", "q1", "q2"],
        ["1", "Ann", "1500", "1", "Ann", "1500", ""],
    ]
    assert printed.strip() in await ann.ask("csv")


async def test_nobody_else_is_sent_anything_until_the_question_closes(hogwarts):
    ann, bob, cy = await begin(hogwarts)
    watcher = await hogwarts.connect(only_watches=True)
    await watcher.send("set state on", "watch 1")
    before = len(cy.output), len(watcher.output)
    await ann.send("xyzzy plugh")
    await bob.send("choices", "a")
    assert (len(cy.output), len(watcher.output)) == before
    for each in (ann, cy, watcher):
        await each.send("look", "scoreboard", "replay 1 text")
        assert key(each) not in each.output.decode() and not each.events("answered")
    await cy.send("pass")
    assert ann.events("answered")[0]["verdict"] == "wrong"
    assert not any(b"xyzzy" in each.output for each in (bob, cy, watcher))


async def test_the_scores_stay_up_for_a_while_and_choices_give_no_more_time(hogwarts):
    ann, bob = await begin(hogwarts, "pace=fast", ["Ann", "Bob"])
    await hogwarts.clock.advance(29)
    await bob.send("choices")
    await hogwarts.clock.advance(2)
    assert totals(ann) == [0, 0] and ann.decision is None
    await hogwarts.clock.advance(3)
    await ann.send(key(ann))
    assert ann.events("answer_in") and not ann.objects("error")


async def test_the_quizmaster_sets_the_pace_and_overrules_the_judge(hogwarts):
    ann, bob, cy = await begin(hogwarts, "quizmaster=on")
    await bob.send("xyzzy")
    assert b"xyzzy" not in ann.output and key(ann) not in ann.output.decode()
    assert "Answers in: 1 of 2" in await ann.ask("look")
    assert await cy.refusal("@9 reveal")
    await ann.send("reveal")
    assert ann.events("answered")[0]["typed"] == "xyzzy" and cy.decision is None
    assert "typed" in (await ann.refusal("overrule Cy"))["text"]
    await ann.send("overrule bob")
    assert totals(cy) == [None, 1500, 0]
    await ann.send("proceed", "reveal", "proceed")
    assert hogwarts.games("winner") == ["Bob"] and agrees(hogwarts)


async def test_only_the_time_for_which_a_question_is_open_counts(hogwarts):
    ann, bob, cy = await begin(hogwarts, "quizmaster=on", accounts=True)
    await hogwarts.clock.advance(6)
    await ann.send("pause")
    await hogwarts.clock.advance(60)
    await ann.send("unpause")
    await bob.send(key(bob))
    await hogwarts.clock.advance(3)
    await hogwarts.restart(down=60)
    await hogwarts.clock.advance(60)
    cy = await hogwarts.login("Cy")
    await hogwarts.clock.advance(6)
    await cy.send(key(cy))
    assert totals(cy) == [None, 1400, 1250]


async def test_players_who_run_out_of_time_are_not_the_quizmasters_fault(hogwarts):
    ann, _ = await begin(hogwarts, "quizmaster=on pace=fast", ["Ann", "Bob"])
    await hogwarts.clock.advance(31)
    assert ann.decision.kind == "proceed" and b"ran out" not in ann.output


async def test_a_vague_answer_gets_a_second_try_that_nobody_else_hears_of(hogwarts, tmp_path):
    (pack := tmp_path / "twins.csv").write_text(
        "question,answer,wrong\nWhich twin has one ear?,George Weasley,Fred Weasley\n"
    )
    await hogwarts.stop()
    assert hogwarts.run("questions", "import", pack).exit_code == 0
    await hogwarts.restart()
    ann, bob = await begin(hogwarts, "pack=twins", ["Ann", "Bob"])
    await ann.send("Weasley")
    assert ann.events("answered")[0]["verdict"] == "vague" and b"Weasley" not in bob.output
    await ann.send("george weasly")
    await bob.send("no idea")
    assert hogwarts.games("winner") == ["Ann"] and agrees(hogwarts)


async def test_a_team_gives_one_answer_and_its_name_reaches_a_spreadsheet(hogwarts, tmp_path):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host quiz team=Éclairs questions=1")
    assert await bob.refusal("join 1 team=-A1") and await bob.refusal("join 1 team=\uff1dA1")
    await bob.send("join 1 team=Éclairs")
    await ann.send("start", "choices")
    await bob.send(f"answer {key(bob)}")
    hogwarts.run("results", 1, file := tmp_path / "results.csv")
    assert file.read_text("utf-8") == (
        '\ufeffplace,name,score,right,members,q1\n1,Éclairs,750,1,"Ann, Bob",750\n'
    )
    assert hogwarts.run("results", 1, file).exit_code == 1


@pytest.mark.parametrize("crash", [False, True], ids=["shutdown", "crash"])
async def test_answers_choices_and_a_latecomer_outlast_a_restart(hogwarts, tmp_path, crash):
    names = "Ann", "Bob", "Cy"
    ann, bob, cy = [await hogwarts.register(name) for name in names]
    await hogwarts.table(ann, bob, game="quiz")
    await hogwarts.clock.advance(6)
    await ann.send(key(ann))
    await bob.send("choices")
    await cy.send("join 1")
    choices = bob.decision.options
    await hogwarts.restart(crash)
    ann, bob, cy = [await hogwarts.login(name) for name in names]
    assert (ann.decision, bob.decision.options, cy.decision) == (None, choices, None)
    await bob.send("pass")
    await cy.send(key(cy))
    await hogwarts.finish(ann, bob, cy)
    assert totals(cy) == [1400, 0, 1500] and agrees(hogwarts)
    assert "You win" in await cy.ask("replay 1 as Cy text")
    assert "1,Cy,1500,1,Cy,,1500" in hogwarts.run("results", 1).output
    hogwarts.run("export", 1, tmp_path / "quiz.json")
    assert hogwarts.run("verify", tmp_path / "quiz.json").exit_code == 0


async def test_a_latecomer_to_a_private_quiz_needs_its_code_and_gets_one_seat(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    way_in = (await ann.ask("host quiz private watch=on")).split("`")[1]
    await ann.send("start")
    assert "private" in (await bob.refusal("join 1"))["text"]
    assert "You play from the next question" in await bob.ask(way_in)
    await bob.send("leave", "name Robert")
    assert "already" in (await bob.refusal(way_in))["text"]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=A1", " =A1", "\uff1dA1"])
def test_no_name_becomes_a_formula(name):
    assert _inert(name) == f"'{name}"


async def test_an_erased_players_wrong_answers_go_and_the_quiz_still_verifies(hogwarts):
    ann = await hogwarts.register("Ann")
    await ann.send("play quiz bots=1 questions=1 pace=instant", "xyzzy")
    await ann.send("delete account", PASSWORD)
    assert "(not shown)" in str(hogwarts.records()) and "xyzzy" not in str(hogwarts.records())
    assert agrees(hogwarts)
