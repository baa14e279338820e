"""Every open table of this process."""

from collections.abc import Callable, Iterable, Set
from typing import TypeVar

from bot.core.refusals import Refusal, Why
from bot.core.tasks import Tasks
from bot.store.backup.voids import Voided
from bot.store.chips.wallets import Member
from bot.store.db.database import Connection, Database
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.play.tables import MessageRef
from bot.tables import betting, keys, recovery
from bot.tables.bank import WALLETS, Bank, Banks
from bot.tables.context import TableContext
from bot.tables.draft import new_table
from bot.tables.keys import Key
from bot.tables.live import LiveTable
from bot.tables.settings import TableSettings
from bot.tables.state import Place, Table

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
        on_round_ended: Callable[[int], None] = lambda _guild_id: None,
        *,
        banks: Banks,
    ) -> None:
        self.context = TableContext(database, tasks, guild_settings, settings, banks)
        self._on_change = on_change
        self._on_round_ended = on_round_ended
        self._tables: dict[int, LiveTable] = {}
        self._by_guild: dict[int, dict[LiveTable, None]] = {}
        self._showing: dict[int, tuple[LiveTable, ...]] = {}  # by member, in any guild

    def at(self, table_id: int) -> LiveTable | None:
        """A table by its id, which for a channel's ordinary one is the channel's."""
        table = self._tables.get(table_id)
        return table if table and table.stored else None

    def private(self, guild_id: int, user_id: int) -> LiveTable | None:
        return self.at(keys.of_member(guild_id, user_id).id)

    def open_or_opening(self, guild_id: int, bank: Bank) -> list[LiveTable]:
        """A guild's tables with this bank, and any whose first commit is still on its way."""
        return [table for table in self._by_guild.get(guild_id, ()) if table.bank == bank]

    def with_wallets(self, guild_id: int) -> list[LiveTable]:
        """The tables that play with a guild's own chips and settings."""
        return [table for table in self.tables(guild_id) if table.bank is WALLETS]

    def settings_at(self, guild_id: int, place: Place) -> TableSettings:
        table = self.at(place.channel_id)
        return table.view().settings if table else self.context.settings_for(guild_id, place)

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
        among: Iterable[LiveTable] = self._by_guild.get(guild_id, ())
        if user_ids is not None:
            among = (table for user_id in user_ids for table in self._showing.get(user_id, ()))
        for table in among:
            same_chips = table.guild_id == guild_id and (at is None or table.bank == at.bank)
            if same_chips and table is not at:
                table.saw_chips_move()

    def members_changed(self, table: LiveTable, before: Set[int], after: Set[int]) -> None:
        for user_id in after - before:
            self._showing[user_id] = (*self._showing.get(user_id, ()), table)
        for user_id in before - after:
            others = tuple(other for other in self._showing.pop(user_id, ()) if other is not table)
            if others:
                self._showing[user_id] = others

    def table_changed(self, table: LiveTable) -> None:
        self._forget_if_abandoned(table)
        self._on_change(table)

    def round_ended(self, guild_id: int) -> None:
        self._on_round_ended(guild_id)

    async def join(
        self,
        guild_id: int,
        channel_id: int,
        member: Member,
        amount: str | None,
        *,
        parent_id: int | None = None,
        private: bool = False,
        together: bool | None = None,
        overflow: bool = False,
        language: str = "",
    ) -> LiveTable:
        """Seat a member, opening the table if need be. A refused bet opens nothing.

        ``together``, ``overflow`` and ``language`` count only for a table that this opens.
        """
        place, private_to = Place(channel_id, parent_id), member.user_id if private else None
        key = keys.of_member(guild_id, private_to) if private_to else keys.of_channel(channel_id)

        def new() -> Table:
            usual = self.context.guild_settings.of(guild_id).at(*place).pace == "together"
            return new_table(
                guild_id,
                channel_id,
                self.context.settings_for(guild_id, place, private=private),
                key=key,
                parent_id=parent_id,
                private_to=private_to,
                overflow=overflow,
                language=language,
                felt=self.context.guild_settings.preferences.of(guild_id, member.user_id).felt,
                together=(usual if together is None else together) and not private,
            )

        return await self.seat(key, new, place, member, amount)

    async def seat(
        self,
        key: Key,
        new: Callable[[], Table],
        place: Place,
        member: Member,
        amount: str | None = None,
    ) -> LiveTable:
        """Seat a member at the table with this key, which ``new`` makes if it is not open."""
        while True:
            table = self._tables.get(key.id) or self._keep(
                LiveTable(self.context, self, new(), {}, stored=False)
            )
            try:
                if table.stored and table.place != place:
                    await table.move_to(place)
                await table.do(member, betting.join, amount)
                return table
            except Refusal as refusal:
                if refusal.why is not Why.CLOSED:  # else it closed while they waited for it
                    raise
            finally:
                self._forget_if_abandoned(table)

    async def restore(self) -> tuple[list[tuple[LiveTable, MessageRef]], list[Voided]]:
        """The tables that resumed, each with its message, and those that were voided."""
        context = self.context
        found, voided = await context.database.write(
            recovery.recover, context.database.shards, context.guild_settings.today, context.banks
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
        self._tables[table.id] = table
        self.members_changed(table, set(), table.shown)
        self._by_guild.setdefault(table.guild_id, {})[table] = None
        return table

    def _forget_if_abandoned(self, table: LiveTable) -> None:
        if table.abandoned and self._tables.get(table.id) is table:
            del self._tables[table.id]
            self.members_changed(table, table.shown, set())
            del self._by_guild[table.guild_id][table]
            if not self._by_guild[table.guild_id]:
                del self._by_guild[table.guild_id]
