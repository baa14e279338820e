"""Makes an empty database where another's backups remain, which no ordinary start will do."""

from pathlib import Path

from sqlalchemy import Connection

from bot.core.errors import HostError
from bot.store.backup import backups, identity, staging, transfer
from bot.store.db import migrations, sqlite_file
from bot.store.db.database import Location, log_new, named
from bot.store.db.failures import explained

_EXISTS = "--fresh never replaces a database, so leave it out to use this one"


def make_empty(location: Location) -> None:
    def fill(connection: Connection) -> None:
        log_new(location)
        migrations.upgrade(connection)
        others = [path.name for path in backups.folder_of(location).every()]
        identity.assign(connection, identity.Identity(others=others))

    with explained(f"Cannot start afresh in {named(location)}"):
        if not isinstance(location, Path):
            with transfer.taken(location) as connection:
                if migrations.refuse_foreign(connection):
                    raise HostError(f"it is not empty. {_EXISTS}")
                fill(connection)
            return
        path = location.resolve()
        for remains in (path, sqlite_file.beside(path, "-wal")):
            if remains.exists():
                raise HostError(f"{remains.name} exists. {_EXISTS}, or else move it away")
        path.parent.mkdir(parents=True, exist_ok=True)
        with sqlite_file.locked(path), staging.scratch_for(path) as scratch:
            with sqlite_file.writing(scratch) as connection:
                fill(connection)
            staging.hand_over(scratch, path.parent)
            staging.publish(scratch, path)
