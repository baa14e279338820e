"""Who should hold a guild's champion roles."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection

from bot.store.guilds.settings import Guild

Title = Literal["tournament", "season"]


def award(connection: Connection, guild: Guild, title: Title, user_ids: Collection[int]) -> None:
    """Have a title's role move to these winners. Wake the timer service after the commit."""
