"""``upcard run``."""

import asyncio
from contextlib import AsyncExitStack, suppress

import structlog

from bot.cli.account import explained, redirect, usable
from bot.cli.signals import stop_event, until_stopped
from bot.cli.tuning import tune_interpreter
from bot.client import Upcard
from bot.core.errors import HostError
from bot.core.logs import configure_logs
from bot.maintenance import backups, pruning
from bot.maintenance.metrics import serving_metrics
from bot.settings import Settings, load_settings
from bot.store.db import metadata
from bot.store.db.database import StoreUnavailable, named, open_database
from bot.store.db.shards import EVERY_SHARD, Shards

log = structlog.get_logger()


def run(sync: bool, shards: Shards | None) -> None:
    settings = load_settings()
    token = usable(settings.token.get_secret_value())
    configure_logs(secret=token, form=settings.log_format)
    tune_interpreter()
    try:
        with explained(token):
            asyncio.run(_serve(settings, token, sync, shards))
    except StoreUnavailable as error:
        raise HostError(f"Cannot use the database {named(settings.database)}: {error}.") from None


async def _serve(settings: Settings, token: str, sync: bool, shards: Shards | None) -> None:
    stop = stop_event()
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(
            open_database(settings.database, owner=True, shards=shards or EVERY_SHARD)
        )
        if sync:
            await database.write(metadata.remember, metadata.COMMANDS, metadata.SYNC_ASKED)
        tables, defaults = settings.table_settings(), settings.guild_settings()
        bot = Upcard(database, tables, defaults, click_limit=settings.click_limit, shards=shards)
        await stack.enter_async_context(bot)
        redirect(bot, settings)
        await backups.start(bot.timers, keep=settings.backups)
        await pruning.start(bot.timers, keep_days=settings.keep_days)
        if settings.metrics:
            await stack.enter_async_context(serving_metrics(bot, *settings.metrics))
        if tables.rules.penetration:
            log.warning("Cards can be counted under this preset, so bet spreads are capped")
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
