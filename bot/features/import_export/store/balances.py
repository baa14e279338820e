"""Lists a guild's wallets for an export, and opens and closes those that an import needs."""

from collections.abc import Collection, Generator, Mapping

from sqlalchemy import Connection, delete, select

from bot.store.chips import allowances, ledger
from bot.store.chips.wallets import COLUMNS, Wallet
from bot.store.db import batches
from bot.store.db.schema import allowances as allowance_rows
from bot.store.db.schema import wallets
from bot.store.guilds.settings import Guild

_EMPTY = {"free": 0, "balance": 0, "owed": 0, "phrase": "", "visited": False}
_OPEN = batches.inserting(wallets, "guild_id", "user_id", "name", "present", **_EMPTY)


def richest_first(connection: Connection, guild_id: int) -> Generator[Wallet, None, None]:
    """Every wallet, fetched in parts."""
    query = select(*COLUMNS).where(wallets.c.guild_id == guild_id)
    query = query.order_by(wallets.c.balance.desc(), wallets.c.user_id)
    with connection.execute(query.execution_options(yield_per=1_000)) as found:
        for row in found:
            yield Wallet(*row)


def open_empty(connection: Connection, guild: Guild, names: Mapping[int, str]) -> set[int]:
    """Open wallets with no starting chips. Returns the members who are new to the guild.

    One with no name stays off the boards until Discord gives one.
    """
    opened = [(guild.id, user, name or str(user), bool(name)) for user, name in names.items()]
    _OPEN(connection, opened)
    return allowances.open_many(connection, guild, names.keys())


def never_used(connection: Connection, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those who have nothing stored but an import."""
    theirs = (wallets.c.guild_id == guild_id) & wallets.c.user_id.in_(user_ids)
    return set(connection.scalars(select(wallets.c.user_id).where(theirs, ~wallets.c.visited)))


def deleted(connection: Connection, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those who deleted their data, and have not come back to play."""
    marked = select(allowance_rows.c.user_id).where(
        allowance_rows.c.guild_id == guild_id,
        allowance_rows.c.user_id.in_(user_ids),
        allowance_rows.c.deleted_week.is_not(None),
    )
    gone = set(connection.scalars(marked))
    back = (wallets.c.guild_id == guild_id) & wallets.c.user_id.in_(gone) & wallets.c.visited
    return gone - set(connection.scalars(select(wallets.c.user_id).where(back)))


def close_empty(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """Delete emptied wallets, as if these members had never had one."""
    ledger.disown(connection, guild_id, user_ids)
    for table in (wallets, allowance_rows):
        theirs = (table.c.guild_id == guild_id) & table.c.user_id.in_(user_ids)
        connection.execute(delete(table).where(theirs))
