"""`help=seen`, the level of rated games; and naming cards with no suggestion to take."""

from dataclasses import replace
from random import Random

import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.events import EVERYONE
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.text.style import plain
from tests.support.playing import reach_the_trapdoor, told
from tests.support.rig import CREST, SOLUTION, Rig
from tests.support.world import MYSTERY, names, opening

ALL_BUT_THE_ANSWER = [c for c in MYSTERY.cards.hints if c not in (*SOLUTION, "snape", "mcgonagall")]


def first_option(view, ask, voice):
    verb, _, rest = MYSTERY.text.offer(view, ask, voice).options[0].command.partition(" ")
    return MYSTERY.text.read(view, ask, voice, verb, rest).action


def rated_auto(view, ask, voice):
    return MYSTERY.stand_in("normal", view, ask, Random(0), rated=True)


def wins(choose, level, games):
    """How many games seat 1 wins against a normal bot."""
    won = 0
    for number in range(games):
        arbiter = Arbiter(MYSTERY.rules, replace(opening(2, number), terms={"help": level}))
        witnesses = {seat: Witness(MYSTERY, 2, seat) for seat in (1, 2)}
        record, random = arbiter.start(), Random(number)
        while record.ending is None:
            for witness in witnesses.values():
                witness.observe(record.events)
            seat, (decision, ask, _) = next(iter(arbiter.pending.items()))
            view = witnesses[seat].view
            if seat == 1:
                action = choose(view, ask, Voice(1, names(2)))
            else:
                action = MYSTERY.bot("normal", view, ask, random)
            record = arbiter.submit(seat, decision, action, "bot")
        won += record.ending.seat == 1
    return won


@pytest.mark.parametrize("choose", [first_option, rated_auto])
def test_one_who_never_thinks_wins_with_help_and_never_without(choose):
    assert wins(choose, e.DEDUCTIONS, 8) >= 2
    assert wins(choose, e.SEEN, 8) == 0


def unaided(hat, hand=(), **more):
    rig = Rig([hat, "crest"], hands={1: hand}, opened=["blue-key"], **more)
    rig.emit(e.HelpSet(e.SEEN, audience=EVERYONE))
    return rig


@pytest.mark.parametrize(
    ("hat", "dice", "typed"),
    [
        ("s4", (2, 3), ()),
        ("k7", (4, 4), ()),
        ("g6", (2, 3), ["move potions"]),
        ("k7", (CREST, 2), ()),
    ],
)
def test_what_a_player_knows_changes_no_option_and_no_completion(hat, dice, typed):
    found = []
    for hand in (["hooch"], ALL_BUT_THE_ANSWER[:-1], ALL_BUT_THE_ANSWER[1:]):
        rig = unaided(hat, hand, green=["free-period"], deck=0).roll(*dice).type(*typed)
        how = rig.view(1), rig.ask, rig.voice(1)
        verbs = MYSTERY.text.complete(*how, [])
        found.append((rig.offer, [MYSTERY.text.complete(*how, [verb]) for verb in verbs]))
    assert found[0] == found[1] == found[2]


def test_every_open_room_is_an_option():
    labels = [option.label for option in unaided("k7").roll(2, 3).offer.options]
    rooms = "Potions Transfiguration Herbology Defense Flying History Trapdoor"
    assert [label.split()[-1] for label in labels] == rooms.split()


def test_a_pile_with_one_card_left_is_not_called_solved():
    rig = unaided("s4", ALL_BUT_THE_ANSWER).roll(2, 3)
    view, voice = rig.view(1), rig.voice(1)
    assert "yes" not in {
        card["status"] for card in MYSTERY.state(view, voice)["checklist"].values()
    }
    assert "solved" not in " ".join(map(plain, MYSTERY.text.report(view, None, voice, "notes")))
    warnings = [
        rig.read(f"accuse {who} george sleeping norris").warning for who in ("binns", "snape")
    ]
    assert warnings[0].replace("Binns", "Snape") == warnings[1]


@pytest.mark.parametrize("output", ["screen", "plain"])
async def test_a_person_is_led_through_a_hunch_and_can_go_back(hogwarts, output):
    ann = await hogwarts.connect(output=output)
    await ann.send("play mystery bots=1 help=seen pace=untimed")
    await hogwarts.until_asked("visit", ann)

    async def shown_after(typed):
        news = await ann.send(typed)
        return ann.screen if output == "screen" else news

    assert "Fred, and which spell?" in await shown_after("hunch fred")
    assert all(option.startswith("hunch fred ") for option in ann.decision.options)
    assert "draw a hint" in await shown_after("6")
    assert "which culprit?" in await shown_after("2")
    await ann.send("3", "leviosa")
    assert "Did you catch Goyle casting" in await shown_after("2")
    assert ann.events("hunch_made")[-1]["cards"][1:] == ["goyle", "leviosa", "ron"]


async def test_a_person_is_led_through_an_accusation_and_must_confirm_it(hogwarts):
    program = await hogwarts.connect()
    await program.send("play mystery bots=1 level=easy help=seen pace=instant")
    await reach_the_trapdoor(hogwarts, program)
    ann = await hogwarts.resume(program, output="plain")
    assert "Which professor?" in await ann.send(str(len(ann.decision.options)))
    asked = await ann.send("2", "4", "3", "5")
    assert "McGonagall caught Fred casting Wingardium Leviosa on Mrs. Norris" in asked
    assert not ann.events("accused")
    await ann.send("yes")
    assert ann.events("accused")[0]["cards"] == ["mcgonagall", "fred", "leviosa", "norris"]


async def test_a_program_is_offered_whole_commands_and_refused_half_of_one(hogwarts):
    ann = await hogwarts.connect()
    await ann.send("play mystery bots=1 help=seen pace=untimed")
    decision = await hogwarts.until_asked("visit", ann)
    assert decision.options == ["draw", "hunch draco petrificus harry"]
    assert (await ann.refusal("hunch fred"))["reason"] == "not_understood"
    await ann.send("2")
    assert ann.events("hunch_made")[-1]["cards"][1:] == ["draco", "petrificus", "harry"]


@pytest.mark.parametrize(
    ("option", "rated", "level"),
    [("", True, "seen"), ("help=seen", True, "seen"), ("help=deductions", False, "deductions")],
)
async def test_only_the_unaided_game_is_rated_and_it_is_the_default(hogwarts, option, rated, level):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await ann.send("set state on")
    await hogwarts.table(ann, bob, game=f"mystery {option}")
    assert ("In this game you work it all out yourself" in told(bob)) == rated
    assert (ann.objects("table")[-1]["rated"], ann.objects("state")[-1]["help"]) == (rated, level)


@pytest.mark.parametrize(("output", "size"), [("screen", (40, 20)), ("plain", (80, 24))])
async def test_the_choice_of_help_is_offered_before_the_start_and_at_it(hogwarts, output, size):
    ann = await hogwarts.connect(output=output, size=size)
    for typed, offered in (("host mystery bots=1", "adjust help=seen"), ("start", "help=seen")):
        news = await ann.send(typed)
        assert offered in (ann.screen if output == "screen" else news)
