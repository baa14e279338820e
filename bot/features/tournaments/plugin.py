"""What tournaments add to the other features."""

from bot.features.plugins import Event, Plugin, Weekly
from bot.features.tournaments.bank import KIND, Stacks
from bot.features.tournaments.screens import lobby, log, losses, table
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import ending, entering, entries, results, starting, stored
from bot.store.db.database import Connection, Database
from bot.store.guilds.settings import Guild
from bot.tables.registry import TableRegistry


async def _lost_to_reset(database: Database, guild_id: int) -> list[str]:
    return losses.to_a_reset(await database.read(stored.current, guild_id))


async def _lost_to_break(database: Database, user_id: int, until: float) -> list[str]:
    return losses.to_a_break(await database.read(entries.in_play, user_id), until)


async def _lost_to_deletion(database: Database, user_id: int) -> list[str]:
    return losses.to_a_deletion(await database.read(entries.in_play, user_id))


def _paid_one_ends(connection: Connection, guild_id: int) -> int | None:
    playing = stored.current(connection, guild_id)
    return playing.ends if playing and playing.fee else None


def _next_event(connection: Connection, guild: Guild) -> Event | None:
    if (coming := results.upcoming(connection, guild)) is None:
        return None
    button = (lobby.BUTTON, "tplay") if coming.takes_entries else None
    return Event(coming.at, lobby.RUNNING if coming.running else lobby.COMING, button)


def _weekly_channel(connection: Connection, guild: Guild) -> int | None:
    series = starting.series(connection, guild.id)
    return series.place.channel_id if series else None


async def _choose_weekly(
    registry: TableRegistry, guild_id: int, admin_id: int, channel_id: int | None
) -> None:
    if channel_id:
        await Tournaments(registry).hold_weekly(guild_id, admin_id, channel_id)
    else:
        await Tournaments(registry).stop_series(guild_id, admin_id)


PLUGIN = Plugin(
    check_settings=starting.check_settings,
    on_reset=ending.note_reset,
    on_break=entries.withdraw,
    on_bar=entries.note_bar,
    on_deletion=entries.erase,
    lost_to_reset=_lost_to_reset,
    lost_to_break=_lost_to_break,
    lost_to_deletion=_lost_to_deletion,
    reset_waits_for=_paid_one_ends,
    log_line=log.entry,
    badge_counts=results.badge_counts,
    next_event=_next_event,
    weekly={"tournament": Weekly(lobby.WEEKLY, lobby.IN_BRIEF, _weekly_channel, _choose_weekly)},
    banks={KIND: Stacks},
    closed_tables={entering.TABLE_NAME: (table.CLOSED, "tplay")},
)
