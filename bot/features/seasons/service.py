"""Ends a season."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.features import plugins
from bot.features.leaderboard.store import seasons
from bot.store.db.database import Connection
from bot.store.guilds import admin_log, stored
from bot.store.guilds.settings import GuildSettings
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry


async def end(
    registry: TableRegistry,
    guild_id: int,
    admin_id: int,
    number: int,
    *,
    reset: bool,
    also: Callable[[Connection], object] = lambda _: None,
    under: GuildSettings | None = None,
) -> seasons.Season:
    """End a season. ``also`` runs in the same transaction, once it has ended.

    ``under`` are the settings to go by, if it changes them.
    """
    today = registry.context.guild_settings.today(guild_id)
    guild = replace(today, settings=under or today.settings)

    def work(connection: Connection) -> seasons.Season:
        if reset:
            stored.refuse_with_cashier(connection, guild_id)
        admin_log.note(connection, guild, admin_id, "reset" if reset else "keep", season=number)
        for plugin in plugins.every() if reset else ():
            plugin.on_reset(connection, guild)
        season = seasons.end(connection, guild, number, reset=reset)
        for plugin in plugins.every():
            plugin.on_champions(connection, guild, "season", [c.user_id for c in season.champions])
        also(connection)
        return season

    tables = partial(registry.with_wallets, guild_id) if reset else list
    return await change_in_bulk(registry.context, tables, betting.clear_all, work)
