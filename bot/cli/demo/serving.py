"""Runs the bot on a scratch database, and serves its pages until the demo is ended."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click
from pydantic import SecretStr

from blackjack.coach.strategy import strategy
from bot.cli.building import build_bot
from bot.cli.demo.pages import Pages
from bot.cli.demo.server import DemoServer
from bot.cli.demo.simulation import RunningEnv, simulated
from bot.cli.demo.unbelievaboat import StandIn
from bot.cli.signals import stop_event, until_stopped
from bot.settings import Settings
from bot.store.db.database import open_database

_SETTLE_SECONDS = 30  # the longest that SimCord waits for the bot to finish something


@asynccontextmanager
async def opened(path: Path, settings: Settings, port: int = 0) -> AsyncIterator[Pages]:
    """The demo on a database at this path, with its welcome and its lobby posted."""
    async with (
        open_database(path, owner=True) as database,
        (boat := StandIn()).serving() as url,
        simulated(
            bot := build_bot(database, _using(boat, url, settings)), RunningEnv, _SETTLE_SECONDS
        ) as env,
    ):
        server = DemoServer(env, settings.language)
        pages = Pages(env, server, bot.tree)
        first, second = server.channels
        await asyncio.to_thread(strategy, settings.table_settings().rules)  # too slow for a click
        async with pages.turn():
            await server.furnish([await pages.open(first, port), await pages.open(second)])
        yield pages


def _using(boat: StandIn, url: str, settings: Settings) -> Settings:
    """The demo never uses the host's own token."""
    stand_in = {"unbelievaboat_token": SecretStr(boat.token), "unbelievaboat_url": url}
    return settings.model_copy(update=stand_in)


async def serve(path: Path, settings: Settings, port: int | None, browser: bool) -> None:
    stop = stop_event()
    async with opened(path, settings, port or 0) as pages:
        first, second = pages.addresses
        click.echo(f"The demo is at {first}")
        click.echo(f"Its second channel is at {second}")
        click.echo('Press Play. Switch members under "Viewing as". Ctrl-C ends it.')
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, first)
        watching = await until_stopped(pages.watch(), stop)
        if not watching.cancel():
            watching.result()
