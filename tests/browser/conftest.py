import pytest
from playwright.async_api import async_playwright

from tests.browser.chromium import find_chromium, launch
from tests.support.host import Host


@pytest.fixture
async def page():
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        yield await browser.new_page(viewport={"width": 1100, "height": 800})
        await browser.close()


@pytest.fixture
async def host(tmp_path):
    made = Host(tmp_path, {})
    yield made
    await made.stop_all()
