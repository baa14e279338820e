"""Every open table, one to a channel."""

from collections.abc import Callable

from bot.store.database import Database
from bot.store.wallets import Member
from bot.tables import betting, recovery
from bot.tables.draft import new_table
from bot.tables.live import House, LiveTable
from bot.tables.refusals import Refusal, Why
from bot.tables.settings import TableSettings
from bot.tasks import Tasks


class Casino:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Callable[[], float],
        settings: TableSettings,
        on_change: Callable[[LiveTable], None],
    ) -> None:
        def changed(table: LiveTable) -> None:
            self._forget_if_abandoned(table)
            on_change(table)

        self.house = House(database, tasks, now, settings, changed)
        self._tables: dict[int, LiveTable] = {}

    def at(self, channel_id: int) -> LiveTable | None:
        table = self._tables.get(channel_id)
        return table if table and table.stored else None

    def tables(self, guild_id: int | None = None) -> list[LiveTable]:
        return [t for t in self._tables.values() if t.stored and guild_id in (None, t.guild_id)]

    async def join(
        self, guild_id: int, channel_id: int, member: Member, amount: str | None
    ) -> LiveTable:
        """Seat a member, opening the table if need be. A refused bet opens nothing."""
        while True:
            table = self._tables.get(channel_id)
            if table is None:
                state = new_table(guild_id, channel_id, self.house.settings)
                table = self._tables[channel_id] = LiveTable(self.house, state, {}, stored=False)
            try:
                await table.do(member, betting.join, amount)
                return table
            except Refusal as refusal:
                if refusal.why is not Why.CLOSED:  # else it closed while they waited for it
                    raise
            finally:
                self._forget_if_abandoned(table)

    async def restore(self) -> tuple[list[tuple[LiveTable, int | None]], list[recovery.Voided]]:
        """The tables that resumed, each with its message's id, and those that were voided."""
        resumed, voided = [], []
        for found in await self.house.database.write(recovery.recover, self.house.now()):
            if isinstance(found, recovery.Voided):
                voided.append(found)
                continue
            table = LiveTable(self.house, found.table, found.wallets, stored=True)
            self._tables[table.channel_id] = table
            resumed.append((table, found.message_id))
        return resumed, voided

    def _forget_if_abandoned(self, table: LiveTable) -> None:
        if table.abandoned and self._tables.get(table.channel_id) is table:
            del self._tables[table.channel_id]
