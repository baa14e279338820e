"""/cashier and /casino cashier. Neither shows unless the host has an UnbelievaBoat token."""

from functools import partial
from typing import Any

from discord import app_commands

from bot.client import Upcard
from bot.core.amounts import BadAmount, in_plain_english, read_figure
from bot.core.refusals import Refusal
from bot.features import plugins
from bot.features.cashier import opening, rates
from bot.features.cashier.refusals import Reason
from bot.features.cashier.screens import admins, members
from bot.features.cashier.screens.refusals import SENTENCES
from bot.features.cashier.service import Cashier
from bot.features.cashier.store import guilds, transfers
from bot.features.cashier.store.transfers import Step
from bot.features.cashier.unbelievaboat import UnbelievaBoat
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import seasons
from bot.store.chips import wallets
from bot.store.guilds import stored
from bot.store.guilds.settings import MOST_CHIPS
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import AdminCog, FeatureCog, answers, choices

_DRIFT = 1.1  # play goes on while a question is open, so its total may grow by this much


class Exchange(FeatureCog):
    slow = True
    cashier = app_commands.Group(name="cashier", description=members.GROUP)

    def __init__(self, bot: Upcard, service: Cashier) -> None:
        super().__init__(bot)
        self._service = service

    def routes(self) -> dict[str, Route]:
        return {members.VERB: self._counter, "askamount": self._ask, "exchange": self._submitted}

    @cashier.command(description=members.BUY)
    @app_commands.describe(amount=members.AMOUNT_OPTION)
    @answers
    async def buy(self, reply: Reply, amount: str) -> None:
        await self._transfer(reply, Step.BUY, amount)

    @cashier.command(description=members.SELL)
    @app_commands.describe(amount=members.AMOUNT_OPTION)
    @answers
    async def sell(self, reply: Reply, amount: str) -> None:
        await self._transfer(reply, Step.SELL, amount)

    async def _counter(self, reply: Reply, _target: Id) -> None:
        reply.as_command()
        read, guild = self.bot.database.read, self.bot.guild_settings.today(reply.guild_id)
        rate, user_id = rates.rate_of(guild.settings), reply.member.user_id
        cash = await self.bot.unbelievaboat.cash(guild.id, user_id)
        wallet = await read(wallets.peek, guild, reply.member)
        left = await read(transfers.left_to_sell, guild, user_id)
        await reply.show(members.counter(rate, wallet.balance, cash, left))

    async def _ask(self, reply: Reply, target: Id) -> None:
        rate = rates.rate_of(self.bot.guild_settings.of(reply.guild_id))
        await reply.ask(members.form(_step(target), rate))

    async def _submitted(self, reply: Reply, target: Id) -> None:
        reply.as_command()
        rate = rates.rate_of(self.bot.guild_settings.of(reply.guild_id))
        if target.number != members.mark_of(rate):
            return await reply.tell(refusals.OUT_OF_DATE)
        return await self._transfer(reply, _step(target), reply.typed(members.AMOUNT_FIELD))

    async def _transfer(self, reply: Reply, step: Step, typed: str) -> None:
        amount = in_plain_english(typed)
        done = await self._service.transfer(reply.guild_id, reply.member, step, amount)
        await reply.tell(members.receipt(done))


class CashierAdmin(AdminCog):
    def __init__(self, bot: Upcard, service: Cashier) -> None:
        super().__init__(bot)
        self._service = service

    def routes(self) -> dict[str, Route]:
        return {"settle": self._settle, "resume": self._resume}

    async def cog_load(self) -> None:
        self.bot.casino_checks.append(self._checked)
        casino = self.casino_group
        group = app_commands.Group(name="cashier", description=admins.GROUP, parent=casino)
        for name, description in admins.COMMANDS.items():
            group.command(name=name, description=description)(getattr(self, name))

    @app_commands.describe(balances=admins.BALANCES_OPTION, rate=admins.RATE_OPTION)
    @app_commands.choices(balances=choices(admins.BALANCES.items()))
    @answers
    async def on(self, reply: Reply, balances: str, rate: str | None = None) -> None:
        await self.confirm(reply, partial(self._ask_to_open, [], rate, balances == "reset"))

    @answers
    async def off(self, reply: Reply) -> None:
        async def close(reply: Reply) -> None:
            await self._change(reply, "cashier_off", rate=None)
            await reply.tell(admins.TURNED_OFF)

        async def ask(shown: list[int], reply: Reply) -> Proposal:
            now = self.bot.guild_settings.today(reply.guild_id)
            rate = rates.rate_of(now.settings)
            await self.bot.database.read(
                plugins.check_settings, opening.at_rate(now, None), now.settings
            )
            return admins.confirm_off(rate, await self._held(reply, shown)), close

        await self.confirm(reply, partial(ask, []))

    @app_commands.describe(amount=admins.CAP_OPTION)
    @answers
    async def cap(self, reply: Reply, amount: str) -> None:
        try:
            await self._change(reply, "cashier_cap", cap=min(read_figure(amount), MOST_CHIPS))
        except BadAmount as bad:
            return await reply.tell(refusals.bad_amount(bad))
        return await reply.tell(admins.daily_cap(self.bot.guild_settings.of(reply.guild_id)))

    @answers
    async def pending(self, reply: Reply) -> None:
        await self._show(reply)

    async def _ask_to_open(
        self, shown: list[int], typed: str | None, reset: bool, reply: Reply
    ) -> Proposal | str:
        bot, now = self.bot, self.bot.guild_settings.today(reply.guild_id)
        rate = rates.read_rate(typed or now.settings.cashier_rate or "1")
        if how := await authorising(bot.unbelievaboat, now.id):
            return how
        guild, ending, losses = opening.at_rate(now, rate), None, None
        for rules in guilds.rules_to_check(now.settings, guild.settings):
            await bot.strategies.of(rules)  # or the database's thread would work it out
        await bot.database.read(plugins.check_settings, guild, now.settings)
        if reset:
            await bot.database.read(stored.refuse_with_cashier, now.id)
            winners = partial(bot.database.read, seasons.as_it_stands, now)
            ending = (await bot.membership.checked(now.id, winners, for_good=True)).number
            losses = await plugins.lost_to_reset(bot.database, now.id)

        async def work(reply: Reply) -> None:
            season = await opening.turn_on(bot.registry, now.id, reply.member.user_id, rate, ending)
            await reply.tell(admins.turned_on(rate))
            if season:
                await reply.show(season_ended(season, 0), private=False)

        return admins.confirm_on(rate, await self._held(reply, shown), now.settings, losses), work

    async def _held(self, reply: Reply, shown: list[int]) -> int:
        """The cents in existence, as the question first ``shown`` them if that is near enough."""
        shown.append(await self.bot.database.read(guilds.cents_in_existence, reply.guild_id))
        return shown[0] if shown[-1] <= shown[0] * _DRIFT else shown[-1]

    async def _settle(self, reply: Reply, target: Id) -> None:
        by = (reply.guild_id, reply.member.user_id)
        await self._service.settle(*by, target.scope, happened=bool(target.number))
        await self._show(reply)

    async def _resume(self, reply: Reply, _target: Id) -> None:
        await self._change(reply, "cashier_resumed", suspended=None)
        await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        waiting = await self._service.waiting(reply.guild_id)
        await reply.replace(admins.pending(waiting, self.bot.guild_settings.of(reply.guild_id)))

    async def _checked(self, guild_id: int) -> list[str]:
        settings = self.bot.guild_settings.of(guild_id)
        found = admins.checked(await self._service.waiting(guild_id), settings)
        try:
            if settings.cashier_rate and not await self.bot.unbelievaboat.is_authorised(guild_id):
                raise Refusal(Reason.NOT_AUTHORISED)
        except Refusal as refusal:
            found.append(f"⚠️ {refusals.refusal(refusal)}")
        return found

    async def _change(self, reply: Reply, deed: str, **chosen: Any) -> None:
        changes = {f"cashier_{name}": value for name, value in chosen.items()}
        by = (reply.guild_id, reply.member.user_id)
        await self.bot.guild_settings.choose(*by, changes, deed=deed, prefix="cashier_")


async def authorising(boat: UnbelievaBoat, guild_id: int) -> str | None:
    """How to authorise the host's application in this guild, if that has yet to be done."""
    return (
        None
        if await boat.is_authorised(guild_id)
        else admins.authorise(boat.authorising_link(guild_id))
    )


def _step(target: Id) -> Step:
    return Step.SELL if target.scope == Step.SELL else Step.BUY


async def setup(bot: Upcard) -> None:
    """Without a token it stays only while a guild has it on, so that its admins can turn it off."""
    refusals.register(SENTENCES)
    if bot.unbelievaboat.has_token or any(s.cashier_rate for s in bot.guild_settings.in_use()):
        service = Cashier(bot.registry, bot.unbelievaboat)
        await bot.add_cog(Exchange(bot, service))
        await bot.add_cog(CashierAdmin(bot, service))
