"""`stats`: what is counted, and what is not."""

import json
import shutil

import pytest

from hogwarts_mud.settings.config import HOME
from tests.support.castle import PASSWORD

DAY = 86400
OF_VISITS = ("visits", "guest_visitors", "account_visitors", "most_connected")
OF_PLAY = ("games_begun", "games_finished", "new_accounts")


async def counts(hogwarts, fields=OF_VISITS):
    days = json.loads(await hogwarts.admin("stats --json --days 3660"))["days"]
    return [tuple(day[field] for field in fields) for day in days]


async def test_a_reload_a_single_command_and_an_operator_add_no_visitor(hogwarts):
    before = hogwarts.disk.commits
    await hogwarts.connect(address="10.0.0.1")
    for _ in range(3):
        await (await hogwarts.connect(address="10.0.0.1")).drop()
    await hogwarts.connect(output="pipe", address="10.0.0.2", command="who")
    await hogwarts.connect(operator="Minerva")
    assert await counts(hogwarts) == [(5, 2, 0, 2)]
    assert hogwarts.disk.commits == before + 1


async def test_an_account_is_one_visitor_and_no_guest(hogwarts):
    await (await hogwarts.register(address="10.0.0.1")).drop()
    await hogwarts.login(address="10.0.0.2")
    assert await counts(hogwarts) == [(2, 0, 1, 1)]


async def test_those_who_never_get_in_are_not_counted(hogwarts):
    await (await hogwarts.register()).drop()
    await hogwarts.admin("ban address 10.0.0.1")
    await hogwarts.admin("ban everyone 10.0.0.2")
    await hogwarts.connect(output="pipe", address="10.0.0.2")
    await (await hogwarts.connect(address="10.0.0.1")).drop()
    member = await hogwarts.connect(address="10.0.0.1")
    assert await counts(hogwarts) == [(1, 0, 1, 1)]
    await member.send(f"login Harry {PASSWORD}")
    assert await counts(hogwarts) == [(2, 0, 1, 1)]


async def test_counts_outlast_a_stop_a_crash_and_a_failed_write(hogwarts):
    await hogwarts.connect(address="10.0.0.1")
    await hogwarts.restart()
    await hogwarts.connect(address="10.0.0.2")
    hogwarts.disk.fail(1, landing=True)
    await hogwarts.clock.advance(120)
    await hogwarts.restart(crash=True)
    assert await counts(hogwarts) == [(2, 2, 0, 1)]
    assert "10.0.0" not in hogwarts.dump()


async def test_one_who_stays_past_midnight_is_a_visitor_of_both_days(hogwarts):
    await hogwarts.connect()
    await hogwarts.clock.advance(DAY)
    assert await counts(hogwarts) == [(1, 1, 0, 1), (0, 1, 0, 1)]
    assert "2027-01-15" not in (shown := await hogwarts.admin("stats --days 1"))
    assert ("2027-01-16" in shown, "In all: 1 visit," in shown) == (True, True)


async def test_games_and_accounts_stay_counted_once_they_are_deleted(hogwarts, monkeypatch):
    monkeypatch.setattr("hogwarts_mud.store.queries.games._UNPLAYED_KEPT", 0)
    await hogwarts.restart(rounds=1)
    harry = await hogwarts.register()
    await harry.send("play mystery pace=instant bots=1")
    await hogwarts.finish(harry)
    await harry.send(*["leave", "play mystery pace=instant", "resign"] * 2)
    await harry.send("leave", "delete account", PASSWORD)
    assert len(hogwarts.games()) == 2
    assert await counts(hogwarts, OF_PLAY) == [(3, 1, 1)]
    assert "Accounts: 0 now, of 1 made." in hogwarts.run("stats").stdout


async def test_days_before_the_upgrade_have_their_games_and_accounts(castles, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(HOME / "tests/fixtures/format-2.sqlite", tmp_path / "old/hogwarts.sqlite")
    hogwarts = await castles("old")
    statuses, ((accounts,),) = (
        hogwarts.games("status"),
        hogwarts.query("SELECT count(*) FROM accounts"),
    )
    totals = [sum(each) for each in zip(*await counts(hogwarts, OF_PLAY), strict=True)]
    assert totals == [len(statuses), statuses.count("finished"), accounts]
    assert set(await counts(hogwarts)) == {(None,) * 4}


@pytest.mark.parametrize("typed", ["0", "--days 99999", "soon", "1 2"])
async def test_a_bad_number_of_days_is_refused(hogwarts, typed):
    minerva = await hogwarts.connect(operator="Minerva")
    assert "1 to 3660" in (await minerva.refusal(f"stats {typed}"))["text"]
