"""Turns whatever stops a start, a backup, a restore or a transfer into one line for the host."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from bot.core.errors import AlreadyRunning, HostError
from bot.store.db.errors import StoreUnavailable

FAILURES = (HostError, OSError, sqlite3.Error, DBAPIError, StoreUnavailable)


class _Explained(HostError):
    """Already a whole sentence, which an outer ``explained`` passes on."""


@contextmanager
def explained(what: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except (AlreadyRunning, _Explained):
        raise
    except FAILURES as error:
        raise _Explained(f"{what}: {cause_of(error)}. {advice}".rstrip()) from error


def cause_of(error: Exception) -> str:
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(cause).partition("\n")[0].rstrip(".")
