"""A guest who was cut off comes back."""

import re

from hogwarts_mud.visits.origin import Key
from tests.support.playing import told

OWN, OTHER = Key("SHA256:own", "ssh-ed25519 own"), Key("SHA256:other", "ssh-ed25519 other")


def seen(client):
    return client.output.decode()


async def cut_off(hogwarts, options="", **how):
    ann = await hogwarts.connect("Ann", address="school", **how)
    await ann.send(f"play mystery {options}")
    await ann.drop()
    return ann


async def test_the_same_address_hears_of_a_seat_but_not_whose_and_needs_the_code(hogwarts):
    ann = await cut_off(hogwarts, "private")
    await hogwarts.restart()
    back = await hogwarts.connect(address="school")
    assert "your seat is waiting: type `resume CODE`" in seen(back)
    assert not any(secret in seen(back) for secret in ("Ann", "table 1", ann.resume))
    assert "waiting" not in seen(await hogwarts.connect(address="elsewhere"))
    assert "`resume CODE`" in (await back.refusal("resume 1"))["text"]
    await back.send(f"resume {ann.resume}")
    assert "waiting" not in seen(await hogwarts.connect(address="school"))


async def test_the_same_name_hears_which_table(hogwarts):
    ann = await cut_off(hogwarts)
    back = await hogwarts.connect("ann", address="phone")
    assert "A seat is waiting for Ann at table 1." in told(back) and ann.resume not in seen(back)
    assert back.table is None and await back.refusal("resume")


async def test_a_name_alone_learns_nothing_of_a_private_table(hogwarts):
    await cut_off(hogwarts, "private")
    stranger = await hogwarts.connect("Ann", address="elsewhere")
    assert "waiting" not in seen(stranger)
    await stranger.drop()
    assert "A seat is waiting for Ann. " in told(await hogwarts.connect("Ann", address="school"))


async def test_the_same_key_takes_the_seat_back_without_its_code(hogwarts):
    await cut_off(hogwarts, "private", key=OWN)
    await hogwarts.restart()
    stranger = await hogwarts.connect(key=OTHER, address="elsewhere")
    assert "waiting" not in seen(stranger) and await stranger.refusal("resume 1")
    back = await hogwarts.connect(key=OWN, address="phone")
    assert "Your seat as Ann is waiting at table 1. Type `resume 1`." in seen(back)
    await back.send("resume 1")
    assert (await back.name(), await back.whereabouts()) == ("Ann", "seated at table 1")
    assert "connect and `resume 1`" in await back.ask("quit")


async def test_a_key_takes_no_seat_that_someone_is_connected_to(hogwarts):
    ann = await hogwarts.connect("Ann", key=OWN)
    await ann.send("play mystery")
    other = await hogwarts.connect(key=OWN)
    assert "waiting" not in seen(other)
    assert "`resume CODE`" in (await other.refusal("resume 1"))["text"] and ann.connected


async def test_a_key_that_two_at_a_table_share_takes_neither_seat(hogwarts):
    ann, bob = await hogwarts.connect("Ann", key=OWN), await hogwarts.connect("Bob", key=OWN)
    await hogwarts.table(ann, bob)
    await bob.drop()
    back = await hogwarts.connect(key=OWN)
    assert "`resume CODE`" in (await back.refusal("resume 1"))["text"]
    await back.send(f"resume {bob.resume}")
    assert await back.name() == "Bob" and ann.connected


async def test_a_connection_that_died_unnoticed_still_has_the_name(hogwarts):
    ann = await hogwarts.connect("Ann")
    await ann.send("play mystery")
    ann.cut_off()
    back = await hogwarts.connect()
    assert "If that is you, and you were cut off" in (await back.refusal("name Ann"))["text"]


async def test_nothing_is_said_of_a_seat_that_was_given_up_or_whose_game_is_over(hogwarts):
    await cut_off(hogwarts, key=OWN)
    await hogwarts.admin("end 1")
    ann = await hogwarts.connect("Ann", address="school", key=OWN)
    await ann.send("play mystery", "leave")
    await ann.drop()
    back = await hogwarts.connect("Ann", address="school", key=OWN)
    assert not re.search("seat.* is waiting", seen(ann) + seen(back))
