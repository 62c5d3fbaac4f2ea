"""Secrets, mutes, bans and names that pass for the staff's: none is shed by coming back."""

import pytest

from tests.support.castle import PASSWORD
from tests.support.keys import KEY, key_of
from tests.support.playing import HOUR, MINUTE, accuse_rightly, accuse_wrongly, start_in_teams, told

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


async def with_bob_expelled(hogwarts, arrive):
    ann, bob, cy = [await arrive(name) for name in ("Ann", "Bob", "Cy")]
    await hogwarts.table(ann, bob, cy)
    await accuse_wrongly(hogwarts, bob, ann, cy)
    await bob.send("leave", "quit")
    return ann, bob, cy


async def try_to_spoil(client):
    await client.send("chat SPOILER", "tell ann SPOILER", "say SPOILER", "emote SPOILER")


@pytest.mark.parametrize("restart", [False, True], ids=["reconnect", "restart"])
async def test_the_silence_of_the_expelled_follows_their_account(hogwarts, restart):
    ann, _, cy = await with_bob_expelled(hogwarts, hogwarts.register)
    if restart:
        await hogwarts.restart(crash=True)
        ann, cy = await hogwarts.login("Ann"), await hogwarts.login("Cy")
    bystander, bob = await hogwarts.connect(), await hogwarts.login("Bob")
    await try_to_spoil(bob)
    assert b"SPOILER" not in ann.output + cy.output + bystander.output
    await accuse_rightly(hogwarts, ann, cy)
    await bob.send("tell ann well played")
    assert "well played" in ann.news()


async def test_the_silence_of_the_expelled_follows_the_seats_code_over_a_restart(hogwarts):
    ann, bob, _ = await with_bob_expelled(hogwarts, hogwarts.connect)
    await hogwarts.restart(crash=True)
    ann, bob = await hogwarts.resume(ann), await hogwarts.resume(bob)
    await bob.send("say SPOILER", "leave")
    await try_to_spoil(bob)
    for typed in ("name SPOILER", f"register SPOILER {PASSWORD}", "host trivia team=SPOILER"):
        await bob.refusal(typed)
    assert b"SPOILER" not in ann.output


async def test_what_the_expelled_say_is_not_retold_to_a_player_who_comes_back(hogwarts):
    ann, bob, _ = await with_bob_expelled(hogwarts, hogwarts.connect)
    await ann.drop()
    await (await hogwarts.resume(bob)).send("say SPOILER")
    assert b"SPOILER" not in (await hogwarts.resume(ann)).output


async def test_a_history_shows_a_private_game_only_to_its_players_and_operators(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    strangers = [await hogwarts.connect(only_watches=True), await hogwarts.register("Cy")]
    await ann.send("host mystery private pace=instant help=deductions", "invite bob")
    await bob.send("join 1")
    await ann.send("start")
    for _ in ("during", "after"):
        for stranger in strangers:
            assert await stranger.ask("history ann") == "Ann has no games to show."
        assert "mystery with Bob" in await bob.ask("history ann")
        assert "mystery with Bob" in await hogwarts.admin("history ann")
        await hogwarts.finish(ann, bob)


@pytest.mark.parametrize(
    "typed",
    [
        "name SomethingRude",
        f"register SomethingRude {PASSWORD}",
        "join 1 team=SomethingRude",
        "host trivia team=SomethingRude",
    ],
)
async def test_a_muted_guest_cannot_speak_through_a_name(hogwarts, typed):
    draco, ann = await hogwarts.connect("Draco", address=SCHOOL), await hogwarts.connect()
    await ann.send("host mystery")
    await hogwarts.admin("mute draco")
    said = await draco.ask(typed)
    await ann.send("who", "tables")
    assert b"SomethingRude" not in ann.output
    assert "You are muted" in said


async def is_heard(speaker, hearer):
    hearer.news()
    await speaker.send("say can you hear me")
    return "can you hear me" in hearer.news()


@pytest.mark.parametrize("restart", [False, True], ids=["reconnect", "restart"])
async def test_a_muted_guest_who_comes_back_is_muted_until_the_mute_ends(hogwarts, restart):
    draco = await hogwarts.connect("Draco", address=SCHOOL)
    await hogwarts.admin("mute draco")
    await (hogwarts.restart() if restart else draco.drop())
    ann, again = await hogwarts.connect(address=HOME), await hogwarts.connect(address=SCHOOL)
    assert not await is_heard(again, ann)
    assert "Draco" in await hogwarts.admin("bans")
    await hogwarts.clock.advance(HOUR)
    assert await is_heard(again, ann)


async def test_a_guests_mute_spares_accounts_other_addresses_and_guests_already_there(hogwarts):
    await (await hogwarts.register("Ann", address=SCHOOL)).drop()
    await hogwarts.connect("Draco", address=SCHOOL)
    classmate, hearer = await hogwarts.connect(address=SCHOOL), await hogwarts.connect()
    await hogwarts.admin("mute draco")
    ann, later = await hogwarts.login("Ann", address=SCHOOL), await hogwarts.connect(address=SCHOOL)
    speakers = [classmate, ann, await hogwarts.connect(address=HOME), later]
    assert [await is_heard(each, hearer) for each in speakers] == [True, True, True, False]
    await hogwarts.admin("unmute draco")
    assert await is_heard(later, hearer)


async def test_a_muted_guest_does_not_shed_the_mute_by_logging_in(hogwarts):
    await (await hogwarts.register("Ann")).drop()
    draco, hearer = await hogwarts.connect("Draco", address=SCHOOL), await hogwarts.connect()
    await hogwarts.admin("mute draco")
    await draco.send(f"login Ann {PASSWORD}")
    assert not await is_heard(draco, hearer)


@pytest.mark.parametrize(
    "name", ["Moderator", "Operator", "Minerva", "M1nerva", "M0derator", "Staff_Ann", "Admin2"]
)
async def test_no_name_passes_for_the_staffs(hogwarts, name):
    hogwarts.add_operator("Minerva", KEY)
    guest = await hogwarts.connect(key=key_of("Draco"))
    for typed in (f"name {name}", f"register {name} {PASSWORD}", f"host trivia team={name}"):
        assert "staff" in await guest.ask(typed)


async def test_an_operator_may_take_their_own_name_and_anyone_a_name_that_merely_begins_alike(
    hogwarts,
):
    hogwarts.add_operator("Minerva", KEY)
    await hogwarts.register("Minerva", key=KEY)
    for name in ("Modesty", "Stafford"):
        assert await (await hogwarts.connect(name)).name() == name


@pytest.mark.parametrize("who", ["draco", SCHOOL])
async def test_a_ban_on_an_address_falls_on_its_guests_and_not_its_accounts(hogwarts, who):
    ann = await hogwarts.register("Ann", address=SCHOOL, key=KEY)
    draco = await hogwarts.connect("Draco", address=SCHOOL)
    await hogwarts.admin(f"ban address {who}")
    assert (ann.connected, draco.connected) == (True, False)
    await hogwarts.restart()
    assert await (await hogwarts.connect(address=SCHOOL, key=KEY)).account() == "Ann"
    ann = await hogwarts.login("Ann", address=SCHOOL)
    await hogwarts.clock.advance(2 * MINUTE)
    assert await is_heard(ann, await hogwarts.connect(address=HOME))


async def test_a_guest_at_a_banned_address_has_a_minute_in_which_only_to_log_in(hogwarts):
    ann = await hogwarts.connect("Ann", address=HOME)
    await hogwarts.admin(f"ban address {SCHOOL}")
    ann.news()
    guest = await hogwarts.connect(address=SCHOOL)
    for typed in ("say hi", "who", "name Draco", "play trivia", f"register Draco {PASSWORD}"):
        assert "banned" in (await guest.refusal(typed))["text"]
    assert ann.news() == ""
    await ann.send("say psst", "chat psst")
    await hogwarts.clock.advance(MINUTE)
    assert (guest.connected, "psst" in told(guest)) == (False, False)
    assert not (await hogwarts.connect(address=SCHOOL, only_watches=True)).connected


async def test_a_ban_on_everyone_at_an_address_falls_on_accounts_too(hogwarts):
    ann = await hogwarts.register("Ann", address=SCHOOL, key=KEY)
    await hogwarts.admin(f"ban everyone {SCHOOL} 1h rowdy")
    assert (ann.connected, "rowdy" in told(ann)) == (False, True)
    for key in (KEY, None):
        assert not (await hogwarts.connect(address=SCHOOL, key=key, output="pipe")).connected
    await hogwarts.login("Ann", address=HOME)


@pytest.mark.parametrize("how", ["mute", "ignore"])
async def test_a_typed_answer_is_no_way_round_a_mute_or_ignoring(hogwarts, how):
    ann, bob, watcher = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyril")]
    await hogwarts.table(ann, bob, game="trivia")
    await watcher.send("watch 1")
    if how == "mute":
        await hogwarts.admin("mute Bob")
    else:
        await ann.send("ignore Bob")
        await watcher.send("ignore Bob")
    await hogwarts.until_asked("answer", bob, ann)
    await bob.send("answer INSULT")
    await hogwarts.until_asked("appeal", bob, ann)
    await bob.send("appeal")
    assert ann.decision.kind == "vote"
    await ann.drop()
    back = await hogwarts.login("Ann")
    await hogwarts.clock.advance(1)
    assert b"INSULT" in bob.output
    await watcher.send("replay 1 text", "replay 1 player", "end")
    assert b"INSULT" not in ann.output + back.output + watcher.output
    assert back.events("answered")[-1]["typed"] == "(not shown)"
    assert "INSULT" in await bob.ask("replay 1")
    assert "INSULT" in await hogwarts.admin("replay 1")
    assert hogwarts.run("verify", "1").exit_code == 0


async def test_only_the_muted_one_of_a_team_has_their_answers_hidden(hogwarts):
    ann, bob, cy, dee = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd", "Dee")]
    await start_in_teams([ann, bob], [cy, dee])
    await hogwarts.admin("mute Dee")
    await hogwarts.until_asked("answer", dee, ann)
    await dee.send("answer INSULT")
    await hogwarts.until_asked("move", ann, dee)
    await hogwarts.until_asked("answer", cy, ann)
    await cy.send("answer honest")
    await hogwarts.until_asked("appeal", cy, ann)
    assert b"INSULT" not in ann.output + cy.output
    assert ann.events("answered")[-1]["typed"] == "honest"


async def test_the_expelled_are_told_who_hears_each_kind_of_talk(hogwarts):
    def arrive(name):  # with one account the game is not rated, so he may talk away from it
        return (hogwarts.register if name == "Bob" else hogwarts.connect)(name)

    await with_bob_expelled(hogwarts, arrive)
    bob = await hogwarts.login("Bob")
    for typed in ("say hello", "emote waves", "chat hello"):
        assert "(to those who know the answer)" in await bob.ask(typed)


async def test_a_ban_is_not_passed_while_the_database_cannot_be_read(hogwarts):
    await hogwarts.admin(f"ban everyone {HOME}")
    hogwarts.disk.unreadable = True
    banned = await hogwarts.connect(output="pipe", address=HOME, key=KEY)
    assert not banned.connected
    assert b"cannot read its database" in banned.output
