"""Getting one's seat and account back, with no code to type."""

import json
import os
import signal
import socket

import pytest

from tests.support.browser import arrived, button, check_screen, type_line
from tests.support.server import Program, Server, run_cli

PASSWORD = "a long secret 99"


async def at_own_turn(page):
    await arrived(page)
    await page.locator(".game-bar.own-turn").wait_for()
    assert (await page.title()).startswith("● ")


async def story(page):
    await at_own_turn(page)
    return await page.locator("#log .event").all_text_contents()


@pytest.fixture
def port():
    """It stays bound, so that no other test is given it while the server is down."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def test_a_guest_is_back_after_a_reload_a_lost_network_and_a_restart(browser, tmp_path, port):
    server = Server(tmp_path, "commands_per_second = 1000\n[server]\nshutdown_seconds = 300", 1)
    server.web = ("--web-port", str(port))
    with server:
        page = await browser.open(server.site, "phone")
        await type_line(page, "play mystery bots=1 pace=instant")
        before = await story(page)
        await page.reload()
        assert await story(page) == before

        await page.context.set_offline(True)
        await page.get_by_text("Trying again").wait_for()
        await page.context.set_offline(False)
        assert await story(page) == before
        server.process.terminate()
        await page.get_by_role("heading", name="The castle closes at").wait_for()
    await page.locator("#network", has_text="It will be back soon. Trying again").wait_for()
    server.config.write_text(server.config.read_text().replace("seconds = 300", "seconds = 59"))
    with server:
        assert await story(page) == before
        assert await page.locator(".banner").count() == 0
        await type_line(page, "auto")
        await page.locator("#log .event").nth(len(before)).wait_for(state="attached")
        server.process.send_signal(signal.SIGINT)  # the second comes as the block ends
        await page.get_by_role("heading", name="The castle closes in a moment").wait_for()


async def test_a_host_keeps_the_table_while_away_and_a_second_tab_takes_it_over(browser, server):
    page = await browser.open(server.site, "phone")
    await type_line(page, "host trivia private")
    link = await page.get_by_label("The link to this table").input_value()
    await page.goto("about:blank")
    friend = await browser.open(link)
    await friend.get_by_text("Host · Away just now").wait_for()
    await page.go_back()
    await page.get_by_text("You · Host").wait_for()

    second = await page.context.new_page()
    await second.goto(link)
    await second.get_by_text("You · Host").wait_for()
    await button(page, "Come back").click()
    await page.get_by_text("You · Host").wait_for()
    assert await friend.locator(".listing li").count() == 2


async def test_a_seat_is_taken_afresh_if_its_code_is_lost_and_forgotten_if_resigned(
    browser, server
):
    host = await browser.open(server.site)
    await type_line(host, "host trivia private")
    page = await browser.open(await host.get_by_label("The link to this table").input_value())
    await page.get_by_text("Waiting for").wait_for()
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await page.get_by_text("Waiting for").wait_for()

    for line in ("leave", "play mystery private pace=untimed"):
        await type_line(page, line)
    await button(page, "Game menu").click()
    await button(page, "Resign").click()
    await page.click("dialog [data-command=resign]")
    await page.get_by_role("heading", name="Open tables").wait_for()
    assert await button(page, "Go back").count() == 0


async def test_a_game_that_ended_meanwhile_is_offered_as_a_replay(browser, server):
    page = await browser.open(server.site)
    await type_line(page, "play trivia bots=1 pace=untimed")
    await page.locator(".game-bar").wait_for()
    await type_line(page, "resume")
    advice = page.locator("#log > *", has_text="If you are cut off").last
    code = await advice.locator("[data-command^='resume ']").inner_text()
    await page.goto("about:blank")
    with Program(server) as elsewhere:
        elsewhere.send(code)
        elsewhere.send("resign")
        elsewhere.until("game_over")
    await page.go_back()
    await page.get_by_role("heading", name="That game has finished").wait_for()
    assert await button(page, "Go back").count() == 0
    await button(page, "See the replay").click()
    await page.locator(".game-bar", has_text="Replay").wait_for()


async def test_an_account_lasts_through_a_reload_until_it_logs_out(browser, server):
    page = await browser.open(server.site, "phone")
    menu = page.get_by_role("button", name=": menu")
    await menu.click()
    await button(page, "Make an account").click()
    assert await page.get_by_label("Name").input_value() == ""  # a guest's would be refused
    await page.get_by_label("Name").fill("Webster")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_label("The same again").fill("another")
    await button(page, "Register").click()
    await page.get_by_text("The two passwords differ.").wait_for()
    await check_screen(page)
    await page.get_by_label("The same again").fill(PASSWORD)
    assert PASSWORD not in await page.content()
    async with page.expect_response("**/session"):
        await button(page, "Register").click()
    await type_line(page, "play mystery bots=1 pace=instant")
    before = await story(page)
    assert PASSWORD not in await page.content()

    await page.reload()
    assert await story(page) == before
    await button(page, "Game menu").click()
    await button(page, "Sound, settings and account").click()
    await page.get_by_role("switch", name="Hear talk", checked=True).click()
    await page.get_by_role("switch", name="Hear talk", checked=False).wait_for()
    await check_screen(page)
    await button(page, "Log out").click()
    await page.click("dialog [data-command=quit]")
    await button(page, "Come back").click()
    await menu.click()
    await page.get_by_role("heading", name="a guest").wait_for()

    await button(page, "Log in").click()
    await page.get_by_label("Name").fill("Webster")
    await page.get_by_label("Password").fill(PASSWORD)
    await button(page, "Log in").click()
    assert await story(page) == before


async def test_a_page_carries_on_through_an_upgrade_and_a_crash(browser, tmp_path):
    def node():
        return json.loads(run_cli("nodes", "--json", "--data", server.data).stdout)["pid"]

    server = Server(tmp_path, seed=1)
    server.workers = ("--workers", "1")
    with server:
        page = await browser.open(server.site)
        await type_line(page, "play mystery bots=1 pace=instant")
        before, sockets = await story(page), []
        page.on("websocket", lambda each: sockets.append(each))
        server.process.send_signal(signal.SIGHUP)
        server.until("takes over")
        await type_line(page, "say upgraded")
        await page.locator("#log .said", has_text="upgraded").wait_for()

        os.kill(pid := node(), signal.SIGSTOP)
        await type_line(page, "say lost")
        os.kill(pid, signal.SIGKILL)
        await page.locator("#log", has_text="The server hiccuped").wait_for()
        refusal = await page.evaluate(
            """async () => {
                const version = document.querySelector("meta[name=version]").content;
                const { send } = await import(`/static/${version}/web/static/connection.js`);
                return [await send("say again"), (await send("xyzzy1"))?.type];
            }"""
        )
        assert (refusal, await story(page), sockets) == ([None, "error"], before, [])


async def test_a_page_is_told_that_the_castle_is_full_and_comes_in_later(browser, tmp_path):
    with Server(tmp_path, limits="connections = 1") as server:
        await arrived(first := await browser.open(server.site))
        second = await browser.open(server.site)
        await second.locator("#network", has_text="The castle is full").wait_for()
        await first.close()
        await arrived(second)
