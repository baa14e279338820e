"""The daily bonus, the rescue stake and gifts, each kept in step with the open tables."""

from datetime import datetime
from functools import partial

from bot.features.economy import store
from bot.store.chips import wallets
from bot.store.chips.wallets import Member, Wallet
from bot.store.guilds.settings import Guild
from bot.tables.registry import TableRegistry


async def balance(registry: TableRegistry, guild_id: int, member: Member, *, own: bool) -> Wallet:
    """A member's wallet. Looking at your own opens it; looking at another's stores nothing."""
    database, guild = registry.context.database, registry.context.guild_settings.today(guild_id)
    if own:
        await database.write(wallets.welcome, guild, member)
    return await database.read(wallets.peek, guild, member)


async def daily(registry: TableRegistry, guild_id: int, member: Member) -> store.Granted:
    """Claim today's daily bonus."""
    guild = registry.context.guild_settings.today(guild_id)
    shards = registry.context.database.shards
    work = partial(store.claim_daily, guild=guild, member=member, shards=shards)
    return await registry.move_chips(guild_id, {member.user_id}, work)


async def next_daily(registry: TableRegistry, guild_id: int, user_id: int) -> datetime | None:
    guild = registry.context.guild_settings.today(guild_id)
    return await registry.context.database.read(store.next_daily, guild, user_id)


async def rescue_on_offer(
    registry: TableRegistry, guild_id: int, member: Member, min_bet: int
) -> int:
    """The cents that a rescue would give now. Raises the reason if it would give none."""
    guild = registry.context.guild_settings.today(guild_id)
    return await registry.context.database.read(
        store.check_rescue, guild, member, _broke_below(registry, guild, min_bet)
    )


async def rescue(
    registry: TableRegistry, guild_id: int, member: Member, min_bet: int
) -> store.Granted:
    guild = registry.context.guild_settings.today(guild_id)
    work = partial(
        store.take_rescue,
        guild=guild,
        member=member,
        min_bet=_broke_below(registry, guild, min_bet),
    )
    return await registry.move_chips(guild_id, {member.user_id}, work)


async def give(
    registry: TableRegistry,
    guild_id: int,
    giver: Member,
    receiver: Member,
    amount: str,
    *,
    account_made: float,
    joined: float,
) -> int:
    """Give a typed amount of chips to another member. Returns the cents given."""
    guild = registry.context.guild_settings.today(guild_id)
    ages = {"account_made": account_made, "joined": joined}
    return await registry.move_chips(
        guild_id,
        {giver.user_id, receiver.user_id},
        lambda connection: store.give(connection, guild, giver, receiver, amount, **ages),
    )


def _broke_below(registry: TableRegistry, guild: Guild, min_bet: int) -> int:
    """Being short of a high-roller room's minimum is not being broke."""
    return min(min_bet, guild.settings.min_bet or registry.context.settings.min_bet)
