"""A rated Mystery with nobody left in it who could accuse."""

import pytest

from tests.support.playing import accuse_wrongly, outcome, told


@pytest.mark.parametrize("comes_back", [False, True])
async def test_it_ends_with_no_winner_unless_someone_comes_back(hogwarts, comes_back):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, pace="normal")
    await accuse_wrongly(hogwarts, ann, bob)
    await bob.drop()
    await hogwarts.clock.advance(130)
    assert not outcome(ann)
    if comes_back:
        await hogwarts.login("Bob")
    await hogwarts.clock.advance(20)
    reasons = [each["reason"] for each in ann.events("game_ended")]
    assert reasons == ([] if comes_back else ["no_winner"])
    assert ("Only stand-ins were left" in told(ann)) != comes_back
    assert hogwarts.run("verify", 1).exit_code == 0
