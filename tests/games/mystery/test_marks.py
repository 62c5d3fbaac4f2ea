"""A player's own marks on the sheet."""

import pytest

from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.text.refusals import Refusal
from tests.support.world import MYSTERY

NAMES = {1: "Ann", 2: "Bob", 3: "Noah"}


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ("ron weasley no", {"ron": "no"}),
        ("Professor Snape YES", {"snape": "yes"}),
        ("norris no", {"norris": "no"}),
        ("harry potter", {}),
        ("ron weasley maybe", {"ron": "maybe"}),
        ("ron Bob keeps asking", {"ron": "Bob keeps asking"}),
        ("ron bob no", {"ron:2": "lacks"}),
        ("ron fred Ann YES", {"ron:1": "has", "fred:1": "has"}),
        ("ron surely no", {"ron": "surely no"}),
        ("ron BOB Has", {"ron:2": "has"}),
        ("harry potter no maybe", {"harry:3": "maybe"}),
        ("ron draco malfoy snape 2 lacks", dict.fromkeys(["ron:2", "draco:2", "snape:2"], "lacks")),
    ],
)
def test_a_mark_is_for_a_card_or_for_a_card_and_a_player(typed, marks):
    assert MYSTERY.mark(Voice(1, NAMES), typed)[0] == marks


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("ron no", "Marked: Ron is crossed off."),
        ("ron bob no", "Marked: Bob lacks Ron."),
        ("ron asked twice", 'Marked: a note on Ron, "asked twice".'),
        ("ron bob off", "Rubbed out: whether Bob has Ron."),
    ],
)
def test_the_reply_says_what_was_written(typed, reply):
    assert MYSTERY.mark(Voice(1, NAMES), typed)[1] == reply


@pytest.mark.parametrize(
    ("typed", "left"),
    [("ron bob", ["ron"]), ("ron bob none", ["ron"]), ("ron", ["ron:2"]), ("ron clear", [])],
)
def test_rubbing_out_leaves_the_other_marks(typed, left):
    voice = Voice(1, NAMES, {"ron": "no", "ron:2": "has"})
    assert list(MYSTERY.mark(voice, typed)[0]) == left


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "It goes"),
        ("ron zed has", "No player matches"),
        ("ron zed bob has", "No card matches"),
        ("ron has", "Who has Ron?"),
        ("ron " + "x" * 61, "at most 60"),
    ],
)
def test_a_bad_mark_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        MYSTERY.mark(Voice(1, NAMES), typed)


def test_tab_leads_through_a_mark():
    def after(typed):
        return MYSTERY.complete_mark(Voice(1, NAMES), typed.split())

    assert after("") == list(MYSTERY.cards.hints)
    assert after("ron") == ["ann", "bob", "noah", "no", "yes"]
    assert after("ron bob") == ["has", "lacks", "maybe", "clear"]
    assert after("ron bob has") == []


async def test_marks_are_ones_own_and_outlast_a_dropped_line_and_a_restart(castles, hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, pace="untimed")
    await ann.send("mark ron Bob keeps asking", "mark ron bob lacks", "mark draco no", "mark draco")
    assert "keeps asking" not in await bob.send("notes")
    resume, marks = f"resume {ann.resume}", {"ron": "Bob keeps asking", "ron:2": "lacks"}
    await ann.drop()
    again = await hogwarts.connect()
    await again.send("set state on", resume)
    assert again.objects("state")[-1]["marks"] == marks
    await hogwarts.close()
    back = await (await castles()).connect(output="plain")
    await back.send(resume)
    assert "Ron: Bob keeps asking; Bob lacks it" in await back.send("notes")
