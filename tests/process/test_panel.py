"""``main.py`` in a process of its own, as a game panel starts and stops it."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.support.host import Host, Log
from tests.support.loopback import TOKEN

pytestmark = pytest.mark.skipif(os.name != "posix", reason="a panel stops it with a signal")
ROOT = Path(__file__).parents[2]
WAITING = "waits for a restart"


@pytest.fixture
async def start(tmp_path, discord):
    started = []
    unset = ("DISCORD_TOKEN", "UPCARD_DATABASE", "PYTHONPATH")
    given = Host(tmp_path, discord.environment).environment
    environment = {name: value for name, value in given.items() if name not in unset}

    async def start(*command):
        process = await asyncio.create_subprocess_exec(
            *command, cwd=tmp_path, env=environment, stderr=asyncio.subprocess.PIPE
        )
        started.append(process)
        return process, Log(process.stderr)

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def stop(process, log, number):
    assert process.returncode is None
    process.send_signal(number)
    assert await process.wait() == 0
    await log.reading
    assert "Traceback" not in log.text


@pytest.mark.parametrize(
    ("version", "cause", "number"),
    [
        ((3, 10), "Upcard runs on Python 3.11 to 3.14, and this is", signal.SIGINT),
        ((3, 11), "Part of Upcard is missing (No module named 'click')", signal.SIGTERM),
    ],
)
async def test_an_old_python_or_a_failed_install_is_named_and_waits(start, version, cause, number):
    script = (
        f"import runpy, sys; sys.version_info = {version}; sys.path.insert(0, {str(ROOT)!r}); "
        f"runpy.run_path({str(ROOT / 'main.py')!r})"
    )
    process, log = await start(sys.executable, "-S", "-c", script)  # -S hides the packages
    await log.shows(WAITING)
    assert cause in log.text
    await stop(process, log, number)


@pytest.mark.skipif("TEST_PANEL_FOLDER" not in os.environ, reason="scripts/check-wheel runs it")
async def test_an_uploaded_folder_asks_for_a_token_and_then_plays_in_german(start, discord):
    folder = Path(os.environ["TEST_PANEL_FOLDER"])
    command = (os.environ["TEST_PANEL_PYTHON"], folder / "main.py")
    assert not (folder / "data/locales/de/LC_MESSAGES/upcard.mo").exists()
    process, log = await start(*command)
    await log.shows(WAITING)
    assert "DISCORD_TOKEN=your token" in log.text
    await stop(process, log, signal.SIGTERM)

    settings = f"DISCORD_TOKEN={TOKEN}\r\nUPCARD_LANGUAGE=de\r\n"
    (folder / ".env.txt").write_text(settings, "utf-8-sig")
    (folder / "command.txt").write_text("upcard run --fresh")
    process, log = await start(*command)
    await log.shows("Ready")
    assert "oauth2/authorize?client_id=1&" in log.text
    assert not (folder / "command.txt").exists()

    async def press(label):
        clicked = discord.buttons()[label]["custom_id"]
        await discord.click(7, label)
        await discord.until(lambda: discord.buttons().get(label, {}).get("custom_id") != clicked)

    dispatch = discord.gateway.dispatch  # the member's Discord is in German
    discord.gateway.dispatch = lambda to, name, data: dispatch(to, name, data | {"locale": "de"})
    await discord.slash(7, "blackjack", bet="5")
    await discord.until(lambda: "Geben" in discord.live())
    while "Halten" not in discord.live():
        await press("Geben" if "Geben" in discord.live() else "Nicht versichern")
    await press("Halten")
    assert "Geben" in discord.live()
    assert discord.table()["components"][0]["type"] == 12  # a picture
    await stop(process, log, signal.SIGINT)
    assert "Stopped" in log.text
    assert (folder / "storage" / "upcard.db").stat().st_size
