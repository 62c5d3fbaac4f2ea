"""The limits on tables and on their games."""

import pytest


@pytest.mark.parametrize(
    ("limit", "lines", "cause"),
    [
        ({"tables_per_person": 2}, ["play trivia", "leave"] * 2 + ["host trivia"], "2 unfinished"),
        (
            {"bots_per_person": 4},
            ["play trivia", "leave", "host trivia", "addbot", "addbot"],
            "4 bots",
        ),
        ({}, ["chat hi"] * 4, "too much chat"),
    ],
)
async def test_past_a_limit_comes_a_refusal(castles, limit, lines, cause):
    ann = await (await castles(**limit)).connect()
    await ann.send(*lines[:-1])
    assert not ann.objects("error")
    assert cause in (await ann.refusal(lines[-1]))["text"]


async def test_resigning_alone_ends_the_game_and_frees_its_place(castles):
    ann = await (await castles(tables_per_person=1)).connect()
    await ann.send(*["play trivia", "resign"] * 3)
    assert (len(ann.objects("game_over")), ann.objects("error")) == (3, [])
