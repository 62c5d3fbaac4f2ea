"""Trivia in a browser, played by taps and by typing in the question's field."""

import json

import pytest

from hogwarts_mud.settings.config import HOME
from tests.support.browser import button, check_screen, type_line
from tests.support.server import run_cli

ANSWERS = {
    entry["question"]: entry["answer"]
    for path in (HOME / "world/trivia/questions").glob("*.jsonl")
    for entry in map(json.loads, path.read_text().splitlines())
}
FIELD, ASKED, CARD = ".tv-asking input", ".tv-asking", ".tv-question"
TO_A_QUESTION = ".tv-choice:not(:has([data-kind=spell]))"
_IS_IN_SIGHT = """element => { const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 4)) }"""


async def begin(browser, server, options, size="laptop", **how):
    page = await browser.open(server.site, size, **how)
    await type_line(page, f"play trivia level=easy pace=instant {options}")
    await page.locator(".tv-asked").click()  # away from the prompt
    return page


async def asked(page):
    """Waits until something is asked or the game has ended, and says which."""
    found = await page.wait_for_selector(".tv:has(.tv-yours), .tv:has(.tv-asked .tv-sign)")
    return await found.get_attribute("data-asked") or "nothing"


async def press(page, selector):
    """Clicks, and waits until the board has been drawn from the reply."""
    buttons = await page.query_selector(f"{ASKED} .options button")
    await page.locator(selector).first.click()
    await page.wait_for_function("button => !button.isConnected", arg=buttons)


async def right_answer(page):
    return ANSWERS[await page.inner_text(".tv-question-text")]


async def answer(page, words):
    await page.fill(FIELD, words)
    await press(page, f"{ASKED} [type=submit]")


async def step(page, kind):
    if kind == "answer":
        await answer(page, await right_answer(page))
    else:
        await press(page, ".tv-end" if kind == "move" else f"{ASKED} .options button")


async def play_until(page, wanted):
    while (kind := await asked(page)) != wanted:
        assert kind != "nothing", f"the game ended with no {wanted}"
        await step(page, kind)


async def has_focus(page, selector):
    return await page.locator(f"{selector}:focus").count() == 1


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("laptop", "light")])
async def test_a_game_is_won_by_clicks_and_typed_answers(browser, seeded, size, scheme):
    page = await begin(browser, seeded, "bots=2 charms=4,10", size, color_scheme=scheme)
    seen = set()
    while (kind := await asked(page)) != "nothing":
        is_final = kind == "answer" and await page.locator(".tv-final").count()
        may_cast = kind == "roll" and await page.locator("button.tv-card").count()
        screen = "final" if is_final else "cast" if may_cast else kind
        if screen not in seen and screen in ("move", "answer", "final", "cast"):
            await check_screen(page)
            assert await page.locator(f"{ASKED} button:visible").last.evaluate(_IS_IN_SIGHT)
        if screen == "cast" and screen not in seen:
            await cast_a_spell(page)
        else:
            await step(page, kind)
        seen.add(screen)
    assert seen >= {"roll", "move", "answer", "cast", "final"}
    assert "You win this game’s House Cup" in await page.inner_text(ASKED)
    assert await page.locator(".tv-players > li").first.locator(".tv-charm").count() >= 1
    await check_screen(page)

    await type_line(page, "replay 1 player")
    await page.wait_for_selector(".tv:not(:has(.tv-charm))")  # back at the start
    assert "House Cup" not in await page.inner_text(ASKED)
    await type_line(page, "end")
    await page.locator(ASKED).get_by_text("wins this game’s House Cup").wait_for()
    assert await page.locator(".tv-who small").count() == 0  # nobody is "you"
    assert "“" not in "".join(await page.locator(".tv-verdict").all_inner_texts())


async def cast_a_spell(page):
    card = page.locator("button.tv-card").first
    name = await card.locator("b").inner_text()
    if await card.get_attribute("aria-haspopup"):
        await card.click()
        await press(page, "dialog [data-command^=cast]")
    else:
        await press(page, "button.tv-card")
    assert f"You cast {name}" in await page.inner_text("#log")


async def test_a_turn_is_played_by_keyboard_alone(browser, seeded):
    page = await browser.open(seeded.site)
    await type_line(page, "play trivia bots=1 level=easy pace=instant")
    await page.wait_for_selector(f"{ASKED} [data-command=roll]")
    for _ in range(12):
        if not await has_focus(page, f"{ASKED} [data-command=roll]"):
            await page.keyboard.press("Shift+Tab")
    await page.keyboard.press("Enter")
    await page.wait_for_selector(".tv[data-asked=move]")
    ways = await page.locator(".tv-choice .tv-tile").evaluate_all(
        "all => all.map(t => t.dataset.kind)"
    )
    await page.keyboard.press(str(next(n for n, way in enumerate(ways, 1) if way != "spell")))
    await page.wait_for_selector(f"{FIELD}:focus")
    for key in ("Tab", "Tab", "Enter"):  # past the field's button, to the choices
        await page.keyboard.press(key)
    await page.wait_for_selector(".tv[data-asked=pick]")
    right = page.get_by_role("button", name=await right_answer(page), exact=True)
    await page.keyboard.press(await right.get_attribute("aria-keyshortcuts"))
    await page.wait_for_selector(".tv-players > li:first-child .tv-charm")


async def test_typed_words_outlast_what_others_do_and_a_side_answer_scores(browser, seeded):
    ann, bob = await browser.open(seeded.site), await browser.open(seeded.site, "phone")
    await type_line(ann, "host trivia pace=instant")
    await ann.wait_for_selector("#stage [data-command=start]")
    await type_line(bob, "name Bob")
    await type_line(bob, "join 1")
    await ann.locator("#log").get_by_text("Bob").first.wait_for()
    await type_line(ann, "start")
    for page in (ann, bob):
        await page.locator(".tv-asked").click()
    first, other = (ann, bob) if await ann.locator(".tv-yours").count() else (bob, ann)
    await step(first, "roll")
    await press(first, f"{TO_A_QUESTION}:has-text('+1 spell')")
    right = await right_answer(first)

    await other.locator(FIELD).press_sequentially(right[:2])
    await press(first, f"{ASKED} [data-command=choices]")
    await other.wait_for_selector(".tv-choice")
    await other.keyboard.type(right[2:])
    assert await other.input_value(FIELD) == right
    await check_screen(other)
    assert await bob.locator(".tv-strip").get_by_text("You 0/6").is_visible()
    await other.keyboard.press("Enter")
    await other.wait_for_selector(f"{ASKED}:not(.tv-yours)")

    await first.locator(".tv-choice").filter(has_not_text=right).first.click()
    await other.get_by_text("Your side answer was right").wait_for()
    assert "1 side point" in await other.text_content(".tv-players")
    await press(first, f"{ASKED} [data-command=appeal]")
    await first.get_by_text("The others are voting on your appeal.").wait_for()
    await other.click(f"{ASKED} [data-command='vote yes']")
    await first.locator(CARD).get_by_text("right, on appeal").wait_for()

    await other.click(f"{ASKED} [data-command=roll]")
    await other.locator(TO_A_QUESTION).first.click()
    await other.wait_for_selector(f"{FIELD}:focus")
    await other.keyboard.type("half a ")
    await first.wait_for_selector(f"{ASKED} [data-command='']")  # a spell brings a window
    assert await first.locator(f"{ASKED} .clock").count() == 0  # which is no limit on a side answer
    await button(first, "Skip").click()
    await first.wait_for_selector(f"{ASKED}:not(.tv-yours)")
    await other.keyboard.type("thought")
    assert await other.input_value(FIELD) == "half a thought"

    watcher = await browser.open(f"{seeded.site}/watch/1")
    assert await right_answer(watcher) == await right_answer(other)
    assert await watcher.locator(".tv :is(button, input):visible").count() == 0


async def test_markup_stays_text_and_a_long_question_leaves_room_to_answer(
    browser, seeded, tmp_path
):
    text = f"What is <button onclick=alert(1)> {'very ' * 150}{'long' * 30}?"
    pack = tmp_path / "odd.jsonl"
    pack.write_text(json.dumps({"question": text, "answer": "x < y", "category": "<u>Odd</u>"}))
    assert run_cli("questions", "import", pack, "--data", seeded.data).returncode == 0
    page = await begin(browser, seeded, "bots=1 pack=odd", "phone")
    await play_until(page, "answer")
    shown = await page.inner_text(".tv-question-text")
    await page.set_viewport_size({"width": 360, "height": 400})  # the keyboard is up
    assert await has_focus(page, FIELD)
    assert await page.locator(FIELD).evaluate(_IS_IN_SIGHT)
    await check_screen(page)
    await page.set_viewport_size({"width": 360, "height": 740})
    await answer(page, "<marquee>hello</marquee>")
    assert "<button onclick=alert(1)>" in shown
    assert "“<marquee>hello</marquee>”" in await page.inner_text(".tv-questions")
    assert await page.locator(".tv-questions :is(button, u, marquee)").count() == 0
