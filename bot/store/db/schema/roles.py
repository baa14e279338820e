"""The roles that guilds sell or award, and who holds them."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import metadata, numbers

shop_roles = Table(
    "shop_roles",
    metadata,
    *numbers("guild_id", "role_id", key=True),
    *numbers("price"),
    Column("days", BigInteger),  # null is for good
    Column("below", BigInteger),  # the highest role of the admin who named it. Null for the owner
    info=GUILDS,
)

champion_roles = Table(
    "champion_roles",
    metadata,
    *numbers("guild_id", key=True),
    Column("title", Text, primary_key=True),
    *numbers("role_id"),
    Column("below", BigInteger),
    info=GUILDS,
)

# The bot made these with no permissions, so they can be given while channels are hidden from it.
made_roles = Table("made_roles", metadata, *numbers("guild_id", "role_id", key=True), info=GUILDS)

# The latest winners of each title, whether or not it has a role.
champions = Table(
    "champions",
    metadata,
    *numbers("guild_id", key=True),
    Column("title", Text, primary_key=True),
    *numbers("user_id", key=True),
    info=members(OnDeletion.DELETE),
)

# A role that a member has bought or won, or that is still to be taken back.
member_roles = Table(
    "member_roles",
    metadata,
    *numbers("guild_id", "user_id", "role_id", key=True),
    Column("bought", Boolean, nullable=False, default=False),
    Column("until", BigInteger),  # of one that is bought. Null is for good
    # A purchase that has not yet ended in the role or a refund: what a refund would return.
    Column("charge", BigInteger),
    Column("charge_days", BigInteger),
    # When the member had joined, if the bot gave the role or may have. Null if it did not.
    Column("joined_ms", BigInteger),
    # Until then, a request that Discord never answered may still take effect.
    Column("unsure_until", BigInteger, nullable=False, default=0),
    Column("due", BigInteger),  # when to compare this row with Discord next
    Column("tries", BigInteger, nullable=False, default=0),
    # What the time from paid_at to until cost, for a refund if the role is deleted.
    Column("paid", BigInteger, nullable=False, server_default="0"),
    Column("paid_at", BigInteger, nullable=False, server_default="0"),
    Index("member_roles_by_due", "guild_id", "due"),
    info=members(OnDeletion.KEEP),  # a deletion keeps a row only until its role is taken back
)
