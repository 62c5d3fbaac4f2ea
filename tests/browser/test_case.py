"""A case, played with a thumb."""

from tests.games.case.brute_force import solutions
from tests.support.browser import button, check_screen, type_line


async def test_a_case_is_marked_solved_and_followed_by_another(browser, seeded):
    page = await browser.open(seeded.site, "phone")
    await type_line(page, "case 3")
    await button(page, "Try an easy one first").wait_for()
    await check_screen(page)
    await button(page, "Got it").tap()
    await page.locator(".case-cell").first.tap()
    await page.locator(".case-cell.lacks").wait_for()
    await check_screen(page)
    told = await page.locator("#log > *").all_text_contents()
    (solution,) = solutions("\n".join(told))
    await button(page, "Accuse").tap()
    for card in solution:
        await page.get_by_role("radio", name=card).check()
    await check_screen(page)
    await button(page, "Point the finger").tap()
    await button(page, "Yes").tap()
    await page.get_by_role("heading", name="Solved!").wait_for()
    await page.locator(".summary").get_by_role("button", name="A harder one").tap()
    await page.locator(".case-cell.lacks").wait_for(state="detached")
    await page.locator(".game-bar", has_text="Level 4").wait_for()
    await button(page, "Help").tap()
    await page.get_by_role("dialog", name="How to play").wait_for()
