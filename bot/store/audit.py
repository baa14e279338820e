"""Checks the running totals against the ledger, and the stakes against the tables."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from sqlalchemy import Connection, func, select

from blackjack.money import json_chips as chips
from bot.store import tables
from bot.store.ledger import ACCOUNTS
from bot.store.schema import ledger, stakes, wallets

# Reads from a snapshot the cents that each member has on that table; None if it is unreadable.
HeldBy = Callable[[tables.StoredTable], Mapping[int, int] | None]


def faults(connection: Connection, held_by: HeldBy) -> list[str]:
    """A sentence for each thing that is wrong."""
    keys = (ledger.c.guild_id, ledger.c.user_id)
    totals = select(*keys, *(func.sum(ledger.c[account]) for account in ACCOUNTS)).group_by(*keys)
    sums: Counter[tuple[int, int, str]] = Counter()
    for guild, user, *amounts in connection.execute(totals):
        for account, amount in zip(ACCOUNTS, amounts, strict=True):
            if amount:
                sums[guild, user, account] = int(amount)
    return [
        *_unbalanced(sums),
        *_wrong_wallets(connection, sums),
        *_stray_stakes(connection, held_by),
    ]


def _unbalanced(sums: Counter[tuple[int, int, str]]) -> Iterator[str]:
    totals: Counter[int] = Counter()
    gifts: Counter[int] = Counter()
    for (guild, _, account), amount in sums.items():
        totals[guild] += amount
        gifts[guild] += amount * (account == "gifts")
    for guild, amount in gifts.items():
        if amount:
            yield f"Server {guild}: gifts given and received differ by {chips(amount)}."
    for guild, amount in totals.items():
        if amount:
            yield f"Server {guild}: the ledger sums to {chips(amount)}, not to zero."


def _wrong_wallets(connection: Connection, sums: Counter[tuple[int, int, str]]) -> Iterator[str]:
    stored = {
        (w.guild_id, w.user_id): (w.free, w.balance) for w in connection.execute(select(wallets))
    }
    staked: Counter[tuple[int, int]] = Counter()
    for row in connection.execute(select(stakes)):
        staked[row.guild_id, row.user_id] += row.amount
    for guild, user in sorted(stored.keys() | staked.keys() | {key[:2] for key in sums}):
        free, balance = stored.get((guild, user), (0, 0))
        in_wallet, in_stakes = sums[guild, user, "wallet"], sums[guild, user, "stake"]
        for what, found, entered in (
            ("wallet holds", free, in_wallet),
            ("stakes hold", staked[guild, user], in_stakes),
            ("balance is", balance, in_wallet + in_stakes),
        ):
            if found != entered:
                yield (
                    f"Server {guild}, member {user}: the {what} {chips(found)}, "
                    f"but the entries make it {chips(entered)}."
                )


def _stray_stakes(connection: Connection, held_by: HeldBy) -> Iterator[str]:
    on_tables: dict[tuple[int, int, int], int] = {}
    for table in tables.every(connection):
        held = held_by(table)
        if held is None:
            yield (
                f"Server {table.guild_id}, channel {table.channel_id}: the table cannot be read. "
                "The next start voids it and returns its stakes."
            )
        for user, amount in (held or {}).items():
            on_tables[table.guild_id, table.channel_id, user] = amount
    rows = connection.execute(select(stakes))
    in_ledger = {(row.guild_id, row.channel_id, row.user_id): row.amount for row in rows}
    for key in sorted(on_tables.keys() | in_ledger.keys()):
        staked, shown = in_ledger.get(key, 0), on_tables.get(key, 0)
        if staked != shown:
            guild, channel, user = key
            yield (
                f"Server {guild}, member {user}: a stake of {chips(staked)} is held in channel "
                f"{channel}, where a live table accounts for {chips(shown)}."
            )
