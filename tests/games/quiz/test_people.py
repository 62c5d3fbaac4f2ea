"""Who is at a quiz: latecomers, a crowd, the muted and the erased; and what they earn."""

import pytest

from tests.games.quiz.rig import agrees, begin, key, totals


def earned(client):
    return next(o["data"]["points"] for o in client.objects("text") if o.get("topic") == "result")


async def answer_rightly(questions, *clients):
    for _ in range(questions):
        right = key(clients[0])
        for each in clients:
            await each.send(f"answer {right}")


async def test_a_shared_first_place_is_a_win_for_each(hogwarts):
    ann, bob, cy = await begin(hogwarts, "questions=5", accounts=True)
    for _ in range(5):
        await cy.send("answer xyzzy")
        await answer_rightly(1, ann, bob)
    assert b"You and Ann share the win!" in bob.output and b"Ann and Bob share" in cy.output
    assert "1st  Bob" in await cy.ask("result") and "3rd  Cy" in await cy.ask("result")
    assert [*map(earned, (ann, bob, cy))] == [12, 12, 2] and agrees(hogwarts)
    assert cy.objects("game_over")[0]["winners"] == ["Ann", "Bob"]
    assert hogwarts.run("games").output.rstrip().endswith("  Ann, Bob")


@pytest.mark.parametrize(
    ("options", "points"),
    [("questions=4 bots=1", 0), ("questions=5 bots=0", 2), ("questions=5 bots=1", 12)],
)
async def test_a_short_or_a_lonely_quiz_earns_less(hogwarts, options, points):
    ann = await hogwarts.register("Ann")
    await ann.send(f"play quiz pace=instant {options}")
    while not ann.objects("game_over"):
        await answer_rightly(1, ann)
    assert earned(ann) == points


async def test_a_win_by_overrulings_earns_only_what_finishing_does(hogwarts):
    master, guest = await hogwarts.connect("Ann"), await hogwarts.connect("Cy")
    bob = await hogwarts.register("Bob")
    await hogwarts.table(master, bob, guest, game="quiz questions=5 quizmaster=on")
    for _ in range(5):
        await bob.send("answer xyzzy")
        await guest.send("answer xyzzy")
        await master.send("overrule Bob", "proceed")
    assert hogwarts.games("winner") == ["Bob"] and earned(bob) == 2


async def test_latecomers_join_teams_and_earn_points_if_they_stay_five_questions(
    hogwarts, tmp_path
):
    ann, cy, di = [await hogwarts.register(name) for name in ("Ann", "Cy", "Di")]
    bob = await hogwarts.connect("Bob")
    await ann.send("host quiz team=Owls questions=6 pace=instant")
    await bob.send("join 1")
    await ann.send("start", "invite Cy")
    assert "cannot take" in (await cy.refusal("join 1 team=Bob"))["text"]
    await cy.send("join 1 team=owls")
    for _ in range(6):
        await bob.send("answer plugh")
        await answer_rightly(1, cy)
        if len(cy.events("scored")) == 3:
            await cy.send("invite Di")
            await di.send("join 1 team=Owls")
    assert [*map(earned, (ann, cy, di))] == [12, 12, 0]
    assert "6 by Cy" in hogwarts.run("replay", 1).output
    hogwarts.run("export", 1, tmp_path / "quiz.json")
    assert agrees(hogwarts) and hogwarts.run("verify", tmp_path / "quiz.json").exit_code == 0


async def test_a_latecomer_is_invited_and_can_be_kicked_but_cannot_be_quizmaster(hogwarts):
    ann = await hogwarts.connect("Ann")
    bob = await hogwarts.register("Bob")
    await ann.send("host quiz quizmaster=on team=Quills", "addbot")
    assert "does not play" in (await bob.refusal("join 1 team=Ann"))["text"]
    await ann.send("adjust private=on", "start", "invite Bob")
    assert "cannot take" in (await bob.refusal("join 1 team=Quills"))["text"]
    assert "You play from the next question" in await bob.ask("accept")
    assert "out of the game" in await ann.ask("kick Bob")


async def test_mutes_ignoring_and_safe_talk_hide_answers_and_limit_team_names(hogwarts):
    ann, bob, cy = await begin(hogwarts, "quizmaster=on", accounts=True)
    di, ed = await hogwarts.connect("Di"), await hogwarts.connect("Ed")
    await hogwarts.admin("mute Bob")
    await hogwarts.admin("mute Ed")
    assert "muted" in (await ed.refusal("join 1 team=Rude"))["text"]
    await ann.send("ignore Cy")
    await bob.send("xyzzy")
    await cy.send("plugh")
    await hogwarts.admin("safetalk Ann on")
    assert "cannot be used" in (await di.refusal("join 1 team=Rude"))["text"]
    await di.send("join 1 team=Owls")
    await ann.send("look", "options", "proceed")
    await di.send("frotz")
    await ann.send("reveal", "look", "proceed", "replay 1 text")
    assert [each["typed"] for each in ann.events("answered")][:3] == ["(not shown)"] * 3
    assert not any(word in ann.output for word in (b"xyzzy", b"plugh", b"frotz"))
    replay = await di.ask("replay 1 text")
    assert "plugh" in replay and "xyzzy" not in replay


@pytest.mark.parametrize("closes", [True, False], ids=["closes later", "never closes"])
async def test_an_answer_to_an_open_question_goes_with_its_account(hogwarts, closes):
    ann, bob = await begin(hogwarts, names=["Ann", "Bob"], accounts=True)
    await ann.send("xyzzy")
    if not closes:
        await ann.send("leave")
        await bob.send("leave")
        await hogwarts.clock.advance(1900)
        assert hogwarts.games("status") == ["abandoned"]
    await hogwarts.admin("accounts delete Ann")
    if closes:
        await hogwarts.finish(bob)
    assert "xyzzy" not in hogwarts.dump() and agrees(hogwarts)


async def test_a_crowd_is_spared_comings_and_goings_and_outlasts_a_crash(hogwarts):
    host, *crowd = await begin(hogwarts, "quizmaster=on", [f"Pupil{n}" for n in range(30)])
    assert b"Pupil29 sits down" in host.output and b"Pupil29 sits down" not in crowd[0].output
    for each in crowd[:20]:
        await each.send(key(each))
    await hogwarts.restart(crash=True)
    host, *crowd = [await hogwarts.resume(each) for each in (host, *crowd)]
    assert [bool(each.decision) for each in crowd] == [False] * 20 + [True] * 9
    for each in crowd[20:]:
        await each.send("pass")
    assert totals(crowd[0]) == [None, *[1500] * 20, *[0] * 9]
    await host.send("proceed", "reveal", "proceed")
    assert "and 11 others share the win" in crowd[0].news() and agrees(hogwarts)
