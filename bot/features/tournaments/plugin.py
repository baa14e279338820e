"""What tournaments add to the other features."""

from bot.features.plugins import Plugin
from bot.features.tournaments.bank import KIND, Stacks
from bot.features.tournaments.screens import log, losses, table
from bot.features.tournaments.store import ending, entering, entries, stored
from bot.store.db.database import Connection, Database


async def _lost_to_reset(database: Database, guild_id: int) -> list[str]:
    return losses.to_a_reset(await database.read(stored.current, guild_id))


async def _lost_to_break(database: Database, user_id: int, until: float) -> list[str]:
    return losses.to_a_break(await database.read(entries.in_play, user_id), until)


async def _lost_to_deletion(database: Database, user_id: int) -> list[str]:
    return losses.to_a_deletion(await database.read(entries.in_play, user_id))


def _paid_one_ends(connection: Connection, guild_id: int) -> int | None:
    playing = stored.current(connection, guild_id)
    return playing.ends if playing and playing.fee else None


PLUGIN = Plugin(
    on_reset=ending.note_reset,
    on_break=entries.withdraw,
    on_bar=entries.note_bar,
    on_deletion=entries.erase,
    lost_to_reset=_lost_to_reset,
    lost_to_break=_lost_to_break,
    lost_to_deletion=_lost_to_deletion,
    reset_waits_for=_paid_one_ends,
    log_line=log.entry,
    banks={KIND: Stacks},
    closed_tables={entering.TABLE_NAME: (table.CLOSED, "tplay")},
)
