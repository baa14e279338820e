"""Which Discord application a database belongs to.

The default database is the same for every folder of one user, so a second bot would otherwise
share the first one's chips. A database belongs to the first application that runs on it.
"""

from contextlib import suppress

from sqlalchemy import inspect

from bot.core.errors import HostError
from bot.store.db import metadata, schema
from bot.store.db.database import (
    Connection,
    Database,
    Location,
    StoreUnavailable,
    inspect_database,
    named,
)


class AnotherBotsDatabase(HostError):
    """The token is one application's, and the database another's."""

    def __init__(self, location: Location, owner: int, application_id: int) -> None:
        super().__init__(
            f"The database {named(location)} belongs to another bot: application {owner}, and "
            f"this token is for {application_id}. Set UPCARD_DATABASE to give this bot its own. "
            "If this bot replaces that one, run `upcard run --adopt` once to keep the chips."
        )


async def owner_of(location: Location) -> int | None:
    """The application that has run on a database. Nothing is created or migrated to find out."""

    def read(connection: Connection) -> str | None:
        if not inspect(connection).has_table(schema.facts.name):
            return None
        return metadata.recall(connection, metadata.APPLICATION)

    with suppress(HostError, StoreUnavailable):  # whoever opens it next explains the failure
        async with inspect_database(location) as database:
            if owner := await database.read(read):
                return int(owner)
    return None


async def refuse_anothers(location: Location, application_id: int) -> None:
    if (owner := await owner_of(location)) and owner != application_id:
        raise AnotherBotsDatabase(location, owner, application_id)


async def mark_ours(database: Database, application_id: int, *, adopt: bool) -> None:
    """Record the owner, unless another application is first. ``adopt`` replaces that one."""

    def write(connection: Connection) -> int:
        if adopt:
            metadata.lock(connection, metadata.APPLICATION, "")
            metadata.remember(connection, metadata.APPLICATION, str(application_id))
        return int(metadata.lock(connection, metadata.APPLICATION, str(application_id)))

    if (owner := await database.write(write)) != application_id:
        raise AnotherBotsDatabase(database.location, owner, application_id)
