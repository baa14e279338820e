"""Guilds' settings and logs, and what the bot keeps for its own running."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Table,
    Text,
    false,
)

from bot.store.db.ownership import BOTS, GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, metadata, numbers

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "admin_id", "at"),
    Column("deed", Text, nullable=False),
    Column("user_id", BigInteger),
    Column("details", Text, nullable=False),
    Index("admin_log_by_guild", "guild_id", "id"),
    info=members(OnDeletion.ANONYMISE, ("admin_id", "user_id")),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
    Column("removed_at", BigInteger),
    Column("pruned_to", BigInteger),  # when the latest round whose detail has gone ended
    Column("welcomed", Boolean, nullable=False, server_default=false()),
    info=GUILDS,
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    info=BOTS,
)

# What a member asked for in a guild that another process serves.
errands = Table(
    "errands",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "user_id"),
    Column("deed", Text, nullable=False),
    Index("errands_by_member", "guild_id", "user_id"),  # every bet looks for a deletion
    info=members(OnDeletion.KEEP),  # it carries a break or the deletion itself, and then goes
)

# Work that is due at a time. No job reads the first release's rows with a guild_id of 0.
timers = Table(
    "timers",
    metadata,
    Column("job", Text, primary_key=True),
    *numbers("guild_id", key=True),
    Column("key", Text, primary_key=True),
    *numbers("due"),
    Column("every", BigInteger),  # seconds. Null for a job that runs once
    # The post that this run makes, if it makes one.
    Column("nonce", Text),
    Column("first_tried", BigInteger),
    Column("sent", Boolean, nullable=False, default=False),
    Index("timers_in_order", "job", "due", "guild_id", "key"),
    info=GUILDS,
)

claims = Table(
    "claims",
    metadata,
    *numbers("id", key=True),
    *numbers("shard_count", "last_write"),
    Column("shards", Text, nullable=False),
    info=BOTS,
)
