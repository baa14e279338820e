"""Deletes a person's data, and takes them off the open tables."""

from collections.abc import Callable
from functools import partial

from bot.features.privacy import store
from bot.store.db import shard_requests
from bot.store.db.database import Connection
from bot.store.guilds import stored
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry


async def forget(registry: TableRegistry, user_id: int) -> None:
    """Delete a person's data in every guild, unless they have a hand in play."""

    def ask_other_processes(connection: Connection) -> None:
        elsewhere = stored.served_elsewhere(connection, registry.context.database.shards, user_id)
        shard_requests.leave(connection, shard_requests.Request.FORGET, user_id, elsewhere)

    await forget_here(registry, user_id, None, ask_other_processes)


async def forget_here(
    registry: TableRegistry, user_id: int, guild_id: int | None, also: Callable[[Connection], None]
) -> None:
    """Delete in one guild, or in all that this process serves. ``also`` joins the last commit."""
    context, database = registry.context, registry.context.database
    leave = partial(betting.forget, user_id=user_id)
    theirs = partial(registry.tables_of, user_id, guild_id)
    await change_in_bulk(context, theirs, leave, lambda _: None)
    everywhere = await database.read(stored.of_member, user_id)
    guilds = [g for g in everywhere if database.shards.serves(g) and guild_id in (None, g)]
    for each in guilds:
        while await database.write(store.leave_rounds, each, user_id):
            pass

    def finish(connection: Connection) -> None:
        also(connection)
        for each in guilds:
            store.forget(connection, context.guild_settings.today(each), user_id)

    # Again, in case they sat down while their rounds were being cleared.
    await change_in_bulk(context, theirs, leave, finish)
    await database.scrub()
