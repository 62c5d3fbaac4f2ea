"""`legal` spells out exactly what a player may do, over seeded random play."""

from itertools import combinations, product
from random import Random

import pytest

from hogwarts_mud.engine.decision import PASS, Action
from hogwarts_mud.engine.text import GameText, Legal, Offer, Option, Verb
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.text.refusals import Refusal
from tests.games.test_conformance import random_game, table
from tests.support.world import MYSTERY, TRIVIA


def spelled_out(game, view, ask, voice):
    """The action of each command, as it is read when typed."""
    verbs = {word: verb.name for verb in game.text.verbs for word in (verb.name, *verb.aliases)}
    for verb, args, free in game.text.legal(view, ask, voice):
        for words in [["free words"]] if free else product(*args):
            yield game.text.read(view, ask, voice, verbs[verb], " ".join(words)).action


def allowed(ask, actions):
    for action in actions:
        try:
            ask.check(action)
        except Refusal:
            continue
        yield action


def mystery_actions(view):
    """Everything that might be legal at some time, for the ask alone to sort."""
    board, piles = MYSTERY.board, list(MYSTERY.cards.piles.values())
    seats = list(map(str, view.seats))
    squares = [name for name in board.names if board.is_square(name)]
    on_squares = [seat for seat in seats if view.hats.get(int(seat)) in squares]
    yield from (PASS, Action("draw"))
    yield from (Action("move", (place,)) for place in (*squares, *board.rooms))
    yield from (Action("choose", (choice,)) for choice in (*seats, *board.rooms))
    yield from (Action("show", (card,)) for card in MYSTERY.cards.hints)
    yield from (Action("hunch", cards) for cards in product(*piles[1:]))
    yield from (Action("accuse", cards) for cards in product(*piles))
    for count in range(len(on_squares) + 1):
        for square, bumped in product(squares, combinations(on_squares, count)):
            yield Action("ghost", (square, *bumped))


@pytest.mark.parametrize("number", [3, 2])
def test_mystery_lists_every_legal_action_and_no_other(number):
    met = set()

    def check(arbiter, seat, view, ask, voice):
        legal = MYSTERY.text.legal(view, ask, voice)
        shapes = {(ask.kind, each.verb, len(each.args)) for each in legal}
        # Reading thousands of commands is slow, so a sort of decision that has been met is sampled.
        if not shapes <= met or sampled.random() < 0.08:
            met.update(shapes)
            assert set(spelled_out(MYSTERY, view, ask, voice)) == set(
                allowed(ask, mystery_actions(view))
            )

    sampled = Random(number)
    random_game(MYSTERY, table(MYSTERY, number, rounds=30), Random(number), check)
    verbs = {"move", "toward", "ghost", "draw", "hunch", "show", "choose", "pass", "accuse"}
    assert {verb for _, verb, _ in met} == verbs
    assert ("move", "ghost", 3) in met  # two hats bumped in one move


def test_trivia_lists_every_action_that_a_person_can_take_and_no_other():
    met, spells = set(), TRIVIA.cards.spells

    def alike(action):
        """Copies of a spell differ only in their flavour."""
        is_cast = action.verb == "cast"
        return (spells[action.args[0]].kind, *action.args[1:]) if is_cast else action

    def check(arbiter, seat, view, ask, voice):
        met.add(ask.kind)
        if isinstance(ask, asks.Answer):
            tried = [Action("answer", ("free words",)), asks.CHOICES, asks.GIVE_UP]
            wanted = set(allowed(ask, tried))
        else:  # only a bot recalls or abstains, and only the clock gives up on the choices
            wanted = set(ask.actions()) - {asks.RECALL, asks.ABSTAIN, asks.GIVE_UP}
        found = list(spelled_out(TRIVIA, view, ask, voice))
        assert list(allowed(ask, found)) == found
        assert set(map(alike, found)) == set(map(alike, wanted))

    for number in range(8):
        start = table(TRIVIA, number, rounds=30)
        random_game(TRIVIA, start, Random(number), check)
    assert met == {
        *("roll", "move", "trade", "choose_category", "answer", "pick"),
        *("hermione", "counter", "appeal", "vote"),
    }


def test_a_game_with_no_code_for_it_lists_its_options_and_its_free_text():
    class Tiny:
        verbs = (Verb("guess", "guess WORDS", ""),)

        def offer(self, view, ask, voice):
            commands = ["bid 1", "pass", "bid 2 more", "bid"]
            return Offer("", "", [Option(each, each) for each in commands], "", "guess")

    assert GameText.legal(Tiny(), None, None, None) == [
        Legal("bid"),
        Legal("pass"),
        Legal("bid", [["1", "2 more"]]),
        Legal("guess", free=True),
    ]


@pytest.mark.parametrize("key", ["mystery", "trivia"])
async def test_a_program_can_play_by_legal_alone_and_is_never_refused(castles, key):
    hogwarts, random = await castles(rounds=12), Random(3)
    players = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Zoë")]
    for player in players:
        await player.send("set state on")
    await hogwarts.table(*players, game=key)
    while player := next((each for each in players if each.decision), None):
        decision = player.objects("decision")[-1]
        chosen = random.choice(decision["legal"])
        words = ["zebra"] if chosen.get("free") else map(random.choice, chosen["args"])
        await player.send(" ".join([f"@{decision['id']}", chosen["verb"], *words]))
        assert not player.objects("error")
    assert players[0].objects("game_over")
