"""Each table and round names its bank, and a public table's row its channel.

A tournament's tables get the keys that their buttons' "t" gives. Shoes lose their list of each
member's smallest bet, which no rule reads.
"""

import json
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("tables", sa.Column("shown_in", sa.BigInteger()))
    op.add_column("tables", sa.Column("bank", sa.Text(), nullable=False, server_default=""))
    _run("UPDATE tables SET shown_in = channel_id WHERE channel_id > 0")
    _rewrite_snapshots()
    _rekey_entries()
    _rewrite_notes()


def _rewrite_snapshots() -> None:
    for table_id, stored in _run("SELECT channel_id, snapshot FROM tables").all():
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # a start voids it
            snapshot = json.loads(stored)
            if snapshot.pop("tournament", None):
                snapshot["name"] = "t"
            for holder in filter(None, (snapshot, snapshot["play"])):
                holder["shoe"].pop("smallest_bets", None)
            text = json.dumps(snapshot, separators=(",", ":"))
            _run(
                "UPDATE tables SET snapshot = :text WHERE channel_id = :id", text=text, id=table_id
            )


def _rekey_entries() -> None:
    """The entries say which tables are a tournament's, even if a snapshot is damaged."""
    seats = _run(
        "SELECT guild_id, user_id, table_id, MAX(tournament) FROM entries "
        "WHERE table_id != 0 GROUP BY guild_id, user_id, table_id"
    )
    for guild_id, user_id, old, number in seats.all():
        digest = blake2b(f"{guild_id}:{user_id}:t".encode(), digest_size=8).digest()
        ids = {"old": old, "new": -1 - (int.from_bytes(digest) >> 1)}
        _run(
            "UPDATE entries SET table_id = :new WHERE user_id = :user AND table_id = :old",
            user=user_id,
            **ids,
        )
        _run(
            "UPDATE tables SET channel_id = :new, bank = :bank WHERE channel_id = :old",
            bank=f"tournament:{number}",
            **ids,
        )


def _rewrite_notes() -> None:
    """A round's ``"tournament": 4`` becomes ``"bank": "tournament:4"``."""
    following = "SELECT id, notes FROM rounds WHERE id > :id AND notes LIKE '%tournament%' "
    last = 0
    while batch := _run(following + "ORDER BY id LIMIT 1000", id=last).all():
        last = batch[-1].id
        for round_id, stored in batch:
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                notes = json.loads(stored)
                notes["bank"] = f"tournament:{notes.pop('tournament')}"
                text = json.dumps(notes)
                _run("UPDATE rounds SET notes = :text WHERE id = :id", text=text, id=round_id)


def _run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)
