"""Invitations, and lockdown."""

import json
import logging
import time

import pytest

from tests.support.castle import PASSWORD
from tests.support.clock import settle
from tests.support.club import code_in


@pytest.fixture
async def club(castles):
    return await castles(server={"access": "members", "public_url": "https://games.example.org"})


async def joins(club, name, code, **how):
    stranger = await club.connect(**how)
    return "You are registered" in await stranger.ask(
        f"invitation {code}", f"register {name} {PASSWORD}"
    )


async def test_where_accounts_get_in_anyone_may_register(castles):
    club = await castles(server={"access": "accounts"})
    assert (await (await club.connect()).refusal("who"))["cause"] == "must_log_in"
    assert "1 in the castle" in await (await club.register("Ann")).ask("who")


async def test_register_asks_for_a_code_which_is_kept_nowhere(club, caplog):
    caplog.set_level(logging.INFO)
    code = code_in(await club.admin("invitations add for Ann"))
    ann = await club.connect(output="screen")
    assert "needs an invitation" in await ann.ask(f"register Ann {PASSWORD}")
    assert "wrong, used up or too old" in await ann.ask("register Ann", "guess")
    await ann.send(f"invitation {code}x", "register Ann", code.upper(), PASSWORD, PASSWORD)
    assert await ann.account() == "Ann"
    await ann.press("\x1b[A" * 3)
    logged = str([vars(each) for each in caplog.records])
    assert code not in (ann.output.decode() + club.dump() + logged).lower()
    assert "for Ann" not in club.dump()
    assert not await joins(club, "Bob", code)


async def test_an_invitation_ends_with_its_uses_its_time_or_its_removal(club):
    twice, brief, removed = [
        code_in(await club.admin(f"invitations add {terms}")) for terms in ("2", "1h Bo", "forever")
    ]
    await club.admin("invitations remove 3")
    assert (await club.admin("invitations")).splitlines() == [
        "1. 2 uses, until 2027-01-29 08:00:00 UTC",
        "2. 1 use, until 2027-01-15 09:00:00 UTC: Bo",
    ]
    await club.restart(down=3600)
    tries = [("Ann", twice), ("Ann", twice), ("Bob", twice), ("Cy", twice)]
    tries += [("Cy", brief), ("Cy", removed)]
    assert [await joins(club, *each) for each in tries] == [True, False, True, False, False, False]
    assert [(each["act"], each["detail"]) for each in club.audit()[-2:]] == [
        ("invitations add", "3: 1 use, with no end"),
        ("invitations remove", "3"),
    ]


async def test_two_at_once_cannot_share_one_use(club):
    code = code_in(await club.admin("invitations add"))
    both = {name: await club.connect() for name in ("Ann", "Bob")}
    for name, each in both.items():
        each.feed(f"invitation {code}\nregister {name} {PASSWORD}\n")
    await settle()
    assert club.query("SELECT count(*) FROM accounts") == [(1,)]


async def test_wrong_codes_are_counted_by_address(castles):
    club = await castles(server={"access": "members"}, guesses_per_address=2)
    code = code_in(await club.admin("invitations add 5"))
    for typed in ("a", "b", code):
        assert not await joins(club, "Ann", typed, address="192.0.2.1")
    assert await joins(club, "Ann", code, address="192.0.2.2")
    await club.admin("ban address 192.0.2.2")
    assert not await joins(club, "Bob", code, address="192.0.2.2")


@pytest.mark.parametrize("terms", ["add 0", "add 1001", "add 1 2x", "add " + "a" * 101, "remove 9"])
async def test_bad_terms_change_nothing(club, terms):
    assert club.run("invitations", *terms.split()).exit_code == 1
    await (await club.connect(operator="Minerva")).refusal(f"invitations {terms}")
    assert club.audit() == []


async def test_a_running_server_follows_the_command_line(club, monkeypatch):
    monkeypatch.setattr(time, "time", club.clock.timestamp)
    await club.app.store.save_site("https://games.example.org")
    printed = club.run("invitations", "add", "3", "2d", "Year", "4").stdout
    assert f"https://games.example.org/#invitation={code_in(printed)}\n" in printed
    assert await joins(club, "Ann", code_in(printed))
    listed = json.loads(club.run("invitations", "--json").stdout)
    assert listed == {"id": 1, "uses": 2, "until": time.time() + 2 * 86400, "note": "Year 4"}
    assert club.run("invitations", "remove", "1").exit_code == 0
    assert not await joins(club, "Bob", code_in(printed))


async def test_a_lockdown_puts_guests_out_until_it_is_turned_off(hogwarts):
    member, guest = await hogwarts.register("Ann"), await hogwarts.connect("Bob")
    spectator = await hogwarts.connect(only_watches=True)
    await hogwarts.table(guest, bots=1, pace="untimed")
    assert "2 guests had to leave" in await hogwarts.admin("lockdown on")
    assert [each.connected for each in (member, guest, spectator)] == [True, False, False]
    assert "Do come back later. Your seat is kept." in guest.news()

    await hogwarts.restart()
    operator, stranger = await hogwarts.connect(operator="Minerva"), await hogwarts.connect()
    assert b"Lockdown is on, since 2027-01-15" in operator.output
    assert "needs an invitation" in await stranger.ask(f"register Cy {PASSWORD}")
    assert "Only members" in await stranger.ask(f"resume {guest.resume}")
    assert await operator.ask("lockdown off") == "Lockdown is off. Anyone can come in."
    assert "You are back at table 1" in await stranger.ask(f"resume {guest.resume}")
    assert [each["detail"] for each in hogwarts.audit()] == ["on", "off"]


async def test_a_lockdown_overtakes_a_registration(hogwarts):
    guest, operator = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    guest.feed(f"register Ann {PASSWORD}\n")
    await operator.send("lockdown on")
    assert not guest.connected and hogwarts.query("SELECT name FROM accounts") == []


async def test_an_invitation_from_before_the_first_serve_says_why_it_has_no_link(hogwarts):
    assert (
        "no link, since the server has no web address" in hogwarts.run("invitations", "add").stdout
    )
