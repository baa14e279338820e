"""The shop's sales."""

from sqlalchemy import Connection

from bot.store.guilds.settings import Guild


def note_reset(connection: Connection, guild: Guild) -> None:
    """In a season's reset: no charge made before it may be refunded after it."""
