"""The Hint and Review buttons, /strategy and /train. The coach only ever runs in a thread."""

import asyncio
import random
from collections import deque

from discord import app_commands

from blackjack.actions import Action
from blackjack.coach.review import at_the_table, own_hand, review
from blackjack.rules import Rules
from bot.client import Upcard
from bot.core.refusals import Refusal, Why
from bot.features.coach import training
from bot.features.coach.screens import advice, chart
from bot.features.coach.store import drills
from bot.store.backup import pruning
from bot.store.play import rounds
from bot.tables import dealing
from bot.ui.interactions import ids
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply, button_ids
from bot.ui.interactions.router import Route
from bot.ui.table import decisions
from bot.ui.text import currency, refusals
from bot.ui.text.plain import plain_words
from cogs import FeatureCog, answers

_CHANCE = random.Random()  # for drills only: cards at a table come from the shuffle


class Coach(FeatureCog):
    slow = True
    uncapped = ("hint",)

    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        # The message and number of the latest drills, so that two clicks on one count once.
        self._answered: deque[tuple[int, int]] = deque(maxlen=1_024)

    def routes(self) -> dict[str, Route]:
        return {
            "hint": self._hint,
            "review": self._review,
            "chart": self._as_text,
            "drill": self._drill,
        }

    @app_commands.command(description=chart.COMMAND)
    @answers
    async def strategy(self, reply: Reply) -> None:
        found = await self.bot.strategies.of(self._rules(reply))
        if plain_words() or not reply.interaction.app_permissions.attach_files:
            return await reply.show(chart.as_text(found))
        picture = await asyncio.to_thread(chart.chart_picture, found)
        return await reply.show(chart.as_picture(found, picture), otherwise=chart.as_text(found))

    @app_commands.command(description=advice.TRAIN_COMMAND)
    @answers
    async def train(self, reply: Reply) -> None:
        missed = await self.bot.database.read(drills.weights, reply.guild_id, reply.member.user_id)
        await self._ask(reply, missed, None, 0)

    async def _hint(self, reply: Reply, target: Id) -> None:
        if not self.bot.guild_settings.of(reply.guild_id).hints:
            return await reply.tell(advice.HINTS_OFF)
        if (table := self.bot.table_of(reply.interaction)) is None:
            raise Refusal(Why.CLOSED)
        if table.bank.no_hints:
            raise Refusal(table.bank.no_hints)
        asked = await table.do(reply.member, dealing.ask_hint, *decisions.read(target))
        self.bot.publishers.of(table).refresh()  # the click may have ended their sitting out
        found = await asyncio.to_thread(at_the_table, asked.seen, asked.seat, asked.dealt)
        hand = own_hand(asked.seen, asked.seat)
        return await reply.tell(advice.hint(hand, found, asked.short, has_chips=asked.has_chips))

    async def _review(self, reply: Reply, target: Id) -> None:
        filed = await self.bot.database.read(rounds.find, reply.guild_id, target.scope)
        if filed is None:
            pruned_to = await self.bot.database.read(pruning.pruned_to, reply.guild_id)
            return await reply.tell(refusals.no_such_round(pruned_to))
        if (seat := filed.seat_of(reply.member.user_id)) is None:
            return await reply.tell(advice.NOT_IN_ROUND)
        reviewed = await asyncio.to_thread(
            lambda: list(review(filed.record, filed.notes.short, seat))
        )
        with currency.for_round(filed.notes.bank):
            return await reply.show(advice.review(reviewed, filed.notes))

    async def _as_text(self, reply: Reply, _target: Id) -> None:
        await reply.replace(chart.as_text(await self.bot.strategies.of(self._rules(reply))))

    async def _drill(self, reply: Reply, target: Id) -> None:
        code, _, answer = target.scope.partition("_")
        drill, rules = training.Drill.parse(code), self._rules(reply)
        message, taps = reply.interaction.message, self.bot.double_taps
        if message and taps.is_second(message.id, reply):
            return None
        if message is None or drill is None or answer not in drill.position(rules).actions:
            return await reply.tell(refusals.OUT_OF_DATE)
        taps.note(message.id, reply)
        shown = filter(None, map(ids.parse, button_ids(message)))
        moved_on = any(each.verb == target.verb and each.number > target.number for each in shown)
        if moved_on or (key := (message.id, target.number)) in self._answered:
            return await reply.tell(refusals.ALREADY_ANSWERED)
        self._answered.append(key)
        try:
            marked = await asyncio.to_thread(training.mark, drill, Action(answer), rules)
            guild, write = self.bot.guild_settings.today(reply.guild_id), self.bot.database.write
            missed = await write(drills.answered, guild, reply.member, code, marked.right)
        except Exception:
            self._answered.remove(key)  # so that they can answer again
            raise
        return await self._ask(reply, missed, marked, target.number + 1)

    async def _ask(
        self, reply: Reply, missed: dict[str, int], last: training.Marked | None, number: int
    ) -> None:
        drill = training.pick(missed, _CHANCE, last.drill if last else None)
        actions = drill.position(self._rules(reply)).actions
        await reply.replace(advice.drill(drill, actions, last, len(missed), number))

    def _rules(self, reply: Reply) -> Rules:
        return self.bot.registry.settings_at(reply.guild_id, reply.place).rules


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Coach(bot))
