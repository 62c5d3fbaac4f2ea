"""Quiz night in a browser: a quizmaster at a laptop, and a player on a phone."""

from tests.support.browser import button, check_screen, type_line


async def test_a_quiz_is_asked_answered_overruled_and_downloaded(browser, seeded):
    master, player = await browser.open(seeded.site), await browser.open(seeded.site, "phone")
    await type_line(master, "host quiz questions=2 quizmaster=on")
    await master.get_by_role("heading", name="Seats").wait_for()
    await player.goto(f"{seeded.site.rstrip('/')}/join/1")
    await player.get_by_role("heading", name="Seats").wait_for()
    await type_line(master, "start")
    await master.locator(".qz-open").get_by_role("timer").wait_for()
    await player.get_by_label("Your answer").fill("xyzzy")
    await button(player, "Answer").click()
    await master.locator(".qz-marks li", has_text="xyzzy").get_by_role("button").click()
    await player.locator(".qz-note", has_text="Right!").wait_for()
    await check_screen(master)
    late = await browser.open(f"{seeded.site.rstrip('/')}/join/1", "phone")
    await late.get_by_label("Your name").fill("Luna")
    await button(late, "Join in").click()
    await late.locator(".qz-you", has_text="Luna").wait_for()
    await button(master, "Next question").click()
    await button(late, "Pass").click()
    await button(player, "Choices, for half the points").click()
    await player.locator(".qz-choice").first.wait_for()
    await check_screen(player)
    await player.locator(".qz-choice").first.click()
    await button(master, "Finish the quiz").click()
    async with master.expect_download() as download:
        await button(master, "Download the results").click()
    file = await (await download.value).path()
    assert file.read_text("utf-8-sig").startswith("place,name,score,right,members,q1,q2\n1,")
