"""Brings a database to the current schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.errors import HostError


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def is_current(connection: Connection) -> bool:
    """False for an empty or an older database. Raises for one that is not ours to change."""
    scripts = ScriptDirectory.from_config(_config())
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None and inspect(connection).get_table_names():
        raise HostError("it belongs to another program")
    if revision is not None and revision not in {s.revision for s in scripts.walk_revisions()}:
        raise HostError("it was written by a newer Upcard, so upgrade this one")
    return revision == scripts.get_current_head()


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def damage(connection: Connection) -> str | None:
    try:
        verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    except DBAPIError as error:
        return str(error.orig)
    return None if verdict == "ok" else " ".join(str(verdict).split())
