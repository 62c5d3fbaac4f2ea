"""An operator changes the rooms by editing the world's files."""

import shutil

from tests.support.playing import copy_of_the_world, told
from tests.support.world import SETTINGS


async def test_an_operator_adds_a_room_with_things_by_editing_the_world_alone(castles, tmp_path):
    world = shutil.copytree(SETTINGS.server.world_folder, tmp_path / "world")
    shutil.rmtree(world / "trivia")  # as in a world that was copied before there was any
    text = (
        (world / "castle.toml")
        .read_text()
        .replace('north = "history"', 'up = "owlery", north = "history"')
    )
    text += '[rooms.owlery]\nname = "the Owlery"\nlabel = "Owlery"\ndescription = "Draughty."\n'
    (world / "castle.toml").write_text(
        text + 'exits = { down = "entrance" }\nthings.owls = "Asleep."'
    )
    hogwarts = await castles(world=world)
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("up", "host trivia")
    seen = await bob.send("up", "look at the owl", "look ann")
    assert all(part in seen for part in ("look owls", "Asleep.", "Ann is a guest", "Table 1"))


OWLERY = """
[rooms.owlery]
name = "the Owlery"
label = "Owlery"
description = "Draughty."
exits = { down = "entrance" }
"""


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
