"""A case at a whole server."""

import shutil
import threading
from dataclasses import replace
from unittest.mock import patch

import pytest

from hogwarts_mud.app.world import World
from hogwarts_mud.engine.events import EVERYONE
from hogwarts_mud.games.case import rules
from hogwarts_mud.settings.config import HOME
from tests.games.case.brute_force import solutions

PROBES = ["look", "notes", "hand", "map", "options", "hint", "odds", "why ron", "replay text"]


async def test_it_is_solved_from_plain_lines_and_earns_nothing(hogwarts):
    harry = await hogwarts.register(output="pipe")
    (solution,) = solutions(await harry.send("case 5"))
    assert "Cho has Ron" in await harry.send("mark ron cho has")
    await hogwarts.restart()
    harry = await hogwarts.login(output="pipe")
    assert "Ron: Cho has it" in await harry.send("resume", "notes")
    assert "Sure?" in await harry.send(f"accuse {' '.join(reversed(solution))}")
    ending = await harry.send("yes")
    assert "Case solved!" in ending and "Step 4. " in ending
    assert "A case of level 5" in await harry.send("again")
    assert "The Case" not in await harry.send("profile", "leaderboard")
    assert hogwarts.query("SELECT * FROM results") == []


async def test_a_wrong_accusation_has_no_winner_and_is_told_what_ruled_it_out(hogwarts):
    ann = await hogwarts.connect("Ann")
    await ann.send("set state on", "case")
    state, (piles, _) = ann.objects("state")[-1], ann.objects("decision")[-1]["legal"]
    seen = {each["seen"]: number for number, each in enumerate(state["record"], 1)}
    wrong = [next(card for card in pile if card in seen) for pile in piles["args"]]
    ending = await ann.ask(f"accuse {' '.join(wrong)}")
    assert all(f"showed it to you (line {seen[card]})" in ending for card in wrong)
    assert ann.objects("game_over")[-1]["winner"] is None


async def test_it_is_for_one_and_no_bot_solves_it(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    assert "for one" in (await ann.refusal("host case"))["text"]
    assert "bots" in (await ann.refusal("play case bots=1"))["text"]
    assert "1 to 7" in (await ann.refusal("case 8"))["text"]
    await ann.send("play case level=2")
    assert "private" in (await bob.refusal("join 1"))["text"]
    assert "cannot be paused" in (await ann.refusal("pause"))["text"]
    assert "make no accusation" in await ann.ask("auto")
    person = await hogwarts.connect(output="pipe")
    assert "Give up this case?" in await person.send("case", "auto")
    assert "make no accusation" in await person.send("yes")


async def test_practice_is_limited_and_takes_no_room_from_other_games(hogwarts):
    ann = await hogwarts.connect("Ann")
    await ann.send("daily case", "leave", *["case", "leave"] * 17)
    assert len(await hogwarts.tables()) == 2
    await ann.send("case", "pass", "again", "pass")
    for typed in ("again", "case", "play case"):
        assert "Wait 10 minutes" in (await ann.refusal(typed))["text"]
    assert hogwarts.query("SELECT id FROM games WHERE unplayed = 0") == [(1,)]
    await hogwarts.clock.advance(600)
    await ann.send("again")
    assert ann.decision


async def test_what_is_slow_to_load_is_loaded_off_the_event_loop(hogwarts):
    threads = []
    with patch("hogwarts_mud.games.case.game.import_module") as load:
        load.side_effect = lambda name: threads.append(threading.current_thread())
        await (await hogwarts.connect()).send("case")
    assert threads and threading.current_thread() not in threads


async def test_one_that_is_left_is_closed_within_the_hour(hogwarts):
    ann = await hogwarts.connect("Ann")
    await ann.send("case", "away")
    await hogwarts.clock.advance(3600)
    assert hogwarts.games("status") == ["abandoned"]


async def test_the_screen_has_the_whole_case_and_a_click_marks_it(hogwarts):
    ann = await hogwarts.connect("Ann", output="screen")
    await ann.send("case 7")
    assert [row[0] for row in ann.rows[1:10]] == list("123456789")
    assert "Find the four cards" in ann.screen
    assert len(ann.screen.split("Yours:")[1].split("─")[0].split()) == 10
    row, column = ann.find("? ")[0] + 1, 15
    await ann.click_at(row, column)
    await ann.click_at(row, column)
    assert "Marked: Dean has" in ann.screen and ann.rows[row].startswith("×")


async def sent_before_accusing(castles, **changes):
    """All that three kinds of client are sent, if the hidden solution's event is changed so."""
    hogwarts, sent = await castles(changes["cards"][0]), []
    set_up = rules.CaseRules.set_up

    def changed(self, chance):
        for event in set_up(self, chance):
            yield replace(event, **changes) if event.kind == "solution_hidden" else event

    with patch.object(rules.CaseRules, "set_up", changed):
        for output in ("json", "pipe", "screen"):
            client = await hogwarts.connect(output=output)
            await client.send("set state on", "case 4", *PROBES, "accuse snape draco")
            sent.append(bytes(client.output))
    return sent


@pytest.mark.parametrize("leak", [{}, {"audience": EVERYONE}], ids=["as it is", "a planted leak"])
async def test_nothing_that_is_sent_depends_on_the_solution_but_the_record(castles, leak):
    one = await sent_before_accusing(castles, cards=("snape", "draco", "leviosa", "ron"), **leak)
    other = await sent_before_accusing(
        castles, cards=("binns", "fred", "sleeping", "harry"), **leak
    )
    assert (one == other) == (not leak)


async def test_it_uses_an_operators_cards(castles, tmp_path):
    cards = shutil.copytree(HOME / "world", tmp_path / "world") / "mystery/cards.toml"
    cards.write_text(cards.read_text().replace("Crabbe", "Peeves"))
    hogwarts = await castles(world=World.load(tmp_path / "world"))
    told = await (await hogwarts.connect(output="pipe")).send("case 6")
    assert "Peeves" in told and len(solutions(told)) == 1
