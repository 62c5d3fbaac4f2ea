"""Reporting a guest, and acting on one who has left."""

import pytest

from tests.support.keys import KEY
from tests.support.playing import HOUR

ADDRESS = "192.0.2.9"


@pytest.fixture
async def kid(hogwarts):
    """Has heard Grumpy, who has left."""
    kid = await hogwarts.register("Kid", address="192.0.2.1")
    await (await hogwarts.connect("Grumpy", address=ADDRESS, key=KEY)).send("say RUDE", "quit")
    return kid


@pytest.mark.parametrize("known_from", ["talk", "a report"])
async def test_a_guest_who_has_left_is_muted_banned_and_unbanned_by_name(hogwarts, kid, known_from):
    if known_from == "a report":
        await kid.send("report Grumpy was rude")
        await hogwarts.restart()
    await hogwarts.admin("mute grumpy")
    assert "muted" in await (back := await hogwarts.connect(address=ADDRESS)).ask("say hello")
    assert "every guest at that address" in await hogwarts.admin("ban address grumpy")
    assert not back.connected
    assert KEY.fingerprint in await hogwarts.admin("ban key grumpy")
    await hogwarts.restart()
    assert f"ban address {ADDRESS} (Grumpy) until" in await hogwarts.admin("bans")
    await hogwarts.admin("unban grumpy")
    assert "ban " not in await hogwarts.admin("bans")


async def test_only_operators_see_the_address_and_only_an_open_report_names_it(hogwarts, kid):
    await kid.send("report Grumpy was rude", "export")
    assert f"address {ADDRESS} and key {KEY.fingerprint}" in await hogwarts.admin("reports show 1")
    assert ADDRESS not in kid.output.decode() + await hogwarts.admin("accounts export Kid")
    await hogwarts.admin("reports close 1")
    await hogwarts.clock.advance(HOUR + 1)
    minerva = await hogwarts.connect(operator="Minerva")
    assert "No guest of that name" in await minerva.ask("ban address Grumpy")


async def test_erasure_takes_the_address_from_reports_and_the_name_from_bans(hogwarts, kid):
    await kid.send("report Grumpy was rude")
    await (await hogwarts.connect("Zebulon", address="192.0.2.50")).send("quit")
    await hogwarts.admin("ban address Zebulon")
    await hogwarts.register("Zebulon", address=ADDRESS, key=KEY)
    await hogwarts.admin("accounts delete Zebulon")
    stored = str(hogwarts.dump())
    assert [each for each in (ADDRESS, KEY.fingerprint, "Zebulon") if each in stored] == []
    assert "ban address 192.0.2.50 until" in await hogwarts.admin("bans")


async def test_a_misspelt_name_is_met_with_the_nearest(kid):
    told = await kid.ask("report grumpi was rude")
    assert 'Nobody is called "grumpi". Did you mean Grumpy?' in told


async def test_guests_cannot_use_up_a_neighbours_first_report(hogwarts):
    kid = await hogwarts.connect("Kid", address=ADDRESS)
    for _ in range(10):
        await (await hogwarts.connect("Rude", address=ADDRESS)).send(*["report kid x"] * 10, "quit")
    assert "as report 101" in await kid.ask("report rude nasty")
    assert "enough reports" in await kid.ask("report rude again")
