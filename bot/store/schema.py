"""The database's tables. A change needs a migration. Amounts are cents; times, Unix seconds."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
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


def _numbers(*names: str, key: bool = False) -> list[Column[int]]:
    return [
        Column(name, BigInteger, nullable=False, primary_key=key, autoincrement=False)
        for name in names
    ]


wallets = Table(
    "wallets",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("free", BigInteger, nullable=False),
    # The free chips and every stake: kept here so that an index can rank it.
    Column("balance", BigInteger, nullable=False),
    Column("present", Boolean, nullable=False, default=True),
    Column("visited", Boolean, nullable=False, default=True),
    Column("owed", BigInteger, nullable=False, default=0),  # out of a round in play
    CheckConstraint("free >= 0", name="wallet_not_negative"),
)
Index(
    "wallets_by_balance",
    wallets.c.guild_id,
    wallets.c.present,
    wallets.c.balance.desc(),
    wallets.c.user_id,
)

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
    Index("ledger_by_member", "guild_id", "user_id", "id"),
    Index("ledger_by_round", "round_id", "guild_id"),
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
    Column("notes", Text, nullable=False, default="{}"),
    UniqueConstraint("guild_id", "round_id", name="round_settles_once"),
    Index("rounds_by_guild", "guild_id", "id"),
)

# The id is the round's.
ungraded = Table(
    "ungraded", metadata, *_numbers("id", key=True), *_numbers("guild_id", "week", "season")
)

phrases = Table(
    "phrases",
    metadata,
    *_numbers("guild_id", "user_id", key=True),
    Column("words", Text, nullable=False),
    Column("after_round", Text),
)

returns = Table(
    "returns",
    metadata,
    *_numbers("guild_id", key=True),
    *_numbers("rounds", "voids", "bet", "net", "house", "mistakes"),
    Column("variance", Double, nullable=False),  # a statistic, not chips
)

drills = Table(
    "drills",
    metadata,
    *_numbers("guild_id", "user_id", key=True),
    Column("hand", Text, primary_key=True),
    *_numbers("weight"),
)

plays = Table(
    "plays",
    metadata,
    *_numbers("guild_id", "user_id", "number", key=True),
    Column("round_id", Text, nullable=False),
    *_numbers("net", "profit"),  # of this round, and of all so far
)

tallies = Table(
    "tallies",
    metadata,
    *_numbers("guild_id", "user_id", key=True),
    Column("period", Text, primary_key=True),
    Column("present", Boolean, nullable=False, default=True),
    *_numbers("epoch", "rounds", "wins", "pushes", "losses", "naturals", "doubles", "splits"),
    *_numbers("wagered", "net", "biggest_win", "streak", "best_streak", "worst_streak"),
    *_numbers("decisions", "correct", "accuracy", "house", "mistakes"),
)
for _score in ("net", "biggest_win", "best_streak", "naturals", "accuracy"):
    _board = tallies.c["guild_id", "period", "epoch", "present"]
    _filter = [tallies.c.decisions] if _score == "accuracy" else []
    Index(f"tallies_by_{_score}", *_board, tallies.c[_score].desc(), tallies.c.user_id, *_filter)

allowances = Table(
    "allowances",
    metadata,
    *_numbers("guild_id", "user_id", key=True),
    *_numbers("day", "given", "received", "net", "daily_day", "daily_streak"),
    Column("loss_limit", BigInteger),
    Column("next_loss_limit", BigInteger),
    Column("rescued_at", BigInteger),
    Column("barred", Boolean, nullable=False),
    Column("deleted_week", BigInteger),
    Column("deleted_season", BigInteger),
    Index("allowances_by_user", "user_id"),
)

breaks = Table("breaks", metadata, *_numbers("user_id", key=True), *_numbers("until"))

seasons = Table(
    "seasons",
    metadata,
    *_numbers("guild_id", "season", key=True),
    *_numbers("ended"),
    Column("reset", Boolean, nullable=False),
)

fame = Table(
    "fame",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "season", "rank", "user_id", "score"),
    Column("board", Text, nullable=False),
    Column("name", Text, nullable=False),
    Index("fame_by_season", "guild_id", "season"),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "admin_id", "at"),
    Column("deed", Text, nullable=False),
    Column("user_id", BigInteger),
    Column("details", Text, nullable=False),
    Index("admin_log_by_guild", "guild_id", "id"),
)

imports = Table(
    "imports",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "size", "cursor"),
    Column("status", Text, nullable=False),
    sqlite_autoincrement=True,  # old buttons name old ids
)

import_rows = Table(
    "import_rows",
    metadata,
    *_numbers("import_id", "user_id", key=True),
    *_numbers("guild_id", "cents"),
    Column("name", Text, nullable=False),
    Column("before", BigInteger),  # null for someone who had never had a wallet
    Index("import_rows_by_member", "guild_id", "user_id"),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
    Column("removed_at", BigInteger),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
