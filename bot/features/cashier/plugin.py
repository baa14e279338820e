"""What the cashier adds to the other features."""

from bot.features.cashier.screens import admins, members
from bot.features.cashier.store import guilds, transfers
from bot.features.plugins import Plugin
from bot.store.db.database import Database


async def _lost_to_deletion(database: Database, user_id: int) -> list[str]:
    return [members.LOST_TO_A_DELETION()] if await database.read(guilds.with_one, user_id) else []


PLUGIN = Plugin(
    check_settings=guilds.check_settings,
    on_deletion=transfers.give_up,
    on_restore=guilds.opened_in,
    after_restore=guilds.suspend_selling,
    lost_to_deletion=_lost_to_deletion,
    log_line=admins.log_entry,
    lobby_offer=lambda settings: (members.LABEL, members.VERB) if settings.cashier_rate else None,
)
