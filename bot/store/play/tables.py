"""The open tables, as they are stored."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, select, update

from bot.store.chips import allowances, limits, stacks, wallets
from bot.store.db.schema import stakes, tables
from bot.store.db.shards import EVERY_SHARD, Shards
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True, repr=False)
class StoredTable:
    """An open table's row. It holds a secret, so it is never printed."""

    id: int
    guild_id: int
    message_id: int | None
    snapshot: str
    void_record: str | None
    posting: str | None = None
    shown_in: int | None = None
    bank: str = ""


@dataclass(frozen=True, slots=True, repr=False)
class MessageRef:
    """A table's message, and how a restart can finish its post. The keys are a stored format."""

    id: int | None = None
    token: str | None = None  # of the command whose answer is to be the new message
    nonce: str | None = None  # or else of the send
    replaced: int | None = None  # the message before it, which may still have its buttons

    @staticmethod
    def of(stored: StoredTable) -> "MessageRef":
        try:
            return MessageRef(stored.message_id, **json.loads(stored.posting or "{}"))
        except (ValueError, TypeError):  # damage here must not void the table
            return MessageRef(stored.message_id)

    @property
    def unfinished(self) -> bool:
        return bool(self.token or self.nonce or self.replaced)


def set_message(connection: Connection, table_id: int, message: MessageRef) -> None:
    posting = {"token": message.token, "nonce": message.nonce, "replaced": message.replaced}
    stored = json.dumps(posting) if message.unfinished else None
    this = tables.c.channel_id == table_id
    connection.execute(update(tables).where(this).values(message_id=message.id, posting=stored))


def set_snapshot(connection: Connection, table_id: int, snapshot: str) -> None:
    connection.execute(update(tables).filter_by(channel_id=table_id).values(snapshot=snapshot))


def every(connection: Connection) -> list[StoredTable]:
    return list(served(connection, EVERY_SHARD))


def served(connection: Connection, shards: Shards) -> Iterator[StoredTable]:
    """The tables of these shards.

    One at a time, because memory that thousands of snapshots took at once is not given back.
    """
    ours = select(tables).where(shards.own(tables.c.guild_id)).order_by(tables.c.channel_id)
    return (StoredTable(*row) for row in connection.execute(ours))


def held(connection: Connection, shards: Shards) -> dict[tuple[int, int], dict[int, int]]:
    """The cents that each member has on each table, under its guild's id and its own."""
    from_wallets = select(*stakes.c["guild_id", "channel_id", "user_id", "amount"])
    found: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for query in (from_wallets, *stacks.STAKED):
        ours = query.where(shards.own(query.selected_columns.guild_id))
        for guild_id, table_id, user_id, cents in connection.execute(ours):
            found[guild_id, table_id][user_id] = cents
    return found


def newcomer(connection: Connection, guild: Guild, member: wallets.Member) -> wallets.Wallet:
    """The wallet that a member who has none would start with, and their limits."""
    # A deletion leaves no wallet, and keeps the loss limit.
    used = allowances.today(connection, guild, member.user_id)
    return limits.attached(wallets.peek(connection, guild, member), None, used)
