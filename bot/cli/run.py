"""``upcard run``."""

import asyncio
from contextlib import suppress

import structlog

from bot.cli.account import explained, redirect, usable
from bot.cli.signals import stop_event, until_stopped
from bot.client import Upcard
from bot.errors import HostError
from bot.logs import configure_logs
from bot.settings import Settings, load_settings
from bot.store import facts
from bot.store.database import StoreUnavailable, named, open_database
from bot.store.shards import Shards

log = structlog.get_logger()


def run(sync: bool, shards: Shards | None) -> None:
    settings = load_settings()
    token = usable(settings.token.get_secret_value())
    configure_logs(secret=token)
    try:
        with explained(token):
            asyncio.run(_serve(settings, token, sync))
    except StoreUnavailable as error:
        raise HostError(f"Cannot use the database {named(settings.database)}: {error}.") from None


async def _serve(settings: Settings, token: str, sync: bool) -> None:
    stop = stop_event()
    async with open_database(settings.database, owner=True) as database:
        if sync:
            await database.write(facts.remember, facts.COMMANDS, "")
        async with Upcard(database, settings.table_settings(), settings.server_settings()) as bot:
            redirect(bot, settings)
            if settings.table_settings().rules.penetration:
                log.warning("Cards can be counted under this preset, so bet spreads are capped")
            running = await until_stopped(bot.start(token), stop)
            if running.done():
                running.result()
            else:
                await bot.tasks.stop()
                running.cancel()
                with suppress(asyncio.CancelledError):
                    await running
        log.info("Stopped. Every table resumes on the next start")
