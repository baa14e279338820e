"""Checks the running totals against the ledger, and the stakes against the tables."""

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from operator import add
from typing import Any

from sqlalchemy import Connection, Select, Table, func, literal, or_, select, union_all

from blackjack.money import json_chips as chips
from bot.core.errors import HostError
from bot.store.chips import stacks
from bot.store.chips.ledger import ACCOUNTS, STACK_ACCOUNTS
from bot.store.db.schema import ledger, stakes, wallets
from bot.store.db.schema.cashier import transfers
from bot.store.db.schema.duels import duels
from bot.store.db.schema.tournaments import tournaments
from bot.store.db.shards import EVERY_SHARD
from bot.store.play import tables

POOLS = (tournaments, duels, transfers)  # their rows hold chips, which wait in the gifts account
# Reads from a snapshot the cents that each member has on that table; None if it is unreadable.
HeldBy = Callable[[tables.StoredTable], Mapping[int, int] | None]


def faults(connection: Connection, held_by: HeldBy) -> list[str]:
    """A sentence for each thing that is wrong. The database adds up, so memory stays flat."""
    return [
        *_unbalanced(connection),
        *_wrong_wallets(connection),
        *_wrong_stacks(connection),
        *_stray_stakes(connection, held_by),
    ]


def require_sound(connection: Connection, held_by: HeldBy) -> None:
    if found := faults(connection, held_by):
        raise HostError(f"its books fail the audit. {found[0]}")


def _unbalanced(connection: Connection) -> Iterator[str]:
    """Gifts cancel out, so that account holds only the pools."""
    movement = reduce(add, (ledger.c[account] for account in (*ACCOUNTS, *STACK_ACCOUNTS)))
    moved = select(ledger.c.guild_id, func.sum(ledger.c.gifts), func.sum(movement).label("total"))
    pools = (select(each.c.guild_id, -each.c.pool, literal(0)) for each in POOLS)
    parts = union_all(moved.group_by(ledger.c.guild_id), *pools).subquery()
    guild_id, gifts, total = parts.c[0], func.sum(parts.c[1]), func.sum(parts.c[2])
    query = select(guild_id, gifts, total).group_by(guild_id)
    for guild, given, left in connection.execute(query.having((gifts != 0) | (total != 0))):
        if given:
            yield f"Server {guild}: gifts given and received differ by {chips(int(given))}."
        if left:
            yield f"Server {guild}: the ledger sums to {chips(int(left))}, not to zero."


def _wrong_stacks(connection: Connection) -> Iterator[str]:
    held = (select(*each.c["guild_id", "user_id", "free", "stack"]) for each in stacks.HOLDERS)
    moved = select(*ledger.c["guild_id", "user_id"], -ledger.c.stack, ledger.c.stack_house)
    parts = union_all(*held, moved.where((ledger.c.stack != 0) | (ledger.c.stack_stake != 0)))
    guild_id, user_id, free, stack = parts.subquery().c
    query = select(guild_id, user_id, func.sum(free), func.sum(stack)).group_by(guild_id, user_id)
    query = query.having((func.sum(free) != 0) | (func.sum(stack) != 0))
    for guild, user, free_off, stack_off in connection.execute(query):
        yield (
            f"Server {guild}, member {user}: the tournament stack and its entries differ by "
            f"{chips(int(stack_off or free_off))}."
        )


def _wrong_wallets(connection: Connection) -> Iterator[str]:
    names = ("free", "balance", "amount", "wallet", "stake")

    def totals(table: Table) -> Select[Any]:
        member = table.c["guild_id", "user_id"]
        sums = [(func.sum(table.c[n]) if n in table.c else literal(0)).label(n) for n in names]
        return select(*member, *sums).group_by(*member)

    parts = union_all(*map(totals, (wallets, stakes, ledger))).subquery()
    member = parts.c["guild_id", "user_id"]
    free, balance, staked, in_wallet, in_stakes = (func.sum(parts.c[name]) for name in names)
    checks = {
        "wallet holds": (free, in_wallet),
        "stakes hold": (staked, in_stakes),
        "balance is": (balance, in_wallet + in_stakes),
    }
    query = select(*member, *(side.label(None) for pair in checks.values() for side in pair))
    query = query.group_by(*member).having(or_(*(a != b for a, b in checks.values())))
    for guild, user, *sides in connection.execute(query.order_by(*member)):
        for what, found, entered in zip(checks, sides[::2], sides[1::2], strict=True):
            if found != entered:
                yield (
                    f"Server {guild}, member {user}: the {what} {chips(int(found))}, "
                    f"but the entries make it {chips(int(entered))}."
                )


def _stray_stakes(connection: Connection, held_by: HeldBy) -> Iterator[str]:
    on_tables: dict[tuple[int, int, int], int] = {}
    for table in tables.every(connection):
        held = held_by(table)
        if held is None:
            yield (
                f"Server {table.guild_id}, channel {table.id}: the table cannot be read. "
                "The next start voids it and returns its stakes."
            )
        for user, amount in (held or {}).items():
            on_tables[table.guild_id, table.id, user] = amount
    in_ledger = {
        (*table, user): amount
        for table, held in tables.held(connection, EVERY_SHARD).items()
        for user, amount in held.items()
    }
    for key in sorted(on_tables.keys() | in_ledger.keys()):
        staked, shown = in_ledger.get(key, 0), on_tables.get(key, 0)
        if staked != shown:
            guild, channel, user = key
            yield (
                f"Server {guild}, member {user}: a stake of {chips(staked)} is held in channel "
                f"{channel}, where a live table accounts for {chips(shown)}."
            )
