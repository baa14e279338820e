"""The database's tables. A change needs a migration. Amounts are cents; times, Unix seconds.

Each table's ``info`` declares whose its rows are: see ``ownership``.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Dialect,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    func,
    literal_column,
    text,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from bot.store.db.ownership import BOTS, GUILDS, OnDeletion, members

metadata = MetaData()

# SQLite numbers rows by itself only in a column declared exactly INTEGER.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")


class _Words(TypeDecorator[str]):
    """Someone's own text, less what a database cannot hold: NULs and halves of characters."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return value and str(value.replace("\0", "").encode(errors="replace").decode())


class _Position(FunctionElement[int]):
    """Where a text first holds another, from 1. The two databases name this differently."""

    type = Integer()
    inherit_cache = True


@compiles(_Position)
def _position(element: _Position, compiler: SQLCompiler, **options: Any) -> str:
    name = "instr" if compiler.dialect.name == "sqlite" else "strpos"
    return f"{name}({compiler.process(element.clauses, **options)})"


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
    Column("name", _Words, nullable=False),
    Column("free", BigInteger, nullable=False),
    # The free chips and every stake: kept here so that an index can rank it.
    Column("balance", BigInteger, nullable=False),
    Column("present", Boolean, nullable=False, default=True),
    Column("visited", Boolean, nullable=False, default=True),
    Column("owed", BigInteger, nullable=False, default=0),  # out of a round in play
    Column("phrase", _Words, nullable=False, default=""),
    Column("phrase_after", Text),  # the round whose commitment was on show when it was set
    CheckConstraint("free >= 0", name="wallet_not_negative"),
    sqlite_with_rowid=False,
    info=members(OnDeletion.DELETE),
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
    sqlite_with_rowid=False,
    info=members(OnDeletion.DELETE),
)

# A row is one movement, with what each account gains. The house and the grants have no row of their
# own to update: they are the sums of their columns.
ledger = Table(
    "ledger",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    *_numbers("wallet", "stake", "house", "grants", "gifts"),
    Column("reason", Text, nullable=False),
    Column("channel_id", BigInteger),
    Column("round_id", Text),
    Column("at", BigInteger, nullable=False),
    Index("ledger_by_member", "guild_id", "user_id", "id"),
    Index(
        "ledger_by_round",
        "round_id",
        sqlite_where=text("round_id IS NOT NULL"),
        postgresql_where=text("round_id IS NOT NULL"),
    ),
    CheckConstraint("wallet + stake + house + grants + gifts = 0", name="movement_balances"),
    info=members(OnDeletion.ANONYMISE, channel_id=None),
)

# Here and in stakes and the ledger, channel_id is a table's id. A private table's is negative.
tables = Table(
    "tables",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("snapshot", Text, nullable=False),
    # The record to file if the snapshot cannot be read. Null between rounds.
    Column("void_record", Text),
    Column("posting", Text),  # how to finish a post of its message that a kill cuts short
    info=members(OnDeletion.ANONYMISE, ()),  # their ids are inside the snapshot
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
    info=members(OnDeletion.ANONYMISE, ()),  # their ids are inside the record
)
# Finds a shoe's later rounds; its first has the shoe's own id. The record is read as text, so that
# a damaged one can still be stored. A query must use these same expressions to use the index.
SHOE_OF_ROUND = func.substr(
    rounds.c.record,
    _Position(rounds.c.record, literal_column("""'"shoe":"'""")) + literal_column("8"),
    literal_column("16"),
)
LATER_IN_SHOE = _Position(rounds.c.record, literal_column("""'"number":1,'""")) == literal_column(
    "0"
)
Index(
    "rounds_by_shoe",
    rounds.c.guild_id,
    SHOE_OF_ROUND,
    rounds.c.id,
    sqlite_where=LATER_IN_SHOE,
    postgresql_where=LATER_IN_SHOE,
)

ungraded = Table(
    "ungraded",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "week", "season"),
    Column("round_id", Text, nullable=False),
    info=GUILDS,
)

returns = Table(
    "returns",
    metadata,
    *_numbers("guild_id", key=True),
    *_numbers("rounds", "voids", "bet", "net", "house", "mistakes"),
    Column("variance", Double, nullable=False),  # a statistic, not chips
    info=GUILDS,
)

drills = Table(
    "drills",
    metadata,
    *_numbers("guild_id", "user_id", key=True),
    Column("hand", Text, primary_key=True),
    *_numbers("weight"),
    info=members(OnDeletion.DELETE),
)

# The hashes of the phrases that a member has set. The host already knows one that is set again.
used_phrases = Table(
    "used_phrases",
    metadata,
    *_numbers("user_id", key=True),
    Column("hash", Text, primary_key=True),
    *_numbers("guild_id", key=True),
    Column("new_in", Text),  # the round whose commitment was on show when it was first ever set
    info=members(OnDeletion.DELETE),
)

preferences = Table(
    "preferences",
    metadata,
    *_numbers("guild_id", "user_id", key=True),
    Column("ping", Boolean, nullable=False, default=False),  # when the table waits for their move
    info=members(OnDeletion.DELETE),
)

plays = Table(
    "plays",
    metadata,
    *_numbers("guild_id", "user_id", "number", key=True),
    Column("round_id", Text, nullable=False),
    *_numbers("net", "profit"),  # of this round, and of all so far
    sqlite_with_rowid=False,
    info=members(OnDeletion.DELETE),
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
    sqlite_with_rowid=False,
    info=members(OnDeletion.DELETE),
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
    Column("deleted_at_loss", Boolean, nullable=False, server_default=false()),
    Column("expected_gain", BigInteger, nullable=False, server_default=text("0")),
    Index("allowances_by_user", "user_id"),
    *(
        Index(
            f"allowances_{flag}",
            "guild_id",
            "user_id",
            sqlite_where=text(f"{flag} = 1"),
            postgresql_where=text(flag),
        )
        for flag in ("deleted_at_loss", "barred")
    ),
    sqlite_with_rowid=False,
    info=members(OnDeletion.KEEP),
)

breaks = Table(
    "breaks",
    metadata,
    *_numbers("user_id", key=True),
    *_numbers("until"),
    info=members(OnDeletion.KEEP),
)

seasons = Table(
    "seasons",
    metadata,
    *_numbers("guild_id", "season", key=True),
    *_numbers("ended"),
    Column("reset", Boolean, nullable=False),
    info=GUILDS,
)

fame = Table(
    "fame",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "season", "rank", "user_id", "score"),
    Column("board", Text, nullable=False),
    Column("name", _Words, nullable=False),
    Index("fame_by_season", "guild_id", "season"),
    info=members(OnDeletion.ANONYMISE, name=""),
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
    info=members(OnDeletion.ANONYMISE, ("admin_id", "user_id")),
)

imports = Table(
    "imports",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "size", "cursor"),
    Column("status", Text, nullable=False),
    sqlite_autoincrement=True,  # old buttons name old ids
    info=GUILDS,
)

import_rows = Table(
    "import_rows",
    metadata,
    *_numbers("import_id", "user_id", key=True),
    *_numbers("guild_id", "cents"),
    Column("name", _Words, nullable=False),
    Column("before", BigInteger),  # null for someone who had never had a wallet
    Index("import_rows_by_member", "guild_id", "user_id"),
    info=members(OnDeletion.DELETE),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
    Column("removed_at", BigInteger),
    Column("pruned_to", BigInteger),  # when the latest round whose detail has gone ended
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
    Column("id", _SERIAL, primary_key=True),
    *_numbers("guild_id", "user_id"),
    Column("deed", Text, nullable=False),
    Index("errands_by_member", "guild_id", "user_id"),  # every bet looks for a deletion
    info=members(OnDeletion.KEEP),  # it carries a break or the deletion itself, and then goes
)

# Work that is due at a time. A process's own job has a guild_id of 0.
timers = Table(
    "timers",
    metadata,
    Column("job", Text, primary_key=True),
    *_numbers("guild_id", key=True),
    Column("key", Text, primary_key=True),
    *_numbers("due"),
    Column("every", BigInteger),  # seconds. Null for a job that runs once
    # The post that this run makes, if it makes one.
    Column("nonce", Text),
    Column("first_tried", BigInteger),
    Column("sent", Boolean, nullable=False, default=False),
    Index("timers_by_due", "due"),
    info=GUILDS,
)

claims = Table(
    "claims",
    metadata,
    *_numbers("id", key=True),
    *_numbers("shard_count", "last_write"),
    Column("shards", Text, nullable=False),
    info=BOTS,
)
