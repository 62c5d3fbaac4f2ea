"""Whom a request is taken to be from, and which are refused."""

import re

import pytest

from tests.support.castle import PASSWORD
from tests.web.rig import PROXIED, via

PUBLIC = {"public_url": "https://games.example.org"}


async def address_of(web, headers):
    page = await web.page("Ann", headers)
    address = re.search(r"Ann guest, (\S+), web", await web.admin("sessions"))[1]
    await page.send("quit")
    await page.end()
    return address


async def takes_passwords(web, headers):
    page = await web.page(headers=headers)
    is_refused = "no password is taken" in await page.ask(f"login Harry {PASSWORD}")
    assert page.last("welcome")["takes_passwords"] != is_refused
    return not is_refused


async def test_only_its_own_pages_and_programs_may_use_the_socket_and_the_cookie(webs):
    web = await webs(server=PUBLIC)

    async def is_refused_the_cookie_as_a_stranger(origin):
        response = await web.request("POST", "/session", {"Origin": origin})
        return "another site" in await response.text()

    for origin in (web.site, "https://games.example.org"):
        assert await web.status_of_socket({"Origin": origin}) == 101
        assert not await is_refused_the_cookie_as_a_stranger(origin)
    others = ("null", "", "http://127.0.0.1:1", "http://games.example.org", f"{web.site}.example")
    for origin in others:
        assert await web.status_of_socket({"Origin": origin}) == 403
        assert await is_refused_the_cookie_as_a_stranger(origin)


async def test_a_listed_proxy_says_whom_it_speaks_for(webs):
    web = await webs(server=PROXIED)
    for forwarded, address in {
        "192.0.2.1": "192.0.2.1",
        "192.0.2.1:5678": "192.0.2.1",
        "made up, 127.0.0.1, 192.0.2.1, 10.1.2.3": "192.0.2.1",
        "::ffff:192.0.2.1": "192.0.2.1",
        "2001:DB8::1": "2001:db8::/64",
        "[2001:db8::1]:5678": "2001:db8::/64",
        "10.1.2.3": "10.1.2.3",
    }.items():
        assert await address_of(web, via(forwarded)) == address
    assert await address_of(web, {}) == "127.0.0.1"
    for forwarded in ("", "unknown", "192.0.2.1,"):
        assert await web.status_of_socket(via(forwarded)) == 400


async def test_a_password_from_another_machine_needs_https(webs):
    web = await webs(server=PROXIED)
    assert await takes_passwords(web, via("192.0.2.1"))
    assert await takes_passwords(web, {})
    for headers in (
        via("192.0.2.1", "http"),
        via("192.0.2.1", "https, http"),
        {"X-Forwarded-For": "192.0.2.1"},
        {"X-Forwarded-Proto": "https"},
        {"Host": "192.168.1.5"},
    ):
        assert not await takes_passwords(web, headers), headers


async def test_an_operator_can_allow_plain_passwords_with_a_warning(webs):
    web = await webs(server=PROXIED | {"plain_passwords": True})
    page, cookie = await web.signed_in(headers=via("192.0.2.1", "http"))
    assert "anyone on the way can read" in page.text()
    assert await web.name_with(cookie) == "Harry"


async def test_a_proxy_that_is_not_listed_is_not_believed_or_taken_for_this_machine(webs, caplog):
    web = await webs(server=PUBLIC)
    assert await address_of(web, via("192.0.2.1")) == "127.0.0.1"
    for sign in (via("192.0.2.1"), {"Host": "games.example.org"}, {"Origin": PUBLIC["public_url"]}):
        assert not await takes_passwords(web, sign)
    assert caplog.text.count("not in server.proxies") == 1


@pytest.mark.parametrize(
    ("server", "site"), [(PUBLIC, "https://games.example.org"), ({}, "https://pi.example.org")]
)
async def test_an_invitation_has_the_public_address_or_else_the_hosts_own(webs, server, site):
    web = await webs(server=PROXIED | server)
    ann = await web.page("Ann", via("192.0.2.1") | {"Host": "pi.example.org"})
    assert f"The link to send: {site}/join/1?code=" in await ann.ask("host mystery private")
