"""Change what a viewer has not seen: not one byte that they are sent may change."""

import ast
import gc
from dataclasses import replace
from random import Random
from types import FunctionType, ModuleType
from unittest.mock import patch

import pytest

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.events import EVERYONE, PUBLIC
from hogwarts_mud.games.trivia import json_view
from hogwarts_mud.games.trivia.rules import effects, questioning, side_answers
from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.config import HOME
from tests.games.test_conformance import random_game, table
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
HOLD_THE_ANSWERS = ("materials", "materials_json", "_box")  # of a game's attributes


async def all_that_is_sent(castles, folder, viewer, output, other_key=False, other_spells=False):
    """Up to the moment when the last question is open. The other key is for that one alone."""
    hogwarts = await castles(
        folder, random=Random(2), world=replace(WORLD, games={"trivia": packed(BOX)})
    )
    players = {
        s: await hogwarts.connect(n, output if s == viewer else "json") for s, n in names(3).items()
    }
    client = players.get(viewer) or await hogwarts.connect(output=output, only_watches=True)
    await client.send("set state on")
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
    sent = client.output, offered, client.objects()
    assert hogwarts.opening()["seed"] not in str(sent)
    assert client.objects("components") and client.objects("state")[-1]["question"]
    return sent, [at for at, seat in enumerate(drawn) if seat != viewer]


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


@pytest.mark.parametrize("output", ["screen", "json"])
async def test_a_leak_in_the_state_alone_is_caught(castles, output):
    def state(view):
        return {**honest(view), "hand": [read[-1]._question.answer] if view.asked else []}

    def ask(self):
        read.append(self)
        return asking(self)

    honest, asking, read = json_view.state, questioning.Questioning.ask, []
    with patch.object(json_view, "state", state), patch.object(questioning.Questioning, "ask", ask):
        real, _ = await all_that_is_sent(castles, "real", PUBLIC, output)
        other, _ = await all_that_is_sent(castles, "other", PUBLIC, output, True)
    assert other != real


async def sent_around_a_side_answer(castles, folder, typed):
    """What everyone is sent up to the answer, less the echo of the words to whoever typed them."""
    hogwarts = await castles(folder, world=replace(WORLD, games={"trivia": packed(BOX)}))
    seated = [("Ann", "screen"), ("Bob", "json"), ("Cy", "screen"), ("Di", "plain")]
    ann, bob, cy, di = clients = [await hogwarts.connect(*each) for each in seated]
    await ann.send("host trivia")
    await bob.send("join 1 team=Owls")
    await cy.send("join 1 team=Owls")
    await di.send("join 1")
    await ann.send("start")
    clients.append(await hogwarts.connect(only_watches=True))
    await clients[-1].send("watch 1")
    await hogwarts.play_until(
        [bob, di, ann], lambda: ann.decision and ann.decision.kind == "answer"
    )
    assert "Your side answer is in" in await bob.ask(f"side {typed}")
    await ann.send("choices")
    for client in clients:
        await client.send("set state on", *PROBES)
    sent = [client.output for client in clients]
    sent[1] = sent[1].replace(f'is in: \\"{typed}'.encode(), b"")
    return sent, [client.objects() for client in clients if client is not bob]


async def test_nobody_can_tell_what_a_side_answer_was_or_whether_it_is_right(castles):
    right = await sent_around_a_side_answer(castles, "right", "charlie")
    assert await sent_around_a_side_answer(castles, "vague", "weasley") == right
    assert await sent_around_a_side_answer(castles, "wrong", "a zebra") == right
    with patch.object(side_answers, "NOBODY", EVERYONE):
        leaked = await sent_around_a_side_answer(castles, "leaked", "charlie")
    assert leaked != right


def strings_within_reach(*roots):
    """Every string that can be had by following attributes and items, private ones too."""
    seen, waiting = {}, list(roots)
    while waiting:
        found = waiting.pop()
        if id(found) not in seen and not isinstance(found, type | ModuleType | FunctionType):
            seen[id(found)] = found
            waiting += gc.get_referents(found)
    return {each for each in seen.values() if isinstance(each, str)}


def test_no_view_ask_or_public_object_leads_to_an_answer_that_has_not_been_read_out():
    answers = {f"Question {n}?": f"Answer {n}" for n in range(60)}
    game = packed([Question(text, answer, (), ("A", "B")) for text, answer in answers.items()])
    secrets, kept_open = set(answers.values()), set()

    def check(arbiter, seat, view, ask, voice):
        told = {word for asked in view.asked for word in (asked.answer, *asked.choices)}
        objects = game.state(view, voice), game.text.legal(view, ask, voice)
        assert strings_within_reach(view, ask, objects) & secrets <= told
        kept_open.update({answers[asked.question] for asked in view.asked} - told)

    random_game(game, table(game, 1, rounds=8), Random(1), check)
    assert len(kept_open) > 5 and secrets <= strings_within_reach(game)
    public = [value for name, value in vars(game).items() if name not in HOLD_THE_ANSWERS]
    found = strings_within_reach(game.components(), public)
    assert not found & secrets and not found & answers.keys()


def test_a_games_answers_are_named_only_where_games_are_built_and_stored():
    def names_them(node):
        return isinstance(node, ast.Attribute) and node.attr in HOLD_THE_ANSWERS

    package = HOME / "hogwarts_mud"
    users = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if any(word in path.read_text() for word in HOLD_THE_ANSWERS)
        and any(map(names_them, ast.walk(ast.parse(path.read_text()))))
    }
    builders = {"engine/game.py", "engine/features.py", "games/trivia/game.py", "games/simulate.py"}
    builders |= {"games/mystery/game.py", "games/quiz/game.py", "games/case/game.py"}
    builders |= {"daily/puzzles.py"}  # it picks the questions that a daily quiz is built from
    assert {each for each in users if not each.startswith("store/")} == builders
