"""Tournaments, their entries, their announcements and their weekly series."""

from sqlalchemy import BigInteger, Boolean, CheckConstraint, Column, Index, Table, Text, text

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, metadata, numbers

tournaments = Table(
    "tournaments",
    metadata,
    *numbers("guild_id", "number", key=True),
    Column("status", Text, nullable=False),
    *numbers("channel_id", "ends", "rounds", "stack", "min_bet", "max_bet", "fee", "prize"),
    Column("rules", Text, nullable=False),
    *numbers("entrants"),
    *numbers("pool"),  # the fees that it holds, in the ledger's gifts account
    Column("prize_paid", Boolean, nullable=False),
    Column("starts", BigInteger, nullable=False, server_default=text("0")),  # 0 for at once
    Column("role_id", BigInteger, nullable=False, server_default=text("0")),  # to mention, or 0
    CheckConstraint("pool >= 0", name="pool_not_negative"),
    info=GUILDS,
)

# A row lasts until its message shows that the tournament is over, or is found to be deleted.
tournament_announcements = Table(
    "tournament_announcements",
    metadata,
    *numbers("guild_id", "number", key=True),
    *numbers("channel_id", "message_id", "checksum"),
    *numbers("leader"),  # an entry's id, or 0
    info=GUILDS,
)

# An entry is also its member's wallet of tournament chips: ``free`` and ``stack`` are running
# totals of the ledger, as a wallet's ``free`` and ``balance`` are.
entries = Table(
    "entries",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "tournament", "user_id", "table_id", "free", "stack", "played"),
    *numbers("score"),  # what it is ranked by, or -1 if it has no place
    Column("finished", Boolean, nullable=False),
    *numbers("fee", "day"),  # its part of the pool, and when that counted toward a loss limit
    *numbers("won"),
    Column("place", BigInteger),  # for those on the podium
    # When its member is old enough to give chips. Until then it could be a second account.
    Column("rival_from", BigInteger, nullable=False, server_default=text("0")),
    CheckConstraint("free >= 0 AND stack >= free", name="stack_not_negative"),
    Index("entries_by_member", "user_id", "guild_id", "tournament"),
    info=members(OnDeletion.ANONYMISE, table_id=0, rival_from=0),
)
Index(
    "entries_by_score",
    entries.c.guild_id,
    entries.c.tournament,
    entries.c.score.desc(),
    entries.c.id,
)

tournament_series = Table(
    "tournament_series",
    metadata,
    *numbers("guild_id", key=True),
    *numbers("channel_id"),
    Column("parent_id", BigInteger),
    *numbers("rounds", "hours", "fee", "prize"),
    Column("began", BigInteger, nullable=False, server_default=text("0")),  # its weekday and hour
    Column("role_id", BigInteger, nullable=False, server_default=text("0")),
    info=GUILDS,
)
