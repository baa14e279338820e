import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.chromium import find_chromium, launch
from tests.support.host import Host


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    """One for all the tests, so a file that uses it marks them `asyncio(loop_scope="session")`."""
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        launched = await launch(playwright)
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser):
    """In a context of its own, which shares no storage with another test's."""
    opened = await browser.new_page(viewport={"width": 1100, "height": 800})
    yield opened
    await opened.close()


@pytest_asyncio.fixture(loop_scope="session")
async def host(tmp_path):
    made = Host(tmp_path, {})
    yield made
    await made.stop_all()
