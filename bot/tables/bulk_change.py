"""Changes that touch wallets and the tables that hold their chips, in one transaction."""

from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from typing import TypeVar

from bot.store.chips import wallets
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.play import commit
from bot.tables.bank import wallets_at
from bot.tables.context import TableContext
from bot.tables.draft import Draft
from bot.tables.live import LiveTable

_T = TypeVar("_T")
_TRIES = 5


async def change_in_bulk(
    context: TableContext,
    which: Callable[[], Iterable[LiveTable]],
    decide: Callable[[Draft], object],
    then: Callable[[Connection], _T],
) -> _T:
    """Apply ``decide`` to each table, and ``then`` to the store: all of it, or none.

    No table is missed: whoever sits down at another one is committed after this.
    """
    for _ in range(_TRIES):
        async with AsyncExitStack() as locks:
            # Always in one order, so that two bulk changes cannot wait for each other.
            tables = sorted(which(), key=lambda table: table.id)
            for table in tables:
                await locks.enter_async_context(table.lock)
            await context.seating_lock.cleared()
            if set(tables).issuperset(which()):
                return await _commit(context, [t for t in tables if not t.closed], decide, then)
    raise StoreUnavailable("tables kept opening")


async def _commit(
    context: TableContext,
    tables: list[LiveTable],
    decide: Callable[[Draft], object],
    then: Callable[[Connection], _T],
) -> _T:
    drafts = {table: table.draft() for table in tables}
    for draft in drafts.values():
        decide(draft)
    changes = [table.prepare(draft) for table, draft in drafts.items()]

    def write(connection: Connection) -> tuple[_T, list[dict[int, wallets.Wallet]]]:
        commit.commit(connection, *changes)
        result = then(connection)
        return result, [
            wallets_at(connection, draft.bank, draft.table.guild_id, draft.table.user_ids())
            for draft in drafts.values()
        ]

    result, shown_wallets = await context.database.write(write)
    for (table, draft), theirs in zip(drafts.items(), shown_wallets, strict=True):
        table.adopt(draft, theirs)
    for table in tables:
        table.report_change()
    return result
