"""No client slows or shuts out the others. Work and space are counted, and never timed."""

import asyncio
import sqlite3
import tracemalloc
from contextlib import closing

import pytest

from hogwarts_mud.runtime.budgets import Budgets
from tests.support import disk
from tests.support.castle import PASSWORD
from tests.support.clock import settle
from tests.support.playing import MINUTE, dawdle, questions, win

HOG, HOME = "192.0.2.66", "192.0.2.1"
SLOW = 0.04  # seconds for each stretch of work, such as one slice of a backlog


async def leave_a_game_waiting(hogwarts, address):
    guest = await hogwarts.connect(address=address)
    said = await guest.ask("play mystery pace=untimed bots=1", "away")
    await guest.drop()
    return guest, said


async def test_an_address_can_leave_only_so_many_games_waiting(hogwarts):
    visits = [await leave_a_game_waiting(hogwarts, HOG) for _ in range(122)]
    assert len(await hogwarts.tables()) == 120
    assert "120 games waiting" in visits[-1][1]
    await hogwarts.restart()
    assert (await leave_a_game_waiting(hogwarts, HOG))[0].table is None
    assert (await leave_a_game_waiting(hogwarts, HOME))[0].table
    ann = await hogwarts.register("Ann", address=HOG)
    assert "You open table" in await ann.ask("host mystery")
    await (await hogwarts.resume(visits[0][0], address=HOG)).send("resign")
    assert (await leave_a_game_waiting(hogwarts, HOG))[0].table


async def test_games_that_are_being_played_do_not_count_as_waiting(castles):
    hogwarts = await castles(waiting_per_address=2)
    for _ in range(4):
        await (await hogwarts.connect(address=HOME)).send("play mystery pace=untimed")
    assert len(await hogwarts.tables()) == 4


async def pair_leaves_a_game(hogwarts, *people, moves=0):
    await hogwarts.table(*people, pace="untimed")
    for _ in range(moves):
        await next(each for each in people if each.decision).first_option()
    for each in people:
        await each.send("away")
        await each.drop()


async def test_room_is_made_from_the_address_that_holds_most_and_never_from_an_account(castles):
    hogwarts = await castles(tables=6)
    accounts = [await hogwarts.register(name, address=HOG) for name in ("Ann", "Bob")]
    await pair_leaves_a_game(hogwarts, *accounts)
    await leave_a_game_waiting(hogwarts, HOME)
    for _ in range(8):
        guests = [await hogwarts.connect(address=HOG) for _ in range(2)]
        await pair_leaves_a_game(hogwarts, *guests, moves=3)
    assert hogwarts.games("status").count("abandoned") == 4
    assert {1, 2} <= (await hogwarts.tables()).keys()


async def test_a_castle_full_of_accounts_games_refuses_a_new_table(castles):
    hogwarts = await castles(tables=2)
    ann = await hogwarts.register("Ann")
    await ann.send(*["play mystery pace=untimed", "away"] * 2)
    said = await (await hogwarts.connect(address=HOG)).ask("play mystery")
    assert hogwarts.games("status") == ["running"] * 2
    assert "tables are in use" in said


async def long_game(hogwarts, events=300):
    """At table 1. Returns its players, who never accuse."""
    people = [await hogwarts.connect(name) for name in ("Ann", "Bob")]
    await hogwarts.table(*people, pace="untimed")
    while len(people[0].events()) < events:
        await dawdle(next(each for each in people if each.decision))
    return people


@pytest.mark.parametrize("cause", ["watching", "a new output", "resuming"])
async def test_a_backlog_is_sent_in_slices_and_others_are_answered_between_them(hogwarts, cause):
    ann, bob = await long_game(hogwarts, 200)
    if cause == "a new output":
        await ann.send("set output plain")
        behind, typed = ann, "set output json"
    else:
        behind = await hogwarts.connect(only_watches=cause == "watching")
        typed = "1" if cause == "watching" else f"resume {ann.resume}"
    writes, had = [], len(behind.events())

    def note_slice(data):
        if b'"event"' in data:
            if not writes:
                bob.feed("roll\n")
            writes.append("slice")

    behind.on_write = note_slice
    bob.on_write = lambda _: writes.append("reply") if writes else None
    await behind.send(typed)
    assert writes.count("slice") > 2
    assert ("reply" in writes, writes[-1]) == (True, "slice")
    numbers = [each["seq"] for each in behind.events()[had:]]
    assert numbers == list(range(1, len(numbers) + 1))


async def busy_castle(castles):
    """With a long game, the usual rate of commands, and a slow processor."""
    hogwarts = await castles()
    people = await long_game(hogwarts)
    await hogwarts.restart(commands_per_second=20)
    people = [
        await hogwarts.resume(each, address=f"198.51.100.{n}") for n, each in enumerate(people)
    ]
    await hogwarts.clock.advance(1)
    hogwarts.clock.slowness = SLOW
    return hogwarts, people


def tellings(client):
    return sum(each["seq"] == 1 for each in client.events())


async def test_a_spectators_costly_lines_wait_and_others_cheap_ones_do_not(castles):
    hogwarts, (ann, _) = await busy_castle(castles)
    hog = await hogwarts.connect(only_watches=True, address=HOG)
    await hog.press("1\n" * 6)
    assert 0 < tellings(hog) < 4
    hogwarts.clock.slowness = SLOW / 40  # `who` is about one message of a slice's 40
    for other in (ann, await hogwarts.connect(address=HOG)):
        assert (await other.ask(*["who"] * 10)).count("in the castle") == 10
    await hogwarts.clock.advance(2 * MINUTE)
    assert tellings(hog) == 6


async def test_a_player_who_flips_the_output_waits_for_it(castles):
    hogwarts, (ann, bob) = await busy_castle(castles)
    await ann.press("set output plain\nset output json\n" * 4)
    assert tellings(ann) < 4
    assert "in the castle" in await bob.ask("who")
    await hogwarts.clock.advance(3 * MINUTE)
    assert tellings(ann) == 5


async def test_reconnecting_gains_no_processor_time(castles):
    hogwarts, _ = await busy_castle(castles)
    told = 0
    for _ in range(6):
        hog = await hogwarts.connect(only_watches=True, address=HOG, output="pipe")
        await hog.press("1\n")
        await hog.drop()
        told += tellings(hog)
    assert 0 < told < 4
    stranger = await hogwarts.connect(only_watches=True, address=HOME)
    await stranger.send("1")
    assert tellings(stranger) == 1


@pytest.mark.parametrize("connections", [100, 250])
async def test_an_address_can_save_up_ten_seconds_for_a_class_or_a_hall(hogwarts, connections):
    update = {"connections_per_address": connections, "commands_per_second": 20}
    budgets = Budgets(hogwarts.settings.limits.model_copy(update=update), hogwarts.clock)
    sessions = [budgets.take(HOME) for _ in range(21)]
    for each in sessions:
        each.charge(0.5)
    assert [bool(each.wait()) for each in sessions] == [False] * 20 + [True]


async def test_a_hint_does_not_queue_behind_long_reviews(hogwarts):
    ann = await hogwarts.connect("Ann")
    await ann.send("play mystery bots=2 level=easy pace=instant")
    await hogwarts.finish(ann, auto=False)
    await ann.send("play mystery help=odds bots=1 pace=instant", "hint")
    *reviewers, last = [await hogwarts.connect(only_watches=True) for _ in range(21)]
    order = []
    for each in reviewers:
        each.on_write = lambda data: order.extend(["review"] * data.count(b"Solutions still"))
        each.feed("review 1\n")
    # When a line that came after theirs has been to the database and back, theirs are under way.
    last.on_write = lambda _: ann.feed("hint\n")
    ann.on_write = lambda _: order.append("hint")
    await last.send("history nobody")
    assert (order.count("review"), ann.objects("error")) == (20, [])
    assert order.index("hint") < 19


@pytest.fixture
def steps(monkeypatch):
    """Grows by one for each instruction that SQLite runs for the server's reads."""
    counted = []

    def count_instead(connection, *_):
        sqlite3.Connection.set_progress_handler(connection, lambda: counted.append(None), 1)

    monkeypatch.setattr(disk._Connection, "set_progress_handler", count_instead)
    return counted


async def test_the_leaderboard_and_the_cup_cost_no_more_with_more_accounts(
    castles, known_world, steps
):
    hogwarts, costs = await castles(world=known_world), []
    reader = await hogwarts.connect()
    for first in "AB":
        for second in "abcdefghjkmn":
            pupil = await hogwarts.register(f"Pupil{first}{second}")
            await pupil.send("house gryffindor")
            await pupil.send("play trivia bots=1 pace=instant charms=1,10 final=off")
            await win(hogwarts, pupil)
        for typed, wanted in [("leaderboard", "10. Pupil"), ("cup", "Gryffindor")]:
            tries = []
            for _ in range(3):  # a connection's first use of a statement costs more
                steps.clear()
                assert wanted in await reader.ask(typed)
                tries.append(len(steps))
            costs.append(min(tries))
    assert all(late < early * 1.2 for early, late in zip(costs[:2], costs[2:], strict=True)), costs


@pytest.mark.parametrize("typed", ["leaderboard", "cup", "history ann", "replay 1"])
async def test_a_read_is_answered_while_a_move_waits_to_be_written(hogwarts, typed):
    ann, reader = await hogwarts.register("Ann"), await hogwarts.connect()
    await hogwarts.table(ann, bots=1)
    records, order = len(hogwarts.records()), []
    with hogwarts.disk.spared():
        other_process = sqlite3.connect(hogwarts.folder / disk.FILE_NAME)
    with closing(other_process):
        other_process.execute("BEGIN IMMEDIATE")
        ann.on_write = lambda _: order.append("move")
        reader.on_write = lambda _: (order.append("read"), other_process.rollback())
        ann.feed("auto\n")
        for _ in range(20):
            await asyncio.sleep(0)
        reader.feed(f"{typed}\n")
        await settle()
        reader.on_write = None
    assert (order[0], ann.objects("error"), reader.objects("error")) == ("read", [], [])
    assert len(hogwarts.records()) > records


async def test_the_space_for_a_game_or_an_edit_does_not_grow_with_the_pack(castles):
    growth = {}
    for size in (400, 4000):
        hogwarts = await castles(f"data{size}")
        ann = await hogwarts.connect()
        hogwarts.add_pack("quiz", questions(size))
        sizes = [len(hogwarts.dump())]
        for edit in (0, 1):
            hogwarts.add_pack("quiz", questions(size, first=edit))
            await ann.send("play trivia pack=quiz pace=untimed", "away")
            sizes.append(len(hogwarts.dump()))
        assert hogwarts.games("status") == ["running"] * 2
        growth[size] = sizes[1] - sizes[0], sizes[2] - sizes[1]
    assert all(large < 1.2 * small for small, large in zip(*growth.values(), strict=True)), growth


async def test_a_game_does_not_read_the_whole_of_its_pack(hogwarts):
    ann, peaks = await hogwarts.connect(), {}
    for size in (1, 400, 4000):  # the first loads what any game needs
        hogwarts.add_pack(f"quiz{size}", questions(size))
        tracemalloc.start()
        try:
            await ann.send(f"play trivia pack=quiz{size} pace=untimed", "away")
            peaks[size] = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert len(await hogwarts.tables()) == 3
    assert (peaks[4000] - peaks[400]) / 3600 < 50, peaks  # bytes a question: an id, but no text


async def test_games_that_are_resigned_at_once_do_not_pile_up(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bots=1)
    while sum(each["type"] == "decision" for each in ann.objects()) < 25:
        await ann.first_option()
    await ann.send("resign")
    await hogwarts.table(ann, bob)
    await hogwarts.admin("end 2")
    await ann.send("play trivia", "report bob for the record", "resign")

    sizes = [len(hogwarts.dump())]
    for games in (100, 20):
        await ann.send(*["play trivia", "resign"] * games)
        sizes.append(len(hogwarts.dump()))
    assert sizes[2] - sizes[1] < (sizes[1] - sizes[0]) / 100, sizes  # less than one game's worth
    assert sorted(hogwarts.games("id")) == [1, 2, 3, *range(24, 124)]


@pytest.mark.parametrize("limit", ["tables_per_person", "waiting_per_address"])
async def test_logging_in_after_opening_a_table_gets_round_no_limit(castles, limit):
    hogwarts = await castles(tables=6, **{limit: 2})
    await (await hogwarts.register("Ann", address=HOG)).drop()
    for _ in range(8):
        guest = await hogwarts.connect(address=HOG)
        await guest.send("play mystery pace=untimed", f"login Ann {PASSWORD}")
        await guest.drop()
    assert hogwarts.query("SELECT count(account_id) FROM players") == [(2,)]
    assert "You open table" in await (await hogwarts.connect(address=HOME)).ask("host mystery")


async def test_a_long_paste_is_cut_once_and_the_idle_are_let_go(castles):
    hogwarts = await castles(paste_characters=1000, idle_minutes=1)
    ann, bob, cy = [await hogwarts.connect() for _ in range(3)]
    await ann.press(f"say {'x' * 96}\n" * 50)
    assert (bob.output.count(b"says"), len(ann.objects("error"))) == (10, 1)
    await hogwarts.table(ann, bots=1, pace="untimed")
    await bob.send("watch 1")
    await hogwarts.clock.advance(59)
    await ann.send("look")
    await hogwarts.clock.advance(2)
    assert [each.status for each in (ann, bob, cy)] == [None, None, 0]
    assert b"idle for 1" in cy.output
