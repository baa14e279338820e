"""The phrases that each member has used, and who deleted their data while at a loss."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "used_phrases",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "hash", "guild_id"),
    )
    op.add_column(
        "allowances",
        sa.Column("deleted_at_loss", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    # Few members are either, and a board or a list asks for all of those in a guild.
    for flag in ("deleted_at_loss", "barred"):
        op.create_index(
            f"allowances_{flag}",
            "allowances",
            ["guild_id", "user_id"],
            sqlite_where=sa.text(f"{flag} = 1"),
            postgresql_where=sa.text(flag),
        )
