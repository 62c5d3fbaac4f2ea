"""A profile, the leaderboard and the House Cup, as pages."""

import re

import pytest

from tests.support.castle import PASSWORD


async def text_of(web, path, headers=None, status=200):
    response = await web.request("GET", path, headers)
    assert response.status == status
    return await response.text()


def words(html):
    return " ".join(re.sub(r"<svg.*?</svg>|<.*?>", " ", html, flags=re.S).split())


async def test_the_pages_have_the_figures_that_the_commands_give(web):
    harry = await web.socket()
    await harry.send(f"register Harry {PASSWORD}", "play mystery pace=instant")
    while (found := await harry.until("decision", "game_over"))["type"] == "decision":
        await harry.send(found["options"][0])
    told = await web.terminal("profile Harry")
    won, points = re.search(r"won (\d) of 1, (\d+) point", told).groups()
    assert int(points) > 0
    profile = await text_of(web, "/player/harry")
    assert f"Won {won} of 1 Points {points}" in words(profile) and 'href="/game/1"' in profile
    leaders = await text_of(web, "/leaderboard")
    assert f"1 Harry Gryffindor, won {won} of 1" in words(leaders)
    assert 'href="/player/Harry"' in leaders
    cup = await text_of(web, "/cup")
    assert re.search(rf"Gryffindor {points} points? In the lead Hufflepuff 0 points", words(cup))
    assert "<script" not in profile + leaders + cup
    await web.admin("ban Harry")
    assert "Harry" not in await text_of(web, "/leaderboard")
    assert "Harry" not in await text_of(web, "/player/Harry", status=404)


async def test_a_program_is_labelled_and_has_its_own_page_of_leaders(web):
    robo = await web.socket()
    await robo.send(
        f"register Robo {PASSWORD}", "program on", PASSWORD, "play mystery pace=instant"
    )
    while (found := await robo.until("decision", "game_over"))["type"] == "decision":
        await robo.send(found["options"][0])
    for path in ("/player/Robo", "/leaderboard/programs"):
        assert "Robo [program]" in await text_of(web, path)
    assert "Robo" not in await text_of(web, "/leaderboard")


async def test_a_private_game_is_listed_only_for_its_player(web):
    harry, cookie = await web.signed_in()
    for options in ("", "private"):
        await harry.ask(f"play mystery {options}", "resign", "leave")
    for headers, games in [(cookie, ["2", "1"]), (None, ["1"]), ({"Cookie": "hogwarts=x"}, ["1"])]:
        assert re.findall(r'"/game/(\d+)"', await text_of(web, "/player/Harry", headers)) == games


@pytest.mark.parametrize("path", ["/player/Harry", "/leaderboard", "/cup"])
async def test_a_ban_holds_as_it_does_for_a_spectator(web, path):
    _, cookie = await web.signed_in()
    await web.admin("ban address 127.0.0.1 1h <b>rude</b>")
    assert "&lt;b&gt;rude" in await text_of(web, path, status=403)
    await text_of(web, path, cookie)  # a ban on an address is for its guests
    await web.admin("ban everyone 127.0.0.1")
    assert "You are banned" in await text_of(web, path, cookie, status=403)


async def test_a_bad_name_or_number_gets_a_page_that_says_so(web):
    names = ["Nobody", "%00", "%ff%fe", "%3Cscript%3E", "a%2Fb", "%ed%a0%80"]
    numbers = ["x", "-1", "1.5", "9" * 10, "%D9%A1"]
    for name in names:
        assert "Only accounts have pages" in await text_of(web, f"/player/{name}", status=404)
    for path in ["/player/", f"/player/{'a' * 5000}", *(f"/game/{each}" for each in numbers)]:
        assert "There is no such page." in await text_of(web, path, status=404)


async def test_a_profile_shows_its_badges(web):
    harry = await web.socket()
    await harry.send(f"register Harry {PASSWORD}", "go hufflepuff", "tickle pear")
    while "earned a badge" not in str(await harry.until("text")):
        pass
    assert "Badges: Guest of the Kitchens" in words(await text_of(web, "/player/Harry"))
