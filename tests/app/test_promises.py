"""A command does what it says that it has done."""

import re

import pytest

from tests.support.castle import PASSWORD
from tests.support.playing import copy_of_the_world, told

pytestmark = pytest.mark.usefixtures("cheap_passwords")
OWLERY = """
[rooms.owlery]
name = "the Owlery"
label = "Owlery"
description = "Draughty."
exits = { down = "entrance" }
"""


async def test_the_tutorial_of_one_game_is_never_given_for_another(hogwarts):
    ann = await hogwarts.connect()
    said = await ann.ask("tutorial trivia")
    assert [each["game"] for each in ann.objects("table")] == []
    assert "rules trivia" in said
    await ann.refusal("tutorial quidditch")
    await ann.send("tutorial mystery")
    assert ann.objects("table")[-1]["game"] == "mystery"


async def test_reload_adds_a_room_and_moves_people_from_one_that_has_gone(castles, tmp_path):
    world = copy_of_the_world(tmp_path)
    hogwarts, plan = await castles(world=world), world / "castle.toml"
    ann, bob, usual = await hogwarts.connect("Ann"), await hogwarts.connect(), plan.read_text()
    plan.write_text(usual.replace('north = "history"', 'up = "owlery", north = "history"') + OWLERY)
    assert "Reloaded" in await hogwarts.admin("reload")
    assert "Draughty." in await ann.ask("up")
    await bob.send("up", "play mystery pace=instant")

    plan.write_text(usual)
    await hogwarts.admin("reload")
    assert "Your room has gone" in told(ann)
    assert await ann.whereabouts() == "in the Entrance Hall"
    await hogwarts.finish(bob)
    assert "Entrance Hall" in await bob.ask("leave")


async def test_an_export_has_the_reports_by_and_about_the_account_but_not_who_made_them(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.connect("Cy")
    await ann.send("report cy first complaint")
    await bob.send("report ann second complaint", "report cy third complaint")
    exported = await ann.send("export")
    assert re.findall(r"(\w+) complaint", exported) == ["first", "second"]
    assert "Bob" not in exported


async def test_an_export_has_the_accounts_marks_and_sanctions(hogwarts):
    ann = await hogwarts.register("Ann", address="192.0.2.1")
    await ann.send("play mystery", "mark draco zqzq")
    await hogwarts.admin("mute ann 1h too loud")
    exported = await ann.send("export")
    assert [each in exported for each in ("zqzq", "too loud", "192.0.2.1")] == [True] * 3


async def test_an_export_has_nothing_of_an_earlier_owner_of_the_name(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await ann.send("report bob first complaint")
    await bob.send("report ann second complaint")
    await ann.send("delete account", PASSWORD)
    await hogwarts.clock.advance(1)
    assert " complaint" not in await (await hogwarts.register("Ann")).send("export")
