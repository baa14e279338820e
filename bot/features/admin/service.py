"""What a guild's admins do. Each action is logged in the transaction that does it."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

from blackjack.rules import Rules
from bot.core.refusals import Refusal, Why
from bot.features.admin import store
from bot.features.import_export.store import imports
from bot.features.leaderboard.store import seasons
from bot.store.chips.wallets import Member
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.guilds import admin_log
from bot.tables import betting, dealing
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry

_T = TypeVar("_T")
_RETRY_SECONDS = 5


class Where(IntEnum):
    """Where edited rules are saved. Button ids hold these numbers."""

    GUILD = 0
    CHANNEL = 1
    INHERIT = 2


class AdminActions:
    """One admin's actions in one guild."""

    def __init__(self, registry: TableRegistry, guild_id: int, admin_id: int) -> None:
        self._registry = registry
        self._context = registry.context
        self._guild = registry.context.guild_settings.today(guild_id)
        self._admin_id = admin_id
        self._tables = partial(registry.tables, guild_id)

    async def configure(self, **changes: Any) -> None:
        """Change settings. A table between rounds changes now; one in play, after its round."""
        await self._context.guild_settings.change(
            self._guild.id, changes, lambda c: self._note(c, "settings", changes=changes)
        )
        await self._pass_settings_on()

    async def save_rules(self, channel_id: int, rules: Rules, where: Where) -> None:
        """Save rules for the guild or one channel, or have the channel follow the guild again."""
        own = dict(self._guild.settings.channel_rules)
        had_own = own.pop(channel_id, None) is not None
        if where is Where.CHANNEL:
            own[channel_id] = rules.switches()
        changes: dict[str, Any] = {"rules": rules.switches()} if where is Where.GUILD else {}
        if had_own or where is Where.CHANNEL:
            changes["channel_rules"] = own
        await self.configure(**changes)

    async def adjust(self, member: Member, how: store.How, cents: int) -> store.Adjusted:
        def work(connection: Connection) -> store.Adjusted:
            self._note(connection, how, member.user_id, cents=cents)
            return store.adjust(connection, self._guild, member, how, cents)

        if how is store.How.GIVE:
            return await self._registry.move_chips(self._guild.id, {member.user_id}, work)
        return await self._at_their_tables(member, betting.return_bet, work)

    async def bar(self, member: Member, barred: bool) -> None:
        def work(connection: Connection) -> None:
            store.bar(connection, self._guild, member, barred)
            self._note(connection, "bar" if barred else "unbar", member.user_id)

        await self._at_their_tables(
            member, betting.withdraw if barred else lambda *_, **__: None, work
        )

    async def close_table(self, channel_id: int) -> None:
        if (table := self._registry.at(channel_id)) is None or table.guild_id != self._guild.id:
            raise Refusal(Why.NO_TABLE)
        note = partial(self._note, deed="close", channel=channel_id)
        await change_in_bulk(self._context, lambda: [table], dealing.close, note)

    async def end_season(self, number: int, *, reset: bool) -> seasons.Season:
        def work(connection: Connection) -> seasons.Season:
            self._note(connection, "reset" if reset else "keep", season=number)
            if reset:
                imports.make_final(connection, self._guild.id)
            return seasons.end(connection, self._guild, number, reset=reset)

        return await change_in_bulk(
            self._context, self._tables if reset else list, betting.clear_all, work
        )

    async def _pass_settings_on(self) -> None:
        """Give the tables the new settings. They are stored by now, so a failure is retried."""
        try:
            await change_in_bulk(
                self._context, self._tables, betting.adopt_settings, lambda _: None
            )
        except StoreUnavailable:
            self._context.tasks.later(_RETRY_SECONDS, self._pass_settings_on)

    async def _at_their_tables(
        self, member: Member, decide: Callable[..., None], work: Callable[[Connection], _T]
    ) -> _T:
        theirs = partial(self._registry.tables_of, member.user_id, self._guild.id)
        return await change_in_bulk(
            self._context, theirs, partial(decide, user_id=member.user_id), work
        )

    def _note(
        self, connection: Connection, deed: str, user_id: int | None = None, **details: Any
    ) -> None:
        admin_log.note(connection, self._guild, self._admin_id, deed, user_id, **details)
