"""Questions at a real table: free text, windows and their clocks, packs and reports."""

import re

import pytest

from tests.support.world import SETTINGS

PACE = SETTINGS.paces.normal


def stock(hogwarts, answer):
    hogwarts.add_pack(
        "quiz", [{"question": "Question 0?", "answer": answer, "wrong": ["No", "Nor"]}]
    )


async def seated(hogwarts, answer="Toad", options="bots=1 pace=instant", **how):
    stock(hogwarts, answer)
    ann = await hogwarts.connect("Ann", **how)
    await ann.send(f"play trivia pack=quiz {options}")
    return ann


def mine(client):
    return [
        (each["typed"], each["verdict"]) for each in client.events("answered") if each["seat"] == 1
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("1", "17", "north", "Hermione", "yes", "map of London", "l", "go fish", "time turner"),
        *("cast iron", "trade union", "Roll call", "move over", "choose life", "vote of thanks"),
        *("set theory", "Help me Rhonda", "look back in anger", "rules of war", "team spirit"),
    ],
)
async def test_during_a_question_a_line_that_is_no_command_is_the_answer(hogwarts, typed):
    ann = await seated(hogwarts, typed)
    await hogwarts.until_asked("answer", ann)
    await ann.send(typed)
    assert mine(ann) == [(typed, "right")]


@pytest.mark.parametrize(
    "lines",
    [
        ("login Harry wrongpass1", "Sekrit77x", "Sekrit77x"),
        ("log in Harry Sekrit77x",),
        ("logn Harry Sekrit77x",),
        ("wisper Ann Sekrit77x",),
        ("msg Ann Sekrit77x",),
        ("tel Ann Sekrit77x",),
        ("/tell Ann Sekrit77x",),
        ("whisper Nobody Sekrit77x",),
    ],
)
async def test_a_password_or_a_private_word_is_not_taken_as_the_answer(hogwarts, lines):
    ann = await seated(hogwarts, output="screen")
    await hogwarts.until_asked("answer", ann)
    await ann.send(*lines, "answer toad")
    assert mine(ann) == [("toad", "right")]


async def test_commands_still_work_and_cost_no_shot(hogwarts):
    ann = await seated(hogwarts)
    asked = await hogwarts.until_asked("answer", ann)
    assert "Question 0?" in await ann.send(
        "look", "hand", "help", "say hm", "roll", "pass", "answer"
    )
    assert (mine(ann), ann.decision.id) == ([], asked.id)


async def test_a_line_taken_as_a_command_costs_nothing_and_says_how_to_give_it_as_the_answer(
    hogwarts,
):
    ann = await seated(hogwarts, "Map")
    asked = await hogwarts.until_asked("answer", ann)
    lines = ["map", "look", "pass", "help", "help trivia", "set bell of", "rules trivia", "say hm"]
    for typed in [*lines, "cast leviosa", "trade owl", "move north", "vote yes", "look at Ann"]:
        assert f"type `answer {typed.split()[0]}" in await ann.send(typed)
    assert (mine(ann), ann.decision.id) == ([], asked.id)
    await ann.send("answer map")
    assert mine(ann) == [("map", "right")]


@pytest.mark.parametrize("answer", ["Map", "Pass", "Say Anything", "Cast iron", "Choose life"])
async def test_a_choice_that_has_been_read_is_an_answer_even_if_it_is_a_command(hogwarts, answer):
    ann = await seated(hogwarts, answer)
    await hogwarts.until_asked("answer", ann)
    await ann.send("choices", answer.lower())
    assert mine(ann) == [(answer, "right")]


async def test_a_mistyped_command_is_queried_before_it_counts(hogwarts):
    ann = await seated(hogwarts, output="pipe")
    asked = await hogwarts.until_asked("answer", ann)
    for typed in ("chioces", "choice", "lok", "/help", "sya hi", "anwser toad", "tell Zed hi"):
        assert "your answer? If" in await ann.send(typed)
        await ann.send("no")
    assert ann.decision.id == asked.id
    assert "Right!" in await ann.send("hnad", "toad")


@pytest.mark.parametrize("typed", ["potions", "book", "wand", "Tel Aviv"])
async def test_an_answer_that_is_spelt_like_a_command_is_not_queried(hogwarts, typed):
    ann = await seated(hogwarts, typed, output="pipe")
    await hogwarts.until_asked("answer", ann)
    assert "Right!" in await ann.send(typed)


async def test_words_typed_ahead_or_after_a_timeout_are_not_an_answer(hogwarts):
    ann = await seated(hogwarts)
    await hogwarts.until_asked("move", ann)
    await ann.press("1\n1\n")
    assert (ann.decision.kind, ann.objects("error")[-1]["reason"], mine(ann)) == (
        "answer",
        "stale",
        [],
    )
    await ann.send("toad")
    await hogwarts.until_asked("roll", ann)
    await hogwarts.clock.advance(PACE.decision_seconds)
    assert (await ann.refusal("1"))["reason"] == "stale"


async def in_a_window(hogwarts, output="json"):
    """Two people. The first returned has the question, and the second the window."""
    stock(hogwarts, "Toad")
    people = [await hogwarts.connect(name, output) for name in ("Ann", "Bob")]
    await hogwarts.table(*people, game="trivia pack=quiz", pace="normal")

    def kinds():
        return [each.decision.kind if each.decision else "" for each in people]

    await hogwarts.play_until(people, lambda: sorted(kinds()) == ["answer", "hermione"])
    return people if kinds()[0] == "answer" else people[::-1]


async def test_a_window_that_shuts_does_not_seem_to_end_a_side_answer(hogwarts):
    _, other = await in_a_window(hogwarts, "screen")
    await hogwarts.clock.advance(PACE.window_seconds)
    assert "side answer" in other.screen and "so you passed" not in other.screen


@pytest.mark.parametrize("timeouts", [1, 2])
async def test_a_window_shuts_by_itself_and_the_question_keeps_its_id_and_its_clock(
    castles, timeouts
):
    hogwarts = await castles(tables={"timeouts_before_stand_in": timeouts})
    answerer, other = await in_a_window(hogwarts)
    asked = answerer.decision
    assert (other.decision.seconds, asked.seconds) == (8, 128)
    await hogwarts.clock.advance(PACE.window_seconds)
    assert (other.decision, answerer.decision) == (None, asked)
    assert (await other.refusal("1"))["reason"] == "stale"
    assert not re.search(b"played for you|stands in", answerer.output + other.output)
    assert [b"so you passed" in each.output for each in (answerer, other)] == [False, True]
    before = len(other.events("answered"))
    await hogwarts.clock.advance(PACE.decision_seconds - 1)
    assert len(other.events("answered")) == before
    await hogwarts.clock.advance(1)
    assert other.events("answered")[before]["typed"] is None
    assert other.output.count(b"stands in") == (timeouts == 1)


async def test_an_early_answer_survives_a_restart_unheard(hogwarts):
    answerer, other = await in_a_window(hogwarts)
    assert "Your move is held" in await answerer.send("a zebra")
    await hogwarts.restart()
    again = await hogwarts.resume(other)
    assert (again.decision.kind, b"zebra" in again.output + other.output) == ("hermione", False)
    await again.send("pass")
    assert again.events("answered")[-1]["typed"] == "a zebra"


async def test_an_appeal_is_put_to_the_other_person_who_just_says_yes(hogwarts):
    answerer, other = await in_a_window(hogwarts)
    await other.send("pass")
    await answerer.send("warty hopper", "appeal")
    assert "warty hopper" in other.objects("decision")[-1]["text"]
    await other.send("yes")
    assert other.events("appeal_heard")[-1]["overturned"]


async def test_bots_hold_back_in_a_window_until_the_people_have_passed(hogwarts):
    ann = await seated(hogwarts, options="bots=4 pace=instant")
    await hogwarts.until_asked("hermione", ann)
    records, events = len(hogwarts.records()), len(ann.events())
    await hogwarts.clock.advance(1)
    assert len(hogwarts.records()) == records
    await ann.send("pass")
    answers = [each for record in hogwarts.records()[records:] for each in record["answers"]]
    assert ([each["by"] for each in answers[:2]], len(ann.events()) > events) == (
        ["person", "bot"],
        True,
    )


@pytest.mark.parametrize(
    ("company", "asked"), [("watcher", False), ("rival", True), ("autopass", False)]
)
async def test_an_empty_window_is_skipped_when_nobody_could_notice(hogwarts, company, asked):
    stock(hogwarts, "Toad")
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob")
    await ann.send(f"set autopass {'on' if company == 'autopass' else 'off'}")
    people = [ann] if company == "watcher" else [ann, bob]
    await hogwarts.table(*people, bots=2, game="trivia pack=quiz")
    await bob.send("watch 1" if company == "watcher" else "")
    await hogwarts.play_until(people, lambda: b"The game is over" in ann.output)
    put = [(each["kind"], each["options"]) for each in ann.objects("decision")]
    assert (("hermione", ["pass"]) in put) == asked
    assert not re.search(rb"side answer\..*lack the card", ann.output)


async def test_a_game_keeps_its_pack_and_the_next_sees_the_change(hogwarts):
    ann = await seated(hogwarts, "Toad")
    await hogwarts.until_asked("answer", ann)
    stock(hogwarts, "Newt")
    bob = await hogwarts.connect()
    assert "pack=quiz" in await bob.send("packs")
    await bob.send("play trivia pack=QUIZ pace=instant")
    await hogwarts.play_until([bob], lambda: bob.events("answer_revealed"))
    assert bob.events("answer_revealed")[0]["answer"] == "Newt"
    await hogwarts.restart()
    again = await hogwarts.connect()
    await again.send(f"resume {ann.resume}", "toad")
    assert mine(again) == [("toad", "right")]


async def test_a_report_is_stored_once_for_the_operator(hogwarts):
    ann = await seated(hogwarts)
    await hogwarts.until_asked("answer", ann)
    await ann.send("report", "report 1 it is \x1b[31ma frog")
    await ann.refusal("report 99")
    (report,) = hogwarts.reports()
    assert [report[key] for key in ("game", "player", "question", "note")] == [
        1,
        "Ann",
        "Question 0?",
        "it is [31ma frog",
    ]


async def test_a_newcomer_wins_on_what_the_screen_says(hogwarts):
    ann = await seated(hogwarts, options="level=easy pace=instant charms=3,9", output="screen")
    for _ in range(300):
        if not ann.decision:
            break
        assert re.search(r"\d (min|s)$", ann.rows[0])
        assert ann.screen.count(" of 9") == 3
        if ann.decision.kind == "answer":
            assert "Question 0?" in ann.screen
        await ann.send(
            "toads" if "your answer" in ann.rows[-1] else "" if "Enter" in ann.rows[-1] else "1"
        )
    assert ann.rows[0].endswith("You win!")
