"""A daily puzzle on a phone, from the castle's card to its lines to share."""

from tests.support.browser import button, check_screen, type_line


async def test_the_daily_case_is_played_from_its_card_and_shared(browser, seeded):
    page = await browser.open(
        seeded.site, "phone", permissions=["clipboard-read", "clipboard-write"]
    )
    await button(page, "Practice case").wait_for()
    await button(page, "Play: the daily case").click()
    await page.locator(".game-board button").first.wait_for()
    await type_line(page, "accuse snape draco leviosa ron")
    await button(page, "Yes").click()
    await button(page, "Copy").click()
    await button(page, "Copied").wait_for()
    title, _, marks, site = (await page.evaluate("navigator.clipboard.readText()")).splitlines()
    assert "daily case" in title and set(marks) <= set("🟩🟥") and site == seeded.site.rstrip("/")
    assert await page.locator("[data-command^=rematch]").count() == 0
    await check_screen(page)
    await button(page, "Back to the castle").click()
    await page.locator(".daily-card h3 + p", has_text=" sec").wait_for()

    await page.clock.install()
    async with page.expect_websocket() as opened:
        await page.reload()
    await page.locator(".daily-puzzle").first.wait_for()
    await page.clock.set_system_time(await page.evaluate("Date.now() / 1000") + 86400)
    async with (await opened.value).expect_event("framesent", lambda frame: "daily" in frame):
        await page.clock.run_for(20_000)  # past midnight, so the card asks again
