"""The database's tables. A change needs a migration. Amounts are cents; times, Unix seconds."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

# SQLite numbers rows by itself only in a column declared exactly INTEGER.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")

wallets = Table(
    "wallets",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("free", BigInteger, nullable=False),
    # The free chips and every stake: kept here so that an index can rank it.
    Column("balance", BigInteger, nullable=False),
    CheckConstraint("free >= 0", name="wallet_not_negative"),
)
Index("wallets_by_balance", wallets.c.guild_id, wallets.c.balance.desc(), wallets.c.user_id)

stakes = Table(
    "stakes",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("amount", BigInteger, nullable=False),
    CheckConstraint("amount > 0", name="stake_positive"),
    ForeignKeyConstraint(
        ["guild_id", "user_id"], ["wallets.guild_id", "wallets.user_id"], name="stake_has_wallet"
    ),
    Index("stakes_by_wallet", "guild_id", "user_id"),
)

# The house and the grants have no row of their own to update: they are the sums of their entries.
ledger = Table(
    "ledger",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("account", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("reason", Text, nullable=False),
    Column("channel_id", BigInteger),
    Column("round_id", Text),
    Column("at", BigInteger, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("snapshot", Text, nullable=False),
    # The record to file if the snapshot cannot be read. Null between rounds.
    Column("void_record", Text),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("round_id", Text, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("record", Text, nullable=False),
    UniqueConstraint("guild_id", "round_id", name="round_settles_once"),
    Index("rounds_by_guild", "guild_id", "id"),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
