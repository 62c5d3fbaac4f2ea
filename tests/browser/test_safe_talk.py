"""Talking by tapping, on a server with safe talk."""

from tests.support.browser import arrived, button, check_screen, type_line
from tests.support.server import Server


async def test_a_phrase_a_name_and_whose_tells_to_take_are_picked_by_tapping(browser, tmp_path):
    server = Server(tmp_path)
    server.config.write_text(f'{server.config.read_text()}[server]\ntalk = "safe"\n')
    with server:
        page = await browser.open(server.site, "phone")
        await arrived(page)
        await button(page, "Talk").tap()
        await check_screen(page)
        await button(page, "Good luck!").tap()
        await page.locator("#log .said", has_text="You say: Good luck!").wait_for()
        await type_line(page, "hi maya its me")
        await page.locator("#log", has_text="set phrases: press Talk").wait_for()

        await page.locator("#masthead").get_by_role("button").last.tap()
        switch = page.get_by_role("switch", name="from any guest")
        await switch.tap()
        await switch.and_(page.locator("[aria-checked=true]")).wait_for()
        await button(page, "Change my name").tap()
        await page.locator("dialog [data-command^='name Otter']").tap()
        await page.locator("#log", has_text="You are now Otter").wait_for()

        await type_line(page, "host trivia team=Owls")
        await button(page, "Teams").tap()
        await page.locator("dialog [data-command$='team=Toads']").wait_for()
        assert await page.locator("dialog [data-command$='team=Owls']").count() == 0
