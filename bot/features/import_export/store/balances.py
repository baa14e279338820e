"""Lists a guild's wallets for an export, and opens and closes those that an import needs."""

from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import Connection, delete, insert, select

from bot.store.chips import allowances, ledger
from bot.store.chips.wallets import COLUMNS, Wallet
from bot.store.db.schema import allowances as allowance_rows
from bot.store.db.schema import wallets
from bot.store.guilds.settings import Guild


def after(connection: Connection, guild_id: int, user_id: int) -> list[Wallet]:
    """The next thousand wallets after this member's, by id."""
    query = select(*COLUMNS).where(wallets.c.guild_id == guild_id, wallets.c.user_id > user_id)
    return [
        Wallet(*row) for row in connection.execute(query.order_by(wallets.c.user_id).limit(1000))
    ]


def richest_first(connection: Connection, guild_id: int) -> Iterator[Wallet]:
    query = select(*COLUMNS).where(wallets.c.guild_id == guild_id)
    for row in connection.execute(query.order_by(wallets.c.balance.desc(), wallets.c.user_id)):
        yield Wallet(*row)


def open_empty(connection: Connection, guild: Guild, names: Mapping[int, str]) -> set[int]:
    """Open wallets with no starting chips. Returns the members who are new to the guild."""
    if not names:
        return set()
    blank = {"guild_id": guild.id, "free": 0, "balance": 0, "visited": False}
    connection.execute(
        insert(wallets), [blank | {"user_id": u, "name": n} for u, n in names.items()]
    )
    return allowances.open_many(connection, guild, names.keys())


def never_used(connection: Connection, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those who have nothing stored but an import."""
    theirs = (wallets.c.guild_id == guild_id) & wallets.c.user_id.in_(user_ids)
    return set(connection.scalars(select(wallets.c.user_id).where(theirs, ~wallets.c.visited)))


def close_empty(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """Delete emptied wallets, as if these members had never had one."""
    ledger.disown(connection, guild_id, user_ids)
    for table in (wallets, allowance_rows):
        theirs = (table.c.guild_id == guild_id) & table.c.user_id.in_(user_ids)
        connection.execute(delete(table).where(theirs))
