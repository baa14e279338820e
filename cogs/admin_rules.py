"""The menus and buttons of /casino rules."""

from collections.abc import Callable
from functools import partial

from blackjack.rules import Rules
from bot.client import Upcard
from bot.features.admin import rule_edits
from bot.features.admin.editors import Editors
from bot.features.admin.rule_edits import Where
from bot.features.admin.screens import rules_editor
from bot.ui.interactions import ids, layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs.admin_base import CasinoCog


class RulesEditor(CasinoCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._editors = Editors(bot.strategies)

    def routes(self) -> dict[str, Route]:
        return {"rules": lambda reply, _: self.show(reply), "ruled": self._save}

    async def show(self, reply: Reply) -> None:
        chosen, settings = ids.parse(reply.selected or "") or Id("rules"), self._settings(reply)
        fresh = rule_edits.begin(self._host, settings, reply.place)
        if (edit := rules_editor.decode(chosen.scope) if chosen.scope else fresh) is None:
            return await reply.tell(refusals.OUT_OF_DATE)
        return await self._show_rules(
            reply,
            edit.rules,
            lambda edge: rules_editor.editor(
                edit, edge, chosen.number, reply.place, settings.channel_rules
            ),
        )

    async def _save(self, reply: Reply, target: Id) -> None:
        edit = rules_editor.decode(target.scope)
        if edit is None or target.number not in list(Where):
            return await reply.tell(refusals.OUT_OF_DATE)
        if self._settings(reply).cashier_rate:  # whose check of the edge must not wait for this
            await self.bot.strategies.of(edit.rules)
        saved = await self._actions(reply).save_rules(reply.place, edit, Where(target.number))
        with_own = self._settings(reply).channel_rules
        screen = partial(rules_editor.saved, saved, edit, reply.place, with_own)
        return await self._show_rules(reply, saved.rules, screen)

    async def _show_rules(
        self, reply: Reply, rules: Rules, screen: Callable[[float | None], layout.Screen]
    ) -> None:
        message = reply.interaction.message
        await self._editors.show(
            reply.member.user_id,
            message.id if message else None,
            rules,
            lambda edge: reply.replace(screen(edge)),
        )
