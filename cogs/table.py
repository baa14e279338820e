"""/blackjack, and the table's buttons."""

from contextlib import suppress
from string import digits

import discord
from discord import app_commands

from blackjack.actions import Action
from bot.client import Upcard
from bot.core.refusals import Refusal, Why
from bot.features import plugins
from bot.features.seating import screens as seating
from bot.tables import betting, dealing
from bot.tables.live import LiveTable
from bot.ui import audience, language
from bot.ui.interactions import layout
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Message
from bot.ui.publishing.publisher import SCROLLED_AWAY
from bot.ui.table import decisions, permissions, screens, wording
from cogs import answers, choices
from cogs.betting import BettingCog

# A table in a channel that is no longer allowed finishes its round, and starts no other.
_NEW_BETS = ("amount", "bet", "join", "chip", "twice", "half", "deal")
_PLAY = ("deal", *Action)
_STAKE_OR_PLAY = ("chip", "twice", "half", *_PLAY)


class Table(BettingCog):
    def routes(self) -> dict[str, Route]:
        # Clear and Leave are under More…, but a table from before an upgrade may still show them.
        verbs = (*_NEW_BETS, "clear", "leave", "cards", *Action)
        return dict.fromkeys(verbs, self._click) | {
            "offer": lambda reply, to: self.with_offers(reply, self._take_offer(reply, to)),
            "again": self._play_again,
            "play": self._play,
        }

    @app_commands.command(description=wording.COMMAND)
    @app_commands.describe(
        bet=wording.BET_OPTION, pace=wording.PACE_OPTION, private=wording.PRIVATE_OPTION
    )
    @app_commands.choices(pace=choices(wording.PACES.items()))
    @answers
    async def blackjack(
        self,
        reply: Reply,
        bet: str | None = None,
        pace: str | None = None,
        private: bool = False,
    ) -> None:
        if reply.interaction.type is not discord.InteractionType.application_command:
            return await self._play(reply, Id("play"))  # it was chosen from a menu
        return await self._open(reply, bet, None if pace is None else pace == "together", private)

    async def _play_again(self, reply: Reply, target: Id) -> None:
        """A closed public table stays as it is, and a private one opens again in its message."""
        if not reply.from_private_message or not target.number:
            reply.as_command()
        await self._open(reply, None, None, private=bool(target.number))

    async def _play(self, reply: Reply, _target: Id) -> None:
        """This channel's table, or the member's own where the channel is not one to play in."""
        reply.as_command()
        settings, interaction = self.bot.guild_settings.of(reply.guild_id), reply.interaction
        shared = settings.allows(reply.places) and not permissions.obstacle(interaction)
        private = settings.private_tables and (permissions.read_only(interaction) or not shared)
        await self._open(reply, None, None, private)

    async def _open(
        self, reply: Reply, bet: str | None, together: bool | None, private: bool
    ) -> None:
        if not private and (table := self._private_hand(reply)):
            await table.move_to(reply.place)
            await self.bot.publishers.of(table).answer(reply)
            return await reply.tell(wording.FINISH_PRIVATE_HAND) if bet else None
        joining = self.open_private(reply, bet) if private else self._join(reply, bet, together)
        return await self.with_offers(reply, joining, private=private)

    def _private_hand(self, reply: Reply) -> LiveTable | None:
        """The member's private table with a hand in play, unless they hold cards here too."""
        user_id = reply.member.user_id
        theirs = self.bot.registry.tables_of(user_id, reply.guild_id)
        playing = [table for table in theirs if table.holds_cards(user_id)]
        if any(table.channel_id == reply.channel_id and not table.private_to for table in playing):
            return None
        return next((table for table in playing if table.private_to), None)

    async def _take_offer(self, reply: Reply, target: Id) -> None:
        await reply.acknowledge()  # the table must not become this private message's answer
        await self._join(reply, str(target.number), None, offered=True)

    async def _join(
        self, reply: Reply, bet: str | None, together: bool | None, *, offered: bool = False
    ) -> None:
        self.bot.registry.context.check_new_bet(reply.guild_id, reply.places)
        if obstacle := permissions.obstacle(reply.interaction):
            await reply.tell(obstacle)
            return
        member, known = reply.member, self.bot.registry.at(reply.channel_id)
        had_seat = known is not None and known.seats(member.user_id)
        only_looking = bet is None and had_seat
        channel_id, parent_id = reply.place
        try:
            table = await self.bot.registry.join(
                reply.guild_id,
                channel_id,
                member,
                bet,
                parent_id=parent_id,
                together=together,
                language=language.current().code,
            )
        except Refusal:
            if publisher := self.bot.publishers.at(channel_id):
                with suppress(*DISCORD_ERRORS):
                    await publisher.summon(reply)
            raise
        other_pace = together is not None and together != table.view().together
        if other_pace and had_seat:
            await table.do(member, betting.set_pace, bool(together))
        if not await self.summon(reply, table, 1 if only_looking else SCROLLED_AWAY):
            return
        view = table.view()
        seated = wording.seated(view, member.user_id, self.bot.publishers.public(table).message.url)
        if offered:
            await reply.replace(layout.screen(seated))
        elif other_pace and had_seat:
            await reply.tell(seating.pace_set(view.together))
        elif other_pace:
            await reply.show(seating.other_pace(view, seated))
        elif not reply.holds_message or (view.in_play and not only_looking):
            await reply.tell(seated)

    async def _click(self, reply: Reply, target: Id) -> None:
        private = reply.from_private_message
        clicking = (self._click_private if private else self._click_public)(reply, target)
        if not decisions.table_name(target):  # the offers lead to ordinary tables
            clicking = self.with_offers(reply, clicking, private=private)
        await clicking

    async def _click_public(self, reply: Reply, target: Id) -> None:
        publisher = self.bot.publishers.at(decisions.key_of(reply.interaction).id)
        message, closed = reply.interaction.message, _closed(target, wording.CLOSED)
        # A modal can stay open for longer than its message is the table's.
        if publisher is None or not (
            target.verb == "bet" or (message and publisher.message.may_be(message.id))
        ):
            with audience.posting(self.bot.guild_settings.of(reply.guild_id)):
                for_all = publisher.message.pointer() if publisher else closed()
                rows = [] if publisher else _again(target, private=False)
            await reply.retire_message(for_all, *rows)
            await reply.tell(wording.moved(publisher.message.url) if publisher else closed)
            return
        try:
            await self._carry_out(reply, publisher.table, target)
        except Refusal as refusal:
            if refusal.why is Why.STALE:
                self._note_tap(reply, publisher.table, target)
                publisher.saw_stale_click()
                if message and message.id < (publisher.message.id or 0):  # it has just moved
                    await reply.retire_message(publisher.message.pointer())
            publisher.refresh()  # after a restart, it may still be waiting for its redraw
            raise

    async def _click_private(self, reply: Reply, target: Id) -> None:
        if (table := self.bot.table_of(reply.interaction)) is None:
            words = _closed(target, wording.PRIVATE_CLOSED)
            await reply.retire_message(words, *_again(target, private=True))
            if not reply.answered:
                await reply.tell(words)
            return
        try:
            await self._carry_out(reply, table, target)
        except Refusal as refusal:
            if refusal.why is Why.STALE:
                self._note_tap(reply, table, target)
                await self.bot.publishers.of(table).answer(reply)  # nothing else can update it
            raise

    def _note_tap(self, reply: Reply, table: LiveTable, target: Id) -> None:
        """Note a Deal or a move after which the buttons change, as they do for a stale one."""
        if target.verb in _PLAY:
            self.bot.double_taps.note(table.id, reply)

    async def _carry_out(self, reply: Reply, table: LiveTable, target: Id) -> None:
        if target.verb not in _STAKE_OR_PLAY or not self.bot.double_taps.is_second(table.id, reply):
            with self.bot.publishers.of(table).look.reveal.ended_by_click():
                await self._do(reply, table, target)

    async def _do(self, reply: Reply, table: LiveTable, target: Id) -> None:
        member = reply.member
        if target.verb in _NEW_BETS:
            table.check_new_bet(reply.places)
        round_id, decision = decisions.read(target)
        # Every id names its round, so one from another table is refused.
        if round_id not in (table.view().round_id, table.view().played_id):
            raise Refusal(Why.STALE)
        if table.place != reply.place and await table.move_to(reply.place):
            await self.bot.publishers.of(table).answer(reply)
            return await reply.tell(wording.OTHER_SETTINGS)
        joined = False
        match target.verb:
            case "amount":
                limits = table.view().settings
                return await reply.ask(
                    screens.bet_form(target.scope, limits.min_bet, limits.max_bet)
                )
            case "cards":
                seen, seat = table.own_view(member.user_id)
                return await reply.tell(wording.own_cards(seen, seat, member.name))
            case "join" | "bet":
                typed = reply.typed(screens.AMOUNT_FIELD) if target.verb == "bet" else None
                await table.do(member, betting.join, typed)
                joined = table.in_play  # if cards came while they typed, it is for the next round
            case "chip":
                await table.do(member, betting.add_chip, round_id, target.number)
            case "twice" | "half":
                await table.do(member, betting.scale, round_id, twice=target.verb == "twice")
            case "clear" | "leave":
                await table.do(member, betting.clear if target.verb == "clear" else betting.leave)
            case "deal":
                joined = not await table.do(member, betting.ready, round_id, reply.interaction.id)
            case action:
                await table.do(member, dealing.act, round_id, decision, Action(action))
        self._note_tap(reply, table, target)
        view = table.view()
        await self.bot.publishers.of(table).answer(reply)
        if table.bank.seals_bets and view.round_id == round_id and not view.in_play:
            own, told = table.own_bet(member.user_id), self.bot.publishers.of(table).look.bets_told
            return await reply.tell_instead(wording.sealed_bet(own), told) if own else None
        return await reply.tell(wording.seated(view, member.user_id, None)) if joined else None


def _again(target: Id, *, private: bool) -> list[layout.Component]:
    if not decisions.table_name(target):
        return [layout.row(screens.play_again(number=int(private)))]
    own = _plugins_answer(target)
    return [layout.row(screens.play_again(own[1]))] if own and own[1] else []


def _closed(target: Id, ordinary: Message) -> Message:
    """What to say of a table that is no longer open."""
    own = _plugins_answer(target)
    return own[0] if own else ordinary


def _plugins_answer(target: Id) -> tuple[Message, str] | None:
    name = decisions.table_name(target).rstrip(digits)
    return next((p.closed_tables[name] for p in plugins.every() if name in p.closed_tables), None)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Table(bot))
