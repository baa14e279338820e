"""Members' progress toward challenges and badges, the daily puzzle, and a chosen felt."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    def keys(*names: str) -> list[sa.Column[int]]:
        return [sa.Column(n, sa.BigInteger(), primary_key=True, autoincrement=False) for n in names]

    def numbers(*names: str) -> list[sa.Column[int]]:
        return [sa.Column(name, sa.BigInteger(), nullable=False) for name in names]

    def texts(*names: str) -> list[sa.Column[str]]:
        return [sa.Column(name, sa.Text(), nullable=False) for name in names]

    member = ("guild_id", "user_id")
    op.create_table("progress", *keys(*member), *numbers("day"), *texts("of_day", "of_all_time"))
    op.create_table("challenge_claims", *keys(*member), *numbers("day", "collected"))
    op.create_table("puzzles", *keys("guild_id"), *numbers("day"), *texts("hands", "rules"))
    op.create_table(
        "puzzle_plays",
        *keys(*member),
        *numbers("day", "mistakes"),
        *texts("answers"),
        *numbers("streak", "perfect_streak", "best_streak", "best_perfect_streak"),
    )
    op.add_column("preferences", sa.Column("felt", sa.Text(), nullable=False, server_default=""))
