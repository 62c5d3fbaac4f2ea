"""The engine by itself, on a toy game with decisions for several seats and free text."""

import hashlib
import hmac
from dataclasses import dataclass

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import PASS, Action, Ask, Decision, Rules
from hogwarts_mud.engine.events import EVERYONE, Event, kinds
from hogwarts_mud.engine.record import Record
from hogwarts_mud.text.refusals import Illegal, Stale
from tests.support.world import opening

START = opening(3, 1, rounds=3)


@dataclass(frozen=True)
class Heard(Event):
    kind = "heard"
    words: tuple
    luck: int = 0


@dataclass(frozen=True)
class Shout(Ask):
    kind = "shout"

    def check(self, action):
        if action.verb not in ("shout", "pass"):
            raise Illegal("Shout or pass.")

    def default(self):
        return PASS


class Shouting(Rules):
    def __init__(self, sides=1000, **how):
        self.how, self.sides, self.round = how, sides, 0

    def apply(self, event):
        self.round = getattr(event, "round", self.round)

    def set_up(self, chance):
        yield from ()

    def next_turn(self):
        return 1, self.round + 1

    def turn(self, seat, chance):
        yield Heard((), chance.below(self.sides), audience=EVERYONE)
        answers = yield Decision({1: Shout(), 2: Shout()}, **self.how)
        if "early" in self.how and 3 not in answers:
            answers = yield Decision({3: Shout()})
        heard = tuple((s, a.verdict or a.args) for s, a in answers.items())
        yield Heard(heard, audience=EVERYONE)

    def outcome(self):
        return None

    def reveal(self):
        yield from ()


def arbiter_for(**options):
    return Arbiter(lambda opening: Shouting(**options), START)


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
    arbiter = arbiter_for()
    assert arbiter.start().events[0].seed_hash == hashlib.sha256(START.seed).hexdigest()
    assert arbiter.abandon().ending.seed == START.seed.hex()
    assert arbiter.pending == {}


def test_an_answer_is_held_and_journalled_until_all_are_in():
    arbiter = arbiter_for()
    records = [arbiter.start(), shout(arbiter, 2, "two")]
    assert (records[1].events, list(arbiter.pending)) == ((), [1])
    restarted = arbiter_for()
    restarted.resume(records)
    closing = shout(restarted, 1, "one")
    assert closing.events[0].words == ((2, ("two",)), (1, ("one",)))
    assert closing == shout(arbiter, 1, "one")


def test_the_first_answer_closes_it_but_a_pass_does_not():
    arbiter = arbiter_for(window=True)
    arbiter.start()
    assert shout(arbiter, 2).events
    assert not arbiter.submit(1, 2, PASS, "person").events
    assert arbiter.submit(2, 2, PASS, "person").events


def test_an_early_answer_waits_for_the_window_and_does_not_close_it():
    arbiter = arbiter_for(window=True, early={3: Shout()})
    arbiter.start()
    assert [pending.in_window for pending in arbiter.pending.values()] == [True, True, False]
    assert not shout(arbiter, 3, "early").events
    closing = arbiter.expire()
    assert [(a.seat, a.action, a.by) for a in closing.answers] == [
        (s, PASS, "timer") for s in (1, 2)
    ]
    assert (3, ("early",)) in closing.events[0].words


def test_a_seat_that_was_not_early_keeps_its_decision_when_the_window_shuts():
    arbiter = arbiter_for(window=True, early={3: Shout()})
    records = [arbiter.start()]
    before = arbiter.pending[3]
    records.append(arbiter.expire())
    assert arbiter.pending == {3: before}
    restarted = arbiter_for(window=True, early={3: Shout()})
    assert restarted.resume(records) is None
    assert shout(restarted, 3) == shout(arbiter, 3)


def test_a_verdict_is_the_judges_own_and_outlives_a_change_of_judge():
    old = arbiter_for(judge=lambda action: "loud")
    records = [old.start(), old.submit(1, 1, Action("shout", ("a",), "forged"), "person")]
    stored = [Record.restored(r.seq, r.stored(), kinds(__name__)) for r in records]
    new = arbiter_for(judge=lambda action: "quiet")
    assert new.resume(stored) is None
    assert shout(new, 2).events[0].words == ((1, "loud"), (2, "quiet"))


def test_stale_unasked_and_illegal_actions_are_refused():
    arbiter = arbiter_for(window=True)
    arbiter.start()
    shout(arbiter, 1)
    for seat, decision in ((2, 1), (3, 0)):
        with pytest.raises(Stale):
            arbiter.submit(seat, decision, PASS, "person")
    with pytest.raises(Illegal):
        arbiter.submit(2, 2, Action("sing"), "person")
    assert shout(arbiter, 2).seq == 3


def test_under_other_rules_the_turn_ends_where_it_stood():
    old = arbiter_for(window=True)
    records = [old.start(), shout(old, 1)]
    new = arbiter_for(window=True, sides=7)
    following = new.resume(records)
    assert (following.seq, following.events[0].kind, following.events[0].round) == (
        3,
        "turn_began",
        3,
    )
    assert following.turn_chance == records[-1].chance
    again = arbiter_for(window=True, sides=7)
    assert again.resume([*records, following]) is None
    assert shout(again, 2) == shout(new, 2)
