"""Teams at a quiz, answers that come too late, and choices by number."""

from dataclasses import replace

import pytest

from hogwarts_mud.games.quiz.game import Quiz
from hogwarts_mud.questions.question import Question
from tests.games.quiz.rig import begin, key, totals
from tests.support.world import WORLD


async def test_a_quizmaster_joins_no_team_and_anyone_may_leave_one(hogwarts):
    ann, bob, cy = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy")]
    await ann.send("host quiz")
    await bob.send("join 1 team=Ann")
    await cy.send("join 1 team=Ann")
    await ann.send("adjust quizmaster=on", "join 1 alone")
    for team in ("Owls", "Bob"):
        assert "their own teams" in (await ann.refusal(f"join 1 team={team}"))["text"]
    await cy.send("join alone")
    assert "not in a team" in (await bob.refusal("join alone"))["text"]
    await bob.send("join 1 team=Owls")
    await ann.send("start")
    await bob.send("pass")
    assert "has started" in (await bob.refusal("join alone"))["text"]
    assert ann.objects("lineup")[0]["names"] == ["Ann", "Owls", "Cy"]


async def test_a_team_is_told_who_answered_and_a_late_answer_why_it_does_not_count(hogwarts):
    ann, bob, cy, di = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cy", "Di")]
    await ann.send("host quiz team=Owls questions=3")
    await bob.send("join 1 team=Owls")
    await cy.send("join 1 team=Owls", "ignore Ann")
    await di.send("join 1")
    await ann.send("start", "xyzzy")
    assert bob.objects("text")[-1]["text"] == 'Ann answered for your team: "xyzzy".'
    assert b"(not shown)" in cy.output and b"xyzzy" not in cy.output + di.output
    for late in ("dragon", "answer dragon", "a", "b", "c", "d"):
        assert "only its first answer counts" in (await bob.refusal(late))["text"], late
    await di.send("pass")
    assert "has closed" in (await di.refusal("dragon"))["text"]
    await hogwarts.admin("mute Ann")
    await hogwarts.clock.advance(6)
    await ann.send("plugh")
    await di.send(key(di))
    assert "(not shown)" in bob.news() and b"plugh" not in bob.output
    rows = hogwarts.run("results", 1).output.splitlines()
    assert rows[1].startswith("1,Di,") and ",1,Di,,1" in rows[1]
    assert rows[2] == '2,Owls,0,0,"Ann, Bob, Cy",0,0'


async def test_safe_talk_hides_what_a_teammate_typed_but_not_what_they_picked(hogwarts):
    ann, kid = await hogwarts.connect("Ann"), await hogwarts.register("Kid")
    await hogwarts.admin("safetalk Kid on")
    await ann.send("host quiz team=Owls questions=2 pace=instant")
    await kid.send("join 1 team=Owls")
    await ann.send("start", "xyzzy")
    assert "Ann answered for your team: (not shown)." in kid.news()
    await ann.send("choices", "a")
    picked = ann.events("choices_read")[-1]["choices"][0]
    assert f'Ann answered for your team: "{picked}".' in [t["text"] for t in kid.objects("text")]
    await kid.send("replay 1 text")
    assert b"xyzzy" not in kid.output


@pytest.mark.parametrize(
    ("choices", "is_taken"),
    [(("Errol", "Hedwig"), True), (("Seven", "Three"), False), (("1991", "Never"), False)],
)
async def test_a_choice_is_picked_by_number_unless_one_has_a_number(castles, choices, is_taken):
    question = Question("Which?", choices[0], (), choices[1:])
    quiz = Quiz({"pack": {"name": None, "entries": [question.stored()]}})
    hogwarts = await castles("numbers", world=replace(WORLD, games={"quiz": quiz}))
    (ann,) = await begin(hogwarts, names=["Ann"])
    await ann.send("choices")
    number = str(ann.events("choices_read")[0]["choices"].index(choices[0]) + 1)
    if is_taken:
        await ann.send(number)
        assert totals(ann) == [750]
    else:
        assert "Type a letter" in (await ann.refusal(number))["text"]
