"""The tutorial."""

import pytest


@pytest.mark.parametrize("seed", range(3))
async def test_the_tutorial_is_won_by_following_its_tips(castles, seed):
    hogwarts = await castles(seed=seed)
    ann, shown = await hogwarts.connect(output="screen"), ""
    await ann.send("tutorial")
    assert "Welcome!" in ann.screen and "draw a hint." not in ann.screen
    for _ in range(60):
        await hogwarts.clock.advance(10)
        shown += ann.screen
        await ann.send("yes" if "yes or no" in ann.rows[-1] else "1" if ann.decision else "")
    assert ann.rows[0].endswith("You win!")
    assert all(
        tip in shown
        for tip in ("test a hunch", "You get one try", "now play mystery, tutorial trivia")
    )


async def test_the_tutorial_of_one_game_is_never_given_for_another(hogwarts):
    ann = await hogwarts.connect()
    assert b"`tutorial trivia`" in ann.output
    await ann.refusal("tutorial quidditch")
    await ann.send("tutorial", "resign", "leave", "tutorial trivia")
    assert [each["game"] for each in ann.objects("table")] == ["mystery", "trivia"]
