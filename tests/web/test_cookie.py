"""The cookie that keeps a browser signed in, and each way in which it ends."""

import re

import pytest

from tests.support.castle import PASSWORD
from tests.web.rig import PROXIED, via

CHANGE = ("password", PASSWORD, "another one 88", "another one 88")


@pytest.mark.parametrize("headers", [{}, via("192.0.2.1")])
async def test_a_code_is_exchanged_once_for_a_cookie_that_scripts_cannot_read(webs, headers):
    web = await webs(server=PROXIED)
    page = await web.page(headers=headers)
    await page.ask(f"register Harry {PASSWORD}")
    code = page.last("remember")["code"]
    assert (await web.request("POST", "/session", via("192.0.2.1", "http"), code)).status == 403
    cookie = (await web.request("POST", "/session", headers, code)).cookies["hogwarts"]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert bool(cookie["secure"]) == bool(headers)
    assert (await web.request("POST", "/session", headers, code)).status == 403
    assert await web.name_with({"Cookie": f"hogwarts={cookie.value}"}) == "Harry"


async def test_nonsense_gets_no_cookie_and_signs_nobody_in(web):
    await web.signed_in()
    for body, status in ((b"", 403), (b"\xff", 403), (b"x" * 2000, 413)):
        assert (await web.request("POST", "/session", data=body)).status == status
    for cookie in ("hogwarts=abc", 'hogwarts="', "hogwarts=\u00e9; =;"):
        assert await web.name_with({"Cookie": cookie}) != "Harry"


async def test_logging_out_in_any_tab_ends_that_browsers_cookie_and_its_tabs(web):
    _, other = await web.signed_in()
    first, cookie = await web.signed_in("login")
    tab, last = [await web.page(headers=cookie, query="page&watch") for _ in range(2)]
    await last.send("logout")
    assert [await each.end() for each in (first, tab, last)] == [1000] * 3
    assert [each.last("farewell")["asked_for"] for each in (tab, last)] == [False, True]
    assert await web.name_with(cookie) != "Harry"
    assert await web.name_with(other) == "Harry"


async def test_a_cookie_gives_no_code_and_a_code_gives_no_cookie(web):
    _, cookie = await web.signed_in()
    assert "gives no code" in await (await web.page(headers=cookie)).ask("code")
    page = await web.page()
    code = re.search(r"signin (\w+)", await page.ask(f"login Harry {PASSWORD}", "code"))[1]
    assert (await web.request("POST", "/session", data=code)).status == 403


async def test_a_second_tab_does_not_store_its_old_settings_over_the_firsts(web):
    page, cookie = await web.signed_in()
    tab, _ = await web.page(headers=cookie, query="page&watch"), await web.page("Bully")
    await page.ask("ignore Bully")
    await tab.ask("set chat off")
    again = await web.page(headers=cookie)
    assert "Bully" in await again.ask("ignore")
    assert again.last("scene")["you"]["settings"]["chat"] is False


async def test_an_operator_knows_an_accounts_spectator_for_that_account(web):
    page, cookie = await web.signed_in()
    tab = await web.page(headers=cookie, query="page&watch")
    name = re.search(r"(\w+) account Harry,", await web.admin("sessions"))[1]
    await web.admin(f"mute {name}")
    assert "You are muted" in await page.ask("say hello")
    await web.admin("kick Harry")
    assert await tab.end() == 1000


async def test_it_lasts_thirty_days(web):
    _, cookie = await web.signed_in()
    web.clock.time += 30 * 86400 - 1
    assert await web.name_with(cookie) == "Harry"
    web.clock.time += 1
    assert await web.name_with(cookie) != "Harry"


async def test_only_the_latest_ten_are_kept(web):
    cookies = [(await web.signed_in(verb))[1] for verb in ["register", *["login"] * 10]]
    assert [await web.name_with(each) == "Harry" for each in cookies[:2]] == [False, True]


@pytest.mark.parametrize(
    "act", ["password", "password by ssh", "delete by ssh", "reset Harry", "ban Harry"]
)
async def test_it_ends_with_the_password_or_the_account(web, act):
    page, cookie = await web.signed_in()
    tab = await web.page(headers=cookie, query="page&watch")
    if act == "password":
        await page.ask(*CHANGE)
        assert await web.name_with(await web.cookie_for(page)) == "Harry"
    elif act.endswith("by ssh"):
        lines = CHANGE if "password" in act else ("delete account", PASSWORD)
        await web.terminal("\n".join([f"login Harry {PASSWORD}", *lines]))
    else:
        await web.admin(act)
    assert await tab.end() == 1000
    if act == "ban Harry":
        again = await web.socket("page", cookie)
        assert "You are banned" in (await again.until("farewell"))["text"]
    else:
        assert await web.name_with(cookie) != "Harry"


async def test_it_takes_a_seat_back_unless_the_socket_is_a_spectators(web):
    page, cookie = await web.signed_in()
    await page.ask("play mystery pace=untimed")
    spectator = await web.page(headers=cookie, query="page&watch")
    await spectator.ask("watch 1")
    assert "can look but not act" in await spectator.ask("resume 1")
    assert (spectator.last("state")["seat"], spectator.last("state")["hand"]) == (None, [])
    await page.ask("look")
    assert page.last("scene")["table"]["seat"]
    assert (await web.page(headers=cookie)).last("state")["hand"]
    assert await page.end() == 1000


async def test_a_new_cookie_ends_the_one_that_it_replaces(web):
    older_tab = await web.page()
    _, first = await web.signed_in()
    await older_tab.ask(f"login Harry {PASSWORD}")
    await web.cookie_for(older_tab, first)
    assert await web.name_with(first) != "Harry"
