"""The system's Chromium, for Playwright."""

import asyncio
import shutil

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_FLAGS = [*_QUIET, "--disable-gpu"]  # which it would otherwise emulate


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)


async def settled(page, viewer_id=None):
    """Wait until SimCord's page has drawn. Its content policy rules out wait_for_function."""
    async with asyncio.timeout(30):
        while True:
            state = await page.evaluate("() => window.simcordPreview") or {}
            if state.get("ready") and viewer_id in (None, state["viewerId"]):
                return
            await asyncio.sleep(0.05)
