"""A tournament's starting time, the role that it mentions, and its live announcement."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    for table, name in (
        ("tournaments", "starts"),
        ("tournaments", "role_id"),
        ("tournament_series", "role_id"),
    ):
        op.add_column(
            table, sa.Column(name, sa.BigInteger(), nullable=False, server_default=sa.text("0"))
        )
    keys, numbers = ("guild_id", "number"), ("channel_id", "message_id", "checksum", "leader")
    op.create_table(
        "tournament_announcements",
        *(sa.Column(name, sa.BigInteger(), primary_key=True, autoincrement=False) for name in keys),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in numbers),
    )
