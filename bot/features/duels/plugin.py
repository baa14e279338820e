"""What duels add to the other features."""

from bot.features.duels import terms
from bot.features.duels.bank import KIND, DuelStacks
from bot.features.duels.screens import losses, table
from bot.features.duels.store import ending, stored
from bot.features.duels.store.stored import UNPAID
from bot.features.plugins import Plugin
from bot.store.db.database import Database


async def _lost_to_reset(database: Database, guild_id: int) -> list[str]:
    open_duels = await database.read(stored.with_status, guild_id, *UNPAID)
    return [losses.TO_A_RESET()] if any(duel.pool for duel in open_duels) else []


async def _lost_to_break(database: Database, user_id: int, _until: float) -> list[str]:
    return [losses.TO_A_BREAK()] if await database.read(stored.is_playing, user_id) else []


async def _lost_to_deletion(database: Database, user_id: int) -> list[str]:
    return [losses.TO_A_DELETION()] if await database.read(stored.is_playing, user_id) else []


PLUGIN = Plugin(
    on_reset=ending.note_reset,
    on_deletion=ending.erase,
    lost_to_reset=_lost_to_reset,
    lost_to_break=_lost_to_break,
    lost_to_deletion=_lost_to_deletion,
    holds=stored.staked_by,
    banks={KIND: DuelStacks},
    closed_tables={terms.TABLE_NAME: (table.CLOSED, "")},
)
