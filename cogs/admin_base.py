"""What the cogs behind /casino share."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from bot.features.admin.service import AdminActions
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.tables.state import Place
from bot.ui.interactions.reply import Reply
from cogs import AdminCog

_drawn_with = attrgetter("look", "four_colours", "hints", "language")


class CasinoCog(AdminCog):
    @property
    def _host(self) -> TableSettings:
        return self.bot.registry.context.settings

    def _settings(self, reply: Reply) -> GuildSettings:
        return self.bot.guild_settings.of(reply.guild_id)

    def _actions(self, reply: Reply) -> AdminActions:
        return AdminActions(self.bot.registry, reply.guild_id, reply.member.user_id)

    async def _save_settings(
        self, reply: Reply, edits: Mapping[str, Any], place: Place | None
    ) -> None:
        """Save edits for a place or the guild, and redraw the tables that now differ."""
        before, after = await self._actions(reply).save_form(edits, place)
        self.bot.publishers.prepare(after)
        for table in self.bot.registry.tables(reply.guild_id):
            if _drawn_with(before.at(*table.place)) != _drawn_with(after.at(*table.place)):
                self.bot.publishers.of(table).redraw()
