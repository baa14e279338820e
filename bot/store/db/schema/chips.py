"""Wallets, the ledger, and what limits or imports chips."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKeyConstraint,
    Index,
    Table,
    Text,
    false,
    text,
)

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, Words, metadata, numbers

wallets = Table(
    "wallets",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Words, nullable=False),
    Column("free", BigInteger, nullable=False),
    # The free chips and every stake: kept here so that an index can rank it.
    Column("balance", BigInteger, nullable=False),
    Column("present", Boolean, nullable=False, default=True),
    Column("visited", Boolean, nullable=False, default=True),
    Column("owed", BigInteger, nullable=False, default=0),  # out of a round in play
    Column("phrase", Words, nullable=False, default=""),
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
    Column("id", SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    *numbers("wallet", "stake", "house", "grants", "gifts"),
    Column("reason", Text, nullable=False),
    Column("channel_id", BigInteger),
    Column("round_id", Text),
    Column("at", BigInteger, nullable=False),
    # Tournament chips. They balance among themselves, so they can never become the guild's own.
    *(
        Column(name, BigInteger, nullable=False, server_default=text("0"))
        for name in ("stack", "stack_stake", "stack_house")
    ),
    CheckConstraint("stack + stack_stake + stack_house = 0", name="stack_movement_balances"),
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

allowances = Table(
    "allowances",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    *numbers("day", "given", "received", "net", "daily_day", "daily_streak"),
    Column("loss_limit", BigInteger),
    Column("next_loss_limit", BigInteger),
    Column("rescued_at", BigInteger),
    Column("barred", Boolean, nullable=False),
    Column("deleted_week", BigInteger),
    Column("deleted_season", BigInteger),
    Column("deleted_at_loss", Boolean, nullable=False, server_default=false()),
    Column("expected_gain", BigInteger, nullable=False, server_default=text("0")),
    Column("tournament", BigInteger),  # the last that they had entered when they deleted their data
    Column("deletions", BigInteger, nullable=False, server_default=text("0")),  # for a restore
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
    *numbers("user_id", key=True),
    *numbers("until"),
    info=members(OnDeletion.KEEP),
)

imports = Table(
    "imports",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "size", "cursor"),
    Column("status", Text, nullable=False),
    sqlite_autoincrement=True,  # old buttons name old ids
    info=GUILDS,
)

import_rows = Table(
    "import_rows",
    metadata,
    *numbers("import_id", "user_id", key=True),
    *numbers("guild_id", "cents"),
    Column("name", Words, nullable=False),
    Column("before", BigInteger),  # null for someone who had never had a wallet
    Index("import_rows_by_member", "guild_id", "user_id"),
    info=members(OnDeletion.DELETE),
)
