"""How often each member has deleted their data, so that a restore can tell if they have since."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "allowances",
        sa.Column("deletions", sa.BigInteger(), nullable=False, server_default=sa.text("0")),
    )
