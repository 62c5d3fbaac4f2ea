"""Mystery's board, played with a thumb, a mouse and a keyboard."""

import re
from urllib.parse import urljoin

import pytest

from tests.support.browser import check_screen, type_line
from tests.support.server import Server

MOST_DECISIONS, MOST_TAB_STOPS = 60, 30
CHOICES = ".mys-choices > button"
_NEXT_DECISION = """last => document.querySelector(".mys-ask h2").textContent.match(/solved it!$/)
    || ![last, "null"].includes(document.querySelector(".mys-ask").dataset.decision)"""


@pytest.fixture
def seeded(tmp_path, request):
    """With the usual seed the first options win a short game, which has every screen in it."""
    with Server(tmp_path, seed=getattr(request, "param", 4)) as running:
        yield running


async def sit_down(browser, server, size, options="", **context):
    page = await browser.open(server.site, size, **context)
    await type_line(page, f"play mystery bots=1 level=easy pace=instant {options}")
    await page.locator(".mys-ask.open").wait_for()
    return page


async def logged(page, words):
    await page.locator("#log").get_by_text(words).first.wait_for(state="attached")


class Player:
    """Takes the first option each time, but makes it on the board or in a picker."""

    def __init__(self, page, size):
        self.page, self.has_touch, self.seen = page, size == "phone", set()

    async def press(self, selector):
        first = self.page.locator(selector).first
        await (first.tap() if self.has_touch else first.click())

    async def look_at(self, screen):
        if screen not in self.seen:
            self.seen.add(screen)
            await check_screen(self.page)

    async def go_to(self, place):
        target = f".mys-map [data-key='{place}']"
        moves_at_once = await self.page.get_attribute(target, "data-command")
        await self.press(target)
        if not moves_at_once:
            await self.press(f"{CHOICES}.gold-button")

    async def name(self, verb, cards):
        await self.press(f".mystery [data-key={'trapdoor' if verb == 'accuse' else verb}]")
        for card in cards:
            await self.press(f".mys-picker [value={card}]")
        await self.look_at(verb)
        await self.press(f".mys-picker [data-command='{verb} {' '.join(cards)}']")
        if verb == "accuse":
            await self.press("dialog [data-command=yes]")

    async def decide(self):
        verb, *words = (await self.page.get_attribute(CHOICES, "data-command")).split()
        if verb == "move":
            await self.look_at(verb)
            await self.go_to(words[0])
        elif verb in ("hunch", "accuse"):
            await self.name(verb, words)
        else:
            if verb == "show":
                await self.look_at(verb)
            await self.press(CHOICES)

    async def reach_the_trapdoor(self):
        for _ in range(MOST_DECISIONS):
            decision = await self.page.get_attribute(".mys-ask", "data-decision")
            if await self.page.locator(".mys-target.trapdoor").count():
                return
            is_moving = await self.page.locator(".mys-target[data-key=trapdoor]").count()
            await (self.go_to("trapdoor") if is_moving else self.press(CHOICES))
            await self.page.wait_for_function(_NEXT_DECISION, arg=decision)

    async def finish(self):
        for _ in range(MOST_DECISIONS):
            decision = await self.page.get_attribute(".mys-ask", "data-decision")
            if decision == "null":
                return
            await self.decide()
            await self.page.wait_for_function(_NEXT_DECISION, arg=decision)


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("laptop", "light")])
async def test_a_game_is_won_by_clicking(browser, seeded, size, scheme):
    player = Player(await sit_down(browser, seeded, size, color_scheme=scheme), size)
    await player.finish()
    assert await player.page.text_content(".mys-ask h2") == "You solved it!"
    assert player.seen == {"move", "hunch", "show", "accuse"}
    await player.look_at("the end")

    await player.page.goto(urljoin(seeded.site, "/game/1"))
    await type_line(player.page, "as all")
    solution = player.page.locator(".mys-news article", has_text="Under the trapdoor")
    await solution.wait_for()
    assert await solution.locator(".mys-card").count() == 4
    assert await player.page.locator(".mystery [data-command]").count() == 0


async def test_a_thumb_marks_the_sheet_and_confirms_a_square(browser, seeded):
    page = await sit_down(browser, seeded, "phone", "help=seen")
    await page.get_by_role("button", name="Sheet").tap()
    cell = page.locator("[data-key='ron:2']")
    for mark in ("marked as held", "marked as not held", "marked as maybe", "unknown"):
        await cell.tap()
        await cell.and_(page.get_by_label(mark)).wait_for()
    await page.get_by_role("button", name="Harry: Maybe").tap()
    await page.get_by_role("button", name="Harry: Crossed off").wait_for()
    await check_screen(page)
    assert await page.get_by_role("button", name=re.compile("Advice|Odds")).count() == 0
    assert await page.get_by_label(": not held").count() == 0

    await page.get_by_role("button", name="Use the Ghost").tap()
    await page.get_by_role("button", name="Use my hat").tap()
    await page.locator(".mys-handle").tap()  # the Ghost himself
    target = page.locator(".mys-target.square").first
    square = await target.get_attribute("data-key")
    await target.tap()
    assert await page.text_content(".mys-ask h2") == "To this square?"
    await page.locator(CHOICES, has_text="Move the Ghost here").tap()
    await logged(page, f"move the Ghost to square {square}.")


async def test_the_keyboard_moves_a_hat_which_is_seen_to_travel(browser, seeded):
    page = await sit_down(browser, seeded, "laptop", reduced_motion="no-preference")
    await page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.stops = [];
        Element.prototype.animate = function (frames, time) {
            stops.push(new Set(frames.map(frame => frame.transform)).size);
            return animate.call(this, frames, time);
        };
    }""")
    for _ in range(MOST_TAB_STOPS):
        if await page.locator(".mys-target:focus").count():
            break
        await page.keyboard.press("Shift+Tab")
    first = await page.get_attribute(".mys-target:focus", "data-key")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        await page.keyboard.press(key)
    square = await page.get_attribute(".mys-target.square:focus", "data-key")
    assert square != first
    await page.keyboard.press("Enter")
    await logged(page, f"You move to square {square}.")
    await page.locator(".mys-ask:focus").wait_for()
    assert (await page.evaluate("stops"))[0] > 2


@pytest.mark.parametrize("seeded", [3], indirect=True)  # its first roll leaves four rooms distant
async def test_many_ways_share_a_button_and_a_picker_leaves_things_as_they_were(browser, seeded):
    page = await sit_down(browser, seeded, "phone", "help=seen", reduced_motion="no-preference")
    await page.locator(".mys-ask h2").tap()  # away from the prompt, so that the log folds
    assert await page.locator(".mys-choices").evaluate("e => e.scrollHeight <= e.clientHeight")
    await page.get_by_role("button", name="Head for a room").tap()
    await page.locator("dialog [data-command]").first.tap()
    await logged(page, "You move to square")

    for _ in range(MOST_DECISIONS):
        await page.locator(".mys-ask.open").wait_for()
        decision = await page.get_attribute(".mys-ask", "data-decision")
        if await page.locator(f"{CHOICES}[data-key=hunch]").count():
            break
        await page.locator(CHOICES).first.tap()
        if await page.locator("dialog[open]").count():
            await page.locator("dialog [data-command]").first.tap()
        await page.wait_for_function(_NEXT_DECISION, arg=decision)
    await page.locator(f"{CHOICES}[data-key=hunch]").press("Enter")
    await page.locator(".mys-picker:focus").wait_for()
    await page.wait_for_function("!document.querySelector('.rolling, .mys-held-up > *')")
    await page.keyboard.press("Escape")
    await page.locator(f"{CHOICES}[data-key=hunch]:focus").wait_for()
    assert await page.locator(".mys-dice").evaluate("e => e.getAnimations({subtree: true})") == []


async def test_a_learner_has_few_choices_and_is_told_of_the_ghost_and_of_a_miss(browser, seeded):
    page = await browser.open(seeded.site, "phone")
    await type_line(page, "tutorial")
    await page.locator(".mys-ask.open h2").tap()
    labels = await page.locator(CHOICES).all_inner_texts()
    assert labels[1:] == ["Head for a room…", "Use the Ghost"]
    await page.get_by_role("button", name="Use the Ghost").tap()
    assert "Catch a rival" in await page.inner_text(".mys-note")

    await page.get_by_role("button", name="Use my hat").tap()
    player = Player(page, "phone")
    await player.reach_the_trapdoor()
    await player.name("accuse", ["snape", "draco", "leviosa", "harry"])
    verdict = page.get_by_role("dialog", name="Good try")
    await verdict.wait_for()
    assert await verdict.locator(".mys-card").count() == 8
    assert await verdict.locator(".mys-card.wrong").count() > 0
    await check_screen(page)


async def test_advice_is_a_button_and_the_odds_are_a_tab(browser, seeded):
    page = await sit_down(browser, seeded, "phone")
    await page.get_by_role("button", name="Odds").tap()
    await page.locator(".mys-odds li", has_text="Harry").get_by_text("20%").wait_for()
    await page.get_by_role("button", name="Advice").tap()
    advised = page.locator(".mys-advice [data-command]")
    assert re.match("Go to|Head toward", await advised.inner_text())
    await check_screen(page)
    await advised.tap()
    await logged(page, re.compile("You (enter|move to)"))
    assert "Try " not in await page.text_content("#log")

    await page.get_by_role("button", name="Sheet").tap()
    await page.get_by_role("button", name=re.compile("^Why ")).first.tap()
    await page.locator("#reply").get_by_text("is ruled out, because:").wait_for()
