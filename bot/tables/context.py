"""What every table shares: the database, the tasks, the settings and the clock."""

from dataclasses import dataclass, field

from bot.core.tasks import Tasks
from bot.store.db.database import Database
from bot.store.guilds.cache import GuildSettingsCache
from bot.tables.seating_lock import SeatingLock
from bot.tables.settings import TableSettings
from bot.tables.state import Place


@dataclass(frozen=True, slots=True)
class TableContext:
    """The services that all of this process's tables use."""

    database: Database
    tasks: Tasks
    guild_settings: GuildSettingsCache
    settings: TableSettings  # the host's defaults
    seating_lock: SeatingLock = field(default_factory=SeatingLock)

    def settings_for(self, guild_id: int, place: Place, *, private: bool = False) -> TableSettings:
        settings = self.settings.under(self.guild_settings.of(guild_id), *place)
        return settings.private() if private else settings

    def now(self) -> float:
        return self.guild_settings.now()
