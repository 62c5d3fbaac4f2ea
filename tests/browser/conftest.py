import os
from importlib.util import find_spec

import pytest

from tests.support.browser import AXE, CHROMIUM, Browser
from tests.support.server import Server

_HOW_TO_GET_ONE = (
    "The browser's tests need Chromium, Playwright and axe-core: install your system's `chromium` "
    "(or name one in HOGWARTS_MUD_CHROMIUM), run `npm install`, and then `scripts/test`."
)


@pytest.fixture(autouse=True, scope="package")
def needs_a_browser():
    if not (CHROMIUM and AXE.exists() and find_spec("playwright")):
        (pytest.fail if os.environ.get("HOGWARTS_MUD_NO_SKIPS") else pytest.skip)(_HOW_TO_GET_ONE)


@pytest.fixture
async def browser():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield (opened := Browser(chromium))
        await chromium.close()
    assert opened.faults == []


@pytest.fixture
def seeded(tmp_path):
    """A real server of the test's own, whose games are the same at every run."""
    with Server(tmp_path, seed=1) as running:
        yield running
