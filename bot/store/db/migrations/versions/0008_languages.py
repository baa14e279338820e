"""Each member's language, and their choices of plain words and of twice the time."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("preferences", sa.Column("language", sa.Text()))
    for name in ("plain_words", "extra_time"):
        op.add_column(
            "preferences", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
