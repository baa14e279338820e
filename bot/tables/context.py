"""What every table shares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.core.tasks import Tasks
from bot.store.db.database import Database
from bot.store.guilds.cache import GuildSettingsCache
from bot.tables.seating_lock import SeatingLock
from bot.tables.settings import TableSettings

if TYPE_CHECKING:
    from bot.tables.live import LiveTable


@dataclass(frozen=True, slots=True)
class TableContext:
    database: Database
    tasks: Tasks
    guild_settings: GuildSettingsCache
    settings: TableSettings
    on_change: Callable[["LiveTable"], None]  # for changes that no click will answer with
    on_chips_moved: Callable[[int, set[int], "LiveTable"], None]  # in a server, for these members
    on_round_filed: Callable[[], None]
    seating_lock: SeatingLock = field(default_factory=SeatingLock)

    def settings_for(self, guild_id: int, channel_id: int) -> TableSettings:
        return self.settings.under(self.guild_settings.of(guild_id), channel_id)

    def now(self) -> float:
        return self.guild_settings.now()
