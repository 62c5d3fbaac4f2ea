"""The chances and the verdicts on moves in `review`."""

from random import Random

import pytest

from hogwarts_mud.engine.events import EVERYONE, PUBLIC, TurnBegan, only
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR
from hogwarts_mud.games.mystery.deduction import verdicts
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.text.style import plain
from tests.games.mystery.test_full_sheet import finished
from tests.games.test_conformance import random_game
from tests.support.world import MYSTERY, events_of, names, opening

BOARD, CARDS = MYSTERY.board, MYSTERY.cards
ANSWER = tuple(pile[0] for pile in CARDS.piles.values())
DOORSTEP = BOARD.names[next(members(BOARD.rooms[TRAPDOOR].doorsteps))]


def review(events, seats, viewer=1, pictures=False):
    return finished(MYSTERY.review(events, Voice(viewer, names(seats)), pictures, 80))


def played(levels, number, rounds=150):
    return events_of(play_out(MYSTERY, levels, opening(len(levels), number, rounds)))


def at_the_trapdoor(draws, *last):
    """Ann has drawn so many of the other cards, and Bob only has his first. She rolls a 5."""
    own, bobs, *deck = (card for card in CARDS.hints if card not in ANSWER)
    steps = [(e.FacultyDealt, len(deck)), (e.CardReceived, 1, own), (e.CardReceived, 2, bobs)]
    for number, card in enumerate(deck[:draws], 1):
        steps += [(e.HintDrawn, 1, len(deck) - number), (e.CardReceived, 1, card)]
    steps += [(e.GreenCardDrawn, 1, passage) for passage in BOARD.passages]
    steps += [(e.CardSeen, 1, 2, bobs), (e.HatSent, 1, DOORSTEP)]
    steps += [(TurnBegan, 1, 1), (e.Rolled, 1, (2, 3)), *last]
    return [
        kind(*fields, audience=only(fields[0]) if kind is e.CardReceived else EVERYONE)
        for kind, *fields in steps
    ]


def test_a_wild_guess_is_faulted_alike_whether_or_not_it_is_lucky():
    lucky, unlucky = (
        review(at_the_trapdoor(0, (e.Accused, 1, ANSWER, right)), 2) for right in (True, False)
    )
    assert lucky.data["moves"] == unlucky.data["moves"]
    assert plain(lucky.lines[-1]).startswith("Costliest move: in round 1 you chose to point the")
    assert "Your guess was <1% likely to be right" in plain(lucky.lines[-1])


def test_an_answer_that_was_ruled_out_is_faulted_and_the_only_one_is_not_remarked_on():
    wrong = (*ANSWER[:3], CARDS.piles["victim"][1])
    (move,) = review(at_the_trapdoor(99, (e.Accused, 1, wrong, False)), 2).data["moves"]
    assert "better to accuse with" in move["words"] and "already ruled out" in move["words"]
    assert review(at_the_trapdoor(99, (e.Accused, 1, ANSWER, True)), 2).data["moves"] == []


def test_the_hard_bot_is_praised_and_never_faulted_but_the_easy_one_is(monkeypatch):
    events = played(["hard", "easy", "normal"], 1)
    assert [move["kind"] for move in review(events, 3, 1).data["moves"]] == ["best"]
    assert "It was better to" in review(events, 3, 2).data["moves"][-1]["words"]
    monkeypatch.setattr(verdicts, "MOST_MOVES", 1)  # its last, which won
    assert review(events, 3, 1).data["moves"] == []


@pytest.mark.parametrize("rounds", [150, 3])
def test_chances_make_100_and_end_on_the_winner_if_there_is_one(rounds):
    events = played(["normal"] * 4, 2, rounds)
    found = review(events, 4, PUBLIC, pictures=True)
    by_round = list(zip(*(seat["chances"] for seat in found.data["seats"]), strict=True))
    assert len(by_round) == len(found.data["seats"][0]["solutions"])
    assert {sum(each) for each in by_round} == {100} and min(map(min, by_round[:-1])) > 0
    winners = [seat for seat, chance in enumerate(by_round[-1], 1) if chance == 100]
    assert winners == list(events[-1].winners) and bool(winners) == (rounds == 150)
    assert plain(found.lines[-1]).endswith(str(by_round[-1][-1]))


def test_who_knows_most_leads():
    ann, _ = review(at_the_trapdoor(99), 2, PUBLIC).data["seats"]
    assert ann["chances"][0] > 90


def test_the_expelled_have_no_chance():
    seats = review(events_of(random_game(MYSTERY, opening(3, 1), Random(1))), 3).data["seats"]
    assert any(seat["expelled"] for seat in seats)
    for seat in (each for each in seats if each["expelled"]):
        before, after = seat["chances"][: seat["expelled"]], seat["chances"][seat["expelled"] :]
        assert min(before) > 0 and set(after) == {0}


async def test_nobody_is_blamed_or_praised_for_what_the_clock_or_a_stand_in_did(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=2)
    await hogwarts.play_until([], lambda: ann.objects("game_over"))
    await ann.send("review")
    data = ann.objects("text")[-1]["data"]
    assert data["remarks"] == data["moves"] == [] and data["seats"][0]["solutions"][-1] < 875


def test_a_bump_is_advised_or_praised_when_a_rival_is_about_to_win():
    bob_knows = [(TurnBegan, 2, 1), (e.HatSent, 2, CARDS.hints[ANSWER[0]].room)]
    bob_knows += [(e.HunchMade, 2, ANSWER), (e.Answered, 1, 2, False), (e.HatMoved, 2, DOORSTEP)]
    roll = [(e.GhostMoved, 2, "q4"), (TurnBegan, 1, 2), (e.Rolled, 1, (2, 3))]

    def verdict(*move):
        events = at_the_trapdoor(99, (e.HatSent, 1, GREAT_HALL), *bob_knows, *roll, *move)
        return plain(review(events, 2).lines[-1])

    bump = "bump Bob with the Ghost. Bob looked close to winning"
    assert f"walk to square i9. It was better to {bump}" in verdict((e.HatMoved, 1, "i9"))
    praise = verdict((e.GhostMoved, 1, "v4"), (e.Bumped, 2, 1))
    assert praise.startswith(f"Best move: in round 2 you chose to {bump}")
