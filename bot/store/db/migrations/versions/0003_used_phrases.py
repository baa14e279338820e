"""Used phrases, each shoe's rounds, deletions at a loss, and a table's unfinished post."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_BATCH = 1_000
_SEED_WITH_PHRASE = re.compile(r'[0-9]:[0-9a-f]{64}"')


def upgrade() -> None:
    op.create_table(
        "used_phrases",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("new_in", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("user_id", "hash", "guild_id"),
    )
    _fill_used_phrases(op.get_bind())
    find = "instr" if op.get_bind().dialect.name == "sqlite" else "strpos"
    op.get_bind().exec_driver_sql(
        "CREATE INDEX rounds_by_shoe ON rounds "
        f"""(guild_id, substr(record, {find}(record, '"shoe":"') + 8, 16), id) """
        f"""WHERE {find}(record, '"number":1,') = 0"""
    )
    op.add_column(
        "allowances",
        sa.Column("deleted_at_loss", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("tables", sa.Column("posting", sa.Text(), nullable=True))
    op.create_index("errands_by_member", "errands", ["guild_id", "user_id"])
    # Few members are either, and a board or a list asks for all of those in a guild.
    for flag in ("deleted_at_loss", "barred"):
        op.create_index(
            f"allowances_{flag}",
            "allowances",
            ["guild_id", "user_id"],
            sqlite_where=sa.text(f"{flag} = 1"),
            postgresql_where=sa.text(flag),
        )


def _fill_used_phrases(connection: sa.Connection) -> None:
    add = sa.text(
        "INSERT INTO used_phrases (guild_id, user_id, hash) VALUES (:guild, :user, :hash) "
        "ON CONFLICT DO NOTHING"
    )
    found = _used_phrases(connection)
    while batch := set(islice(found, _BATCH)):
        connection.execute(add, [{"guild": g, "user": u, "hash": h} for g, u, h in batch])


def _used_phrases(connection: sa.Connection) -> Iterator[tuple[int, int, str]]:
    """Each guild, member and hash in the wallets, the records and the rounds in play."""

    def rows(query: str) -> Any:
        return connection.execute(sa.text(query).execution_options(yield_per=_BATCH))

    for guild, user, phrase in rows(
        "SELECT guild_id, user_id, phrase FROM wallets WHERE phrase <> ''"
    ):
        yield guild, user, hashlib.sha256(phrase.encode()).hexdigest()
    for guild, stored in rows(
        "SELECT guild_id, record FROM rounds "
        "UNION ALL SELECT guild_id, void_record FROM tables WHERE void_record IS NOT NULL"
    ):
        # A damaged record must not stop the upgrade. Verify reports it.
        with suppress(ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
            if _SEED_WITH_PHRASE.search(stored):
                record = json.loads(stored)
                for player, seed in zip(record["players"], record["proof"]["seeds"], strict=True):
                    hashed = re.fullmatch("[0-9]+:([0-9a-f]{64})", seed)
                    if hashed and 0 < int(player) < 2**63:  # 0 is whoever deleted their data
                        yield guild, int(player), hashed[1]
