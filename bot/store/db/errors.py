"""How the store fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

_READ_ONLY = "25006"  # PostgreSQL's state for a write to a standby


class StoreUnavailable(Exception):
    """The database is locked, full, damaged or out of reach. Nothing was changed."""


class Superseded(StoreUnavailable):
    """Another process has taken over this one's shards, so this one may write no more."""


@contextmanager
def unavailable_on_failure() -> Iterator[None]:
    """Tells the database's troubles from our own bugs, which pass through."""
    try:
        yield
    except exc.DBAPIError as error:
        if (
            isinstance(error, exc.OperationalError | exc.InterfaceError)
            or type(error) is exc.DatabaseError  # SQLite's word for a damaged file
            or error.connection_invalidated
            or getattr(error.orig, "sqlstate", None) == _READ_ONLY
        ):
            raise StoreUnavailable(str(error.orig).partition("\n")[0]) from error
        raise
