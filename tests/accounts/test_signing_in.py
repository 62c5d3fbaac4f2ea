"""Where a password is taken, the ways round that, and a whole class signing in at once."""

import re

import pytest

from tests.support.castle import PASSWORD
from tests.support.clock import settle
from tests.support.playing import MINUTE, told
from tests.support.telnet import MUD, Wire, telnet_server

SCHOOL = "192.0.2.1"
PLAIN_TELNET = {"encrypted": False, "address": SCHOOL}


def pupils(count):
    return [f"Pupil{'abcdefghj'[n // 8]}{'abcdefgh'[n % 8]}" for n in range(count)]


async def all_at_once(hogwarts, verb, names):
    """Each one's last words from the server."""
    clients = [await hogwarts.connect(address=SCHOOL) for _ in names]
    for client, name in zip(clients, names, strict=True):
        client.feed(f"{verb} {name} {PASSWORD}\n")
    await settle()
    return [told(client) for client in clients]


@pytest.mark.parametrize("count", [30, 70])
async def test_a_class_with_the_right_passwords_all_log_in_at_once(hogwarts, count):
    for number, name in enumerate(pupils(count)):
        await (await hogwarts.register(name, address=f"198.51.100.{number}")).drop()
    said = await all_at_once(hogwarts, "login", pupils(count))
    assert sum("Too many wrong passwords" in each for each in said) == 0
    assert sum("Welcome back" in each for each in said) == count


async def test_a_class_of_sixty_registers_at_once(hogwarts):
    said = await all_at_once(hogwarts, "register", pupils(60))
    assert sum("You are registered" in each for each in said) == 60


async def test_a_class_of_sixty_connects_from_one_address(hogwarts):
    server = telnet_server(hogwarts)
    wires = [Wire(server, SCHOOL) for _ in range(60)]
    assert sum(wire.state == "open" for wire in wires) == 60
    assert b"Welcome" in await wires[-1].send(MUD)


async def test_wrong_passwords_sent_at_once_get_no_more_tries(hogwarts):
    await hogwarts.register("Ann")
    clients = [await hogwarts.connect(address=f"198.51.100.{n % 4}") for n in range(12)]
    for client in clients:
        client.feed("login Ann a wrong guess\n")
    await settle()
    assert sum("do not match" in told(client) for client in clients) == 5


@pytest.mark.parametrize(
    "typed", ["login Ann", f"login Ann {PASSWORD}", "register Bob", f"register Bob {PASSWORD}"]
)
async def test_no_password_is_taken_over_plain_telnet_from_another_machine(hogwarts, typed):
    await hogwarts.register("Ann")
    client = await hogwarts.connect(**PLAIN_TELNET)
    said = await client.ask(typed)
    assert (client.objects("password"), await client.account()) == ([], None)
    assert "signin CODE" in said


@pytest.mark.parametrize(
    ("how", "settings"),
    [
        ({"encrypted": True, "address": SCHOOL}, {}),
        ({"encrypted": False, "address": "127.0.0.1"}, {}),
        ({"encrypted": False, "address": "::/64"}, {}),
        (PLAIN_TELNET, {"server": {"plain_passwords": True}}),
    ],
    ids=["encrypted", "loopback", "IPv6 loopback", "allowed"],
)
async def test_a_password_is_taken_where_it_is_safe_or_allowed(castles, how, settings):
    hogwarts = await castles(**settings)
    await hogwarts.register(**how)
    await hogwarts.login(**how)


async def code_of(client):
    return re.search(r"signin (\w+)", await client.ask("code"))[1]


async def account_by(hogwarts, code):
    client = await hogwarts.connect(**PLAIN_TELNET)
    await client.send(f"signin {code}")
    return await client.account()


async def test_a_code_signs_a_plain_connection_in_once(hogwarts):
    code = await code_of(await hogwarts.register("Ann"))
    assert [await account_by(hogwarts, each) for each in ("", code[:-1], code, code)] == [
        None,
        None,
        "Ann",
        None,
    ]
    assert code not in hogwarts.dump()


@pytest.mark.parametrize("cause", ["time", "another code", "new password", "deletion", "ban"])
async def test_a_code_stops_working(hogwarts, cause):
    ann = await hogwarts.register("Ann")
    code = await code_of(ann)
    await {
        "time": lambda: hogwarts.clock.advance(5 * MINUTE),
        "another code": lambda: ann.send("code"),
        "new password": lambda: ann.send("password", PASSWORD, "a new secret", "a new secret"),
        "deletion": lambda: ann.send("delete account", PASSWORD),
        "ban": lambda: hogwarts.admin("ban ann"),
    }[cause]()
    assert await account_by(hogwarts, code) is None


async def test_a_plain_connection_gets_no_code_and_is_asked_for_no_password(hogwarts):
    code = await code_of(await hogwarts.register("Ann"))
    client = await hogwarts.connect(**PLAIN_TELNET)
    await client.send(f"signin {code}")
    for typed in ("code", "password", "delete account"):
        assert "SSH or TLS" in (await client.refusal(typed))["text"]


@pytest.mark.parametrize("together", [True, False], ids=["one packet", "two packets"])
@pytest.mark.parametrize(
    ("name", "peer", "wanted"),
    [
        ("Ann", "127.0.0.1", b"Welcome back, Ann"),
        ("Ann", SCHOOL, b"signin"),
        ("Nobodyhere", "127.0.0.1", b"login"),
    ],
    ids=["registered", "no passwords", "unknown"],
)
async def test_a_saved_name_and_password_sent_as_bare_lines_are_never_echoed(
    hogwarts, name, peer, wanted, together
):
    await (await hogwarts.connect()).send("register Ann swordfish99", "quit")
    wire = Wire(telnet_server(hogwarts), peer)
    await wire.send(MUD)
    lines = [f"{name}\r\n".encode(), b"swordfish99\r\n"]
    said = await wire.send(*([b"".join(lines)] if together else lines))
    assert b"swordfish" not in said
    assert wanted in said


async def test_only_a_first_line_is_taken_as_a_name(hogwarts):
    await hogwarts.register("Ann")
    client = await hogwarts.connect(output="pipe")
    assert "is not a command" in await client.ask("look", "Ann")
    assert not client.objects("password")


async def test_a_login_that_is_turned_away_in_a_rush_is_no_wrong_guess(castles, monkeypatch):
    hogwarts = await castles(guesses_per_account=1)
    await (await hogwarts.register()).drop()
    with monkeypatch.context() as rush:
        rush.setattr("hogwarts_mud.accounts.passwords._MOST_WAITING", 0)
        assert "Many people" in await (await hogwarts.connect()).send(f"login Harry {PASSWORD}")
    await hogwarts.login()
