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
    assert "daily case" in await page.evaluate("navigator.clipboard.readText()")
    assert await page.locator("[data-command^=rematch]").count() == 0
    await check_screen(page)
    await button(page, "Back to the castle").click()
    await page.locator(".daily-card h3 + p", has_text=" sec").wait_for()
