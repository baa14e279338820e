"""When an entrant counts as a rival, and when a weekly series began. No entry is forfeited."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for table, name in (("entries", "rival_from"), ("tournament_series", "began")):
        op.add_column(
            table, sa.Column(name, sa.BigInteger(), nullable=False, server_default=sa.text("0"))
        )
    op.drop_column("entries", "forfeited")
    op.execute(
        "UPDATE tournament_series SET began = COALESCE((SELECT due FROM timers "
        "WHERE job = 'tournament_series' AND timers.guild_id = tournament_series.guild_id), 0)"
    )
