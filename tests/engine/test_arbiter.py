"""The engine by itself, on a toy game with decisions for several seats and free text."""

import hashlib
import hmac
from dataclasses import dataclass

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import PASS, Action, Ask, Closes, Decision, Rules
from hogwarts_mud.engine.events import EVERYONE, Event
from hogwarts_mud.text.refusals import Illegal, Stale
from tests.support.world import opening

START = opening(3, 1, rounds=3)


@dataclass(frozen=True)
class Heard(Event):
    kind = "heard"
    words: tuple
    luck: int = 0


class Shout(Ask):
    kind = "shout"

    def check(self, action):
        if action.verb not in ("shout", "pass"):
            raise Illegal("Shout or pass.")

    def default(self):
        return PASS


class Shouting(Rules):
    def __init__(self, closes, sides=1000):
        self.closes, self.sides, self.round = closes, sides, 0

    def apply(self, event):
        self.round = getattr(event, "round", self.round)

    def set_up(self, chance):
        yield from ()

    def next_turn(self):
        return 1, self.round + 1

    def turn(self, seat, chance):
        yield Heard((), chance.below(self.sides), audience=EVERYONE)
        answers = yield Decision({1: Shout(), 2: Shout()}, self.closes)
        yield Heard(tuple((s, a.args) for s, a in answers.items()), audience=EVERYONE)

    def outcome(self):
        return None

    def reveal(self):
        yield from ()


def arbiter_for(closes, **options):
    return Arbiter(lambda seats: Shouting(closes, **options), START)


def shout(arbiter, seat, text="any words at all"):
    return arbiter.submit(seat, arbiter.pending[seat].id, Action("shout", (text,)), "person")


def test_an_event_cannot_be_made_without_an_audience():
    with pytest.raises(TypeError, match="audience"):
        Heard(())


def test_chance_is_a_keyed_hash_of_its_position():
    digest = hmac.new(b"seed", (5).to_bytes(8, "big"), hashlib.sha256).digest()
    assert Chance(b"seed", 5).below(1000) == int.from_bytes(digest, "big") % 1000
    assert len({tuple(Chance(b"seed", 3 * n).shuffled("abc")) for n in range(60)}) == 6


def test_the_seeds_hash_comes_first_and_the_seed_last():
    arbiter = arbiter_for(Closes.ON_ALL)
    assert arbiter.start().events[0].seed_hash == hashlib.sha256(START.seed).hexdigest()
    assert arbiter.abandon().ending.seed == START.seed.hex()
    assert arbiter.pending == {}


def test_an_answer_is_held_and_journalled_until_all_are_in():
    arbiter = arbiter_for(Closes.ON_ALL)
    records = [arbiter.start(), shout(arbiter, 2, "two")]
    assert (records[1].events, list(arbiter.pending)) == ((), [1])
    restarted = arbiter_for(Closes.ON_ALL)
    restarted.resume(records)
    closing = shout(restarted, 1, "one")
    assert closing.events[0].words == ((2, ("two",)), (1, ("one",)))
    assert closing == shout(arbiter, 1, "one")


def test_the_first_answer_closes_it_but_a_pass_does_not():
    arbiter = arbiter_for(Closes.ON_FIRST)
    arbiter.start()
    assert shout(arbiter, 2).events
    assert not arbiter.submit(1, 2, PASS, "person").events
    assert arbiter.submit(2, 2, PASS, "person").events


def test_a_deadline_waits_even_when_all_have_answered():
    arbiter = arbiter_for(Closes.AT_DEADLINE)
    arbiter.start()
    assert not shout(arbiter, 1).events + shout(arbiter, 2).events
    assert len(arbiter.expire().events[0].words) == 2
    assert [(a.action, a.by) for a in arbiter.expire().answers] == [(PASS, "timer")] * 2


def test_stale_unasked_and_illegal_actions_are_refused():
    arbiter = arbiter_for(Closes.ON_FIRST)
    arbiter.start()
    shout(arbiter, 1)
    for seat, decision in ((2, 1), (3, 0)):
        with pytest.raises(Stale):
            arbiter.submit(seat, decision, PASS, "person")
    with pytest.raises(Illegal):
        arbiter.submit(2, 2, Action("sing"), "person")
    assert shout(arbiter, 2).seq == 3


def test_under_other_rules_the_turn_ends_where_it_stood():
    old = arbiter_for(Closes.ON_FIRST)
    records = [old.start(), shout(old, 1)]
    new = arbiter_for(Closes.ON_FIRST, sides=7)
    following = new.resume(records)
    assert (following.seq, following.events[0].kind, following.events[0].round) == (
        3,
        "turn_began",
        3,
    )
    assert following.turn_chance == records[-1].chance
    again = arbiter_for(Closes.ON_FIRST, sides=7)
    assert again.resume([*records, following]) is None
    assert shout(again, 2) == shout(new, 2)
