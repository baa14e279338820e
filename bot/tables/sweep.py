"""Changes that touch wallets and the tables that hold their chips, in one transaction."""

from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from typing import TypeVar

from bot.store import books, ledger, wallets
from bot.store.database import Connection, StoreUnavailable
from bot.tables.draft import Draft
from bot.tables.live import House, LiveTable

_T = TypeVar("_T")
_TRIES = 5


async def sweep(
    house: House,
    which: Callable[[], Iterable[LiveTable]],
    decide: Callable[[Draft], None],
    then: Callable[[Connection], _T],
) -> _T:
    """Apply ``decide`` to each table, and ``then`` to the store: all of it, or none."""
    for _ in range(_TRIES):
        try:
            return await _sweep(house, which, decide, then)
        except ledger.StakesHeld:
            continue  # a table opened while the others were being locked
    raise StoreUnavailable("tables kept opening")


async def _sweep(
    house: House,
    which: Callable[[], Iterable[LiveTable]],
    decide: Callable[[Draft], None],
    then: Callable[[Connection], _T],
) -> _T:
    async with AsyncExitStack() as locks:
        drafts: dict[LiveTable, Draft] = {}
        # Always in one order, so that two sweeps cannot wait for each other.
        for table in sorted(which(), key=lambda table: table.channel_id):
            await locks.enter_async_context(table.lock)
            if not table.closed:
                drafts[table] = table.draft()
                decide(drafts[table])
        changes = [table.prepare(draft) for table, draft in drafts.items()]

        def commit(connection: Connection) -> tuple[_T, list[dict[int, wallets.Wallet]]]:
            books.commit(connection, *changes)
            result = then(connection)
            shown = (draft.table for draft in drafts.values())
            return result, [wallets.find(connection, t.guild_id, t.user_ids()) for t in shown]

        result, purses = await house.database.write(commit)
        for (table, draft), theirs in zip(drafts.items(), purses, strict=True):
            table.adopt(draft, theirs)
    for table in which():
        if table not in drafts:  # someone sat down there meanwhile
            table.saw_chips_move()
    for table in drafts:
        house.on_change(table)
    return result
