"""A change is refused or it lands, and an outside reader of the database holds nobody up."""

import pytest

from tests.support.castle import PASSWORD
from tests.support.playing import HOUR, quiz_until, rating, win

either_way = pytest.mark.parametrize("landing", [False, True], ids=["lost", "landed"])


async def refused_while_writes_fail(hogwarts, client, typed, landing=False):
    hogwarts.disk.fail(landing=landing)
    refused = "error" in [each["type"] for each in await client.answers(typed)]
    hogwarts.disk.mend()
    await hogwarts.clock.advance(5)
    return refused


@either_way
async def test_one_who_resumes_while_writes_fail_and_then_wins_is_the_winner_on_record(
    castles, known_world, landing
):
    hogwarts = await castles(world=known_world)
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, game="trivia")
    await quiz_until(hogwarts, lambda: len(ann.events("answered")) > 8, None, ann, bob)
    await ann.send("leave")
    if await refused_while_writes_fail(hogwarts, ann, "resume 1", landing):
        await ann.send("resume 1")
    assert await win(hogwarts, ann, bob) == "Ann"
    assert ": won" in await ann.ask("history")
    assert await rating(ann) > await rating(bob)


@either_way
async def test_a_mark_that_is_taken_is_kept_and_one_that_is_refused_is_not(hogwarts, landing):
    ann = await hogwarts.connect()
    await ann.send("play mystery pace=untimed")
    refused = await refused_while_writes_fail(hogwarts, ann, "mark draco zqzq", landing)
    assert ("zqzq" in await ann.ask("notes")) != refused
    await hogwarts.restart(crash=True)
    assert ("zqzq" in await (await hogwarts.resume(ann)).ask("notes")) != refused


@either_way
@pytest.mark.parametrize(
    ("who", "typed"),
    [
        ("Ann", "addbot"),
        ("Ann", "adjust pace=slow"),
        ("Ann", "kick bob"),
        ("Ann", "start"),
        ("Bob", "join 1 team=Owls"),
        ("Bob", "name Robert"),
        ("Cy", "join 1"),
    ],
)
async def test_a_change_to_a_table_that_is_refused_is_not_made_now_or_after_a_restart(
    hogwarts, who, typed, landing
):
    people = {name: await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy")}
    await people["Ann"].send("host mystery")
    await people["Bob"].send("join 1")
    before = await hogwarts.tables()
    assert await refused_while_writes_fail(hogwarts, people[who], typed, landing)
    assert await hogwarts.tables() == before
    await hogwarts.restart(crash=True)
    assert (await hogwarts.tables(), hogwarts.games()) == (before, [])


@pytest.mark.parametrize("typed", ["host trivia", "play trivia"])
async def test_a_table_that_could_not_be_saved_is_not_opened(hogwarts, typed):
    assert await refused_while_writes_fail(hogwarts, await hogwarts.connect(), typed)
    assert await hogwarts.tables() == {}
    await hogwarts.restart(crash=True)
    assert await hogwarts.tables() == {}


@pytest.mark.parametrize(
    ("typed", "asking"),
    [("set bell on", "set"), ("ignore Bob", "ignore"), ("house slytherin", "house")],
)
async def test_a_change_to_an_account_that_is_refused_is_not_made(hogwarts, typed, asking):
    ann, _ = await hogwarts.register("Ann"), await hogwarts.connect("Bob")
    await ann.send("house gryffindor")
    before = await ann.ask(asking)
    assert await refused_while_writes_fail(hogwarts, ann, typed)
    assert await ann.ask(asking) == before


async def test_table_talk_that_cannot_be_kept_is_not_heard(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob)
    assert await refused_while_writes_fail(hogwarts, ann, "say off the record")
    assert b"off the record" not in bob.output


@pytest.mark.parametrize("typed", ["leave", "quit"])
async def test_one_who_goes_while_writes_fail_is_stored_as_gone_afterwards(hogwarts, typed):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host mystery")
    await bob.send("join 1")
    hogwarts.disk.fail()
    await bob.send(typed)
    hogwarts.disk.mend()
    await hogwarts.clock.advance(5)
    await hogwarts.restart(crash=True)
    assert "with Ann." in (await hogwarts.tables())[1]


def files_with(hogwarts, name):
    files = hogwarts.folder.glob("hogwarts.sqlite*")
    return [path.name for path in files if name.lower().encode() in path.read_bytes().lower()]


@pytest.mark.parametrize("crash", [False, True], ids=["running", "after a crash"])
async def test_a_deleted_name_leaves_the_files_soon_after_a_reader_and_play_goes_on(
    hogwarts, crash
):
    leaver, bob = await hogwarts.register("Xenophilius"), await hogwarts.connect()
    await leaver.send("play trivia pace=untimed", "say goodbye")
    await hogwarts.table(bob, bots=1)
    with hogwarts.disk.reader() as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM sqlite_master").fetchall()
        assert "has been deleted" in await leaver.ask("delete account", PASSWORD)
        records = len(hogwarts.records(2))
        await bob.auto()
        await hogwarts.clock.advance(10)
        assert len(hogwarts.records(2)) > records
    if crash:
        await hogwarts.restart(crash)
    await hogwarts.clock.advance(10)
    assert files_with(hogwarts, "Xenophilius") == []


async def test_a_failed_read_ends_no_game(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, pace="untimed", game="mystery help=deductions")
    hogwarts.disk.unreadable = True
    await bob.drop()
    await hogwarts.clock.advance(10)
    assert "looked up" in (await ann.refusal("leaderboard"))["text"]
    hogwarts.disk.mend()
    await hogwarts.clock.advance(10)
    assert await hogwarts.finish(ann, await hogwarts.login("Bob"))
    assert hogwarts.games("status") == ["finished"]


async def test_a_move_that_landed_all_the_same_starts_the_next_day_for_a_move(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, pace="untimed")
    await hogwarts.until_asked("move", ann, bob)
    await hogwarts.clock.advance(23 * HOUR)
    hogwarts.disk.fail(1, landing=True)
    assert "If you are asked again" in await ann.ask("auto")
    await hogwarts.clock.advance(2 * HOUR)
    waiting, name = (bob, "ann") if ann.decision else (ann, "bob")
    assert "22.0 of them are left" in await waiting.ask(f"standin {name}")


async def test_a_ban_or_a_new_password_that_landed_all_the_same_is_done(hogwarts):
    ann, operator = await hogwarts.register("Ann"), await hogwarts.connect(operator="Minerva")
    await ann.send("password", PASSWORD, "new secret 99")
    hogwarts.disk.fail(3, landing=True)
    assert "is changed" in await ann.ask("new secret 99")
    await operator.send("ban Ann forever")
    assert not ann.connected
    assert "is lifted" in await operator.ask("unban Ann")


async def test_a_table_that_was_never_said_to_be_unsaved_is_not_said_to_be_saved_again(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    cy = await hogwarts.register("Cyd")
    await ann.send("host trivia")
    await bob.send("join 1")
    await cy.send("join 1")
    hogwarts.disk.unreadable = True
    await cy.drop()
    await hogwarts.clock.advance(30)
    hogwarts.disk.mend()
    await hogwarts.clock.advance(5)
    await ann.send("start")
    assert b"saved again" not in ann.output
    assert hogwarts.games("status") == ["running"]
