"""Open tables, the records of rounds, and what members have set for their play."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    literal_column,
)

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, Position, metadata, numbers

# Here and in stakes and the ledger, channel_id is the id in a table's key.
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
    # These two say where to announce it and whom to refund, if the snapshot cannot be read.
    Column("shown_in", BigInteger),  # its channel, or null if it is private
    Column("bank", Text, nullable=False, server_default=""),
    info=members(OnDeletion.ANONYMISE, ()),  # their ids are inside the snapshot
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", SERIAL, primary_key=True),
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
    Position(rounds.c.record, literal_column("""'"shoe":"'""")) + literal_column("8"),
    literal_column("16"),
)
LATER_IN_SHOE = Position(rounds.c.record, literal_column("""'"number":1,'""")) == literal_column(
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
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "week", "season"),
    Column("round_id", Text, nullable=False),
    info=GUILDS,
)

returns = Table(
    "returns",
    metadata,
    *numbers("guild_id", key=True),
    *numbers("rounds", "voids", "bet", "net", "house", "mistakes"),
    Column("variance", Double, nullable=False),  # a statistic, not chips
    info=GUILDS,
)

drills = Table(
    "drills",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    Column("hand", Text, primary_key=True),
    *numbers("weight"),
    info=members(OnDeletion.DELETE),
)

# The hashes of the phrases that a member has set. The host already knows one that is set again.
used_phrases = Table(
    "used_phrases",
    metadata,
    *numbers("user_id", key=True),
    Column("hash", Text, primary_key=True),
    *numbers("guild_id", key=True),
    Column("new_in", Text),  # the round whose commitment was on show when it was first ever set
    info=members(OnDeletion.DELETE),
)

preferences = Table(
    "preferences",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    Column("ping", Boolean, nullable=False, default=False),  # when the table waits for their move
    Column("language", Text),  # null follows their Discord's
    Column("plain_words", Boolean, nullable=False, server_default=false()),
    Column("extra_time", Boolean, nullable=False, server_default=false()),
    info=members(OnDeletion.DELETE),
)

plays = Table(
    "plays",
    metadata,
    *numbers("guild_id", "user_id", "number", key=True),
    Column("round_id", Text, nullable=False),
    *numbers("net", "profit"),  # of this round, and of all so far
    sqlite_with_rowid=False,
    info=members(OnDeletion.DELETE),
)
