"""The system's Chromium, for Playwright."""

import asyncio
import shutil

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_FLAGS = [*_QUIET, "--disable-gpu"]  # which it would otherwise emulate
_DRAWN = """viewer => {
    const state = window.simcordPreview;
    return state?.ready && (viewer === null || viewer === state.viewerId);
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)


async def settled(page, viewer_id=None):
    """Wait until SimCord's page has drawn. Its content policy rules out wait_for_function."""
    async with asyncio.timeout(30):
        while not await page.evaluate(_DRAWN, viewer_id):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
