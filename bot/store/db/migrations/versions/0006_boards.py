"""Last week's tallies, and the board of bets won."""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
