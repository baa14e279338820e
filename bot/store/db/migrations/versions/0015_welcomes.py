"""Which guilds have been welcomed. None that had the bot before this migration will be."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "servers", sa.Column("welcomed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE servers SET welcomed = TRUE")
    # A guild in which nobody has played has no row. A bot that has run has registered commands.
    op.execute(
        f"INSERT INTO facts SELECT 'welcomes from', '{int(time.time())}' "
        "FROM facts WHERE name = 'commands'"
    )
