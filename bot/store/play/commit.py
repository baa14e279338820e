"""Commits tables' states together with the chips that they moved.

Many tables' changes share a transaction. The rows that they touch are read once, changed in memory
and written at the end, so the number of statements does not grow with the number of changes.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from bot.core.refusals import Refusal
from bot.store.chips import ledger
from bot.store.chips.wallets import Wallet
from bot.store.db import batches, schema
from bot.store.play import rounds
from bot.store.play.change import Change, NewBatch
from bot.store.play.wallet_batch import WalletBatch

__all__ = ["Change", "commit", "commit_each"]

_SAVE_TABLES = batches.upserting(
    schema.tables, "channel_id", "guild_id", "snapshot", "void_record", "shown_in", "bank"
)
_CLOSE_TABLES = batches.deleting(schema.tables, "channel_id")


def commit_each(
    connection: Connection, changes: Sequence[Change]
) -> list[dict[int, Wallet] | Exception]:
    """Commit changes side by side. Gives each one's wallets afterwards, or why it was refused."""
    by_kind: defaultdict[NewBatch, list[Change]] = defaultdict(list)
    for change in changes:
        by_kind[change.batch or WalletBatch].append(change)
    begun = {new: new(connection, theirs) for new, theirs in by_kind.items()}
    paired = [(change, begun[change.batch or WalletBatch]) for change in changes]
    refusals: dict[int, Exception] = {}
    accepted, ended = [], []
    for index, (change, batch) in enumerate(paired):
        try:
            batch.check(change)
        except (Refusal, ledger.TooFewChips) as refusal:
            refusals[index] = refusal
            continue
        batch.apply(change)
        accepted.append(change)
        if change.ended:
            noted = replace(change.ended, notes=replace(change.ended.notes, bank=change.bank))
            ended.append((change.guild, batch.season(change.guild), noted))
    for batch in begun.values():
        batch.write()
    rounds.file(connection, ended)
    _save_tables(connection, accepted)
    return [refusals.get(n) or batch.wallets(change) for n, (change, batch) in enumerate(paired)]


def commit(connection: Connection, *changes: Change) -> None:
    """Commit all of these changes, or raise."""
    for outcome in commit_each(connection, changes):
        if isinstance(outcome, Exception):
            raise outcome


def _save_tables(connection: Connection, changes: Sequence[Change]) -> None:
    """A table that closes and opens again in one commit starts with a new row."""
    _CLOSE_TABLES(connection, [(c.table_id,) for c in changes if c.snapshot is None])
    still_open = (c for c in {c.table_id: c for c in changes}.values() if c.snapshot is not None)
    _SAVE_TABLES(
        connection,
        [
            (c.table_id, c.guild.id, c.snapshot, c.void_record, c.shown_in, c.bank)
            for c in still_open
        ],
    )
