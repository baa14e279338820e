"""What a guild's admins do. Each action is logged in the transaction that does it."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeVar

from blackjack.rules import Rules
from bot.core.refusals import Refusal, Why
from bot.features import plugins
from bot.features.admin import channels, overrides, rule_edits, settings_form, store
from bot.features.admin.rule_edits import Where
from bot.store.chips.wallets import Member
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.guilds import admin_log
from bot.store.guilds.settings import GuildSettings
from bot.tables import betting, dealing
from bot.tables.bulk_change import change_in_bulk
from bot.tables.draft import Draft
from bot.tables.registry import TableRegistry
from bot.tables.state import Place

_T = TypeVar("_T")
_RETRY_SECONDS = 5
_RULES_DEEDS = {
    Where.GUILD: "guild_rules",
    Where.CHANNEL: "channel_rules",
    Where.PARENT: "channel_rules",
    Where.INHERIT: "inherit_rules",
}


class AdminActions:
    """One admin's actions in one guild."""

    def __init__(self, registry: TableRegistry, guild_id: int, admin_id: int) -> None:
        self._registry = registry
        self._context = registry.context
        self._guild = registry.context.guild_settings.today(guild_id)
        self._admin_id = admin_id
        self._tables = partial(registry.with_wallets, guild_id)

    async def configure(self, **changes: Any) -> None:
        """Change settings. A table between rounds changes now; one in play, after its round."""
        await self._change(lambda _: changes, self._note_settings)

    async def save_form(
        self, edits: Mapping[str, Any], place: Place | None = None
    ) -> tuple[GuildSettings, GuildSettings]:
        """Save edits for the guild or one place, and give the settings before and after.

        In a place, None clears a value. Raises BadForm if they do not fit the other settings.
        """
        host = self._context.settings
        if place is None:
            decide = partial(settings_form.changes, host, edits)
            return await self._change(decide, self._note_settings)
        note = partial(self._note_overrides, place.channel_id)
        return await self._change(partial(overrides.changes, host, place, edits), note)

    async def pick_channels(self, shown: Collection[int], picked: Collection[int]) -> None:
        """Save what was ticked and unticked in a picker that showed ``shown``. Raises BadPick."""

        def note(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
            added = [each for each in after.channels if each not in before.channels]
            removed = [each for each in before.channels if each not in after.channels]
            if after.channels and (added or removed):
                self._note(connection, "channels", added=added, removed=removed)
            elif removed or before.channels_deleted != after.channels_deleted:
                self._note(connection, "everywhere")

        await self._change(partial(channels.after_pick, shown, picked), note)

    async def forget_channels(self, deleted: Mapping[int, str]) -> None:
        """Take deleted channels out of the settings. Each comes with its name, if that is known."""

        def note(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
            for each in sorted(channels.named_in(before) - channels.named_in(after)):
                closed = each in before.channels and not after.channels
                self._note(connection, "deleted", channel=each, name=deleted[each], closed=closed)

        if not channels.named_in(self._guild.settings).isdisjoint(deleted):
            await self._change(partial(channels.after_deletion, deleted), note)

    async def save_rules(
        self, place: Place, edit: rule_edits.Edit, where: Where
    ) -> rule_edits.Saved:
        """Save rules for the guild or one channel, or have the channel inherit them again."""
        host = self._context.settings
        outcome = partial(rule_edits.outcome, host, place, where)

        def note(connection: Connection, before: GuildSettings, after: GuildSettings) -> None:
            if (saved := outcome(before, after)).changed:
                channel_id, parent_id = rule_edits.saved_at(place, where)
                self._note(
                    connection,
                    _RULES_DEEDS[where],
                    channel=channel_id,
                    switches=saved.switches,
                    parent=parent_id if parent_id in after.channel_rules else None,
                )

        decide = partial(rule_edits.changes, host, place, edit, where)
        return outcome(*await self._change(decide, note))

    async def choose_preset(self, rules: Rules) -> None:
        """Make these the guild's rules, every switch of them."""
        edit = rule_edits.begin(self._context.settings, self._guild.settings, Place(0))
        await self.save_rules(Place(0), edit._replace(rules=rules), Where.GUILD)

    async def adjust(self, member: Member, how: store.How, amount: store.Amount) -> store.Adjusted:
        def work(connection: Connection) -> store.Adjusted:
            result = store.adjust(connection, self._guild, member, how, amount)
            if how is store.How.TAKE and result.change and not result.owed:
                self._note(connection, "took", member.user_id, cents=-result.change)
            elif result.change:
                cents = result.asked if how is store.How.SET else abs(result.change)
                self._note(connection, how, member.user_id, cents=cents)
            return result

        if how is store.How.GIVE:
            return await self._registry.move_chips(self._guild.id, {member.user_id}, work)
        return await self._at_their_tables(member, betting.return_bet, work)

    async def bar(self, member: Member, barred: bool) -> bool:
        """Bar a member or let them back. False if they were so already."""

        def work(connection: Connection) -> bool:
            if changed := store.bar(connection, self._guild, member, barred):
                self._note(connection, "bar" if barred else "unbar", member.user_id)
                for plugin in plugins.every():
                    plugin.on_bar(connection, self._guild, member.user_id, barred)
            return changed

        return await self._at_their_tables(
            member, betting.withdraw if barred else lambda *_, **__: None, work
        )

    async def close_table(self, channel_id: int) -> None:
        """The channel's own table or, if it has none, any others that are public there."""
        public = (table for table in self._registry.tables(self._guild.id) if not table.private_to)
        here = [table for table in public if table.channel_id == channel_id]
        if not (tables := [table for table in here if table.id == channel_id] or here):
            raise Refusal(Why.NO_TABLE)
        note = partial(self._note, deed="close", channel=channel_id)
        await change_in_bulk(self._context, lambda: tables, dealing.close, note)

    async def close_private_table(self, owner: Member) -> None:
        if (table := self._registry.private(self._guild.id, owner.user_id)) is None:
            raise Refusal(Why.NO_PRIVATE_TABLE, name=owner.name)
        note = partial(self._note, deed="close_private", user_id=owner.user_id)
        await change_in_bulk(self._context, lambda: [table], dealing.close, note)

    async def _change(
        self,
        decide: Callable[[GuildSettings], Mapping[str, Any]],
        note: Callable[[Connection, GuildSettings, GuildSettings], None],
    ) -> tuple[GuildSettings, GuildSettings]:
        before, after = await self._context.guild_settings.change(self._guild.id, decide, note)
        if after != before:
            await self._pass_settings_on()
        return before, after

    def _note_settings(
        self, connection: Connection, before: GuildSettings, after: GuildSettings
    ) -> None:
        old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
        changes = {name: value for name, value in new.items() if value != old[name]}
        self._note(connection, "settings", changes=changes)

    def _note_overrides(
        self, channel_id: int, connection: Connection, before: GuildSettings, after: GuildSettings
    ) -> None:
        old, new = overrides.own(before, channel_id), overrides.own(after, channel_id)
        if changes := {name: value for name, value in new.items() if value != old.get(name)}:
            self._note(connection, "channel_settings", channel=channel_id, changes=changes)
        if cleared := [name for name in old if name not in new]:
            self._note(connection, "cleared", channel=channel_id, cleared=cleared)

    async def _pass_settings_on(self) -> None:
        """Give the tables the new settings. They are stored by now, so a failure is retried."""
        try:
            await change_in_bulk(self._context, self._tables, self._adopt_settings, lambda _: None)
        except StoreUnavailable:
            self._context.tasks.later(_RETRY_SECONDS, self._pass_settings_on)

    def _adopt_settings(self, draft: Draft) -> None:
        betting.adopt_settings(draft)
        private_to = draft.table.private_to
        if private_to and not self._context.guild_settings.of(self._guild.id).private_tables:
            betting.return_bet(draft, private_to)  # they could not show the table again to clear it

    async def _at_their_tables(
        self, member: Member, decide: Callable[..., object], work: Callable[[Connection], _T]
    ) -> _T:
        theirs = partial(self._registry.tables_of, member.user_id, self._guild.id)
        return await change_in_bulk(
            self._context, theirs, partial(decide, user_id=member.user_id), work
        )

    def _note(
        self, connection: Connection, deed: str, user_id: int | None = None, **details: Any
    ) -> None:
        admin_log.note(connection, self._guild, self._admin_id, deed, user_id, **details)
