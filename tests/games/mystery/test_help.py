"""`hint`, `odds`, `why`, `review`, the table's level of help, and the `hard` bot."""

import re
import threading
from random import Random

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.events import EVERYONE, TurnBegan, only
from hogwarts_mud.engine.panel import Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.deduction import advice, reasons, strategy
from hogwarts_mud.games.simulate import simulate
from tests.support.world import MYSTERY, names, opening


def why(*arguments):
    try:
        slices = reasons.why(*arguments)
        while True:
            next(slices)
    except StopIteration as done:
        return done.value


def text(rows):
    return ["".join(span.text for span in row) for row in rows]


def seen(*steps):
    view = MYSTERY.view(2, 1)
    view.apply(e.FacultyDealt(17, audience=EVERYONE))
    for kind, *fields in [(e.CardReceived, 1, "snape"), *steps]:
        view.apply(kind(*fields, audience=only(1)))
    return view


def test_why_gives_just_the_facts_that_are_needed():
    view = seen(
        (e.HintDrawn, 1, 16),
        (e.CardReceived, 1, "draco"),
        (e.HunchMade, 1, ("hooch", "fred", "leviosa", "ron")),
        (e.Answered, 2, 1, False),
        (TurnBegan, 1, 3),
        (e.HunchMade, 1, ("binns", "goyle", "leviosa", "harry")),
        (e.Answered, 2, 1, True),
    )
    voice = Voice(1, names(2))
    assert text(why(view, voice, "binns")) == [
        "Professor Binns is ruled out, because it is the only card that Bob can have shown."
        " The clues:",
        "  1. Everyone's first card was a professor.",
        "  2. In round 3, Bob, with 1 card, showed one of Binns, Goyle, Leviosa and Harry.",
        "In clue 2, Bob cannot have shown Goyle, Leviosa or Harry. So it was Binns.",
        "So Binns is not under the trapdoor.",
    ]
    assert text(why(view, voice, "draco"))[1:] == ["  You got Draco."]
    assert text(why(view, voice, "ron"))[0].startswith("Your sheet has Ron Weasley still in doubt")


@pytest.mark.parametrize(("seats", "number"), [(2, 0), (3, 1), (4, 2), (6, 3)])
def test_every_hint_can_be_typed_and_every_mark_explained(seats, number):
    arbiter = Arbiter(MYSTERY.rules, opening(seats, number))
    witnesses = {seat: Witness(MYSTERY, seats, seat) for seat in range(1, seats + 1)}
    record = arbiter.start()
    while record.ending is None:
        for witness in witnesses.values():
            witness.observe(record.events)
        seat, (decision, ask, _) = next(iter(arbiter.pending.items()))
        view, voice = witnesses[seat].view, Voice(seat, names(seats))
        action = MYSTERY.bot("hard" if seat == 1 else "normal", view, ask, Random(decision))
        if seat == 1:
            lines, data = advice.hint(view, ask, voice)
            assert lines[0][1].text == data["command"]
            verb, _, rest = data["command"].partition(" ")
            assert MYSTERY.text.read(view, ask, voice, verb, rest).action == action
        record = arbiter.submit(seat, decision, action, "bot")
    for card in MYSTERY.cards.ids(view.sheet.out | view.sheet.answers):
        told = text(why(view, voice, card))
        assert 2 <= len(told) <= 40 and "too many cases" not in "".join(told)


def test_simulate_gives_the_same_games_on_any_number_of_cores():
    one, two = (list(simulate(MYSTERY, ["normal", "easy"], 25, 1, 150, jobs)) for jobs in (1, 2))
    assert one == two


def test_a_hard_bot_beats_easy_ones():
    results = list(simulate(MYSTERY, ["hard", "easy", "easy", "easy"], 12, 1, 150))
    assert sum(result.level == "hard" for result in results) >= 9


async def test_hard_bots_and_advice_think_off_the_event_loop(hogwarts, monkeypatch):
    threads, real = set(), strategy.belief
    monkeypatch.setattr(strategy, "belief", lambda v: threads.add(threading.get_ident()) or real(v))
    ann = await hogwarts.connect("Ann")
    await ann.send("play mystery bots=1 level=hard pace=instant", "hint")
    await hogwarts.play_until([ann], lambda: ann.objects("game_over"))
    assert len(threads - {threading.get_ident()}) == len(threads) == 2


@pytest.mark.parametrize(
    ("option", "friend", "allowed"),
    [("", False, True), ("", True, False), ("help=odds", True, True), ("help=seen", False, False)],
)
async def test_the_table_sets_the_help_for_every_seat(hogwarts, option, friend, allowed):
    ann, bob, watcher = [await hogwarts.connect() for _ in range(3)]
    await ann.send(f"host mystery bots=1 pace=untimed {option}")
    await bob.send("join 1" if friend else "who")
    await ann.send("start")
    for client in (ann, bob) if friend else (ann,):
        assert ("solutions" if allowed else "help=odds") in await client.send("odds")
    assert "for the players" in await watcher.send("watch 1", "hint")


def test_only_a_players_key_has_the_squares_in_reach():
    view, voice = seen(), Voice(1, names(2))
    for seat, shown in ((1, True), (None, False)):
        view.seat = seat
        key = MYSTERY.text.panel(view, None, voice, Space(80, 15)).key
        assert ("• in reach" in text(key)) == shown


def test_with_help_seen_nothing_is_deduced_for_a_person():
    hunch = [(e.HunchMade, 1, ("binns", "goyle", "leviosa", "harry")), (e.Answered, 2, 1, True)]
    voice = Voice(1, names(2))
    for level, deduces in ((e.SEEN, False), (e.DEDUCTIONS, True)):
        view = seen((e.HelpSet, level), *hunch)
        parts = [
            part
            for row in MYSTERY.text.panel(view, None, voice, Space(80, 15)).rows
            for part in row
        ]
        assert ("× Binns" in "".join(text(parts))) == deduces
        assert (
            "Binns (Bob)" in "".join(text(MYSTERY.text.report(view, None, voice, "notes")))
        ) == deduces
        assert ("because" in text(why(view, voice, "binns"))[0]) == deduces


async def test_a_review_waits_for_the_end_and_charts_every_player(hogwarts):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=2)
    assert "until the game has ended" in (await ann.refusal("review"))["text"]
    await hogwarts.play_until([ann], lambda: ann.objects("game_over"))
    await ann.send("review")
    told = ann.objects("text")[-1]["text"]
    rows = [[*map(int, row.split())] for row in re.findall(r"^(?:You|Oak|Ash)( +\d.*)", told, re.M)]
    assert [row[0] for row in rows] == [875] * 3
    assert all(row == sorted(row, reverse=True) for row in rows)
    assert min(row[-1] for row in rows) == 1
    data = ann.objects("text")[-1]["data"]
    assert sorted(each["solutions"][-1] for each in data["seats"]) == sorted(r[-1] for r in rows)
    assert len(data["remarks"]) == 2 and data["remarks"][0].startswith("Best turn: round")
    for each, name in zip(data["seats"], ("You", "Oak", "Ash"), strict=True):
        assert re.search(rf"{name}: {each['chances'][0]}% at the deal, \d+% after round", told)
    assert not re.search("(asked|from) hunch", " ".join(data["remarks"]))
    assert all(
        part in told for part in ("could first have known", "Best turn", "possible solution")
    )


async def test_a_screen_reader_gets_the_odds_in_sentences(hogwarts):
    ann = await hogwarts.connect(output="plain")
    await ann.send("set output plain", "play mystery pace=untimed")
    assert re.search(r"Draco: Trapdoor 20%, Deck \d+%, Oak \d+%", await ann.send("odds"))


async def test_advice_is_rationed(castles):
    hogwarts = await castles(commands_per_second=20)
    ann = await hogwarts.connect()
    await ann.send("play mystery pace=untimed")
    await hogwarts.clock.advance(60)
    hogwarts.clock.slowness = 0.02
    answered = (await ann.send(*["odds"] * 20)).count("solutions left")
    assert 1 <= answered <= 7
