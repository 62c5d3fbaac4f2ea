"""Who may send a private message to whom, and how long `ignore` holds."""

import pytest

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
    assert "`invite`" in (await bob.refusal("tell ann psst"))["text"]
    await ann.send("say hello, Bob")
    assert await reaches(bob, "tell ann", ann)
    assert await reaches(ann, "reply", bob)

    await cy.send("host trivia", "invite di")
    await di.send("accept")
    await ann.send("join 1", "leave")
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


async def test_a_teams_talk_is_recorded_for_operators_alone(hogwarts, people):
    ann, bob, cy, di = people
    await start_in_teams([ann, bob], [cy, di])
    await cy.drop()
    assert await reaches(ann, "team", bob)
    back = await hogwarts.resume(cy)
    await back.send("replay 1 text")
    assert b"psst" not in back.output
    assert "(to the team) psst" in await hogwarts.admin("replay 1")
