"""What every game must do, whatever its rules."""

import json
from random import Random

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import ALL, PUBLIC
from hogwarts_mud.engine.record import Record
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.text.layout import width
from hogwarts_mud.text.refusals import Refusal
from hogwarts_mud.text.style import plain
from tests.support.world import WORLD, events_of, names, opening_for

every_game = pytest.mark.parametrize("game", WORLD.games.values(), ids=WORLD.games)


def read(game, view, ask, voice, command):
    verb, _, rest = command.partition(" ")
    return game.text.read(view, ask, voice, verb, rest)


def mixed(game, seats, number, rounds):
    """People in the first two seats, and bots in the rest."""
    return opening_for(game, [None, None, *game.levels[-1:] * (seats - 2)], number, rounds)


def random_game(game, start, random, at_each=None):
    """Options, completed commands and timeouts, at random."""
    arbiter = Arbiter(game.rules, start)
    witnesses = {seat: Witness(game, start.seats, seat) for seat in names(start.seats)}
    records = [arbiter.start()]
    while records[-1].ending is None:
        for witness in witnesses.values():
            witness.observe(records[-1].events)
        seat, (decision, ask, _) = random.choice(list(arbiter.pending.items()))
        view, voice = witnesses[seat].view, Voice(seat, names(start.seats))
        if at_each:
            at_each(arbiter, seat, view, ask, voice)
        command = random.choice(game.text.offer(view, ask, voice).options).command
        if random.random() < 0.3:
            typed = []
            while len(typed) < 2 + 3 * (typed[:1] != ["ghost"]) and (
                words := game.text.complete(view, ask, voice, typed)
            ):
                typed.append(random.choice(words))
            command = " ".join(typed)
        if random.random() < 0.05:
            records.append(arbiter.expire())
        elif start.terms and random.random() < 0.5:  # chance alone seldom answers a question
            action = game.bot(game.levels[-1], view, ask, random)
            records.append(arbiter.submit(seat, decision, action, "bot"))
        else:
            action = read(game, view, ask, voice, command).action
            records.append(arbiter.submit(seat, decision, action, "person"))
    return records


@every_game
def test_random_legal_play_ends_and_every_event_has_words(game):
    seen = set()
    for number in range(30):
        seats = game.seats[number % len(game.seats)]
        alone = opening_for(game, [None, "easy"], number, rounds=30)
        start = mixed(game, seats, number, rounds=30) if number else alone
        records = random_game(game, start, Random(number))
        assert [record.seq for record in records] == list(range(1, len(records) + 1))
        for event in events_of(records):
            seen.add(event.kind)
            for viewer in filter(event.seen_by, (1, PUBLIC, ALL)):
                assert plain(game.text.narrate(event, Voice(viewer, names(seats))).line).strip()
    assert len(seen) >= len(game.events) - 1


@every_game
def test_every_option_is_accepted_and_every_screen_fits(game):
    def check(arbiter, seat, view, ask, voice):
        offer = game.text.offer(view, ask, voice)
        assert offer.options
        for option in offer.options:
            ask.check(read(game, view, ask, voice, option.command).action)
        ask.check(ask.default())
        for level in game.levels:
            ask.check(game.bot(level, view, ask, Random(0)))
        for columns in (80, 120, 200):
            panel = game.text.panel(view, ask, voice, columns)
            assert len(panel) <= 15
            assert max(sum(map(width, row)) for row in panel) <= columns

    for seats in game.seats:
        random_game(game, mixed(game, seats, seats, rounds=25), Random(seats), check)


@every_game
def test_a_panel_that_was_drawn_at_every_step_is_the_same_as_one_drawn_afresh(game):
    start, random = mixed(game, 3, 7, rounds=15), Random(7)
    kept, seen = Witness(game, 3, 1), []
    for record in random_game(game, start, random):
        fresh = Witness(game, 3, 1)
        seen += record.events
        kept.observe(record.events)
        fresh.observe(seen)
        renamed = names(3) | {2: random.choice(("Bob", "Robert"))}
        voice = Voice(1, renamed, random.choice(({}, {"ron": "no"})))
        how = None, voice, random.choice((80, 80, 80, 150))
        assert game.text.panel(kept.view, *how) == game.text.panel(fresh.view, *how)


@every_game
def test_a_refused_line_changes_nothing(game):
    noise, refusals = Random(5), []
    vocabulary = [
        "",
        "1",
        "k7",
        "zz",
        "bob",
        "ron",
        "potions",
        "trapdoor",
        "to",
        "`",
        "é",
        "9" * 30,
    ]

    def meddle(arbiter, seat, view, ask, voice):
        for _ in range(10):
            verb, args = (
                noise.choice(game.text.verbs).name,
                noise.sample(vocabulary, noise.randrange(4)),
            )
            for attempt in (
                lambda v=verb, a=args: game.text.read(view, ask, voice, v, " ".join(a)).action,
                lambda v=verb, a=args: Action(v, tuple(a)),
            ):
                try:
                    ask.check(action := attempt())
                except Refusal:
                    refusals.append(verb)
                    with pytest.raises(Refusal):
                        arbiter.submit(seat, arbiter.pending[seat].id, attempt(), "person")
                else:
                    with pytest.raises(Refusal):
                        arbiter.submit(seat, arbiter.pending[seat].id - 1, action, "person")

    start = mixed(game, game.seats[1], 1, rounds=20)
    assert random_game(game, start, Random(1), meddle) == random_game(game, start, Random(1))
    assert refusals


@every_game
@pytest.mark.parametrize("number", range(3))
def test_stopping_and_resuming_at_every_decision_gives_the_same_game(game, number):
    start = mixed(game, game.seats[number], number, rounds=15)
    whole = random_game(game, start, Random(number))
    stored = [
        Record.restored(r.seq, json.loads(json.dumps(r.stored())), game.events) for r in whole
    ]
    assert stored == whole
    for done in range(1, len(whole)):
        arbiter, following = Arbiter(game.rules, start), whole[done]
        assert arbiter.resume(stored[:done]) is None
        if following.expired:
            assert arbiter.expire() == following
        else:
            ((seat, action, by),) = following.answers
            asked = sum(seat in record.asked for record in whole[:done])
            assert arbiter.submit(seat, asked, action, by) == following


@every_game
def test_bots_finish_at_every_size_of_table(game):
    for seats in game.seats:
        levels = [game.levels[seat % len(game.levels)] for seat in range(seats)]
        *_, last = play_out(game, levels, opening_for(game, levels, seats))
        assert last.ending.reason == "won"


@every_game
def test_the_round_limit_ends_a_game_with_no_winner(game):
    levels = game.levels[:1] * 2
    records = list(play_out(game, levels, opening_for(game, levels, 1, rounds=2)))
    assert (records[-1].ending.seat, records[-1].ending.reason) == (None, "round_limit")
    assert max(e.round for e in events_of(records) if e.kind == "turn_began") == 2
