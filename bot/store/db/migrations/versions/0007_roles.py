"""The roles that guilds sell or award."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _number(name: str, *, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "shop_roles",
        *map(_number, ("guild_id", "role_id", "price")),
        _number("days", nullable=True),
        _number("below", nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "role_id"),
    )
    op.create_table(
        "champion_roles",
        _number("guild_id"),
        sa.Column("title", sa.Text(), nullable=False),
        _number("role_id"),
        _number("below", nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "title"),
    )
    op.create_table(
        "champions",
        _number("guild_id"),
        sa.Column("title", sa.Text(), nullable=False),
        _number("user_id"),
        sa.PrimaryKeyConstraint("guild_id", "title", "user_id"),
    )
    op.create_table(
        "member_roles",
        *map(_number, ("guild_id", "user_id", "role_id")),
        sa.Column("bought", sa.Boolean(), nullable=False),
        *(_number(name, nullable=True) for name in ("until", "charge", "charge_days", "joined_ms")),
        _number("unsure_until"),
        _number("due", nullable=True),
        _number("tries"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "role_id"),
    )
    op.create_index("member_roles_by_due", "member_roles", ["guild_id", "due"])
