"""``upcard demo``: the real bot, on a scratch database, in SimCord's browser preview."""

import asyncio
import logging
import tempfile
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import click

from blackjack.coach.strategy import strategy
from bot.cli.signals import stop_event, until_stopped
from bot.client import Upcard
from bot.core.errors import HostError
from bot.core.logs import configure_logs
from bot.settings import Settings, load_settings
from bot.store.db.database import open_database
from bot.ui.art.cards import emoji_png
from bot.ui.table.emojis import deck

try:
    import simcord
    from simcord.backend.cdn import CDN_BASE
except ImportError:
    raise HostError(
        "The demo needs the `demo` extra. In Upcard's folder, run: pip install '.[demo]'"
    ) from None

PLAYERS = ("Alice", "Bob", "Carol")
_WATCH_SECONDS = 0.2
# SimCord holds a click until every timer due within this long has fired, so it must be well
# under the table's clocks. Starting up, with no clock running, gets longer.
_CLICK_SECONDS = 5
_START_SECONDS = 30


def demo(preset: str | None, port: int | None, browser: bool) -> None:
    settings = load_settings()
    if preset:
        settings = settings.model_copy(update={"preset": preset})
    configure_logs(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory(prefix="upcard-demo-") as scratch:
            asyncio.run(_serve(Path(scratch, "demo.db"), settings, port, browser))
    except simcord.SetupError as error:
        raise HostError(f"The demo cannot start: {error}") from None


async def _serve(path: Path, settings: Settings, port: int | None, browser: bool) -> None:
    stop = stop_event()
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(path, owner=True))
        bot = Upcard(database, settings.table_settings(), settings.guild_settings())
        options = {"shard_count": 1, "check_errors": False, "settle_timeout": _START_SECONDS}
        env = await stack.enter_async_context(simcord.run(bot, **options))
        env.backend.bot_user.name = "Upcard"
        guild = env.create_guild("Upcard demo")
        channel = guild.create_text_channel("blackjack")
        players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
        assets = emoji_assets(env)
        await players[0].slash(channel, "blackjack", bet="25")
        await asyncio.to_thread(strategy, settings.table_settings().rules)  # too slow for a click
        env.settle_timeout = _CLICK_SECONDS
        async with env.preview(
            channel, viewers=players, layout="channel", port=port, assets=assets
        ) as preview:
            click.echo(f"The demo is at {preview.url}")
            click.echo('Press Deal. Switch players under "Viewing as". Ctrl-C ends it.')
            if browser:
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
            watching = asyncio.create_task(_show_timeouts(env, preview))
            (await until_stopped(preview.wait_closed(), stop)).cancel()
            watching.cancel()


def emoji_assets(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """The images of the emojis uploaded so far, which SimCord does not keep for its page."""
    faces = {n: (card, four) for four in (True, False) for n, card in deck(four).items()}
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": ("card.png", emoji_png(*faces[emoji.name]))
        for emoji in env.backend.application_emojis.values()
    }


async def _show_timeouts(env: simcord.Env, preview: "simcord.Preview") -> None:
    """Redraw the page when a timer fires.

    The page redraws only after a click. SimCord's clock moves exactly when a timer fires.
    """
    shown = env.now()
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        if env.now() != shown:
            with suppress(simcord.SetupError, TimeoutError):  # the bot is busy: try again
                await preview.refresh()
                shown = env.now()
