"""What every game must do, whatever its rules.

It runs on the built-in games, on any that an installed package adds, and on the toy; `-k KEY` picks
one. It learns all that it knows of a game from the game: seats, levels, table options and verbs.
"""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from hogwarts_mud.commands import asking, badges, walking
from hogwarts_mud.commands.stack import GENERAL
from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import ALL, EVERYONE, PUBLIC
from hogwarts_mud.engine.features import Advises, KeepsMarks
from hogwarts_mud.engine.game import SeatInfo
from hogwarts_mud.engine.panel import Space
from hogwarts_mud.engine.record import Record
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games import registry
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.text.layout import width
from hogwarts_mud.text.refusals import Refusal
from hogwarts_mud.text.style import Span, plain
from tests.games.toy import Toy
from tests.support.wiring import load_world
from tests.support.world import SETTINGS, events_of, names, opening_for

with patch.dict(registry.GAMES, {Toy.key: Toy}):
    registry.register_installed_games()
    WORLD = load_world(SETTINGS.server.world_folder)
    CLASSES = dict(registry.GAMES)
GAMES = WORLD.games
SPACES = [Space(*size) for size in ((40, 13), (50, 37), (80, 15), (120, 26), (160, 37))]
NONSENSE = ["", "1", "zz", "bob", "to", "`", "é", "9" * 30]
pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def read(game, view, ask, voice, command):
    verb, _, rest = command.partition(" ")
    verb = next((each.name for each in game.text.verbs if verb in each.aliases), verb)
    return game.text.read(view, ask, voice, verb, rest).action


def verbs_of(game, kind):
    return [verb.name for verb in game.text.verbs if verb.kind == kind]


def sizes(game):
    return [seats for seats in game.seats if seats <= 6]


def table(game, number, rounds):
    """Tables vary with the number: in size, in having one person or two, and in their options."""
    seats, random = sizes(game)[number % len(sizes(game))], Random(number)
    people = min(seats, 1 if number % 4 == 3 else 2)
    levels = [None] * people + random.choices(game.levels, k=seats - people)
    start = opening_for(game, levels, number, rounds)
    if number % 3 == 2:
        options = {each.name: random.choice(each.values) for each in game.adjustments}
        with suppress(Refusal):  # not every option suits every size of table
            return replace(start, terms=game.terms([SeatInfo(level, options) for level in levels]))
    return start


def completed(game, view, ask, voice, random):
    """The action of a line typed with Tab alone: a verb, then words until it can be read."""
    typed = []
    while words := game.text.complete(view, ask, voice, typed):
        typed.append(random.choice(words))
        assert len(typed) < 20
        if len(typed) > 1:
            with suppress(Refusal):
                return read(game, view, ask, voice, " ".join(typed))
    return read(game, view, ask, voice, " ".join(typed))


def random_game(game, start, random, at_each=None):
    """Plays options, completed commands, a bot's choices and timeouts, at random."""
    arbiter = Arbiter(game.rules, start)
    witnesses = {seat: Witness(game, start.seats, seat) for seat in names(start.seats)}
    quick_level = [level for level in game.levels if level not in game.slow_levels][-1:]
    records = [arbiter.start()]
    while records[-1].ending is None:
        for witness in witnesses.values():
            witness.observe(records[-1].events)
        if not arbiter.pending:  # an interval
            records.append(arbiter.expire())
            continue
        seat, (decision, ask, _) = random.choice(list(arbiter.pending.items()))
        view, voice = witnesses[seat].view, Voice(seat, names(start.seats))
        if at_each:
            at_each(arbiter, seat, view, ask, voice)
        match random.choices(["timeout", "bot", "tab", "option"], [1, 7, 4, 8]):
            case ["timeout"]:
                records.append(arbiter.expire())
                continue
            case ["bot"] if quick_level:
                action = game.bot(*quick_level, view, ask, random)
            case ["tab"]:
                action = completed(game, view, ask, voice, random)
            case _:
                option = random.choice(game.text.offer(view, ask, voice).options)
                action = read(game, view, ask, voice, option.command)
        records.append(arbiter.submit(seat, decision, action, "person"))
    return records


def check_panel(game, view, ask, voice, random):
    space = random.choice(SPACES)
    panel = game.text.panel(view, ask, voice, space)
    if panel.tabs:
        tab = random.choice(panel.tabs)
        panel = game.text.panel(view, ask, voice, space._replace(tab=tab))
        assert panel.tab == tab
    rows = panel.rows
    is_a_line = [all(isinstance(span, Span) for span in part) for row in rows for part in row]
    assert all(is_a_line), "a panel's row is a tuple of lines, side by side"
    assert len(rows) <= space.rows and all(sum(map(width, row)) <= space.columns for row in rows)
    if panel.click:
        command = panel.click(random.randrange(len(rows)), random.randrange(space.columns))
        assert not command or command.split()[0] in (verb.name for verb in game.text.verbs)


def test_it_declares_what_the_server_needs(game):
    assert 1 <= game.seats[0] <= 6 and game.seats[-1] <= 200 and game.levels
    assert game.text.rulebook.strip() and game.text.briefing.strip()
    assert all(verb.usage.split()[0] == verb.name for verb in game.text.verbs)
    assert isinstance(game, Advises) == bool(verbs_of(game, "advice"))
    assert isinstance(game, KeepsMarks) == bool(verbs_of(game, "mark"))
    for each in game.adjustments:
        assert each.usual in each.values
        assert all(isinstance(v, str) for v in each.values), "an option's values are strings"
    for_rooms = (walking.commands, asking.commands, badges.commands)  # of no use at a table
    general = {name for each in GENERAL if each not in for_rooms for name in each.by_name}
    own = {name for verb in game.text.verbs for name in (verb.name, *verb.aliases)}
    assert not own & general, f"these verbs would hide general commands: {own & general}"
    for event in game.events.values():  # the protocol sends its fields beside these
        assert "__dataclass_fields__" in vars(event), f"{event} needs @dataclass(frozen=True)"
        assert not {"type", "seq", "kind", "text"} & set(event.__match_args__)
    assert not {"type", "game"} & set(json.loads(json.dumps(game.components())))
    assert type(game)(json.loads(game.materials_json)).materials_hash == game.materials_hash


def test_random_legal_play_ends_and_every_event_has_words(game):
    seen = set()
    for number in range(30):
        start = table(game, number, rounds=30)
        records = random_game(game, start, Random(number))
        assert [record.seq for record in records] == list(range(1, len(records) + 1))
        for event in events_of(records):
            seen.add(event.kind)
            has_audience = event.audience == EVERYONE or isinstance(event.audience, tuple)
            assert has_audience, "an audience is EVERYONE, NOBODY or only(seat)"
            assert game.events[event.kind] is type(event), "two events have one `kind`"
            for viewer in filter(event.seen_by, (*names(start.seats), PUBLIC, ALL)):
                narration = game.text.narrate(event, Voice(viewer, names(start.seats)))
                assert plain(narration.line).strip()
    unseen = [kind for kind, event in game.events.items() if kind not in seen and not event.rare]
    assert not unseen, "an event that random play seldom causes needs `rare = True`"


def test_every_option_default_and_bot_move_is_legal_and_every_panel_fits(game):
    def check(arbiter, seat, view, ask, voice):
        offer = game.text.offer(view, ask, voice)
        assert offer.options
        assert hasattr(ask, "kind"), "an Ask needs a `kind`, the name that programs are sent"
        for option in offer.options:
            ask.check(read(game, view, ask, voice, option.command))
        ask.check(ask.default())
        if sampled.random() < 0.2:  # listing every command is slow
            for verb, args, free in game.text.legal(view, ask, voice):
                words = ["some words"] if free else map(sampled.choice, args)
                ask.check(read(game, view, ask, voice, " ".join([verb, *words])))
        for level in game.levels:
            ask.check(game.bot(level, view, ask, Random(0)))
        check_panel(game, view, ask, voice, sampled)

    sampled = Random(0)
    for number in range(5):
        random_game(game, table(game, number, rounds=20), Random(number), check)


@pytest.mark.parametrize("viewer", [1, PUBLIC, ALL])
def test_it_can_be_shown_to_anyone_at_any_moment_as_in_a_replay(game, viewer):
    start = table(game, 1, rounds=6)
    witness, voice = Witness(game, start.seats, viewer), Voice(viewer, names(start.seats))
    sampled = Random(0)
    for record in random_game(game, start, Random(1)):
        witness.observe(record.events)
        view = witness.view
        assert view.round >= 1 and view.turn in (None, *voice.names)
        check_panel(game, view, None, voice, sampled)
        assert isinstance(json.loads(json.dumps(game.state(view, voice))), dict)
        assert game.text.picture(view, None, voice, 80) and game.text.report(
            view, None, voice, "look"
        )
        for topic in verbs_of(game, "report"):
            with suppress(Refusal):
                assert game.text.report(view, None, voice, topic)


def test_a_panel_that_was_drawn_at_every_step_is_the_same_as_one_drawn_afresh(game):
    start, random, marks = table(game, 6, rounds=15), Random(7), [{}]

    def add_marks(arbiter, seat, view, ask, voice):
        if isinstance(game, KeepsMarks):
            for word in game.complete_mark(voice, [])[:1]:
                with suppress(Refusal):
                    marks.append(game.mark(voice, f"{word} no")[0])

    kept, seen = Witness(game, start.seats, 1), []
    for record in random_game(game, start, random, add_marks):
        fresh = Witness(game, start.seats, 1)
        seen += record.events
        kept.observe(record.events)
        fresh.observe(seen)
        renamed = names(start.seats) | {2: random.choice(("Bob", "Robert"))}
        voice = Voice(1, renamed, random.choice((marks[0], marks[-1])))
        how = None, voice, random.choice([Space(80, 15)] * 9 + SPACES)
        assert game.text.panel(kept.view, *how).rows == game.text.panel(fresh.view, *how).rows


def test_a_refused_line_changes_nothing(game):
    noise, vocabulary, refused = Random(5), dict.fromkeys(NONSENSE), []

    def submit_nonsense(arbiter, seat, view, ask, voice):
        for option in game.text.offer(view, ask, voice).options:
            vocabulary.update(dict.fromkeys(option.command.split()[1:]))
        decision = arbiter.pending[seat].id
        for _ in range(10):
            verb = noise.choice(game.text.verbs).name
            words = noise.sample(noise.choice([NONSENSE, list(vocabulary)]), noise.randrange(4))
            actions = [Action(verb, tuple(words))]
            with suppress(Refusal):
                actions.append(read(game, view, ask, voice, " ".join([verb, *words])))
            for action in actions:
                with pytest.raises(Refusal):
                    arbiter.submit(seat, decision - 1, action, "person")
                try:
                    ask.check(action)
                except Refusal:
                    refused.append(action)
                    with pytest.raises(Refusal):
                        arbiter.submit(seat, decision, action, "person")

    start = table(game, 1, rounds=20)
    undisturbed = random_game(game, start, Random(1))
    assert random_game(game, start, Random(1)) == undisturbed, "chance must come from `chance`"
    assert random_game(game, start, Random(1), submit_nonsense) == undisturbed
    assert refused


@pytest.mark.parametrize("number", range(3))
def test_stopping_and_resuming_at_every_decision_gives_the_same_game(game, number):
    start = table(game, number, rounds=15)
    whole = random_game(game, start, Random(number))
    stored = [
        Record.restored(r.seq, json.loads(json.dumps(r.stored())), game.events) for r in whole
    ]
    assert stored == whole, "an event's fields are strings, numbers, None and tuples"
    for done in range(1, len(whole)):
        arbiter, following = Arbiter(game.rules, start), whole[done]
        assert arbiter.resume(stored[:done]) is None
        if following.expired:
            assert arbiter.expire() == following
        else:
            ((seat, action, by),) = following.answers
            asked = sum(seat in record.asked for record in whole[:done])
            assert arbiter.submit(seat, asked, action, by) == following


def test_bots_finish_at_every_size_of_table(game):
    for seats in sizes(game):
        levels = [game.levels[seat % len(game.levels)] for seat in range(seats)]
        *_, last = play_out(game, levels, opening_for(game, levels, seats))
        assert last.ending.reason in ("won", "no_winner")


def test_the_round_limit_ends_a_game_with_no_winner(game):
    def play(rounds):
        levels = game.levels[:1] * game.seats[0]
        events = events_of(play_out(game, levels, opening_for(game, levels, 1, rounds)))
        return max((e.round for e in events if e.kind == "turn_began"), default=0), events[-1]

    limit = play(3)[0] - 1
    last_round, ending = play(limit)
    assert (last_round, ending.seat, ending.reason) == (limit, None, "round_limit")


async def test_a_server_plays_it_to_the_end_for_a_program_and_a_screen(game, castles, caplog):
    with patch.dict(registry.GAMES, CLASSES):
        hogwarts = await castles(world=WORLD, limits={"rounds": 4})
        ann, watcher = await hogwarts.connect("Ann"), await hogwarts.connect(output="screen")
        await ann.send("set state on", f"help {game.key}", f"play {game.key} pace=instant")
        await watcher.send("watch 1")
        await hogwarts.finish(ann)
        assert not caplog.text
        assert hogwarts.run("verify", 1).exit_code == 0
