"""Each member's preferences, and what they can expect to have gained by counting cards."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "preferences",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("ping", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id"),
    )
    op.add_column(
        "allowances",
        sa.Column("expected_gain", sa.BigInteger(), nullable=False, server_default=sa.text("0")),
    )
