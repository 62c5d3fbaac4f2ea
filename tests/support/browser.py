"""Real Chromium, as a person with a phone or a laptop uses it."""

import os
import shutil

from hogwarts_mud.settings.config import HOME
from tests.support.server import PATIENCE

# The first is the same engine with no windows or toolbars, which cost more than our pages do.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("HOGWARTS_MUD_CHROMIUM") or next(
    filter(None, map(shutil.which, _PROGRAMS)), None
)
FLAGS = [
    *("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),
    "--renderer-process-limit=1",  # or a spare one is started for each person
    # No page lives long enough to repay optimising its code.
    "--js-flags=--max-opt=1 --always-sparkplug --min-semi-space-size=32",
]
AXE = HOME / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SIZES = {"phone": PHONE, "laptop": LAPTOP}
_AXE_FINDS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .map(found => `${found.id}: ${found.nodes.map(node => node.html).join(" ")}`)"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("#stage, .game-board")]
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.id || each.className)"""


class Browser:
    """Each page that it opens is another person's. `faults` has what their consoles reported."""

    def __init__(self, chromium):
        self._chromium, self.faults = chromium, []

    async def open(self, url, size="laptop", **options):
        """`options` are Playwright's for a context, such as `color_scheme="dark"`."""
        context = await self._chromium.new_context(
            **{"reduced_motion": "reduce", **SIZES[size], **options}
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._note)
        page = await context.new_page()
        await page.goto(url)
        return page

    def _note(self, message):
        if message.type == "error" and "Content Security Policy" in message.text:
            self.faults.append(message.text)


async def arrived(page):
    await page.locator("#log[aria-busy=false]").wait_for(state="attached")


async def type_line(page, line):
    await arrived(page)
    await page.fill("#line", line)
    await page.press("#line", "Enter")


async def check_screen(page):
    """Fails if axe-core finds anything serious, or if anything would scroll sideways."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    assert await page.evaluate(_AXE_FINDS) == []
    assert await page.evaluate(_TOO_WIDE) == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
