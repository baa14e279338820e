"""A member's challenges of the day, and collecting them in step with the open tables."""

from functools import partial

from bot.features.economy.store import Granted
from bot.features.rewards import challenges
from bot.features.rewards.store import claims
from bot.store.chips.wallets import Member
from bot.tables.registry import TableRegistry


async def today(registry: TableRegistry, guild_id: int, user_id: int) -> claims.Day:
    context = registry.context
    guild = context.guild_settings.today(guild_id)
    chosen = challenges.of_day(guild, context.settings)
    return await context.database.read(claims.today, guild, user_id, chosen)


async def collect(registry: TableRegistry, guild_id: int, member: Member) -> Granted | None:
    guild = registry.context.guild_settings.today(guild_id)
    chosen = challenges.of_day(guild, registry.context.settings)
    work = partial(claims.collect, guild=guild, member=member, challenges=chosen)
    return await registry.move_chips(guild_id, {member.user_id}, work)
