"""The bell, for what other people say and do."""

import pytest


def rings(client):
    return client.output.count(b"\a")


@pytest.mark.parametrize("output", ["screen", "plain"])
async def test_it_rings_for_a_tell_an_invitation_and_ones_name(hogwarts, output):
    ann, bob = await hogwarts.connect("Ann", output), await hogwarts.connect("Bob", output)
    await ann.send("set tells all")
    await bob.send("say Anna and Joann have an announcement", "say I am Bob", "host trivia")
    assert rings(ann) == 0
    for count, typed in enumerate(["tell ann psst", "say is it ANN's turn?", "invite ann"], 1):
        await bob.send(typed)
        assert rings(ann) == count
    assert rings(bob) == 0


async def test_it_is_silent_when_off_for_the_ignored_and_without_a_terminal(hogwarts):
    ann, cy, di = [await hogwarts.connect(name, "screen") for name in ("Ann", "Cy", "Di")]
    bob, ed = await hogwarts.connect("Bob"), await hogwarts.connect("Ed", "pipe")
    for each in (ann, cy, di, ed):
        await each.send("set tells all")
    await ann.send("set bell off")
    await cy.send("ignore bob")
    await di.send("set output json")
    await bob.send("host trivia", "say ann cy di ed")
    for name in ("ann", "cy", "di", "ed"):
        await bob.send(f"tell {name} psst", f"invite {name}")
    assert [rings(each) for each in (ann, cy, di, ed)] == [0, 0, 0, 0]


async def test_nobody_can_keep_it_ringing(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "screen"), await hogwarts.connect("Bob")
    await ann.send("set tells all")
    await bob.send(*["say ann"] * 5)
    assert rings(ann) == 3
    await bob.send(*["tell ann hey"] * 2, "name Rob", *["tell ann hey"] * 3)
    assert rings(ann) == 6
    await hogwarts.clock.advance(60)
    await bob.send(*["tell ann hey"] * 5)
    assert rings(ann) == 7


async def test_a_turn_rings_only_for_those_who_ask(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.send("set bell on", "set bell talk", "play mystery pace=instant")
    assert ann.decision and rings(ann) == 0
    assert "`set bell on|talk|off` (talk)" in await ann.ask("set")
