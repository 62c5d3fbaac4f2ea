"""While a question is open, neither its key nor another's answer changes a byte that is sent."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from hogwarts_mud.engine.events import EVERYONE
from hogwarts_mud.games.quiz import rules
from hogwarts_mud.games.quiz.game import Quiz
from hogwarts_mud.questions.question import Question
from tests.support.world import WORLD

PROBES = ["look", "options", "scoreboard", "csv", "replay text", "tables"]


async def all_that_is_sent(castles, folder, output, key, *typed):
    """To the quizmaster, one who has answered, one who has not, a latecomer and a spectator."""
    question = Question("Which twin has one ear?", key, (), ("Fred Weasley", "Percy Weasley"))
    quiz = Quiz({"pack": {"name": None, "entries": [question.stored()]}})
    hogwarts = await castles(folder, random=Random(2), world=replace(WORLD, games={"quiz": quiz}))
    viewers = [await hogwarts.connect(name, output) for name in ("Ann", "Bob", "Cy", "Di")]
    viewers.append(await hogwarts.connect(output=output, only_watches=True))
    master, quick, slow, late, watcher = viewers
    other = await hogwarts.connect("Ed")
    for each in viewers:
        await each.send("set state on")
    await hogwarts.table(master, quick, slow, other, game="quiz quizmaster=on")
    await watcher.send("watch 1")
    await quick.send("George Weasley")
    await other.send(*typed)
    await late.send("join 1")
    offered = [hogwarts.completions(each, "answer ") for each in viewers]
    for each in viewers:
        await each.send(*(PROBES[:3] if each is slow else PROBES))  # the rest would be answers
    assert other.events("answer_in") and all(b"ear?" in each.output for each in viewers)
    return [each.output for each in viewers], offered


@pytest.mark.parametrize("output", ["screen", "plain", "json"])
async def test_nobody_can_tell_the_key_or_what_another_has_answered(castles, output):
    real = await all_that_is_sent(castles, "real", output, "George Weasley", "George Weasley")
    assert await all_that_is_sent(castles, "other", output, "Errol", "choices", "a") == real


async def test_a_vague_answer_is_as_secret_and_a_planted_leak_is_caught(castles):
    real = await all_that_is_sent(castles, "real", "json", "George Weasley", "George Weasley")
    vague = "json", "George Weasley", "Weasley", "a zebra"
    assert await all_that_is_sent(castles, "vague", *vague) == real
    with patch.object(rules, "only", lambda *seats: EVERYONE):
        leaked, _ = await all_that_is_sent(castles, "leaked", *vague)
    assert all(b"vague" in sent for sent in leaked[:4])
