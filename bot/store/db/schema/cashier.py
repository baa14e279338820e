"""Transfers to and from UnbelievaBoat that have not ended, and what members have sold."""

from sqlalchemy import Column, Table, Text

from bot.store.db.ownership import OnDeletion, members
from bot.store.db.schema.columns import metadata, numbers

transfers = Table(
    "transfers",
    metadata,
    *numbers("guild_id", key=True),
    Column("id", Text, primary_key=True),  # random, so that none comes again after a restore
    Column("step", Text, nullable=False),
    *numbers("user_id", "coins", "cents", "at", "day"),
    *numbers("pool"),  # the chips that it holds, in the ledger's gifts account
    info=members(OnDeletion.ANONYMISE),
)

# For the daily cap.
daily_sales = Table(
    "daily_sales",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    *numbers("day", "cents"),
    info=members(OnDeletion.KEEP),
)
