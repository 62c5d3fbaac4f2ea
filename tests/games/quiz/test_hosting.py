"""What a host has a say over: latecomers, teams, and the quizmaster's own powers."""

import pytest

from tests.games.quiz.rig import agrees, begin, key


async def refused(client, line):
    return (await client.refusal(line))["text"]


async def test_coming_late_does_not_let_a_strange_guest_send_tells(hogwarts):
    await begin(hogwarts, names=["Ann", "Bob"], accounts=True)
    eve = await hogwarts.connect("Eve")
    await eve.send("join 1")
    assert "A guest can tell only" in await refused(eve, "tell Ann hello")


@pytest.mark.parametrize("again", [False, True], ids=["play", "rematch"])
async def test_a_quiz_against_bots_takes_only_those_who_are_invited(hogwarts, again):
    ann, eve = await hogwarts.connect("Ann"), await hogwarts.connect("Eve")
    await ann.send("play quiz questions=1 pace=instant", *["pass", "rematch"] * again)
    assert "an invitation" in await refused(eve, f"join {1 + again}")
    await ann.send("invite Eve")
    assert "You play from the next question" in await eve.ask("accept")


async def test_a_team_invites_its_latecomers_and_is_told_even_in_a_crowd(hogwarts):
    ann, bob, cy, *crowd = [await hogwarts.connect(f"Pupil{n}") for n in range(27)]
    await ann.send("host quiz team=Owls")
    await bob.send("join 1 team=Toads")
    for each in (cy, *crowd):
        await each.send("join 1")
    await ann.send("start")
    eve = await hogwarts.connect("Eve")
    await cy.send("invite Eve")
    assert "needs a team with room, and an `invite`" in await refused(eve, "join 1 team=Toads")
    await bob.send("invite Eve")
    assert await eve.refusal("join 1 team=Owls")
    await eve.send("join 1 team=Pupil1")
    assert "Eve can now answer for your team" in bob.news()


async def test_a_latecomer_in_the_first_seat_is_not_the_next_host(hogwarts):
    ann, _ = await begin(hogwarts, "team=Owls", ["Ann", "Bob"])
    eve = await hogwarts.connect("Eve")
    await ann.send("invite Eve")
    await eve.send("join 1 team=Owls")
    await ann.send("leave")
    assert "for the host, Bob" in await refused(eve, "adjust private=on")


async def test_a_host_kicks_shuts_the_door_and_reads_results_without_answering(hogwarts):
    ann, _ = await begin(hogwarts, names=["Ann", "Bob"])
    eve, di = await hogwarts.connect("Eve"), await hogwarts.connect("Di")
    await eve.send("join 1")
    assert "1,Eve,0" in await ann.ask("csv 1")
    assert "out of the game" in await ann.ask("kick Eve")
    assert "has started" in await refused(ann, "adjust pace=fast")
    assert "notes" not in await refused(ann, "report 5 unfair")
    await ann.send("adjust private=on")
    assert "private" in await refused(di, "join 1")
    await ann.send("adjust private=off")
    assert "You play from the next question" in await di.ask("join 1")
    assert not ann.events("answer_in")
    await ann.send("kick boxing")
    assert ann.events("answer_in")


async def test_an_address_sends_only_so_many_latecomers(hogwarts):
    ann, _ = await begin(hogwarts, "pace=untimed", ["Ann", "Bob"])
    for n in range(100):
        await (guest := await hogwarts.connect(f"Pupil{n}", address="10.0.0.9")).send("join 1")
        await guest.drop()
    eve = await hogwarts.connect("Eve", address="10.0.0.9")
    assert "Too many have come late" in await refused(eve, "join 1")
    await ann.send("invite Eve")
    assert "You play from the next question" in await eve.ask("accept")


async def test_an_untimed_quiz_does_not_wait_for_a_latecomer_who_has_gone(hogwarts):
    (ann,) = await begin(hogwarts, "pace=untimed", ["Ann"])
    eve = await hogwarts.connect("Eve")
    await eve.send("join 1")
    await ann.send("pass")
    await hogwarts.clock.advance(30)
    await eve.drop()
    await ann.send("pass")
    await hogwarts.clock.advance(5)
    assert ann.objects("game_over")


async def test_a_quizmaster_who_comes_back_can_reveal_and_alone_ends_a_pause(hogwarts):
    ann, bob, _ = await begin(hogwarts, "quizmaster=on pace=normal")
    await ann.drop()
    await hogwarts.clock.advance(100)
    ann = await hogwarts.resume(ann)
    await ann.send("reveal", "pause")
    assert bob.events("answer_revealed") and "Ann runs this game" in await refused(bob, "unpause")
    await ann.drop()
    assert "Bob starts the game again" in await bob.ask("unpause")


async def test_an_answer_can_be_overruled_twice(hogwarts):
    ann, bob, cy = await begin(hogwarts, "quizmaster=on")
    await bob.send("xyzzy")
    await cy.send(f"answer {key(cy)}")
    await ann.send("overrule Bob", "overrule Bob")
    assert "overruled twice" in await refused(ann, "overrule Bob")
    await ann.send("overrule Cy")
    assert [each["seat"] for each in bob.events("overruled")] == [2, 2, 3] and agrees(hogwarts)


async def test_a_quiz_does_not_start_with_a_player_in_the_quizmasters_seat(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host quiz bots=1")
    await bob.send("join 1 team=Ann")
    await ann.send("adjust quizmaster=on")
    assert "cannot share a seat" in await refused(ann, "start")
    await bob.send("join 1 team=Owls")
    await ann.send("start")
    assert ann.decision.kind == "reveal"
