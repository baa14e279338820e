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
    text,
)

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, metadata, numbers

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

_LATER = text("shoe IS NOT NULL")
rounds = Table(
    "rounds",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("round_id", Text, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("record", Text, nullable=False),
    Column("notes", Text, nullable=False, default="{}"),
    Column("shoe", Text),  # null in a shoe's first round, whose own id is the shoe's
    # Those that it counts toward. A round that is not to be graded has no season, and one that was
    # graded before these columns were added has neither.
    Column("week", BigInteger),
    Column("season", BigInteger),
    UniqueConstraint("guild_id", "round_id", name="round_settles_once"),
    Index("rounds_by_guild", "guild_id", "id"),
    Index("rounds_by_shoe", "guild_id", "shoe", "id", sqlite_where=_LATER, postgresql_where=_LATER),
    info=members(OnDeletion.ANONYMISE, ()),  # their ids are inside the record
)

# How far each consumer of the feed has read a guild's rounds. With no row, it has read none.
cursors = Table(
    "cursors",
    metadata,
    *numbers("guild_id", key=True),
    Column("consumer", Text, primary_key=True),
    *numbers("read_to"),  # a round's id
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
    Column("felt", Text, nullable=False, server_default=""),
    Column("refuses_duels", Boolean, nullable=False, server_default=false()),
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
