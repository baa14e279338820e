"""Starts duels at their tables, and runs their timers."""

import secrets
from contextlib import suppress

from bot.core.refusals import Refusal
from bot.features.duels import terms
from bot.features.duels.bank import DuelStacks
from bot.features.duels.refusals import Reason
from bot.features.duels.screens import challenge as screens
from bot.features.duels.store import challenges, ending, stored
from bot.features.duels.store.stored import END_JOB, LAPSE_JOB, Duel, Status
from bot.jobs.posts import RETRY_SECONDS
from bot.jobs.timers import TimerService
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.store.db.timers import Timer
from bot.tables.draft import new_table
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.state import Place, Player, Table
from bot.ui import audience
from bot.ui.announcements import announce
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext


class Duels:
    """Every guild's duels."""

    def __init__(
        self, registry: TableRegistry, timers: TimerService, context: PublishContext
    ) -> None:
        self._registry = registry
        self._timers = timers
        self._context = context
        self._database = registry.context.database
        self._settings = registry.context.guild_settings

    def start(self) -> None:
        handle = self._timers.handle
        handle(LAPSE_JOB, self._lapse, retry_seconds=RETRY_SECONDS)
        handle(END_JOB, self._end, retry_seconds=RETRY_SECONDS, moves_chips=lambda _: True)

    async def offer(
        self, guild_id: int, channel_id: int, by: Member, ages: Ages, asked: challenges.Challenge
    ) -> Duel:
        guild, target = self._settings.today(guild_id), asked.target
        if target and self._settings.preferences.of(guild_id, target.user_id).refuses_duels:
            raise Refusal(Reason.NOT_TAKING_CHALLENGES, name=target.name)
        return await self._database.write(challenges.offer, guild, channel_id, by, ages, asked)

    async def accept(
        self, guild_id: int, duel_id: int, member: Member, ages: Ages
    ) -> tuple[Duel, Member]:
        """Returns the duel and its challenger. If no table follows, its timer calls it off."""
        guild = self._settings.today(guild_id)
        duel, other = await self._database.write(challenges.accept, guild, duel_id, member, ages)
        self._registry.chips_moved(guild_id, set(duel.user_ids))
        return duel, other

    async def seat(
        self, duel: Duel, place: Place, member: Member, challenger: Member, language: str
    ) -> LiveTable:
        """Open a duel's table. Lots are drawn for who plays first in its first round."""
        context, key = self._registry.context, terms.table_key(duel.channel_id, duel.id)
        order = secrets.SystemRandom().sample([challenger, member], 2)

        def new() -> Table:
            return new_table(
                duel.guild_id,
                duel.channel_id,
                terms.table_settings(context.settings_for(duel.guild_id, place)),
                key=key,
                parent_id=place.parent_id,
                players=tuple(Player(each.user_id, each.name, context.now()) for each in order),
                language=language,
                felt=self._settings.preferences.of(duel.guild_id, challenger.user_id).felt,
                bank=DuelStacks(duel.id).name,
            )

        return await self._registry.seat(key, new, place, member)

    async def replace_challenge(self, duel: Duel, screen: Screen) -> None:
        """If that fails, its buttons say that it is no longer open."""
        if duel.message_id:
            await self._context.rate_limiter.turn()
            with suppress(*DISCORD_ERRORS):
                message = self._context.message(duel.channel_id, duel.message_id)
                await message.edit(**screen.to_edit())

    async def _lapse(self, timer: Timer) -> None:
        duel = await self._database.write(challenges.lapse, timer.guild_id, int(timer.key))
        await self._timers.finish(timer)
        if duel:
            with audience.posting(self._settings.of(duel.guild_id)):
                screen = screens.lapsed()
            await self.replace_challenge(duel, screen)

    async def _end(self, timer: Timer) -> None:
        guild = self._settings.today(timer.guild_id)
        if (duel := await self._database.write(ending.end, guild, timer)) is None:
            return
        self._registry.chips_moved(guild.id, set(duel.user_ids))
        if duel.status == Status.PAID_SHORT:  # so no table shows its result
            names = await self._database.read(stored.names, duel)
            with audience.posting(guild.settings):
                screen = screens.cut_short(duel, names)
            await announce(self._timers, self._context, timer, duel.channel_id, screen)
        await self._timers.finish(timer)
