"""Turns a guild's cashier on."""

from dataclasses import replace
from fractions import Fraction

from bot.features.leaderboard.store.seasons import Season
from bot.features.seasons import service as seasons
from bot.features.seasons import store as season_timers
from bot.store.db.database import Connection
from bot.store.guilds import admin_log
from bot.store.guilds.settings import Guild
from bot.tables.registry import TableRegistry


def at_rate(guild: Guild, rate: Fraction | None) -> Guild:
    """The guild as it would be with its cashier at this rate, or with None closed."""
    return replace(guild, settings=guild.settings.changed({"cashier_rate": rate and str(rate)}))


async def turn_on(
    registry: TableRegistry, guild_id: int, admin_id: int, rate: Fraction, ending: int | None
) -> Season | None:
    """With ``ending``, that season ends in the same transaction, with everyone at zero."""
    cache, changes = registry.context.guild_settings, {"cashier_rate": str(rate)}
    guild, season = at_rate(cache.today(guild_id), rate), None

    def store(connection: Connection) -> None:
        cache.store(connection, guild_id, lambda _: changes)
        admin_log.note(connection, guild, admin_id, "cashier_on", rate=str(rate))
        if ending:
            season_timers.plan(connection, guild)

    if ending:
        season = await seasons.end(
            registry, guild_id, admin_id, ending, reset=True, also=store, under=guild.settings
        )
    else:
        await registry.context.database.write(store)
    cache.adopt(guild_id, changes)
    return season
