"""``upcard run``."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

import click
import structlog

from bot.cli import application
from bot.cli.account import configure, deaf, explained, logged_in, uninvitable, usable
from bot.cli.building import build_bot
from bot.cli.identifying import wait_to_start
from bot.cli.shards import shards_from
from bot.cli.signals import stop_event, until_stopped
from bot.cli.tuning import keep_releasing_memory
from bot.core.errors import HostError
from bot.core.logs import configure_logs
from bot.maintenance import backups, pruning
from bot.maintenance.metrics import serving_metrics
from bot.settings import Settings, load_settings
from bot.store.backup.fresh import make_empty
from bot.store.db import metadata
from bot.store.db.database import StoreUnavailable, named, open_database
from bot.store.db.shards import EVERY_SHARD, Shards
from bot.ui import discord_internals

log = structlog.get_logger()


@click.command()
@click.option("--sync", is_flag=True, help="Register the slash commands even if unchanged.")
@click.option(
    "--shards", "listed", metavar="LIST", help="The shards to serve, such as 0-3 or 0,2,4."
)
@click.option("--shard-count", type=click.IntRange(1, 65_536), help="Across all processes.")
@click.option("--adopt", is_flag=True, help="Take over the database of a bot that this replaces.")
@click.option("--fresh", is_flag=True, help="Start with no data, though backups remain.")
def run(sync: bool, listed: str | None, shard_count: int | None, adopt: bool, fresh: bool) -> None:
    """Run the bot, with the token from .env or the environment."""
    # A game panel asks to hear when the options have had their effect, so as not to repeat them.
    applied: Callable[[], None] = click.get_current_context().obj or (lambda: None)
    shards = shards_from(listed, shard_count)
    settings = load_settings()
    token = usable(settings.token.get_secret_value())
    database = named(settings.database)
    tokens = (token, settings.unbelievaboat_token.get_secret_value())
    configure_logs(secrets=tokens, form=settings.log_format)
    if fresh:
        make_empty(settings.database)
        applied()
    try:
        with explained(token):
            asyncio.run(_serve(settings, token, shards, applied, sync=sync, adopt=adopt))
    except StoreUnavailable as error:
        raise HostError(f"Cannot use the database {database}: {error}.") from error


async def _check_in(settings: Settings, token: str, shards: Shards | None, *, adopt: bool) -> int:
    """Find out whose token it is, and wait until that bot may connect. Returns its id.

    The database is not open yet, so another bot's is not migrated, and no table's clock runs.
    """
    async with logged_in(settings, token) as client:
        application_id = client.application_id
        if fault := uninvitable(client):  # it can still play in the servers that it is in
            log.warning(fault)
        if fault := deaf(client):
            raise HostError(fault)
        advised, limits = await discord_internals.advised_shards(client)
    assert application_id is not None
    if not adopt:
        await application.refuse_anothers(settings.database, application_id)
    await wait_to_start(limits, len(shards.ids) if shards else advised)
    return application_id


async def _serve(
    settings: Settings,
    token: str,
    shards: Shards | None,
    applied: Callable[[], None],
    *,
    sync: bool,
    adopt: bool,
) -> None:
    stop = stop_event()
    checking_in = await until_stopped(_check_in(settings, token, shards, adopt=adopt), stop)
    if not checking_in.done():
        return
    application_id = checking_in.result()
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(
            open_database(settings.database, owner=True, shards=shards or EVERY_SHARD)
        )
        await application.mark_ours(database, application_id, adopt=adopt)
        if sync:
            await database.write(metadata.remember, metadata.COMMANDS, metadata.SYNC_ASKED)
        applied()
        bot = await stack.enter_async_context(build_bot(database, settings, shards))
        configure(bot, settings)
        await backups.start(bot.timers, keep=settings.backups)
        await pruning.start(bot.timers, keep_days=settings.keep_days)
        if settings.metrics:
            await stack.enter_async_context(serving_metrics(bot, *settings.metrics))
        if settings.table_settings().rules.penetration:
            log.warning("Cards can be counted under this preset, so a shoe may be shuffled early")
        keep_releasing_memory()
        running = await until_stopped(bot.start(token), stop, database.superseded)
        if running.done():
            running.result()
        else:
            await bot.tasks.stop()
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
    if database.superseded.is_set():
        raise HostError("Another Upcard has taken over these shards, so this one has stopped.")
    log.info("Stopped. Every table resumes on the next start")
