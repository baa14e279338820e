"""Duels, their sides, members' records of them, and a preference to refuse challenges."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    def serial() -> sa.Column[int]:
        return sa.Column(
            "id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True
        )

    def numbers(*names: str, key: bool = False) -> list[sa.Column[int]]:
        return [
            sa.Column(name, sa.BigInteger(), nullable=False, primary_key=key, autoincrement=False)
            for name in names
        ]

    op.create_table(
        "duels",
        serial(),
        *numbers("guild_id", "channel_id"),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("status", sa.Text(), nullable=False),
        *numbers("lapses", "stake", "rounds", "played", "pool"),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.CheckConstraint("pool >= 0", name="duel_pool_not_negative"),
        sqlite_autoincrement=True,
    )
    op.create_index("duels_by_guild", "duels", ["guild_id", "status"])
    op.create_table(
        "duel_sides",
        serial(),
        *numbers("duel_id", "guild_id", "user_id", "table_id", "free", "stack", "score", "day"),
        sa.Column("result", sa.BigInteger()),
        sa.CheckConstraint("free >= 0 AND stack >= free", name="duel_stack_not_negative"),
    )
    op.create_index("duel_sides_by_duel", "duel_sides", ["duel_id"])
    op.create_index("duel_sides_by_member", "duel_sides", ["guild_id", "user_id", "duel_id"])
    op.create_table(
        "duel_records",
        *numbers("guild_id", "user_id", key=True),
        *numbers("wins", "losses", "ties", "rating"),
    )
    op.add_column(
        "preferences",
        sa.Column("refuses_duels", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
