"""Lines that wait for a table while it changes, and writes that land though they fail."""

import asyncio
import sqlite3
from contextlib import closing

from tests.support.castle import PASSWORD
from tests.support.clock import settle
from tests.support.disk import FILE_NAME


async def together(*lines):
    """The first takes the table's lock, and the rest wait for it."""
    for client, typed in lines:
        client.feed(typed + "\n")
    await settle()


async def test_a_table_that_was_refused_does_not_appear_after_a_restart(hogwarts):
    ann = await hogwarts.connect("Ann")
    hogwarts.disk.fail(1, landing=True)
    assert "could not be saved" in await ann.ask("host mystery")
    await hogwarts.restart()
    assert not await hogwarts.tables()


async def test_leaving_does_not_give_up_a_seat_that_another_connection_has_just_taken(hogwarts):
    ann, bob, again = [await hogwarts.connect(name) for name in ("Ann", "Bob", None)]
    await hogwarts.table(ann, bob)
    await together((bob, "mark ron no"), (again, f"resume {ann.resume}"), (ann, "leave"))
    assert await again.whereabouts() == "seated at table 1"
    assert hogwarts.query("SELECT name FROM players WHERE got_up") == []


async def test_one_who_is_being_kicked_cannot_send_the_stand_in_away(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, pace="untimed")
    await hogwarts.until_asked("move", bob, ann)
    await hogwarts.clock.advance(86400)
    assert "A bot stands in for Bob." in await ann.ask("standin bob")
    await together((ann, "kick bob"), (bob, "back"))
    assert await hogwarts.finish(ann)


async def test_changing_teams_as_the_seat_is_taken_over_is_no_fault(hogwarts, caplog):
    ann, bob, again = [await hogwarts.connect(name) for name in ("Ann", "Bob", None)]
    await ann.send("host mystery")
    await bob.send("join 1")
    await together((ann, "addbot"), (again, f"resume {bob.resume}"), (bob, "join 1 team=Owls"))
    assert again.table == 1
    assert "a command failed" not in caplog.text


async def test_signing_in_at_a_table_as_the_castle_closes_is_no_fault(hogwarts, caplog):
    code = (await (await hogwarts.register("Ann")).ask("code")).split("`")[1]
    guest = await hogwarts.connect()
    await guest.send("host mystery")
    guest.feed(code + "\n")
    await asyncio.sleep(0)
    await hogwarts.stop()
    assert "could not be saved" not in caplog.text


async def test_a_game_resumed_as_it_is_given_up_for_room_still_waits_after_a_drop(castles):
    hogwarts = await castles(tables=1)
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("play mystery", "leave")
    await together((ann, f"resume {ann.resume}"), (bob, "host trivia"))
    assert bob.table == 2
    await ann.drop()
    assert hogwarts.games("status") == ["running"]


async def test_an_account_is_not_deleted_without_its_seats_as_the_castle_closes(
    hogwarts, monkeypatch
):
    monkeypatch.undo()  # so that a password takes its real time
    ann = await hogwarts.register("Ann")
    await ann.send("play mystery", "delete account")
    ann.feed(PASSWORD + "\n")
    await asyncio.sleep(0.005)  # less than a password takes
    await hogwarts.restart()
    assert await hogwarts.finish(await hogwarts.resume(ann))


async def guest_about_to_sign_in(hogwarts):
    """Ann has only to give her password to delete her account, and has a second connection."""
    ann, guest = await hogwarts.register("Ann"), await hogwarts.connect()
    sign_in = (await ann.ask("code")).split("`")[1]
    await hogwarts.table(guest, await hogwarts.connect("Bob"))
    await ann.send("delete account")
    return ann, guest, sign_in


async def test_an_account_that_takes_a_seat_as_it_is_deleted_loses_that_too(hogwarts):
    ann, guest, sign_in = await guest_about_to_sign_in(hogwarts)
    with closing(sqlite3.connect(hogwarts.folder / FILE_NAME)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        ann.feed(PASSWORD + "\n")
        guest.feed(sign_in + "\n")
        await asyncio.sleep(0.3)
    await settle()
    assert hogwarts.query("SELECT name FROM accounts") == []
    assert '"account_id":1' not in hogwarts.dump()


async def test_an_account_is_deleted_from_a_seat_that_was_stored_though_refused(hogwarts):
    _, guest, sign_in = await guest_about_to_sign_in(hogwarts)
    hogwarts.disk.fail(1, landing=True)
    assert "could not be saved" in await guest.ask(sign_in)
    await guest.send("delete account", PASSWORD)
    assert hogwarts.query("SELECT name FROM accounts") == []
    assert '"account_id":1' not in hogwarts.dump()


async def test_one_who_is_refused_a_name_does_not_sit_under_it(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host mystery")
    await bob.send("host mystery")
    for name in ("Zeda", "Zedb", "Zedc", "Zedd", "Zede", "Zedf"):
        await together((ann, f"name {name}"), (bob, f"name {name}"))
        names = [await ann.name(), await bob.name()]
        await ann.send("tables")
        tables = ann.objects("text")[-1]["data"]["tables"]
        assert {each["id"]: each["seats"][0]["name"] for each in tables} == dict(
            enumerate(names, 1)
        )
        assert names.count(name) == 1


async def test_a_name_that_waits_for_the_start_is_refused(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host mystery")
    await bob.send("join 1")
    await together((ann, "start"), (bob, "name Zed"))
    assert "Your name stays as it is until your game ends." in bob.news()
    assert (bob.objects("lineup")[0]["names"], await bob.name()) == (["Ann", "Bob"], "Bob")


async def test_a_move_that_waits_for_a_pause_is_not_played(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, pace="normal")
    await hogwarts.until_asked("move", ann, bob)
    await ann.send("pause")
    records = hogwarts.records()
    await together((bob, "pause"), (ann, "auto"))
    assert hogwarts.records() == records
    assert ann.objects("error")[-1]["reason"] == "stale"
