"""The cashier's unfinished transfers, and what each member has sold on their latest day."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    def numbers(*names: str, key: bool = False) -> list[sa.Column[int]]:
        return [
            sa.Column(name, sa.BigInteger(), nullable=False, primary_key=key, autoincrement=False)
            for name in names
        ]

    op.create_table(
        "transfers",
        *numbers("guild_id", key=True),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("step", sa.Text(), nullable=False),
        *numbers("user_id", "coins", "cents", "at", "day", "pool"),
    )
    op.create_table(
        "daily_sales", *numbers("guild_id", "user_id", key=True), *numbers("day", "cents")
    )
