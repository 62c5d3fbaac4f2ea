"""Getting into a server that is for its members."""

from tests.support import cli
from tests.support.browser import arrived, button, check_screen
from tests.support.club import code_in
from tests.support.server import Server

PASSWORD = "a long secret 99"
_SETTINGS = '[server]\nname = "Elm <Road>"\nmotd = "Bring <b>cake</b>"\naccess = "members"'


async def test_an_invitation_makes_a_member_who_can_then_follow_a_link(browser, tmp_path):
    with Server(tmp_path, _SETTINGS, seed=1) as server:
        code = code_in(cli.run("invitations", "add", "--data", server.data).stdout)
        page = await browser.open(f"{server.site}/#invitation={code}", "phone")
        await page.get_by_label("Name").fill("Ann")
        await check_screen(page)
        for label in ("Password (8 characters or more)", "The same again"):
            await page.get_by_label(label).fill(PASSWORD)
        await button(page, "Register").tap()
        assert await page.locator(".motd").text_content() == "Bring <b>cake</b>"
        assert (await page.title()).endswith("· Elm <Road>") and code not in page.url
        await button(page, "Play now").first.tap()
        await page.locator(".game-bar").wait_for()

        spectator = await browser.open(f"{server.site}/watch/1")
        await arrived(spectator)
        await spectator.get_by_label("Name").fill("Ann")
        await spectator.get_by_label("Password").fill(PASSWORD)
        await button(spectator, "Log in").click()
        await spectator.locator(".game-bar").wait_for()
