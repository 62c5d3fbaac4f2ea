"""Renaming or erasing an account leaves alone whatever else has its name."""

import json

import pytest

from hogwarts_mud.text import names
from tests.accounts.test_managing import beside_the_server, found_in
from tests.support.castle import PASSWORD
from tests.support.keys import KEY
from tests.support.playing import quiz_until


def details(hogwarts):
    return [each["detail"] for each in hogwarts.audit()]


async def played(hogwarts, *people):
    await hogwarts.table(*people, pace="untimed")
    for each in people:
        await each.send("say good luck")
    await hogwarts.admin(f"end {len(hogwarts.games())}")
    for each in people:
        await each.send("leave")
    await hogwarts.clock.advance(1)


async def test_a_kicked_guest_cannot_clear_the_logs_by_registering_and_deleting(hogwarts):
    await hogwarts.connect("Bob")
    await hogwarts.admin("kick Bob rude")
    log = hogwarts.folder / "server.log"
    log.write_text(
        kick := '{"time": "2027-01-15T08:00:00+00:00", "act": "kick", "detail": "Bob"}\n'
    )
    await hogwarts.clock.advance(1)
    bob = await hogwarts.register("Bob")
    for act in ("warn Bob be kind, Bob", "announce Bob has won"):
        await hogwarts.admin(act)
    await bob.send("delete account", PASSWORD)
    assert details(hogwarts) == ["Bob rude", "account 1 be kind, Bob", "Bob has won"]
    assert log.read_text() == kick


async def test_erasing_an_ordinary_word_spares_the_structure_of_what_is_stored(
    hogwarts, monkeypatch
):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    assert "confusing" in await (await hogwarts.connect()).ask("name Address")
    monkeypatch.setattr(names, "_KINDS", set())  # as in an earlier release
    words = "game", "address", "account", "until", "say", "SHA256"
    await hogwarts.admin(f"accounts add {' '.join(words)}")
    await hogwarts.table(ann, bob, pace="untimed")
    await bob.send("say hello")
    await ann.send("report Bob rude")
    for act in ("replay 1 as all", "ban address 192.0.2.99", "mute Ann", f"ban {KEY.fingerprint}"):
        await hogwarts.admin(act)
    before = details(hogwarts)[1:]
    for word in words:
        await hogwarts.admin(f"accounts delete {word}")
    assert details(hogwarts)[:5] == [" ".join(f"account {n}" for n in range(3, 9)), *before]
    assert KEY.fingerprint in await hogwarts.admin("bans")
    assert "Bob (say): hello" in await hogwarts.admin("reports show 1")


@pytest.mark.parametrize("way", ["admin@", "command line"])
async def test_an_account_that_an_operator_made_was_never_a_guest(hogwarts, way):
    ann, ron = await hogwarts.register("Ann"), await hogwarts.connect("Ron")
    await played(hogwarts, ann, ron)
    await hogwarts.table(ann, ron, pace="untimed")
    await ann.send("report Ron nasty")
    await hogwarts.admin("mute Ron")
    if way == "admin@":
        await hogwarts.admin("accounts add Ron")
    else:
        await beside_the_server(hogwarts, "add", "Ron")
    assert await ron.name() != "Ron"
    assert "left as they are: 3" in await hogwarts.admin("accounts delete Ron")
    assert hogwarts.games("players") == [["Ann", "Ron"]] * 2
    assert "Ron: nasty" in await hogwarts.admin("reports")
    assert "guest Ron" in await hogwarts.admin("bans")


async def test_a_guests_live_seat_is_not_that_of_whoever_registers_the_name(hogwarts):
    ann, ron = await hogwarts.register("Ann"), await hogwarts.connect("Ron")
    await hogwarts.table(ann, ron, pace="untimed")
    await ann.send("report Ron nasty")
    await hogwarts.admin("kick Ron")
    await hogwarts.register("Ron")
    assert "0 seats and 0 reports" in await hogwarts.admin("accounts delete Ron")
    assert hogwarts.games("players") == [["Ann", "Ron"]]
    assert "Ron: nasty" in await hogwarts.admin("reports")


async def test_what_they_did_as_a_guest_is_erased_after_a_rename_too(hogwarts):
    ann, zeb = await hogwarts.register("Ann"), await hogwarts.connect("Zebulon")
    await played(hogwarts, ann, zeb)
    await played(hogwarts, ann, await hogwarts.connect("Cy"))
    await ann.send("report Zebulon rude", "ignore Zebulon")
    await zeb.send("report Ann slow", f"register Zebulon {PASSWORD}")
    await hogwarts.admin("accounts rename Zebulon Cy")
    assert hogwarts.games("players") == [["Ann", "Cy"]] * 2
    assert "1 seat and 2 reports" in await hogwarts.admin("accounts delete Cy")
    assert hogwarts.games("players") == [["Ann", "Departed102"], ["Ann", "Cy"]]
    await hogwarts.clock.advance(3)
    assert found_in(hogwarts.folder, "Zebulon") == []


async def test_a_rename_to_an_opponents_name_or_an_operators_is_refused(hogwarts):
    hogwarts.add_operator("Albus", KEY)
    await played(hogwarts, await hogwarts.register("Ann"), await hogwarts.connect("Bob"))
    await hogwarts.restart()
    minerva = await hogwarts.connect(operator="Minerva")
    assert "In game 1 another was called Bob" in await minerva.ask("accounts rename Ann Bob")
    for act in ("rename Ann Albus", "add Albus"):
        assert "an operator's name" in await minerva.ask(f"accounts {act}")
    assert hogwarts.games("players") == [["Ann", "Bob"]]


async def test_a_team_in_another_game_keeps_its_name(hogwarts):
    ann = await hogwarts.register("Ann")
    await ann.send("host trivia pace=untimed team=Dragons", "addbot", "start")
    await hogwarts.register("Dragons")
    for act in ("rename Dragons Percy", "rename Percy Dragons", "delete Dragons"):
        await hogwarts.admin(f"accounts {act}")
        assert hogwarts.games("players")[0][0] == "Dragons"


async def test_a_players_own_deletion_leaves_an_opponents_answer(hogwarts):
    ann, harry = await hogwarts.register("Ann"), await hogwarts.register("Harry")
    await hogwarts.table(ann, harry, game="trivia")
    await quiz_until(hogwarts, lambda: ann.decision and ann.decision.kind == "answer", ann, harry)
    await ann.send("answer Harry Nobody")
    await harry.send("delete account", PASSWORD)
    assert "Harry Nobody" in json.dumps(hogwarts.records())


async def test_a_guest_who_loses_a_name_loses_it_at_a_gathering_table_too(hogwarts):
    ann, guest = await hogwarts.register("Ann"), await hogwarts.connect("Zebulon")
    await ann.send("host mystery")
    await guest.send("join 1")
    await hogwarts.admin("accounts add Zebulon")
    assert "Zebulon" not in (await hogwarts.tables())[1]


async def test_erasing_reaches_a_seat_resigned_as_a_guest_while_that_game_goes_on(hogwarts):
    ann, guest = await hogwarts.register("Ann"), await hogwarts.connect("Zebulon")
    await hogwarts.table(ann, guest, pace="untimed")
    await guest.send("say hi", "resign", "yes")
    await hogwarts.clock.advance(1)
    await guest.send(f"register Zebulon {PASSWORD}")
    await hogwarts.admin("accounts delete Zebulon")
    assert (hogwarts.games("status"), found_in(hogwarts.folder, "Zebulon")) == (["running"], [])


async def test_erasing_reaches_a_later_report_of_what_was_said_as_a_guest(hogwarts):
    ann, guest = await hogwarts.register("Ann"), await hogwarts.connect("Zebulon")
    await guest.send("say I am rude", "quit")
    await hogwarts.clock.advance(1)
    await hogwarts.register("Zebulon")
    await hogwarts.clock.advance(1)
    await ann.send("report Zebulon rude")
    assert "I am rude" in await hogwarts.admin("reports show 1")
    await hogwarts.admin("accounts delete Zebulon")
    assert found_in(hogwarts.folder, "Zebulon") == []
