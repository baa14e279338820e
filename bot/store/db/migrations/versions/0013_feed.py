"""A round stores its shoe, week and season, and cursors replace the queue of ungraded rounds.

Only the rounds in that queue get a season, so no other is graded again. A record is read as text,
which cannot fail on a damaged one.
"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.drop_index("rounds_by_shoe", "rounds")
    op.add_column("rounds", sa.Column("shoe", sa.Text()))
    op.add_column("rounds", sa.Column("week", sa.BigInteger()))
    op.add_column("rounds", sa.Column("season", sa.BigInteger()))
    op.create_table(
        "cursors",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("consumer", sa.Text(), primary_key=True),
        sa.Column("read_to", sa.BigInteger(), nullable=False),
    )
    run = op.get_bind().exec_driver_sql
    find = "instr" if op.get_bind().dialect.name == "sqlite" else "strpos"
    run(
        f"""UPDATE rounds SET shoe = substr(record, {find}(record, '"shoe":"') + 8, 16) """
        f"""WHERE {find}(record, '"number":1,') = 0 AND {find}(record, '"shoe":"') > 0"""
    )
    run("CREATE INDEX rounds_by_shoe ON rounds (guild_id, shoe, id) WHERE shoe IS NOT NULL")
    run(
        "UPDATE rounds SET week = ungraded.week, season = ungraded.season FROM ungraded "
        "WHERE rounds.guild_id = ungraded.guild_id AND rounds.round_id = ungraded.round_id"
    )
    run(
        "INSERT INTO cursors SELECT guild_id, 'grades', MAX(id) FROM rounds LEFT JOIN ("
        "SELECT guild_id, MIN(rounds.id) AS oldest "
        "FROM ungraded JOIN rounds USING (guild_id, round_id) GROUP BY guild_id"
        ") AS queued USING (guild_id) WHERE oldest IS NULL OR id < oldest GROUP BY guild_id"
    )
    op.drop_table("ungraded")
