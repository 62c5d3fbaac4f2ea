"""The games between bots that a spectator is offered."""

import pytest


@pytest.mark.parametrize("line", ["watch", "next", "tables"])
async def test_with_no_game_on_the_bots_are_offered(hogwarts, line):
    ann = await hogwarts.connect(output="pipe", only_watches=True)
    assert "watch bots mystery" in ann.news()
    assert "watch bots mystery" in await ann.send(line)


@pytest.mark.parametrize("game", ["mystery", "trivia", "quiz"])
async def test_the_bots_play_to_the_end_with_no_write_and_another_is_offered(hogwarts, game):
    ann = await hogwarts.connect(only_watches=True, command=f"bots {game}", output="plain")
    hogwarts.disk.fail()
    for _ in range(200):
        await hogwarts.clock.advance(60)
        if "1st" in (news := ann.news()):
            break
    hogwarts.disk.mend()
    assert f"watch bots {game}" in news.partition("1st")[2]
    assert hogwarts.query("SELECT * FROM games") == []
    assert "You are watching the bots' table." in await ann.send("watch bots")


async def test_spectators_share_one_game_which_stops_with_the_last_of_them(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.clock.advance(1000)  # by when the uptime is seldom saved
    stored, timers = hogwarts.dump(), set(hogwarts.clock.timers)
    await ann.send("watch bots trivia")
    await bob.send("watch bots", "say go on, bots")
    await ann.send("leave")
    seen = len(bob.events())
    await hogwarts.clock.advance(20)
    assert ann.table == bob.table and len(bob.events()) > seen
    await bob.send("leave")
    assert hogwarts.dump() == stored and set(hogwarts.clock.timers) <= timers
    await ann.send("watch bots trivia")
    assert ann.table != bob.table
    await ann.send("play mystery")
    assert ann.table == 1


async def test_commands_for_a_stored_game_say_why_they_do_not_apply(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob", output="pipe")
    await ann.send("watch bots quiz")
    await bob.send("watch Ann")
    for line in ("replay", "review", "csv"):
        assert "The bots' game is not kept" in await bob.send(line)
    assert "only for watching" in await bob.send("join Ann")
