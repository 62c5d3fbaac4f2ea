import os
import warnings
from importlib.util import find_spec

import pytest
import pytest_asyncio

from tests.support.browser import AXE, CHROMIUM, FLAGS, Browser
from tests.support.server import Server

_HOW_TO_GET_ONE = (
    "The browser's tests are skipped, since they need Chromium, axe-core and Playwright. Install "
    "Chromium and npm (on Debian, `sudo apt install chromium-headless-shell npm`) and run "
    "`scripts/test`, which fetches the rest. HOGWARTS_MUD_CHROMIUM can name a Chromium or Chrome "
    "that is not on the PATH."
)


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("HOGWARTS_MUD_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"HOGWARTS_MUD_NO_SKIPS forbids this skip: {report.longrepr}"
        vars(report).pop("wasxfail", None)  # or pytest would not count the failure
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.fixture(autouse=True, scope="package")
def needs_a_browser():
    if not (CHROMIUM and AXE.exists() and find_spec("playwright")):
        warnings.warn(_HOW_TO_GET_ONE, stacklevel=1)  # pytest prints these last, and not its skips
        pytest.skip(_HOW_TO_GET_ONE)


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.asyncio(loop_scope="package"), append=False)  # as Chromium's is


@pytest_asyncio.fixture(scope="package", loop_scope="package")
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        yield (launched := await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS))
        await launched.close()


@pytest_asyncio.fixture(loop_scope="package")
async def browser(chromium):
    yield (opened := Browser(chromium))
    for context in chromium.contexts:
        await context.close()
    assert opened.faults == []


@pytest.fixture
def seeded(tmp_path):
    """A real server of the test's own, whose games are the same at every run."""
    with Server(tmp_path, seed=1) as running:
        yield running
