"""Starts a break or sets a loss limit, and takes back the member's undealt bets."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.features import plugins
from bot.features.limits import store
from bot.store.chips.wallets import Member
from bot.store.db import shard_requests
from bot.store.db.database import Connection
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry

_T = TypeVar("_T")


async def start_break(registry: TableRegistry, user_id: int, seconds: int) -> datetime:
    """Start a break in every guild. Returns when it ends."""
    now, shards = registry.context.now(), registry.context.database.shards
    today = registry.context.guild_settings.today

    def work(connection: Connection) -> datetime:
        theirs = stored.of_member(connection, user_id)
        elsewhere = [guild_id for guild_id in theirs if not shards.serves(guild_id)]
        shard_requests.leave(connection, shard_requests.Request.WITHDRAW, user_id, elsewhere)
        for guild_id in filter(shards.serves, theirs):
            _follow_break(connection, today(guild_id), user_id)
        return store.start_break(connection, user_id, now, seconds)

    return await withdraw_bets(registry, user_id, None, work)


async def carry_out_break(registry: TableRegistry, request: shard_requests.ShardRequest) -> None:
    """Do one guild's part of a break that another process has started."""
    guild = registry.context.guild_settings.today(request.guild_id)

    def work(connection: Connection) -> None:
        _follow_break(connection, guild, request.user_id)
        shard_requests.done(connection, request)

    await withdraw_bets(registry, request.user_id, guild.id, work)


async def set_loss_limit(
    registry: TableRegistry, guild_id: int, member: Member, cents: int | None
) -> store.Status:
    """Set a daily loss limit. A lower one takes back the undealt bets placed under the old."""
    database, guild = registry.context.database, registry.context.guild_settings.today(guild_id)
    before = (await database.read(store.status, guild, member.user_id)).loss_limit
    work = partial(store.set_loss_limit, guild=guild, member=member, cents=cents)
    if cents is not None and (before is None or cents < before):
        return await withdraw_bets(registry, member.user_id, guild_id, work, every_bank=False)
    return await registry.move_chips(guild_id, {member.user_id}, work)  # tables know limits too


async def withdraw_bets(
    registry: TableRegistry,
    user_id: int,
    guild_id: int | None,
    work: Callable[[Connection], _T],
    *,
    every_bank: bool = True,
) -> _T:
    """Take back a member's undealt bets, in one guild or in all, in one transaction with work."""

    def theirs() -> list[LiveTable]:
        tables = registry.tables_of(user_id, guild_id)
        return [table for table in tables if every_bank or table.bank.in_currency]

    withdraw = partial(betting.withdraw, user_id=user_id)
    return await change_in_bulk(registry.context, theirs, withdraw, work)


def _follow_break(connection: Connection, guild: Guild, user_id: int) -> None:
    for plugin in plugins.every():
        plugin.on_break(connection, guild, user_id)
