"""How the store fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

_READ_ONLY = "25006"  # PostgreSQL's state for a write to a standby


class StoreUnavailable(Exception):
    """The database is locked, full, damaged or out of reach. Nothing was changed."""


class Superseded(StoreUnavailable):
    """Another process has taken over this one's shards, so this one may write no more."""


class FileLost(StoreUnavailable):
    """The SQLite file was deleted or replaced while it was open. Only a restart cures it."""


@contextmanager
def unavailable_on_failure() -> Iterator[None]:
    """Raise StoreUnavailable for the database's own troubles. Our bugs pass through."""
    try:
        yield
    except sqlite3.DatabaseError as error:  # from a call that SQLAlchemy did not make
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise StoreUnavailable(str(error)) from error
        raise
    except exc.DBAPIError as error:
        if (
            isinstance(error, exc.OperationalError | exc.InterfaceError)
            or type(error) is exc.DatabaseError  # SQLite's word for a damaged file
            or error.connection_invalidated
            or getattr(error.orig, "sqlstate", None) == _READ_ONLY
        ):
            raise StoreUnavailable(str(error.orig).partition("\n")[0]) from error
        raise
