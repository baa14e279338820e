import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.chromium import find_chromium, launch
from tests.support.host import Host


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def window():
    """One for all the tests, so a file that uses it marks them `asyncio(loop_scope="session")`."""
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        launched = await launch(playwright)
        context = await launched.new_context(
            viewport={"width": 1100, "height": 800}, reduced_motion="reduce"
        )
        await context.new_page()  # keeps the window open: a new one takes over a second
        yield context
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def page(window):
    """A tab of its own. Each demo has its own port, and so its own storage."""
    opened = await window.new_page()
    yield opened
    await opened.close()
    await window.clear_cookies()


@pytest_asyncio.fixture(loop_scope="session")
async def host(tmp_path):
    made = Host(tmp_path, {})
    yield made
    await made.stop_all()
