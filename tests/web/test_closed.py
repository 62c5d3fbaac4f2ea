"""A stranger gets nothing from a closed server's pages or sockets."""

import json

import pytest

from hogwarts_mud.node.backend import AppBackend
from tests.support.castle import PASSWORD
from tests.support.club import CLUB, MEMBER, TALK, code_in, every_line, leaks


@pytest.fixture
async def club(webs):
    """Its member has played game 1, and hosts table 2."""
    club = await webs(server=CLUB, queued_lines=2000)
    code = code_in(await club.admin("invitations add"))
    club.member = await club.page()
    await club.member.ask(f"invitation {code}", f"register {MEMBER} {PASSWORD}")
    await club.member.ask("play mystery bots=1 pace=untimed", f"say {TALK}", "resign", "yes")
    await club.member.ask("host trivia")
    club.cookie = await club.cookie_for(club.member)
    return club


async def fetched(club, method, path, headers=None):
    response = await club.request(method, path, headers)
    return response.status, await response.text()


async def test_every_route_answers_alike_for_what_exists_and_what_does_not(club):
    routes = AppBackend(club._wiring.app).site(None).router.routes()
    for route in routes:
        path = route.resource.canonical
        real, missing = [
            await fetched(
                club, route.method, path.format(id=number, name=name, version=1, game=name)
            )
            for number, name in ((1, MEMBER), (99, "Nobody"))
        ]
        assert real == missing and not leaks(real[1]), path
    status, page = await fetched(club, "GET", "/leaderboard")
    assert status == 403 and "<title>Elm `Road` &lt;Club&gt;</title>" in page
    assert MEMBER in leaks((await fetched(club, "GET", f"/player/{MEMBER}", club.cookie))[1])


@pytest.mark.parametrize("query", ["", "watch", "page", "page&watch"])
async def test_a_socket_is_sent_nothing_until_it_logs_in(club, query):
    socket = await club.socket(query, {"Cookie": "hogwarts=madeup"})
    await socket.send(*every_line())
    await socket.until("error", saying="Registering needs an invitation")
    await club.member.ask(f"say {TALK}", f"chat {TALK}")
    await club.admin(f"announce {TALK}")
    club.clock.skip(5)
    await socket.send("help")
    await socket.until("text", saying="Only members")
    assert not leaks(json.dumps(socket.received))
    await socket.send(f"login {MEMBER} {PASSWORD}")
    assert "marzipan" in (await socket.until("text", saying="Welcome to"))["text"]
    if "page" in query:
        assert [each["door"] for each in socket.received if "door" in each] == ["members", None]


async def test_a_cookie_goes_straight_in_and_may_watch(club):
    page = await club.page(headers=club.cookie, query="page&watch")
    assert [each["motd"] for each in page.received if "door" in each] == [CLUB["motd"]]
    assert "watching table 2" in await page.ask("watch 2")
