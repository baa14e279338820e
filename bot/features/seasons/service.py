"""Ends a season, and chooses how seasons end by themselves."""

from collections.abc import Callable
from functools import partial

from bot.features import plugins
from bot.features.leaderboard.store import seasons
from bot.features.seasons import store
from bot.features.seasons.schedule import Terms
from bot.store.db.database import Connection
from bot.store.guilds import admin_log
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import Guild, GuildSettings
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry


async def choose(settings: GuildSettingsCache, guild_id: int, admin_id: int, terms: Terms) -> None:
    now = settings.now()

    def also(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
        if after != before:
            guild = Guild(guild_id, after, now)
            store.change_terms(connection, guild, Terms.of(before))
            length, reset, channel = terms
            admin_log.note(
                connection, guild, admin_id, "seasons", length=length, reset=reset, channel=channel
            )

    await settings.change(guild_id, lambda _: terms._asdict(), also)


async def end(
    registry: TableRegistry,
    guild_id: int,
    admin_id: int,
    number: int,
    *,
    reset: bool,
    also: Callable[[Connection], object] = lambda _: None,
) -> seasons.Season:
    """End a season. ``also`` runs in the same transaction, once it has ended."""
    guild = registry.context.guild_settings.today(guild_id)

    def work(connection: Connection) -> seasons.Season:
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
