"""What Tab's menu says of a command's arguments."""

import pytest


@pytest.mark.parametrize("game", ["mystery", "trivia"])
async def test_every_option_level_and_game_has_a_meaning(hogwarts, game):
    ann = await hogwarts.connect("Ann")
    offered = [hogwarts.completions(ann, f"play {game} ")]
    await ann.send(f"host {game}")
    offered += [hogwarts.completions(ann, typed) for typed in ("addbot ", "adjust ann ")]
    assert all(menu and all(menu.values()) for menu in offered)
