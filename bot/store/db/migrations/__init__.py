"""Brings a database to the current schema."""

import re
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from bot.core.errors import HostError

_scripts_in = cache(ScriptDirectory)  # each one imports every migration


def is_current(connection: Connection) -> bool:
    """Whether the schema is this release's. Raises for a database that is not ours to change."""
    return revision_of(connection) == _scripts_in(Path(__file__).parent).get_current_head()


def revision_of(connection: Connection) -> str | None:
    """The database's revision, or None if it is empty. Raises if it is not ours to change."""
    revision = refuse_foreign(connection)
    known = {script.revision for script in _scripts_in(Path(__file__).parent).walk_revisions()}
    if revision is not None and revision not in known:
        raise HostError("it was written by a newer Upcard, so upgrade this one")
    return revision


def refuse_foreign(connection: Connection) -> str | None:
    """Raise for another program's database, and return the revision of one of ours.

    Every release numbers its revisions in four digits.
    """
    heads = MigrationContext.configure(connection).get_current_heads()
    if len(heads) == 1 and re.fullmatch("[0-9]{4}", str(heads[0])):
        return heads[0]
    if inspect(connection).get_table_names():
        raise HostError("it belongs to another program")
    return None


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
