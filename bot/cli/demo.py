"""``upcard demo``: the real bot, on a scratch database, in SimCord's browser preview."""

import asyncio
import logging
import tempfile
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from blackjack.rules import PRESETS
from bot.cli.signals import stop_event, until_stopped
from bot.client import Upcard
from bot.errors import HostError
from bot.logs import configure_logs
from bot.settings import load_settings
from bot.store.database import open_database
from bot.tables.settings import TableSettings

try:
    import simcord
except ImportError:
    raise HostError(
        "The demo needs the `demo` extra. In Upcard's folder, run: pip install '.[demo]'"
    ) from None

PLAYERS = ("Alice", "Bob", "Carol")
_WATCH_SECONDS = 0.2


def demo(preset: str | None, port: int | None, browser: bool) -> None:
    settings = load_settings().table_settings()
    if preset:
        settings = replace(settings, rules=PRESETS[preset])
    configure_logs(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory(prefix="upcard-demo-") as scratch:
            asyncio.run(_serve(Path(scratch, "demo.db"), settings, port, browser))
    except simcord.SetupError as error:
        raise HostError(f"The demo cannot start: {error}") from None


async def _serve(path: Path, settings: TableSettings, port: int | None, browser: bool) -> None:
    stop = stop_event()
    async with (
        open_database(path, owner=True) as database,
        simcord.run(Upcard(database, settings), shard_count=1, check_errors=False) as env,
    ):
        env.backend.bot_user.name = "Upcard"
        server = env.create_guild("Upcard demo")
        channel = server.create_text_channel("blackjack")
        players = [server.add_member(env.create_user(name)) for name in PLAYERS]
        await players[0].slash(channel, "blackjack", bet="25")
        async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
            click.echo(f"The demo is at {preview.url}")
            click.echo('Press Deal. Switch players under "Viewing as". Ctrl-C ends it.')
            if browser:
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
            watching = asyncio.create_task(_show_timeouts(env, preview))
            (await until_stopped(preview.wait_closed(), stop)).cancel()
            watching.cancel()


async def _show_timeouts(env: simcord.Env, preview: "simcord.Preview") -> None:
    """The page redraws only after a click. SimCord's clock moves exactly when a timer fires."""
    shown = env.now()
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        if env.now() != shown:
            with suppress(simcord.SetupError):  # a click is in progress: try again
                await preview.refresh()
                shown = env.now()
