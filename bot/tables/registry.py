"""Every open table, one to a channel."""

from collections.abc import Callable
from typing import TypeVar

from bot.core.refusals import Refusal, Why
from bot.core.tasks import Tasks
from bot.store.chips.wallets import Member
from bot.store.db.database import Connection, Database
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.play.tables import MessageRef
from bot.tables import betting, recovery
from bot.tables.context import TableContext
from bot.tables.draft import new_table
from bot.tables.live import LiveTable
from bot.tables.settings import TableSettings

_T = TypeVar("_T")


class TableRegistry:
    """This process's open tables. It opens, finds and restores them."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        guild_settings: GuildSettingsCache,
        settings: TableSettings,
        on_change: Callable[[LiveTable], None],
        on_round_ended: Callable[[], None] = lambda: None,
    ) -> None:
        self.context = TableContext(database, tasks, guild_settings, settings)
        self._on_change = on_change
        self._on_round_ended = on_round_ended
        self._tables: dict[int, LiveTable] = {}
        self._by_guild: dict[int, dict[LiveTable, None]] = {}

    def at(self, channel_id: int) -> LiveTable | None:
        table = self._tables.get(channel_id)
        return table if table and table.stored else None

    def settings_at(self, guild_id: int, channel_id: int) -> TableSettings:
        table = self.at(channel_id)
        return table.view().settings if table else self.context.settings_for(guild_id, channel_id)

    def tables(self, guild_id: int | None = None) -> list[LiveTable]:
        among = self._tables.values() if guild_id is None else self._by_guild.get(guild_id, ())
        return [table for table in among if table.stored]

    def tables_of(self, user_id: int, guild_id: int | None = None) -> list[LiveTable]:
        """The tables that hold anything of a member's, in one guild or in all."""
        return [table for table in self.tables(guild_id) if table.knows(user_id)]

    async def move_chips(
        self, guild_id: int, user_ids: set[int], work: Callable[[Connection], _T]
    ) -> _T:
        """Commit work that changes members' wallets, then tell the tables that show them."""
        result = await self.context.database.write(work)
        self.chips_moved(guild_id, user_ids)
        return result

    def chips_moved(
        self, guild_id: int, user_ids: set[int] | None, at: LiveTable | None = None
    ) -> None:
        """Tell the tables that show these members, or with None any, that their wallets changed."""
        for table in self._by_guild.get(guild_id, ()):
            if table is not at and (user_ids is None or table.shows_any(user_ids)):
                table.saw_chips_move()

    def table_changed(self, table: LiveTable) -> None:
        self._forget_if_abandoned(table)
        self._on_change(table)

    def round_ended(self) -> None:
        self._on_round_ended()

    async def join(
        self, guild_id: int, channel_id: int, member: Member, amount: str | None
    ) -> LiveTable:
        """Seat a member, opening the table if need be. A refused bet opens nothing."""
        while True:
            table = self._tables.get(channel_id)
            if table is None:
                state = new_table(
                    guild_id, channel_id, self.context.settings_for(guild_id, channel_id)
                )
                table = self._keep(LiveTable(self.context, self, state, {}, stored=False))
            try:
                await table.do(member, betting.join, amount)
                return table
            except Refusal as refusal:
                if refusal.why is not Why.CLOSED:  # else it closed while they waited for it
                    raise
            finally:
                self._forget_if_abandoned(table)

    async def restore(self) -> tuple[list[tuple[LiveTable, MessageRef]], list[recovery.Voided]]:
        """The tables that resumed, each with its message, and those that were voided."""
        context = self.context
        found, voided = await context.database.write(
            recovery.recover, context.database.shards, context.guild_settings.today
        )
        resumed = [
            (
                self._keep(LiveTable(context, self, each.table, each.wallets, stored=True)),
                each.message,
            )
            for each in found
        ]
        return resumed, voided

    def _keep(self, table: LiveTable) -> LiveTable:
        self._tables[table.channel_id] = table
        self._by_guild.setdefault(table.guild_id, {})[table] = None
        return table

    def _forget_if_abandoned(self, table: LiveTable) -> None:
        if table.abandoned and self._tables.get(table.channel_id) is table:
            del self._tables[table.channel_id]
            del self._by_guild[table.guild_id][table]
            if not self._by_guild[table.guild_id]:
                del self._by_guild[table.guild_id]
