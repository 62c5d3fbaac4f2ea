"""A password or a private word in the wrong place, a double tap, and requests that fail."""

from tests.support.browser import button, check_screen, type_line
from tests.support.castle import PASSWORD
from tests.support.server import Program

SECRET = "xyzzy42plugh"


async def test_a_password_at_the_prompt_is_not_shown_kept_or_said(browser, seeded):
    page = await browser.open(seeded.site)
    refusals = page.locator("#log .error")
    lines = [f"logn Ann {SECRET}", f"say login Ann {SECRET}", f"login Ann {SECRET}", SECRET]
    for done, line in enumerate(lines):
        await type_line(page, line)
        await refusals.nth(done).wait_for()
    await page.fill("#line", SECRET)
    assert await button(page, "Say").count() == 0

    assert SECRET not in await page.content()
    assert await button(page, "Say it aloud instead").count() == 0
    for _ in lines:
        await page.press("#line", "ArrowUp")
        assert await page.input_value("#line") == "login Ann "


async def test_words_for_one_person_are_never_said_aloud_or_left_on_screen(browser, seeded):
    page, sent = await browser.open("about:blank", "phone"), []
    page.on("websocket", lambda ws: ws.on("framesent", lambda line: sent.append(line)))
    await page.goto(seeded.site)
    await type_line(page, f"register Ann {PASSWORD}")
    send = page.locator("#command-line .primary:visible")
    with Program(seeded) as sam:
        sam.send("name Sam")
        await button(page, "Sam").click()
        for words in ("psst", "again"):
            await page.keyboard.type(words)
            await send.click()
            await page.locator("#log .said", has_text=f"You tell Sam: {words}").wait_for()
            await page.focus("#line")
        await check_screen(page)
        await button(page, "To Sam").click()
        typed = ["whisper Sam a", "Tell Sam b", "team c", "report Sam d", "r e", "help", "ready?"]
        for line in typed:
            await page.fill("#line", line)
            await send.click()
        await page.locator("#log .said", has_text="ready?").wait_for()
        await page.locator("#log [data-fill^=name]").last.dispatch_event("click")
        assert await send.inner_text() == "Send"
    assert sent[-7:] == [*typed[:4], "reply e", "help", "say ready?"]

    await type_line(page, "quit")
    await button(page, "Come back").wait_for()
    assert "psst" not in await page.content()


async def test_the_password_dialog_ends_with_its_socket_and_gives_the_focus_back(browser, seeded):
    page = await browser.open(seeded.site)
    await type_line(page, "register Ann")
    await page.get_by_label("A new password for Ann").fill(PASSWORD)
    await page.context.set_offline(True)
    await page.locator("dialog").wait_for(state="detached")
    await page.context.set_offline(False)

    await page.route("**/session", lambda route: route.abort())
    await type_line(page, "register Ann")
    for label in ("A new password for Ann", "The same again"):
        await page.get_by_label(label).fill(PASSWORD)
        await button(page, "Go on").click()
    await button(page, "Ann: menu").wait_for()
    await page.locator("#toast", has_text="log in again after a reload").wait_for()
    await page.locator("#line:focus").wait_for()
    assert PASSWORD not in await page.content()


async def test_a_game_goes_on_without_its_board_and_a_double_tap_is_one_move(browser, seeded):
    page, sent = await browser.open("about:blank", "phone"), []
    page.on("websocket", lambda ws: ws.on("framesent", lambda line: sent.append(line)))
    await page.route("**/board.js", lambda route: route.abort())
    await page.clock.install(time=0)
    await page.goto(seeded.site)
    await type_line(page, "play mystery bots=1 pace=instant")
    await page.get_by_role("heading", name="The board could not be loaded").wait_for()
    await button(page, "Close this notice").click()
    assert await page.locator(".view:focus").count() == 1

    first = page.locator(".plain-board .options button").first
    command, box = await first.get_attribute("data-command"), await first.bounding_box()
    spot = box["x"] + 10, box["y"] + box["height"] / 2
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 10)
    await page.touchscreen.tap(*spot)
    await page.locator(f"[data-command='{command}']").wait_for(state="detached")
    await first.wait_for()
    await page.touchscreen.tap(*spot)
    await type_line(page, "say done")
    await page.locator("#log .said").wait_for()
    assert [line.split(" ", 1)[1] for line in sent if line.startswith("@")] == [command]


async def test_an_option_that_could_not_be_changed_shows_its_old_value(browser, server):
    page = await browser.open(server.site)
    await type_line(page, "host trivia private pace=untimed")
    await page.get_by_label("Pace").wait_for()
    await page.context.set_offline(True)
    await page.get_by_text("Trying again").wait_for()
    await page.get_by_label("Pace").select_option("normal")
    await page.locator("#toast", has_text="The connection is down").wait_for()
    assert await page.get_by_label("Pace").input_value() == "untimed"
