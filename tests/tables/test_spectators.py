"""Watching a game, with a terminal or without."""


async def test_a_spectator_goes_straight_to_a_game_and_switches(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bots=1)
    await hogwarts.table(bob, bots=1, game="trivia")
    watcher = await hogwarts.connect(output="screen", only_watches=True, command="2")
    assert "table 2" in watcher.rows[0]
    await watcher.send("next")
    assert "table 1" in watcher.rows[0]
    await watcher.send("2")
    assert "table 2" in watcher.rows[0]
    for typed in ("chat hi", "register Ed password1", "pause", "kick bob", "rematch", "roll"):
        await watcher.send(typed)
        assert "not act or talk" in watcher.screen


async def test_with_no_terminal_a_game_is_streamed_to_its_end(hogwarts, people):
    ann = people[0]
    await hogwarts.table(ann, bots=1, game="trivia charms=1")
    watcher, lost = [
        await hogwarts.connect(output="pipe", only_watches=True, command=n) for n in "19"
    ]
    await watcher.end_input()
    await hogwarts.finish(ann)
    assert (watcher.status, b"the game!" in watcher.output, lost.status) == (0, True, 1)
