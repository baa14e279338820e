import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.chromium import find_chromium, launch
from tests.support.host import Host


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def tab():
    """One for all the tests, so a file that uses it marks them `asyncio(loop_scope="session")`."""
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        launched = await launch(playwright)
        yield await launched.new_page(reduced_motion="reduce")
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def page(tab):
    """The tab, blank: a new one takes over a second. Each demo's port has its own storage."""
    await tab.set_viewport_size({"width": 1100, "height": 800})
    yield tab
    await tab.goto("about:blank")
    await tab.context.clear_cookies()


@pytest_asyncio.fixture(loop_scope="session")
async def host(tmp_path):
    made = Host(tmp_path, {})
    yield made
    await made.stop_all()
