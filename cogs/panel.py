"""The controls of /casino settings and /casino rules."""

import asyncio
from typing import Any

from pydantic import ValidationError

from blackjack.coach.strategy import strategy
from blackjack.rules import Rules
from bot.client import Route, Upcard
from bot.core.amounts import parse_figure
from bot.features.admin.screens import panel, rules_editor
from bot.tables.settings import ADJUSTABLE
from bot.ui.interactions import ids, layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.text import refusals
from cogs._admin_only import AdminCog


class Panel(AdminCog):
    def admin_routes(self) -> dict[str, Route]:
        return {
            "panel": lambda reply, _: self._show(reply, reply.selected or "table"),
            "edit": self._edit,
            "edited": self._edited,
            "choose": self._choose,
            "channels": self._channels,
            "rules": self._rules,
            "ruled": self._save_rules,
        }

    async def _show(self, reply: Reply, page: str) -> None:
        settings = self.bot.guild_settings.of(reply.guild_id)
        page = page if page in panel.PAGES else "table"
        await reply.replace(panel.panel(page, self._values(reply), settings))

    async def _edit(self, reply: Reply, target: Id) -> None:
        if target.scope not in panel.FIELDS:
            return await reply.tell(refusals.UNKNOWN_BUTTON)
        return await reply.ask(panel.form(target.scope, self._values(reply)))

    async def _edited(self, reply: Reply, target: Id) -> None:
        page, before = target.scope, self._values(reply)
        typed = {name: _read(name, reply.typed(name)) for name in panel.FIELDS.get(page, ())}
        changes = {name: value for name, value in typed.items() if value != before[name]}
        try:
            self.bot.guild_settings.checked(reply.guild_id, changes)
        except ValidationError as invalid:
            return await reply.tell(panel.bad_value(page, str(invalid.errors()[0]["loc"][0])))
        after = before | changes
        if after["min_bet"] > after["max_bet"]:
            return await reply.tell(panel.LIMITS_CROSSED)
        if not all(after["min_bet"] <= chip <= after["max_bet"] for chip in after["denominations"]):
            return await reply.tell(panel.CHIPS_OUTSIDE)
        if changes:
            await self.actions(reply).configure(**changes)
        return await self._show(reply, page)

    async def _choose(self, reply: Reply, target: Id) -> None:
        for value in panel.MENUS.get(target.scope, ()):
            if str(value) == reply.selected:
                await self.actions(reply).configure(**{target.scope: value})
        self.bot.publishers.prepare(self.bot.guild_settings.of(reply.guild_id))
        for table in self.bot.registry.tables(reply.guild_id):
            self.bot.publishers.of(table).redraw()
        await self._show(reply, "look")

    async def _channels(self, reply: Reply, _target: Id) -> None:
        await self.actions(reply).configure(channels=[int(value) for value in reply.selections])
        await self._show(reply, "channels")

    async def _rules(self, reply: Reply, _target: Id) -> None:
        chosen = ids.parse(reply.selected or "") or Id("rules")
        rules = rules_editor.decode(chosen.scope) or self._rules_here(reply)
        edge = (await asyncio.to_thread(strategy, rules)).house_edge
        has_own = reply.channel_id in self.bot.guild_settings.of(reply.guild_id).channel_rules
        await reply.replace(rules_editor.editor(rules, edge, chosen.number, has_own))

    async def _save_rules(self, reply: Reply, target: Id) -> None:
        rules, where = rules_editor.decode(target.scope), target.number
        if rules is None or where not in rules_editor.SAVED:
            return await reply.tell(refusals.UNKNOWN_BUTTON)
        own = dict(self.bot.guild_settings.of(reply.guild_id).channel_rules)
        had_own = own.pop(reply.channel_id, None) is not None
        if where == rules_editor.CHANNEL:
            own[reply.channel_id] = rules.switches()
        changes: dict[str, Any] = (
            {"rules": rules.switches()} if where == rules_editor.SERVER else {}
        )
        if had_own or where == rules_editor.CHANNEL:
            changes["channel_rules"] = own
        await self.actions(reply).configure(**changes)
        saved = f"{rules_editor.SAVED[where]} {rules_editor.NEXT_ROUND}"
        await reply.replace(layout.screen(saved))
        return None

    def _rules_here(self, reply: Reply) -> Rules:
        return self.bot.registry.context.settings_for(reply.guild_id, reply.channel_id).rules

    def _values(self, reply: Reply) -> dict[str, Any]:
        table = self.bot.registry.context.settings_for(reply.guild_id, reply.channel_id)
        in_force = {name: getattr(table, name) for name in ADJUSTABLE}
        return dict(self.bot.guild_settings.of(reply.guild_id)) | in_force


def _read(name: str, typed: str) -> Any:
    """What cannot be read is passed on as it is, to be refused by its field's name."""
    if name == "time_zone":
        return typed
    if name == "denominations":
        words = [] if typed.strip().lower() == "auto" else typed.replace(", ", " ").split()
        return tuple(parse_figure(word) for word in words)
    figure = parse_figure(typed)
    return "?" if figure is None else figure


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Panel(bot))
