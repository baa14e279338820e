"""What this feature adds to the others."""

from bot.features.leaderboard.screens import SEASON_ENDS
from bot.features.plugins import Event, Plugin
from bot.features.seasons import store
from bot.features.seasons.screens import log
from bot.store.db.database import Connection
from bot.store.guilds.settings import Guild


def _next_event(connection: Connection, guild: Guild) -> Event | None:
    ends = store.ends_at(connection, guild)
    return Event(ends, SEASON_ENDS) if ends else None


PLUGIN = Plugin(log_line=log.entry, next_event=_next_event)
