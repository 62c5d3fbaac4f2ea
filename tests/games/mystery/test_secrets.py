"""Swap two cards that a viewer has not seen: not one byte that they are sent may change."""

from contextlib import contextmanager
from functools import cache
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import EVERYONE, PUBLIC
from hogwarts_mud.games.mystery import rules
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.text.refusals import Refusal
from tests.support.world import MYSTERY, events_of, names, opening

START = opening(3, 4)
ACTIONS = [r.answers[0] for r in list(play_out(MYSTERY, ["normal"] * 3, START))[1:75]]
ADVICE = ["why ron", "why snape", "odds", "hint"]
PROBES = [*ADVICE, "notes", "hand", "look", "map", "options", "replay text", "tables"]
HALF_TYPED = ["", "move ", "ghost ", "hunch ", "show ", "accuse ", "choose "]


class FixedSeed(Random):
    def randbytes(self, n):
        return START.seed


@contextmanager
def swapped(swap):
    """The two cards change places in the deal. Yields the actions, with the shows to match."""
    shuffled = Chance.shuffled

    def shuffle(chance, items):
        whole_pile = items in MYSTERY.cards.piles.values()
        return [swap.get(c, c) if whole_pile else c for c in shuffled(chance, items)]

    def follow(action):
        shown = action.verb == "show"
        return Action("show", (swap.get(action.args[0], action.args[0]),)) if shown else action

    with patch.object(Chance, "shuffled", shuffle):
        yield [(seat, follow(action)) for seat, action, _ in ACTIONS]


def events_with(swap):
    with swapped(swap) as actions:
        arbiter = Arbiter(MYSTERY.rules, START)
        records = [arbiter.start()]
        for seat, action in actions:
            pending = arbiter.pending.get(seat)
            records.append(arbiter.submit(seat, pending and pending.id, action, "person"))
    return events_of(records)


@cache
def valid_swaps(viewer):
    """Those that leave every action legal and every answer as it was."""
    real, found = events_with({}), []
    seen = {event.card for event in real if event.seen_by(viewer) and hasattr(event, "card")}
    for pile in MYSTERY.cards.piles.values():
        for a, b in combinations([card for card in pile if card not in seen], 2):
            try:
                other = events_with({a: b, b: a})
            except Refusal:
                continue
            if [e for e in other if e.kind == "answered"] == [
                e for e in real if e.kind == "answered"
            ]:
                assert other != real
                found.append({a: b, b: a})
    return found


async def all_that_is_sent(castles, folder, swap, viewer, output):
    hogwarts = await castles(folder, random=FixedSeed(1))
    players = {
        seat: await hogwarts.connect(name, output if seat == viewer else "json")
        for seat, name in names(3).items()
    }
    client = players.get(viewer) or await hogwarts.connect(output=output, only_watches=True)
    await client.send("set state on")
    offered = []
    with swapped(swap) as actions:
        await hogwarts.table(*players.values(), game="mystery help=odds")
        if viewer == PUBLIC:
            await client.send("watch 1")
        for number, (seat, action) in enumerate(actions):
            offered += [hogwarts.completions(client, typed) for typed in HALF_TYPED]
            if number % 12 == 0:
                await client.send(*PROBES)
            args = [names(3)[int(arg)] if arg.isdigit() else arg for arg in action.args]
            await players[seat].send(" ".join([action.verb, *args]))
    assert len(hogwarts.records()) == len(actions) + 1
    await client.send(*PROBES, "show ron", "accuse")
    assert client.objects("components") and len(client.objects("state")) > len(actions) / 2
    return client.output, offered, client.objects()


@pytest.mark.parametrize("output", ["screen", "plain", "json"])
@pytest.mark.parametrize("viewer", [1, PUBLIC])
async def test_a_viewer_cannot_tell(castles, viewer, output):
    swaps = valid_swaps(viewer)
    trapdoor = next(e for e in events_with({}) if e.kind == "cards_hidden").trapdoor
    moving_the_answer = [swap for swap in swaps if swap.keys() & set(trapdoor)]
    assert moving_the_answer
    real = await all_that_is_sent(castles, "real", {}, viewer, output)
    assert START.seed.hex() not in str(real)
    for number, swap in enumerate([moving_the_answer[0], swaps[-1]]):
        assert await all_that_is_sent(castles, str(number), swap, viewer, output) == real


@pytest.mark.parametrize("output", ["screen", "plain", "json"])
async def test_a_planted_leak_is_caught(castles, output):
    swap = valid_swaps(PUBLIC)[0]
    with patch.object(rules, "only", lambda *seats: EVERYONE):
        real = await all_that_is_sent(castles, "real", {}, PUBLIC, output)
        assert await all_that_is_sent(castles, "other", swap, PUBLIC, output) != real
