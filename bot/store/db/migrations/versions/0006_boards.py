"""Last week's tallies, and the board of bets won.

The epoch joins the key, which SQLite cannot change in place, so the table is copied.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_FIGURES = (
    *("epoch", "rounds", "wins", "pushes", "losses", "naturals", "doubles", "splits"),
    *("wagered", "net", "biggest_win", "streak", "best_streak", "worst_streak"),
    *("decisions", "correct", "accuracy", "house", "mistakes"),
)
_BOARDS = {
    "accuracy": ["decisions"],
    "best_streak": [],
    "bets_won": ["bets_counted"],
    "biggest_win": [],
    "naturals": [],
    "net": [],
}


def upgrade() -> None:
    op.rename_table("tallies", "old_tallies")
    if op.get_bind().dialect.name == "postgresql":
        op.drop_constraint("tallies_pkey", "old_tallies")  # the new key takes its name
    op.create_table(
        "tallies",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        *(sa.Column(n, sa.BigInteger(), autoincrement=False, nullable=False) for n in _FIGURES),
        sa.Column("bets_won", sa.BigInteger(), nullable=False, server_default=sa.text("0")),
        sa.Column("bets_counted", sa.BigInteger(), nullable=False, server_default=sa.text("0")),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "period", "epoch"),
        sqlite_with_rowid=False,
    )
    kept = ", ".join(("guild_id", "user_id", "period", "present", *_FIGURES))
    op.execute(f"INSERT INTO tallies ({kept}) SELECT {kept} FROM old_tallies")
    op.drop_table("old_tallies")
    for score, enough in _BOARDS.items():
        board = ("guild_id", "period", "epoch", "present")
        op.create_index(
            f"tallies_by_{score}",
            "tallies",
            [*board, sa.literal_column(f"{score} DESC"), "user_id", *enough],
        )
