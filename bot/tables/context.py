"""What every table shares: the database, the tasks, the settings and the clock."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.core.refusals import Refusal, Why
from bot.core.tasks import Tasks
from bot.store.db.database import Database
from bot.store.guilds.cache import GuildSettingsCache
from bot.tables.bank import Banks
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
    banks: Banks
    seating_lock: SeatingLock = field(default_factory=SeatingLock)

    def settings_for(self, guild_id: int, place: Place, *, private: bool = False) -> TableSettings:
        settings = self.settings.under(self.guild_settings.of(guild_id), *place)
        return settings.private() if private else settings

    def check_new_bet(
        self, guild_id: int, places: Collection[int], *, private: bool = False
    ) -> None:
        """Refuse a new bet where the guild allows none. A round in play can always be finished.

        ``places`` are the channel, and those that it lies in.
        """
        settings = self.guild_settings.of(guild_id)
        if private and not settings.private_tables:
            raise Refusal(Why.PRIVATE_TABLES_OFF)
        if not settings.allows(places, private=private):
            why = Why.WRONG_CHANNEL if settings.channels else Why.NO_CHANNEL_LEFT
            raise Refusal(why, channels=settings.channels)

    def given_extra_time(self, table: Table) -> list[int]:
        """Those in the round in play who have asked for twice the time, if the guild allows it."""
        guilds, play = self.guild_settings, table.in_play
        if play is None or not guilds.of(table.guild_id).extra_time:
            return []
        user_ids = (member.user_id for member in play.members)
        return [user for user in user_ids if guilds.preferences.of(table.guild_id, user).extra_time]

    def now(self) -> float:
        return self.guild_settings.now()
