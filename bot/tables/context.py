"""What every table shares: the database, the tasks, the settings and the clock."""

from dataclasses import dataclass, field

from bot.core.tasks import Tasks
from bot.store.db.database import Database
from bot.store.guilds.cache import GuildSettingsCache
from bot.tables.seating_lock import SeatingLock
from bot.tables.settings import TableSettings
from bot.tables.state import Place, Table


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

    def given_extra_time(self, table: Table) -> list[int]:
        """Those in the round in play who have asked for twice the time, if the guild allows it."""
        guilds, play = self.guild_settings, table.in_play
        if play is None or not guilds.of(table.guild_id).extra_time:
            return []
        user_ids = (member.user_id for member in play.members)
        return [user for user in user_ids if guilds.preferences.of(table.guild_id, user).extra_time]

    def now(self) -> float:
        return self.guild_settings.now()
