"""The menus, buttons and forms of /casino settings."""

from collections.abc import Iterable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from bot.client import Upcard
from bot.features.admin import channels, overrides, settings_form, store
from bot.features.admin.overrides import Whose
from bot.features.admin.screens import channel_panel, forms, lists, panel, problems
from bot.features.admin.screens import channels as picker
from bot.features.admin.screens.labels import FIELDS, options
from bot.tables.state import Place
from bot.ui.interactions import layout
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Words
from bot.ui.text import refusals
from cogs.admin_base import CasinoCog
from cogs.deleted_channels import DeletedChannels

_drawn_with = attrgetter("look", "four_colours", "hints", "language")


class Panel(CasinoCog):
    def __init__(self, bot: Upcard, deletions: DeletedChannels) -> None:
        super().__init__(bot)
        self._deletions = deletions

    def routes(self) -> dict[str, Route]:
        return {
            "panel": lambda reply, to: self.show(reply, reply.selected or to.scope, to.number),
            "edit": self._edit,
            "edited": self._edited,
            "choose": self._choose,
            "inherit": lambda reply, to: self._clear(reply.selections, to, reply),
            "inheritall": self._ask_to_clear_all,
            "channels": self._channels,
        }

    async def show(self, reply: Reply, scope: str, number: int = 1) -> None:
        whose, page = Whose.read(scope, reply.place)
        if whose.place:
            await reply.replace(self._channel_page(reply, whose, whose.place, page))
        else:
            await reply.replace(await self._guild_page(reply, whose, page, number))

    def clashes(self, reply: Reply, within: Place | None = None) -> list[str]:
        """Warnings about bets that clash: in a channel and its threads, or else anywhere."""
        settings, guild = self._settings(reply), reply.interaction.guild
        # An archived thread is not in the cache, so its parent is unknown. Its own panel warns.
        cached = map(guild.get_channel_or_thread, settings.channel_settings) if guild else ()
        places = [Place(each.id, getattr(each, "parent_id", None)) for each in cached if each]
        if within:
            places = [within, *(each for each in places if each.parent_id == within.channel_id)]
        return problems.clashes(self._host, settings, places)

    async def _guild_page(
        self, reply: Reply, whose: Whose, page: str, number: int
    ) -> layout.Screen:
        settings = self._settings(reply)
        match page:
            case "look":
                return panel.look(whose, settings)
            case "channels":
                await self._deletions.look_for(reply.guild_id, settings.channels)
                return picker.page(self._settings(reply))
            case "own_rules":
                listed = channels.overrides_page(settings, number)
                await self._deletions.look_for(reply.guild_id, listed.entries)
                return lists.own_settings(self._host, self._settings(reply), number)
            case "barred":
                found = await self.bot.database.read(store.barred_page, reply.guild_id, number)
                return lists.barred(found)
        page = page if page in FIELDS else "table"
        values = settings_form.in_force(self._host, settings)
        clashes = self.clashes(reply) if page == "table" else ()
        return panel.fields(whose, page, settings, values, clashes)

    def _channel_page(self, reply: Reply, whose: Whose, place: Place, page: str) -> layout.Screen:
        settings = self._settings(reply)
        own = overrides.own(settings, place.channel_id)
        inherited = overrides.inherited(self._host, settings, place)
        if page == "look":
            return channel_panel.look(whose, own, inherited)
        page = page if page in panel.CHANNEL_PAGES else "table"
        clashes = self.clashes(reply, place) if page == "table" else ()
        return channel_panel.fields(whose, page, own, inherited, clashes)

    async def _edit(self, reply: Reply, target: Id) -> None:
        (whose, page), settings = Whose.read(target.scope, reply.place), self._settings(reply)
        if page not in FIELDS or (whose.place and page not in panel.CHANNEL_PAGES):
            return await reply.tell(refusals.OUT_OF_DATE)
        if whose.place:
            own = overrides.own(settings, whose.place.channel_id)
            inherited = overrides.inherited(self._host, settings, whose.place)
            return await reply.ask(forms.for_channel(whose, page, own, inherited))
        values = settings_form.in_force(self._host, settings)
        return await reply.ask(forms.for_guild(page, values))

    async def _edited(self, reply: Reply, target: Id) -> None:
        whose, scope = Whose.read(target.scope, reply.place)
        page, marks = forms.opened_with(scope)
        if not marks:
            return await reply.tell(refusals.OUT_OF_DATE)
        typed = {name: reply.typed(name) for name in marks}
        try:
            edits = settings_form.edits(typed, marks, may_be_empty=whose.place is not None)
            await self._save(reply, whose, edits)
        except settings_form.BadForm as bad:
            return await reply.tell(problems.refused(bad))
        return await self.show(reply, whose.scope(page))

    async def _choose(self, reply: Reply, target: Id) -> None:
        whose, name = Whose.read(target.scope, reply.place)
        values = {str(value): value for value in options(name)}
        if whose.place:
            values[channel_panel.INHERIT] = None
        if reply.selected in values:
            await self._save(reply, whose, {name: values[reply.selected]})
        await self.show(reply, whose.scope("look"))

    async def _ask_to_clear_all(self, reply: Reply, target: Id) -> None:
        place = Whose.read(target.scope, reply.place)[0].place

        async def ask(reply: Reply) -> Proposal | Words:
            if not (place and (own := overrides.own(self._settings(reply), place.channel_id))):
                return refusals.OUT_OF_DATE
            return channel_panel.confirm_clearing(place, own), partial(self._clear, own, target)

        await self.confirm(reply, ask)

    async def _clear(self, names: Iterable[str], target: Id, reply: Reply) -> None:
        whose, _ = Whose.read(target.scope, reply.place)
        try:
            await self._save(reply, whose, dict.fromkeys(names if whose.place else ()))
        except settings_form.BadForm as bad:
            await self.show(reply, target.scope)  # or its menu would still show the choice
            return await reply.tell(problems.refused(bad))
        return await self.show(reply, target.scope)

    async def _save(self, reply: Reply, whose: Whose, edits: Mapping[str, Any]) -> None:
        """Save edits, and redraw the tables that now look different. Raises BadForm."""
        if not edits:
            return
        before, after = await self._actions(reply).save_form(edits, whose.place)
        self.bot.publishers.prepare(after)
        for table in self.bot.registry.tables(reply.guild_id):
            if _drawn_with(before.at(*table.place)) != _drawn_with(after.at(*table.place)):
                self.bot.publishers.of(table).redraw()

    async def _channels(self, reply: Reply, _target: Id) -> None:
        picked, message = list(map(int, reply.selections)), reply.interaction.message
        if message is None or (shown := picker.shown(message)) is None:
            return await reply.tell(refusals.OUT_OF_DATE)
        try:
            await self._actions(reply).pick_channels(shown, picked)
        except channels.BadPick as bad:
            notice: Words = picker.refused(bad)
        else:
            notice = "" if set(self._settings(reply).channels) == set(picked) else picker.MERGED
        await reply.replace(picker.page(self._settings(reply), notice))
        return None
