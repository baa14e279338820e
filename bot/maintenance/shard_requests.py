"""Carries out the breaks and deletions left by another process, or cut short by a restart."""

from contextlib import suppress
from functools import partial

from bot.core.refusals import Refusal
from bot.features import plugins
from bot.store.db import shard_requests
from bot.store.db.database import StoreUnavailable
from bot.tables.registry import TableRegistry

_POLL_SECONDS = 2


async def carry_out(registry: TableRegistry) -> bool:
    """Carry out the requests that are waiting for this process. False if one must wait on."""
    database, all_done = registry.context.database, True
    handlers = {kind: run for each in plugins.every() for kind, run in each.requests.items()}
    # Read on the writer's connection, so that each poll also shows that this process is alive.
    for request in await database.write(shard_requests.waiting, database.shards):
        try:
            await handlers[request.kind](registry, request)
        except Refusal:  # a hand is in play
            all_done = False
    return all_done


async def poll(registry: TableRegistry) -> None:
    """Carry out what is waiting and, on PostgreSQL, which processes share, keep looking."""
    all_done = False
    try:
        with suppress(StoreUnavailable):
            all_done = await carry_out(registry)
    finally:
        if registry.context.database.shared or not all_done:
            registry.context.tasks.later(_POLL_SECONDS, partial(poll, registry))
