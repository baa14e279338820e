"""Timers are indexed in the order that each job runs them.

The bare ids that the first release's imports put on the boards are hidden until Discord names them,
and a process's stored time no longer says how far its clock was set back.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_BARE = "present AND NOT visited AND name = CAST(user_id AS TEXT)"


def upgrade() -> None:
    op.drop_index("timers_by_due", "timers")
    op.create_index("timers_in_order", "timers", ["job", "due", "guild_id", "key"])
    _hide_bare_ids()
    _rewrite_times()


def _hide_bare_ids() -> None:
    guilds = f"SELECT DISTINCT guild_id FROM wallets WHERE {_BARE}"
    op.execute(f"DELETE FROM timers WHERE job = 'confirm_members' AND guild_id IN ({guilds})")
    op.execute(
        "INSERT INTO timers (job, guild_id, key, due, sent) "
        f"SELECT 'confirm_members', guild_id, '', 0, false FROM ({guilds}) AS showing_ids"
    )
    op.execute(f"UPDATE wallets SET present = false WHERE {_BARE}")


def _rewrite_times() -> None:
    run = op.get_bind().execute
    for name, stored in run(
        sa.text("SELECT name, value FROM facts WHERE name LIKE 'clock%'")
    ).all():
        time = json.loads(stored)
        value = json.dumps(
            {"seen": time["seen"], "wait": time["wait"], "doubted_from": time["seen"]}
        )
        run(sa.text("UPDATE facts SET value = :v WHERE name = :name"), {"v": value, "name": name})
