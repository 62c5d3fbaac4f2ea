"""Who may send a private message to whom, and how long `ignore` holds."""

import pytest

from hogwarts_mud.castle.castle import CROWD
from tests.support.castle import PASSWORD
from tests.support.playing import HOUR, start_in_teams

SCHOOL, ELSEWHERE = "192.0.2.7", "192.0.2.8"


async def reaches(sender, typed, hearer):
    hearer.news()
    await sender.send(f"{typed} psst")
    return "psst" in hearer.news()


async def test_a_guest_can_tell_only_one_who_has_told_answered_or_played_with_them(
    hogwarts, people
):
    ann, bob, cy, di = people
    await bob.send("say hi ann", "chat hi")
    await ann.send("say what a nice day")
    assert "`chat WORDS`" in (await bob.refusal("tell ann psst"))["text"]
    await ann.send("say hello, Bob")
    assert await reaches(bob, "tell ann", ann)
    assert await reaches(ann, "reply", bob)

    await cy.send("host trivia", "invite di")
    await di.send("accept")
    await ann.send("join 1", "leave")
    assert not await reaches(cy, "tell di", di)
    await cy.send("start")
    assert await reaches(cy, "tell di", di)
    assert not await reaches(ann, "tell cy", cy)
    assert await reaches(await hogwarts.register("Eve"), "tell cy", cy)


@pytest.mark.parametrize(
    ("setting", "heard"), [("all", [True, True]), ("accounts", [False, True]), ("off", [False] * 2)]
)
async def test_an_account_keeps_its_choice_and_can_always_be_answered(hogwarts, setting, heard):
    await (await hogwarts.register("Ann")).send(f"set tells {setting}", "quit")
    ann = await hogwarts.login("Ann")
    others = [await hogwarts.connect("Bob"), await hogwarts.register("Cyd")]
    assert [await reaches(each, "tell ann", ann) for each in others] == heard
    invited = ["You invite" in await each.ask("host trivia", "invite ann") for each in others]
    assert invited == heard
    await ann.send("tell bob hello")
    assert await reaches(others[0], "reply", ann)
    await ann.send("set tells off")
    assert not await reaches(others[0], "reply", ann)


async def test_ignore_follows_a_guest_who_reconnects_and_spares_their_classmates(hogwarts):
    ann = await hogwarts.register("Ann")
    bob, mate = [await hogwarts.connect(name, address=SCHOOL) for name in ("Bob", "Mate")]
    await bob.send("quit")
    await ann.send("ignore bob", "quit")
    ann = await hogwarts.login("Ann")
    back, far = await hogwarts.connect(address=SCHOOL), await hogwarts.connect(address=ELSEWHERE)
    assert [await reaches(each, "say", ann) for each in (back, mate, far)] == [False, True, True]
    await back.send(f"register Rob {PASSWORD}")
    assert not await reaches(back, "tell ann", ann)
    await ann.send("ignore", "export")
    assert SCHOOL.encode() not in ann.output
    await hogwarts.clock.advance(HOUR)
    assert await reaches(await hogwarts.connect(address=SCHOOL), "say", ann)


async def test_ignore_follows_an_account_that_comes_back_as_someone_new(hogwarts):
    await (await hogwarts.register("Old", address=SCHOOL)).send("quit")
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob", address=SCHOOL)
    mate = await hogwarts.connect(address=SCHOOL)
    await ann.send("ignore bob")
    await hogwarts.admin("accounts rename Bob Bobby")
    await bob.send("quit")
    back, old = await hogwarts.connect(address=SCHOOL), await hogwarts.login("Old", address=SCHOOL)
    assert [await reaches(each, "say", ann) for each in (back, mate, old)] == [False, True, True]
    await back.send(f"register Rob {PASSWORD}")
    assert not await reaches(back, "tell ann", ann)
    await hogwarts.clock.advance(HOUR)
    assert await reaches(back, "tell ann", ann)


async def test_a_table_does_not_announce_the_names_of_someone_ignored(people):
    ann, bob, cy, _ = people
    await ann.send("host trivia", "ignore bob")
    await cy.send("join 1")
    ann.news()
    await bob.send("join 1", "name Smelly", "join 1 team=Smellier", "leave")
    assert "Smell" not in ann.news()
    assert "Smelly joins the team Smellier" in cy.news()


async def test_a_strange_guest_invites_a_safe_account_only_under_a_ready_made_name(hogwarts):
    kid, guest = await hogwarts.register("Kid"), await hogwarts.connect()
    await hogwarts.admin("safetalk kid on")
    await guest.send("host trivia", "invite kid")
    assert "invites you" in kid.news()
    await guest.send("name WhatSchool")
    assert "not taking that invitation" in (await guest.refusal("invite kid"))["text"]


async def test_in_a_crowd_a_greeting_counts_and_a_report_finds_who_spoke(hogwarts):
    for _ in range(CROWD):
        await hogwarts.connect()
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await bob.send("say hi ann")
    await ann.send("say hello Bob")
    assert await reaches(bob, "tell ann", ann)
    rude = await hogwarts.connect("Rude")
    await rude.send("say NASTY", "name Other")
    await hogwarts.connect("Rude")
    await ann.send("report rude was unkind")
    shown = await hogwarts.admin("reports show 1")
    assert "reports Other" in shown and "NASTY" in shown


async def test_other_games_words_for_a_tell_lead_to_it(people):
    await people[1].send("set tells all")
    for verb in ("msg", "pm", "dm", "/tell", "/w", "page"):
        assert "You tell Bob: hi" in await people[0].ask(f"{verb} bob hi")


async def test_ignore_follows_a_guest_who_registers_and_is_renamed(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.connect("Bob")
    await ann.send("ignore bob")
    await bob.send(f"register Rob {PASSWORD}")
    await hogwarts.restart()
    await hogwarts.admin("accounts rename Rob Robin")
    ann, rob = await hogwarts.login("Ann"), await hogwarts.login("Robin", address=ELSEWHERE)
    assert not await reaches(rob, "tell ann", ann)
    await ann.send("unignore bob")
    assert await reaches(rob, "tell ann", ann)


async def test_nothing_unrecorded_passes_to_or_from_a_rated_games_players(hogwarts):
    ann, bob, friend = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    await hogwarts.table(ann, bob, pace="untimed")
    assert "game 1, which is rated" in (await ann.refusal("tell bob psst"))["text"]
    assert "rated game" in (await friend.refusal("tell ann psst"))["text"]
    assert await reaches(ann, "say", bob)
    await ann.send("away")
    elsewhere = await hogwarts.login("Ann")
    await elsewhere.send("away")
    await elsewhere.refusal("host trivia team=psst")
    for place in ("look", "watch 1"):
        for each in (elsewhere, friend):
            await each.send(place)
        for verb in ("say", "emote", "chat"):
            assert not await reaches(elsewhere, verb, friend)
            assert not await reaches(friend, verb, elsewhere)
    operator = await hogwarts.connect(operator="Minerva")
    assert await reaches(operator, "tell ann", elsewhere)
    assert await reaches(elsewhere, "reply", operator)
    await operator.send("end 1")
    assert await reaches(friend, "tell ann", elsewhere)


async def test_the_last_to_resign_a_rated_game_ends_it_and_both_can_talk(hogwarts):
    ann, bob = [await hogwarts.register(name) for name in ("Ann", "Bob")]
    await hogwarts.table(ann, bob, pace="untimed")
    assert "until it ends you can talk only at a game's table" in await ann.send("resign")
    assert "you can end it" not in (await ann.refusal("say hello"))["text"]
    await bob.send("leave")
    assert "end it: `resume 1`, `resign`." in (await ann.refusal("say hello"))["text"]
    await ann.send("resume 1")
    await ann.send("resign")
    assert await reaches(ann, "tell bob", bob)


async def test_a_teams_talk_is_recorded_for_operators_alone(hogwarts, people):
    ann, bob, cy, di = people
    await start_in_teams([ann, bob], [cy, di])
    await cy.drop()
    assert await reaches(ann, "team", bob)
    back = await hogwarts.resume(cy)
    await back.send("replay 1 text")
    assert b"psst" not in back.output
    assert "(to the team) psst" in await hogwarts.admin("replay 1")
