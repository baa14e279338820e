"""Tournaments, and their chips in the ledger."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _numbers(names: str) -> list[sa.Column[int]]:
    return [
        sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=False)
        for name in names.split()
    ]


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_numbers("guild_id number"),
        sa.Column("status", sa.Text(), nullable=False),
        *_numbers("channel_id ends rounds stack min_bet max_bet fee prize"),
        sa.Column("rules", sa.Text(), nullable=False),
        *_numbers("entrants pool"),
        sa.Column("prize_paid", sa.Boolean(), nullable=False),
        sa.CheckConstraint("pool >= 0", name="pool_not_negative"),
        sa.PrimaryKeyConstraint("guild_id", "number"),
    )
    op.create_table(
        "entries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        *_numbers("guild_id tournament user_id table_id free stack played score"),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("forfeited", sa.Boolean(), nullable=False),
        *_numbers("fee day won"),
        sa.Column("place", sa.BigInteger()),
        sa.CheckConstraint("free >= 0 AND stack >= free", name="stack_not_negative"),
    )
    op.create_index("entries_by_member", "entries", ["user_id", "guild_id", "tournament"])
    op.create_index(
        "entries_by_score", "entries", ["guild_id", "tournament", sa.text("score DESC"), "id"]
    )
    op.create_table(
        "tournament_series",
        *_numbers("guild_id channel_id"),
        sa.Column("parent_id", sa.BigInteger()),
        *_numbers("rounds hours fee prize"),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.add_column("allowances", sa.Column("tournament", sa.BigInteger()))
    # As part of a column, which SQLite can add without copying the ledger.
    balances = "CONSTRAINT stack_movement_balances CHECK (stack + stack_stake + stack_house = 0)"
    for name, check in (("stack", ""), ("stack_stake", ""), ("stack_house", balances)):
        op.execute(f"ALTER TABLE ledger ADD COLUMN {name} BIGINT DEFAULT 0 NOT NULL {check}")
