"""Duels, the two sides of each, and each member's record."""

from sqlalchemy import BigInteger, Boolean, CheckConstraint, Column, Index, Table, Text

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, metadata, numbers

# A duel starts as a challenge, whose row goes when it lapses unless it has been accepted.
duels = Table(
    "duels",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "channel_id"),
    Column("message_id", BigInteger),  # the challenge's
    Column("status", Text, nullable=False),
    *numbers("lapses", "stake", "rounds", "played"),
    *numbers("pool"),  # the stakes that it holds, in the ledger's gifts account
    Column("rated", Boolean, nullable=False),
    CheckConstraint("pool >= 0", name="duel_pool_not_negative"),
    Index("duels_by_guild", "guild_id", "status"),
    sqlite_autoincrement=True,  # old buttons name old ids
    info=GUILDS,
)

# A side is also its member's wallet of duel chips, as a tournament's entry is. A challenge to
# anyone has only its challenger's.
duel_sides = Table(
    "duel_sides",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("duel_id", "guild_id", "user_id", "table_id", "free", "stack"),
    *numbers("score"),  # the stack, which it keeps once the chips have been taken back
    *numbers("day"),  # when its stake counted toward the caps on gifts and a loss limit
    Column("result", BigInteger),  # 1 for a win, 0 for a tie and -1 for a loss
    CheckConstraint("free >= 0 AND stack >= free", name="duel_stack_not_negative"),
    Index("duel_sides_by_duel", "duel_id"),
    Index("duel_sides_by_member", "guild_id", "user_id", "duel_id"),
    info=members(OnDeletion.ANONYMISE, table_id=0),
)

duel_records = Table(
    "duel_records",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    *numbers("wins", "losses", "ties", "rating"),
    info=members(OnDeletion.DELETE),
)
