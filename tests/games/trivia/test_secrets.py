"""Change what a viewer has not seen: not one byte that they are sent may change."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.events import EVERYONE, PUBLIC
from hogwarts_mud.games.trivia.rules import effects, questioning
from hogwarts_mud.questions.question import Question
from tests.games.trivia.rig import BOX, CARDS, packed
from tests.support.world import WORLD, names

PROBES = ["hand", "notes", "look", "map", "options", "replay text", "tables"]
HALF_TYPED = ["", "answer ", "answer c", "cast ", "move "]
# Neither is ever cast below, so a hand may hold either.
SWAP = {
    f"{a}-{n}": f"{b}-{n}"
    for a, b in [("hermione", "counter"), ("counter", "hermione")]
    for n in range(1, 6)
}
QUESTIONS = 12


async def all_that_is_sent(castles, folder, viewer, output, other_key=False, other_spells=False):
    """Up to the moment when the last question is open. The other key is for that one alone."""
    hogwarts = await castles(
        folder, random=Random(2), world=replace(WORLD, games={"trivia": packed(BOX)})
    )
    players = {
        s: await hogwarts.connect(n, output if s == viewer else "json") for s, n in names(3).items()
    }
    client = players.get(viewer) or await hogwarts.connect(output=output, only_watches=True)
    shuffled, init, read, offered = Chance.shuffled, questioning.Questioning.__init__, [], []

    def shuffle(chance, items):
        if list(items) != list(CARDS.spells):
            return shuffled(chance, items)
        deck = sorted(shuffled(chance, items), key=lambda card: card not in SWAP)
        return [
            SWAP.get(card, card) if other_spells and at in other_spells else card
            for at, card in enumerate(deck)
        ]

    def draw(self, *arguments, **named):
        init(self, *arguments, **named)
        read.append(self)
        if other_key and len(read) == QUESTIONS:
            self._question = self._question._replace(answer="Errol", accept=(), wrong=("A", "B"))

    with (
        patch.object(Chance, "shuffled", shuffle),
        patch.object(questioning.Questioning, "__init__", draw),
    ):
        await hogwarts.table(*players.values(), game="trivia charms=10")
        if viewer == PUBLIC:
            await client.send("watch 1")
        while len(read) < QUESTIONS:
            offered += [hogwarts.completions(client, typed) for typed in HALF_TYPED]
            player = next(each for each in players.values() if each.decision)
            kind, first = player.decision.kind, player.decision.options[0]
            await player.send("charlie" if kind == "answer" else first)
        offered += [hogwarts.completions(client, typed) for typed in HALF_TYPED]
        await client.send(*PROBES)
    events = [event for record in hogwarts.records() for event in record["events"]]
    drawn = [event["seat"] for event in events if event["kind"] == "spell_drawn"]
    assert hogwarts.opening()["seed"].encode() not in client.output
    return (client.output, offered), [at for at, seat in enumerate(drawn) if seat != viewer]


@pytest.mark.parametrize("output", ["screen", "plain", "json"])
@pytest.mark.parametrize("viewer", [1, 2, 3, PUBLIC])
async def test_a_viewer_cannot_tell_the_open_answer_or_the_others_spells(castles, viewer, output):
    real, unseen = await all_that_is_sent(castles, "real", viewer, output)
    assert unseen
    other, _ = await all_that_is_sent(castles, "other", viewer, output, True, unseen)
    assert other == real


@pytest.mark.parametrize("output", ["screen", "plain", "json"])
@pytest.mark.parametrize(
    "leak",
    [
        (Question, "as_read", property(lambda card: card.answer)),
        (effects, "only", lambda seat: EVERYONE),
    ],
)
async def test_a_planted_leak_is_caught(castles, leak, output):
    with patch.object(*leak):
        real, unseen = await all_that_is_sent(castles, "real", PUBLIC, output)
        other, _ = await all_that_is_sent(castles, "other", PUBLIC, output, True, unseen)
    assert other != real
