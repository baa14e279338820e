"""Carries out the breaks and deletions that members asked for through another process."""

from contextlib import suppress
from functools import partial

from bot.core.refusals import Refusal
from bot.features.limits.service import withdraw_bets
from bot.features.privacy.service import forget_here
from bot.store.db import shard_requests
from bot.store.db.database import StoreUnavailable
from bot.tables.registry import TableRegistry

_POLL_SECONDS = 2


async def carry_out(registry: TableRegistry) -> None:
    """Carry out the requests that are waiting for this process."""
    database = registry.context.database
    # Asked on the writer, whose connection then shows that this process is alive.
    for request in await database.write(shard_requests.waiting, database.shards):
        work = forget_here if request.kind is shard_requests.Request.FORGET else withdraw_bets
        done = partial(shard_requests.done, request=request)
        with suppress(Refusal):  # a hand is in play, so it waits for the next time
            await work(registry, request.user_id, request.guild_id, done)


async def poll(registry: TableRegistry) -> None:
    """Carry out what is waiting and, on PostgreSQL, which processes share, keep looking."""
    try:
        with suppress(StoreUnavailable):
            await carry_out(registry)
    finally:
        if registry.context.database.shared:
            registry.context.tasks.later(_POLL_SECONDS, partial(poll, registry))
