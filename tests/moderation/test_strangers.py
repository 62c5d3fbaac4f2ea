"""A stranger gets nothing from a closed server in a terminal."""

import pytest

from tests.support.castle import PASSWORD
from tests.support.club import CLUB, MEMBER, TALK, code_in, every_line, leaks
from tests.support.keys import KEY
from tests.support.telnet import DO, GMCP, MSSP, MUD, dial

HOME = "192.0.2.1"


@pytest.fixture
async def club(castles):
    """Its member has played game 1, and hosts table 2. A guest's seat waits at table 3."""
    club = await castles(server=CLUB | {"access": "open"})
    member = await club.register(MEMBER, key=KEY, address=HOME)
    await member.send("play mystery bots=1 pace=instant", f"say {TALK}", "resign", "yes")
    await member.send("host trivia")
    club.guest = await club.connect()
    await club.guest.send("play mystery bots=1 pace=untimed")
    await club.restart(server=CLUB)
    club.member = await club.connect(key=KEY, address=HOME)
    assert club.games("status")[0] != "running" and list(await club.tables()) == [2, 3]
    return club


async def make_a_noise(club):
    await club.member.send(f"say {TALK}", f"chat {TALK}", f"emote {TALK}")
    for command in (f"announce {TALK}", "reload", f"shutdown 1h {TALK}"):
        await club.admin(command)


@pytest.mark.parametrize("how", [{"output": "json"}, {"output": "pipe", "only_watches": True}])
async def test_every_command_answers_as_on_an_empty_server(club, castles, how):
    empty = await castles("empty", server=CLUB | {"motd": ""})
    stranger, other = await club.connect(**how), await empty.connect(**how)
    lines = "\n".join([*every_line(), f"resume {club.guest.resume}", ""])
    await make_a_noise(club)
    await empty.admin("shutdown 1h")  # the one thing that a stranger is told of
    for start in range(0, len(rows := lines.splitlines(keepends=True)), 400):
        for each in (stranger, other):
            await each.press("".join(rows[start : start + 400]))
    assert stranger.output == other.output and not leaks(stranger.output)
    assert stranger.output.count(b"Only members can come in") > 400
    assert {MEMBER, TALK, "marzipan"} <= leaks(club.member.output)


@pytest.mark.parametrize("output", ["screen", "plain"])
async def test_a_terminal_shows_only_the_name_and_the_way_in(club, output):
    stranger = await club.connect(output=output)
    assert "Elm `Road` <Club>" in stranger.screen and "login NAME" in stranger.screen
    await make_a_noise(club)
    await stranger.press("\t\x03tell \t\x03watch \t\x03help \t\x03\x1bOQ")
    await stranger.send("set output plain", "set output screen", "look")
    await stranger.resize(30, 10)
    await stranger.resize(140, 40)
    assert not leaks(stranger.output)
    offered = {"help", "invitation", "login", "quit", "register", "set", "signin"}
    assert club.completions(stranger, "").keys() == offered
    assert {line for line in every_line() if club.completions(stranger, f"{line} ")} == {"set"}


async def test_telnet_gives_no_room_talk_or_count(club):
    wire = await dial(club, MUD + DO + GMCP + DO + MSSP)
    await make_a_noise(club)
    await wire.send(*(f"{line}\r\n".encode() for line in ("look", *every_line()[::4])))
    assert not leaks(wire.output) and b"\1NAME\2Elm `Road` <Club>\1" in wire.output
    member = await dial(club, MUD + DO + GMCP)
    assert "Room.Info" in leaks(await member.send(f"{MEMBER}\r\n{PASSWORD}\r\n".encode()))


@pytest.mark.parametrize("watches", [False, True])
async def test_one_command_fails(club, watches):
    for command in ("who", "leaderboard", "3", "replay 1", MEMBER, "nonsense"):
        stranger = await club.connect(output="pipe", command=command, only_watches=watches)
        assert (stranger.status, leaks(stranger.output)) == (1, set())
    assert (await club.connect(output="pipe", command="who", key=KEY)).status == 0


async def test_a_name_cannot_be_told_from_a_missing_one(club):
    async def answers(name):
        wire, stranger = await dial(club, MUD), await club.connect()
        first = await wire.send(f"{name}\r\n".encode())
        words = await stranger.ask(name, *[f"login {name} wrong"] * 6, f"register {name}", "x")
        assert "Too many wrong passwords" in words
        return f"{first}{words}".lower().replace(name.lower(), "")

    assert await answers(MEMBER) == await answers("Nobodyhere")


async def test_members_see_no_stranger_until_they_log_in(club):
    club.member.news()
    stranger, gone = await club.connect(), await club.connect()
    await gone.drop()
    assert club.member.news() == ""
    assert "1 in the castle" in await club.member.ask("who")
    assert "stranger" in await club.admin("sessions")
    await club.member.send("leave")
    code = code_in(await club.admin("invitations add"))
    greeting = await stranger.ask(f"invitation {code}", f"register Ann {PASSWORD}")
    assert "Bring `marzipan` <b>today</b>" in greeting and "Welcome back" not in greeting
    assert "Ann arrives." in club.member.news()
    assert await stranger.ask("motd") == CLUB["motd"]


async def test_a_stranger_has_five_minutes(club):
    slow, member = await club.connect(), await club.login(MEMBER)
    await club.clock.advance(299)
    assert slow.connected
    await club.clock.advance(1)
    assert (slow.connected, member.connected) == (False, True)


async def test_a_member_can_spectate_by_key_or_password(club):
    for spectator in (
        await club.connect(only_watches=True, key=KEY),
        await club.login(MEMBER, only_watches=True),
    ):
        assert "You are watching table 3" in await spectator.ask("3")
        assert "can look but not act" in await spectator.ask("say hello")
    assert club.member.connected


async def test_where_no_password_is_taken_a_code_lets_a_member_in(club):
    stranger = await club.connect(address="192.0.2.9", encrypted=False, output="pipe")
    assert b"Connect by SSH" in stranger.output
    assert "Connect by SSH" in await stranger.ask("register Ann")
    code = (await club.member.ask("code")).split("signin ")[1][:10]
    assert f"Welcome back, {MEMBER}" in await stranger.ask(f"signin {code}")
