"""Deletes a person's data: refused untouched, or else completed.

One small commit decides it, takes them off the open tables and stops their bets. The rest goes in
batches, from a stored request, so a restart or a failure of the database only delays it.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.features.privacy.store import deletion
from bot.store.db import shard_requests
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.db.shard_requests import Request, ShardRequest
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry

_RETRY_SECONDS = 5


async def decide(registry: TableRegistry, user_id: int) -> list[ShardRequest]:
    """Commit to deleting, unless they have a hand in play. Gives this process's part of it."""

    def ask(connection: Connection) -> list[int]:
        guild_ids = stored.of_member(connection, user_id)
        shard_requests.leave(connection, Request.FORGET, user_id, guild_ids)
        return guild_ids

    theirs, leave = partial(registry.tables_of, user_id), partial(betting.forget, user_id=user_id)
    guild_ids = await change_in_bulk(registry.context, theirs, leave, ask)
    ours = filter(registry.context.database.shards.serves, guild_ids)
    return [ShardRequest(guild_id, user_id, Request.FORGET) for guild_id in ours]


async def complete(registry: TableRegistry, requests: list[ShardRequest]) -> None:
    """Finish what has been decided. It cannot be refused any more, so it outlasts a failure."""
    for request in requests:
        while True:
            try:
                await carry_out(registry, request)
                break
            except StoreUnavailable:
                await asyncio.sleep(_RETRY_SECONDS)


async def forget(registry: TableRegistry, user_id: int) -> None:
    await complete(registry, await decide(registry, user_id))


async def carry_out(registry: TableRegistry, request: ShardRequest) -> None:
    """Delete in one guild. If another process decided it, a hand in play here can refuse it."""
    context, guild_id, user_id = registry.context, request.guild_id, request.user_id

    def if_waiting(work: Callable[[Connection], bool]) -> Callable[[Connection], bool]:
        """A repeat of the request may have finished first, and they may have played since."""
        return lambda connection: (
            shard_requests.is_waiting(connection, request) and work(connection)
        )

    def finish(guild: Guild, connection: Connection) -> bool:
        deletion.forget(connection, guild, user_id)
        shard_requests.done(connection, request)
        return False

    if not await context.database.read(shard_requests.is_waiting, request):
        return
    theirs = partial(registry.tables_of, user_id, guild_id)
    await change_in_bulk(context, theirs, partial(betting.forget, user_id=user_id), lambda _: None)
    for batch in (deletion.leave_rounds, deletion.leave_ledger):
        step = if_waiting(partial(batch, guild_id=guild_id, user_id=user_id))
        while await context.database.write(step):
            pass
    await context.database.write(
        if_waiting(partial(finish, context.guild_settings.today(guild_id)))
    )
    context.guild_settings.preferences.forget(guild_id, user_id)
    await context.database.scrub()
