"""Stored timers, with one for each guild whose data is already waiting to be deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "timers",
        sa.Column("job", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("due", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("every", sa.BigInteger(), nullable=True),
        sa.Column("nonce", sa.Text(), nullable=True),
        sa.Column("first_tried", sa.BigInteger(), nullable=True),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("job", "guild_id", "key"),
    )
    op.create_index("timers_by_due", "timers", ["due"])
    op.execute(
        "INSERT INTO timers (job, guild_id, key, due, sent) "
        "SELECT 'delete_guild', guild_id, '', removed_at + 30 * 86400, false "
        "FROM servers WHERE removed_at IS NOT NULL"
    )
    # A finished import no longer keeps its last member's id.
    op.execute("UPDATE imports SET cursor = 0 WHERE status = 'applied'")
