"""Test here, under /casino check, and the buttons of its report."""

from bot.client import Upcard
from bot.core.caps import Cap
from bot.features.self_test.sample import sample_round
from bot.features.self_test.screens import report, table
from bot.features.self_test.steps import Step, Trial
from bot.tables.state import Place
from bot.ui import audience, language
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.scratch import ScratchMessage
from bot.ui.table import permissions
from bot.ui.text import refusals
from cogs.admin_base import CasinoCog


class SelfTest(CasinoCog):
    slow = True

    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._running = Cap(1, report.Why.RUNNING)  # in each channel

    def routes(self) -> dict[str, Route]:
        return {"selftest": self._test, "cure": self._cure}

    async def cog_load(self) -> None:
        self.bot.additions["check"].append(self._offer)

    async def _offer(self, _reply: Reply, _user_id: int) -> layout.Addition:
        return layout.Addition([], [report.start_button()])

    async def _test(self, reply: Reply, _target: Id) -> None:
        """It posts nothing where a real table could not be."""
        self.bot.registry.context.check_new_bet(reply.guild_id, reply.places)
        if obstacle := permissions.obstacle(reply.interaction):
            await reply.replace(report.blocked(obstacle))
            return
        with self._running.hold(reply.channel_id):
            await reply.replace(layout.screen(report.TESTING))
            await reply.acknowledge()  # if that failed, since a follow-up needs a first answer
            outcome = await self._run_steps(reply)
        if not await reply.replace(outcome):
            await reply.show(outcome)

    async def _run_steps(self, reply: Reply) -> layout.Screen:
        bot, context, settings = self.bot, self.bot.registry.context, self._settings(reply)
        views = sample_round(context.settings_for(reply.guild_id, reply.place), context.now())
        with audience.posting(settings, language.current().code):
            updates = await table.updates(views, settings.at(*reply.place), bot.publishers.emojis)
        message = ScratchMessage(reply.interaction, bot.publishers.context)
        results = await Trial(message).run(updates, stop=lambda: bot.tasks.stopping)
        if bot.tasks.stopping:
            return report.with_test_again(refusals.RESTARTING())
        steps = [*(update.step for update in updates), Step.DELETE]
        link, place = message.posted.jump_url if message.posted else "", self._own_look(reply)
        return report.report(steps, results, link, place.channel_id if place else None)

    async def _cure(self, reply: Reply, target: Id) -> None:
        if target.scope == "look":
            await self._save_settings(reply, {"look": "emoji"}, place := self._own_look(reply))
            await reply.replace(report.cured("look", place.channel_id if place else None))
        elif target.scope == "reveal":
            await self._save_settings(reply, {"reveal": False}, None)
            await reply.replace(report.cured("reveal", None))
        else:
            await reply.tell(refusals.OUT_OF_DATE)

    def _own_look(self, reply: Reply) -> Place | None:
        """The channel or thread whose own look applies here, or None if the guild's does."""
        here, chosen = reply.place, self._settings(reply).channel_settings
        places = (here, Place(here.parent_id or 0))
        return next((each for each in places if "look" in chosen.get(each.channel_id, {})), None)


async def setup(bot: Upcard) -> None:
    refusals.register(report.REFUSALS)
    await bot.add_cog(SelfTest(bot))
