"""The roles that the bot made, and what each member paid for the time that they have left."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "made_roles",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("role_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "role_id"),
    )
    for name in ("paid", "paid_at"):
        op.add_column(
            "member_roles", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
        )
