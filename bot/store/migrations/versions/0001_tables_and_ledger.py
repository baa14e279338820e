"""Wallets, stakes, the ledger, tables and rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "wallets",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("free", sa.BigInteger, nullable=False),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.CheckConstraint("free >= 0", name="wallet_not_negative"),
    )
    op.create_index(
        "wallets_by_balance", "wallets", ["guild_id", sa.text("balance DESC"), "user_id"]
    )
    op.create_table(
        "stakes",
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.CheckConstraint("amount > 0", name="stake_positive"),
        sa.ForeignKeyConstraint(
            ["guild_id", "user_id"],
            ["wallets.guild_id", "wallets.user_id"],
            name="stake_has_wallet",
        ),
    )
    op.create_index("stakes_by_wallet", "stakes", ["guild_id", "user_id"])
    op.create_table(
        "ledger",
        sa.Column("id", serial, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("account", sa.Text, nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("round_id", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.Column("void_record", sa.Text),
    )
    op.create_table(
        "rounds",
        sa.Column("id", serial, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("round_id", sa.Text, nullable=False),
        sa.Column("ended", sa.BigInteger, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.UniqueConstraint("guild_id", "round_id", name="round_settles_once"),
    )
    op.create_index("rounds_by_guild", "rounds", ["guild_id", "id"])
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
