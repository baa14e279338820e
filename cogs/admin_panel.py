"""The menus, buttons and forms of /casino settings."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from bot.client import Upcard
from bot.features.admin import channels, settings_form, store
from bot.features.admin.overrides import Editing, Level
from bot.features.admin.screens import channels as picker
from bot.features.admin.screens import forms, lists, panel, problems
from bot.features.admin.screens.labels import FIELDS, PAGES, options
from bot.tables.state import Place
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Words
from bot.ui.text import refusals
from cogs.admin_base import CasinoCog
from cogs.deleted_channels import DeletedChannels


class Panel(CasinoCog):
    def __init__(self, bot: Upcard, deletions: DeletedChannels) -> None:
        super().__init__(bot)
        self._deletions = deletions

    def routes(self) -> dict[str, Route]:
        return {
            "panel": lambda reply, to: self.show(reply, reply.selected or to.scope, to.number),
            "list": lambda reply, to: self._show_list(reply, to.scope, to.number),
            "edit": self._edit,
            "edited": self._edited,
            "choose": self._choose,
            "inherit": lambda reply, to: self._clear(reply.selections, to, reply),
            "inheritall": self._ask_to_clear_all,
            "channels": self._channels,
        }

    async def show(self, reply: Reply, page: str, level: int = Level.GUILD) -> None:
        editing = self._editing(reply, level)
        if page not in (panel.IN_CHANNEL if editing.place else PAGES):
            await reply.tell(refusals.OUT_OF_DATE)
        elif page in FIELDS:
            clashes = self.clashes(reply, editing.place) if page == "table" else []
            await reply.replace(panel.fields(editing, page, clashes))
        elif page == "look":
            await reply.replace(panel.look(editing))
        else:
            await self._show_list(reply, page)

    def clashes(self, reply: Reply, within: Place | None = None) -> list[str]:
        """Warnings about bets that clash: in a channel and its threads, or else anywhere."""
        settings, guild = self._settings(reply), reply.interaction.guild
        # An archived thread is not in the cache, so its parent is unknown. Its own panel warns.
        cached = map(guild.get_channel_or_thread, settings.channel_settings) if guild else ()
        places = [Place(each.id, getattr(each, "parent_id", None)) for each in cached if each]
        if within:
            places = [within, *(each for each in places if each.parent_id == within.channel_id)]
        return problems.clashes(self._host, settings, places)

    def _editing(self, reply: Reply, level: int) -> Editing:
        return Editing(self._host, self._settings(reply), reply.place, level)

    async def _show_list(self, reply: Reply, page: str, number: int = 1) -> None:
        if page == "channels":
            await self._deletions.look_for(reply.guild_id, self._settings(reply).channels)
            await reply.replace(picker.page(self._settings(reply)))
        elif page == "own_rules":
            listed = channels.overrides_page(self._settings(reply), number)
            await self._deletions.look_for(reply.guild_id, listed.entries)
            await reply.replace(lists.own_settings(self._host, self._settings(reply), number))
        else:
            found = await self.bot.database.read(store.barred_page, reply.guild_id, number)
            await reply.replace(lists.barred(found))

    async def _edit(self, reply: Reply, target: Id) -> None:
        if target.scope not in FIELDS:
            return await reply.tell(refusals.OUT_OF_DATE)
        return await reply.ask(forms.form(self._editing(reply, target.number), target.scope))

    async def _edited(self, reply: Reply, target: Id) -> None:
        page, marks = forms.opened_with(target.scope)
        if not marks:
            return await reply.tell(refusals.OUT_OF_DATE)
        typed = {name: reply.typed(name) for name in marks}
        try:
            edits = settings_form.edits(typed, marks, may_be_empty=target.number != Level.GUILD)
            return await self._save(reply, page, target.number, edits)
        except settings_form.BadForm as bad:
            return await reply.tell(problems.refused(bad))

    async def _choose(self, reply: Reply, target: Id) -> None:
        values = {str(value): value for value in options(target.scope)}
        if target.number != Level.GUILD:
            values[panel.INHERIT] = None
        if reply.selected not in values:
            return await reply.tell(refusals.OUT_OF_DATE)
        edits = {target.scope: values[reply.selected]}
        return await self._save(reply, "look", target.number, edits)

    async def _ask_to_clear_all(self, reply: Reply, target: Id) -> None:
        async def ask(reply: Reply) -> Proposal | Words:
            editing = self._editing(reply, target.number)
            if not (editing.place and (own := editing.own)):
                return refusals.OUT_OF_DATE
            return panel.confirm_clearing(editing.place, own), partial(self._clear, own, target)

        await self.confirm(reply, ask)

    async def _clear(self, names: Iterable[str], target: Id, reply: Reply) -> None:
        page, level = target.scope, target.number
        try:
            await self._save(reply, page, level, dict.fromkeys(names if level else ()))
        except settings_form.BadForm as bad:
            await self.show(reply, page, level)  # or its menu would still show the choice
            await reply.tell(problems.refused(bad))

    async def _save(self, reply: Reply, page: str, level: int, edits: Mapping[str, Any]) -> None:
        """Save edits, and redraw the page. Raises BadForm."""
        await self._save_settings(reply, edits, self._editing(reply, level).place)
        await self.show(reply, page, level)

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
