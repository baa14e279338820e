"""Fills a PostgreSQL database from a SQLite file, in one transaction."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, delete, select

from bot.core.errors import HostError
from bot.store.backup import backups, copying, identity
from bot.store.chips import audit
from bot.store.db import claims, migrations, postgres, schema, sqlite_file
from bot.store.db.failures import explained
from bot.store.db.shards import EVERY_SHARD

_TABLES = copying.tables_of(schema.metadata)


def transfer(path: Path, url: URL, held_by: audit.HeldBy, progress: copying.Progress) -> int:
    """Copy a SQLite file into an empty PostgreSQL database. Returns the number of rows."""
    with ExitStack() as stack:
        with explained(f"Cannot transfer {path}"):
            sqlite_file.require(path)
            stack.enter_context(sqlite_file.locked(path))
            current = backups.require_ours(path)
            sqlite_file.check_pages(path)
            if not current:
                path = stack.enter_context(backups.staged(path, path.resolve()))
            bring_up_to_date(path, held_by)
        with explained(f"Cannot transfer to {postgres.public(url)}"), taken(url) as target:
            if holds_data(target):
                raise HostError("it already holds Upcard's data, so name an empty database")
            return fill(target, path, held_by, progress)


def bring_up_to_date(path: Path, held_by: audit.HeldBy) -> None:
    """Migrate a file if it is older, which only a scratch copy may be, and audit it."""
    if not sqlite_file.is_current(path):
        with sqlite_file.writing(path) as connection:
            migrations.upgrade(connection)
    with sqlite_file.reading(path) as connection:
        audit.require_sound(connection, held_by)


@contextmanager
def taken(url: URL) -> Iterator[Connection]:
    """A transaction that has the whole database to itself.

    No bot is running on it, and one that starts waits for this transaction to end.
    """
    with backups.on_postgres(url, "READ COMMITTED") as connection:
        postgres.require_fit(connection)
        claims.take_turn(connection)
        claims.evict(connection, EVERY_SHARD)
        yield connection


def holds_data(connection: Connection) -> bool:
    """Whether it holds more than what a bot leaves by merely starting."""
    if not migrations.is_current(connection):
        return migrations.revision_of(connection) is not None
    left = (schema.facts, schema.timers, schema.servers)
    kept = (table for table in _TABLES if table not in left)
    return any(connection.execute(select(table).limit(1)).first() for table in kept)


def fill(target: Connection, path: Path, held_by: audit.HeldBy, progress: copying.Progress) -> int:
    """Replace whatever the target holds with the file's rows. Returns their number."""
    migrations.upgrade(target)
    own = identity.load(target)
    for table in reversed(_TABLES):
        target.execute(delete(table))
    with sqlite_file.reading(path) as source:
        count = copying.copy(source, target, _TABLES, progress)
    identity.replace(target, own)  # or two copies of one file would delete each other's backups
    # Update the statistics, or PostgreSQL would plan the first clicks for empty tables.
    target.exec_driver_sql("ANALYZE " + ", ".join(f'"{table.name}"' for table in _TABLES))
    audit.require_sound(target, held_by)
    return count
