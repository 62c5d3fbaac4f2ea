"""The replay player, casts, `verify`, and the dice as the manual derives them."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pyte
import pytest

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.chance import seed_hash
from hogwarts_mud.games.simulate import play_out
from hogwarts_mud.settings.config import HOME
from tests.support.cli import run
from tests.support.disk import FILE_NAME
from tests.support.world import MYSTERY, TRIVIA, events_of, opening_for


@pytest.fixture(params=["mystery", "trivia"])
async def ended(hogwarts, request):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=2, game=request.param)
    await hogwarts.clock.advance(130)
    await ann.send("say good luck")
    await hogwarts.clock.advance(1)
    await hogwarts.finish(ann)
    return ann


async def test_the_player_steps_goes_back_jumps_and_runs(hogwarts, ended):
    bob = await hogwarts.connect(output="screen")
    await bob.send("replay 1", "round 3")
    third = bob.rows[:16]
    assert "round 3 · every secret" in third[0]
    await bob.press("\r\r\x1b[C")
    assert bob.rows[0] != third[0]
    await bob.press("\x1b[Dback 2\r")
    assert bob.rows[:16] == third
    await bob.send("play 4")
    await hogwarts.clock.advance(3)
    await bob.send("pause")
    paused = bob.screen
    await hogwarts.clock.advance(60)
    assert bob.screen == paused
    await bob.send("back 8")
    assert bob.rows[:16] == third
    await bob.send("play 16")
    await hogwarts.clock.advance(600)
    assert ("the game!" in bob.screen, "good luck" in bob.output.decode()) == (True, False)
    await bob.send("round 999", "leave")
    assert "Entrance Hall" in bob.rows[0]


async def test_a_position_is_the_same_from_either_side(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect()
    await hogwarts.table(ann, bots=2)
    await hogwarts.finish(ann)
    await bob.send("set state on", "replay 1 player")
    length, states = bob.objects("state")[-1]["replay"]["length"], []
    for start in (1, 18, 21, length):
        await bob.send(f"position {start}", "position 20")
        states.append(bob.objects("state")[-1])
    assert states[0]["replay"]["position"] == 20 and states == [states[0]] * 4
    for number in (0, length + 1):
        assert f"positions 1 to {length}." in (await bob.refusal(f"position {number}"))["text"]


async def test_a_seats_replay_shows_just_what_that_seat_was_sent(hogwarts, ended):
    bob = await hogwarts.connect()
    await bob.send("replay 1 as ann player", *["step 5"] * 200)
    assert [each for each in bob.events() if each.pop("acted", None)]
    assert bob.events() == ended.events()


async def test_a_running_games_secrets_are_for_no_player(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect()
    await hogwarts.table(ann, bots=1)
    await bob.send("replay 1 player", "end")
    for client, typed in ((bob, "as all"), (bob, "as ann"), (ann, "replay 1 as oak")):
        assert "only the public view" in (await client.refusal(typed))["text"]
    assert not bob.events("card_received")


async def stopped_by_a_fault(hogwarts, moves=0, disk_fails=False):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=2)
    for _ in range(moves):
        await ann.auto()
    if disk_fails:
        hogwarts.disk.fail()
    with patch.object(Arbiter, "submit", side_effect=ZeroDivisionError):
        assert "A fault in the server" in await ann.auto()
    return ann


@pytest.mark.parametrize("moves", [0, 12])
async def test_a_game_that_a_fault_stopped_has_ended_for_every_command(hogwarts, moves):
    ann, data = await stopped_by_a_fault(hogwarts, moves), ["--data", hogwarts.folder]
    assert json.loads(run("games", "--json", *data).stdout)["status"] == "abandoned"
    assert "Hidden under the trapdoor" in await ann.send("replay 1 as all")
    assert "Solutions still possible" in await ann.send("review")
    assert hogwarts.opening()["seed"] in await ann.send("seed")
    assert "Hidden under the trapdoor" in run("replay", 1, "--operator", "Ann", *data).stdout
    assert run("audit", "--json", *data).stdout == ""
    assert run("verify", 1, *data).exit_code == 0


async def test_a_stopped_game_that_a_restart_would_take_up_keeps_its_secrets(hogwarts):
    ann = await stopped_by_a_fault(hogwarts, disk_fails=True)
    assert "only the public view" in (await ann.refusal("replay 1 as all"))["text"]
    assert "until the game has ended" in (await ann.refusal("review"))["text"]
    assert "Seed: secret" in await ann.send("seed")
    await hogwarts.stop()
    hogwarts.disk.mend()
    await hogwarts.restart()
    back = await hogwarts.resume(ann)
    assert back.decision


@pytest.mark.parametrize("output", ["screen", "pipe"])
async def test_an_operator_sees_times_and_table_talk(hogwarts, ended, output):
    minerva = await hogwarts.connect(output=output, operator="Minerva")
    seen = await minerva.send("replay 1", *["step"] * 40 * (output == "screen"))
    assert re.search(r"2027-01-15 08:02:10 UTC .{0,20}Ann: .{0,9}good luck", seen)


async def test_the_command_line_gives_talk_and_a_cast_of_the_screen(hogwarts, ended):
    data = ["--data", hogwarts.folder]
    assert "08:02:10 UTC Ann: good luck" in run("replay", 1, *data).stdout
    head, *frames = map(json.loads, run("replay", 1, "--format", "cast", *data).stdout.splitlines())
    screen = pyte.Screen(head["width"], head["height"])
    pyte.Stream(screen).feed("".join(text for _, _, text in frames[:-1]))
    assert (head["version"], {kind for _, kind, _ in frames}) == (2, {"o"})
    assert [at for at, *_ in frames] == sorted({at for at, *_ in frames})
    assert "the game!" in "".join(screen.display)
    assert run("verify", 1, *data).exit_code == 0


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(
    ("change", "status", "named"),
    [
        ("SELECT 1", 0, "all .* agree"),
        (
            "UPDATE records SET body = json_set(body, '$.events[0].seat', 9) WHERE seq IN (1, 30)",
            1,
            "record 1 ",
        ),
        (
            "UPDATE records SET body = json_set(body, '$.chance', 0) WHERE seq >= 12",
            1,
            "record 12 ",
        ),
        (
            "UPDATE records SET body = json_set(body, '$.answers[0].action[0]', 'x') WHERE seq = 9",
            1,
            "record 9 ",
        ),
        ("UPDATE records SET body = '{' WHERE seq = 7", 1, "record 7 "),
        ("DELETE FROM records WHERE seq = 5", 1, "record 5 .*missing"),
        ("DELETE FROM records WHERE seq > 20", 1, "record 21 .*missing"),
        (
            "UPDATE records SET body = json_set(body, '$.seed', '00') WHERE seq = 0",
            1,
            "record 0 .*seed",
        ),
        ("UPDATE components SET body = body || ' '", 1, "record 0 "),
        ("UPDATE games SET winner = winner % 3 + 1", 1, "result was changed"),
        ("UPDATE records SET body = json_set(body, '$.rules', 0) WHERE seq = 0", 3, "other rules"),
    ],
)
def test_verify_names_the_first_record_that_was_changed(tmp_path, number, change, status, named):
    shutil.copy(HOME / f"tests/fixtures/format-{number}.sqlite", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute(change)
    done = run("verify", 1, "--data", tmp_path)
    assert (done.exit_code, bool(re.search(named, done.stdout))) == (status, True), done.stdout


def test_abandoned_and_running_games_verify_too(tmp_path):
    shutil.copy(HOME / "tests/fixtures/format-2.sqlite", tmp_path / FILE_NAME)
    statuses = [run("verify", game, "--data", tmp_path).exit_code for game in (2, 3, 4, 5, 99)]
    assert statuses == [0, 0, 0, 0, 1]


def manuals_dice(start):
    code = re.search(r"```python\n(.*?)```", (HOME / "docs/replays.md").read_text(), re.DOTALL)[1]
    names = {"SEED": start.seed.hex(), "SEED_HASH": seed_hash(start.seed)}
    exec(code, names)
    return names["pick"], names["shuffled"]


def test_the_manual_derives_a_mystery_games_cards_and_every_die():
    start = opening_for(MYSTERY, ["normal"] * 3, 7)
    events = events_of(play_out(MYSTERY, ["normal"] * 3, start))
    pick, shuffled = manuals_dice(start)
    piles = [shuffled(list(pile)) for pile in MYSTERY.cards.piles.values()]
    assert tuple(pile.pop() for pile in piles) == events[1].trapdoor
    del piles[0][-3:]
    assert tuple(shuffled([card for pile in piles for card in pile])) == events[1].hint_deck
    assert tuple(shuffled(list(MYSTERY.cards.green))) == events[1].green_deck
    for event in events:
        dice = event.dice if event.kind == "rolled" else [d for _, d in getattr(event, "rolls", ())]
        assert [pick([2, 3, 4, 5, 6, 0]) for _ in dice] == list(dice)
        if event.kind == "peeked":
            pick([None])


def test_the_manual_derives_a_trivia_games_decks_and_first_dice():
    start = opening_for(TRIVIA, ["normal"] * 2, 7)
    events = events_of(play_out(TRIVIA, ["normal"] * 2, start))
    pick, shuffled = manuals_dice(start)
    decks = [list(TRIVIA.cards.charms) * 5, list(TRIVIA.cards.spells), list(TRIVIA.cards.curses)]
    assert [tuple(shuffled(deck)) for deck in decks] == list(events[2].data().values())
    assert tuple(pick(list(TRIVIA.board.houses)) for _ in range(2)) == events[3].houses
    assert tuple((seat, pick([3, 4, 6, 7, 10, 11])) for seat in (1, 2)) == events[4].rolls


async def test_seed_shows_the_hash_first_and_the_seed_last(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await hogwarts.table(ann, bots=1, game="trivia charms=1 final=off")
    seed = bytes.fromhex(hogwarts.opening()["seed"])
    await ann.send("seed")
    assert (seed_hash(seed) in ann.screen, seed.hex().encode() in ann.output) == (True, False)
    await hogwarts.play_until([ann], lambda: "Game over" in ann.rows[0] or "win" in ann.rows[0])
    await ann.send("seed")
    assert seed.hex() in ann.screen
