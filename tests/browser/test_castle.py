"""The castle, its forms and a gathering table, as people in browsers use them."""

import re
from urllib.parse import urlsplit

import pytest

from tests.support.browser import arrived, button, check_screen, type_line
from tests.support.server import Person, Program, run_cli


async def test_a_link_printed_on_ssh_seats_a_browser_and_they_play(browser, seeded):
    with Person(seeded) as host:
        host.until("Welcome")
        host.press("name Ann\rhost mystery private pace=untimed\r")
        page = await browser.open(host.until(r"http\S+code=\w{6}")[0], "phone")
        await page.get_by_label("What shall we call you?").fill("Bob B")
        await button(page, "That's me").click()
        await page.get_by_text("A name is one word, with no spaces. Try BobB.").wait_for()
        await page.get_by_label("What shall we call you?").fill("Bob")
        await button(page, "That's me").click()
        await page.locator(".listing", has_text="Bob").wait_for()
        assert page.url == f"{seeded.site}/"
        await page.get_by_text("Waiting for Ann to start.").wait_for()

        host.press("start\r")
        for step in range(1, 40):  # `auto` is refused to the host unless she is being asked
            host.press(f"auto\rsay step {step}.\r")
            host.until(rf"say.*step {step}\.")
            await page.locator("#log .said", has_text=f"step {step}.").wait_for()
            if await page.locator(".own-turn").count():
                choice = await page.wait_for_selector(".mys-choices > [data-command]")
                await choice.tap()
                await choice.wait_for_element_state("hidden")
            if re.search("Round [2-9]", await page.inner_text(".game-bar")):
                break
        else:
            pytest.fail("the first round did not end")
        assert re.search("You (move|enter)", await page.text_content("#log"))
        for line in ("/tell Ann psst", "@Ann psst", "msg Ann psst", "t Ann psst"):
            await page.fill("#line", line)
            assert await button(page, "Say").count() == 0
        await page.fill("#line", "good luck")
        await button(page, "Say").click()
        host.until("Bob.*good luck")


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("laptop", "light")])
async def test_a_host_goes_from_the_castle_to_a_game_by_clicking(browser, server, size, scheme):
    page = await browser.open(server.site, size, color_scheme=scheme)
    await button(page, "Library").click()
    await page.get_by_role("heading", name="The Library").wait_for()
    await check_screen(page)
    await button(page, "Rope").click()
    await page.locator("#reply", has_text="It is only a rope.").wait_for()
    await button(page, "Close").click()
    assert await page.locator(":focus").inner_text() == "Rope"

    await button(page, "Play with friends").nth(1).click()
    await page.get_by_text("Bots, pace and more").click()
    await page.get_by_label("Pace").select_option("untimed")
    await check_screen(page)
    await button(page, "Open a table").click()
    link = await page.get_by_label("The link to this table").input_value()
    assert re.fullmatch(rf"{server.site}/join/\d+\?code=\w+", link)
    assert await button(page, "Start").is_disabled()
    await button(page, "Add a bot").click()
    await page.get_by_label("How many different charms").select_option("3")
    await page.locator("#log", has_text="untimed pace, charms=3, private, no spectators").wait_for()
    await check_screen(page)

    await button(page, "Start").click()
    await button(page, "Game menu").click()
    await check_screen(page)
    await button(page, "Step away").click()
    await page.click("dialog [data-command=away]")
    await button(page, "Go back").click()
    await page.locator(".game-bar").wait_for()


async def test_the_form_to_play_has_the_packs_and_shows_a_refusal(browser, seeded, tmp_path):
    pack = tmp_path / "sums.csv"
    rows = (f"Sums,What is {n} doubled?,{2 * n}" for n in range(1, 30))
    pack.write_text("\n".join(["category,question,answer", *rows]))
    assert run_cli("questions", "import", pack, "--data", seeded.data).returncode == 0
    page = await browser.open(seeded.site)
    await button(page, "Options").nth(1).click()
    await page.get_by_label("Questions").select_option("sums")
    await page.get_by_role("combobox", name="Bots", exact=True).select_option("5")
    await page.get_by_label("How many different charms").select_option("10")
    await button(page, "Play").click()
    await page.locator("dialog [role=alert]", has_text="nobody may need more than 7").wait_for()

    await page.get_by_label("How many different charms").select_option("2")
    command = await button(page, "Play").get_attribute("data-command")
    assert command == "play trivia bots=5 level=normal pace=normal charms=2 pack=sums"
    await button(page, "Play").click()
    await page.locator("#log", has_text="collect 2 different charms").wait_for()
    assert await page.locator("dialog").count() == 0


async def test_talk_stays_text_and_an_invitation_and_a_pause_take_a_tap(browser, seeded):
    page = await browser.open(seeded.site, "phone")
    await type_line(page, "name Bob")
    await button(page, "Bob: menu").wait_for()
    with Program(seeded) as ann:
        words = "<img src=x onerror=alert(1)> <b>hi</b> `resign` `help`"
        for line in ["name Ann", f"say {words}", "host mystery private", "invite Bob"]:
            ann.send(line)
        said = page.locator("#log .said")
        assert "<img src=x onerror=alert(1)> <b>hi</b>" in await said.inner_text()
        assert await said.locator("img, b, [data-command], [data-fill]").count() == 0
        await page.locator(".banner", has_text="Ann invites you").get_by_text("Join").click()
        await page.get_by_text("Waiting for Ann to start.").wait_for()

        await type_line(page, "good morning")
        await button(page, "Say it aloud instead").click()
        await page.locator("#log .said", has_text="good morning").wait_for()
        ann.send("start")
        ann.send("pause")
        await button(page, "Agree to pause").click()
        await button(page, "Carry on").click()
        await page.locator("#log", has_text="Bob starts the game again").wait_for()
        ann.send("kick Bob")
        await page.locator("#toast", has_text="The host has sent you away").wait_for()


async def test_a_link_that_leads_nowhere_says_why_and_what_to_do(browser, seeded):
    with Program(seeded) as ann, Program(seeded) as cy:
        ann.send("host mystery private")
        ann.until("table")
        cy.send("host mystery bots=5 pace=untimed")
        cy.until("table")
        page = await browser.open(f"{seeded.site}/join/1?code=wrong1", "phone")
        await page.get_by_role("heading", name="That table is private").wait_for()

        async def follow(path, heading):
            await page.goto(seeded.site + path)
            await page.get_by_role("heading", name=heading).wait_for()

        await follow("/join/99", "That table has closed")
        await follow("/join/2", "That table is full")
        cy.send("start")
        cy.until("lineup")
        await follow("/join/2", "That game has already started")
        await button(page, "Watch it").click()
        await page.locator(".game-bar", has_text="Watching").wait_for()
        cy.send("resign")
        cy.until("game_over")
        await follow("/join/2", "That game has finished")
        await button(page, "See the replay").click()
        await page.locator(".game-bar", has_text="Replay").wait_for()

        await follow("/watch/99", "That table has closed")
        await page.get_by_role("heading", name="Open tables").wait_for()
        await check_screen(page)
        assert await button(page, "Play now").count() == await button(page, "Say").count() == 0


@pytest.mark.parametrize("game", ["mystery", "trivia"])
async def test_a_first_load_with_a_board_is_small_and_from_one_host(browser, server, game):
    page = await browser.open(server.site)
    await arrived(page)
    await page.click(f"[data-command='play {game}']")
    await page.locator(".game-board > *").first.wait_for()
    loaded = await page.evaluate(
        """() => ["navigation", "resource"].flatMap(kind => performance.getEntriesByType(kind))
            .map(each => [each.name, each.transferSize])"""
    )
    assert any(url.endswith(f"{game}/web/board.js") and size for url, size in loaded)
    assert {urlsplit(url).netloc for url, _ in loaded} == {urlsplit(server.site).netloc}
    assert sum(size for _, size in loaded) < 200_000


async def test_a_phone_explores_and_watches_the_bots_by_tapping(browser, server):
    page = await browser.open(server.site, "phone")
    await button(page, "Potions").tap()
    await button(page, "Games").wait_for()
    assert (await page.locator(".castle-room").bounding_box())["y"] < 150
    await button(page, "Professor Snape").tap()
    await button(page, "Question").tap()
    await page.locator("#reply [data-command='answer a']").tap()
    await button(page, "Neville").wait_for()
    await page.goto(f"{server.site}/watch/bots/quiz")
    await page.locator(".game-bar", has_text="Watching").wait_for()
