"""How members come by a seat, and give it up: in a channel, in private, or past a full table."""

from functools import partial

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.seating import overflow
from bot.tables import betting, seats
from tests.simulation.witness import down_of, queued, seated


class Seating:
    def __init__(self, world, click):
        self._world, self._chance, self._click = world, world.chance, click

    def join(self, channel, member, amount):
        world, places = self._world, self._world.places
        guild, parent = places.guild_of(channel), places.of(channel).parent_id
        how = {"parent_id": parent, "together": self._chance.choice((None, None, True, False))}

        async def work():
            try:
                table = await world.process.registry.join(guild, channel, member, amount, **how)
            except Refusal as refusal:
                if refusal.why is Why.TABLE_FULL:
                    offer = self._chance.choice((self._overflow, self._overflow, self._queue))
                    offer(channel, member, refusal.facts.get("bet", 0) // CHIP)
                raise
            world.confirmed(table)

        world.process.ask("join", work)

    def in_private(self, channel, member, amount):
        """Open a private table, or show it again in this channel."""
        world, registry = self._world, self._world.process.registry
        guild, place = world.places.guild_of(channel), world.places.of(channel)

        async def work():
            if (table := registry.private(guild, member.user_id)) and table.in_play:
                await table.move_to(place)
            else:
                table = await registry.join(
                    guild, channel, member, amount, parent_id=place.parent_id, private=True
                )
            if not table.closed:
                world.confirmed(table)

        world.process.ask("private", work)

    def sit_out(self, table_id, member):
        def check(table):
            self._round_goes_on(table, member, "sat out mid-hand")
            waited_for = [p.user_id for p in table.view().players if not p.sitting_out]
            assert member.user_id not in waited_for, "someone who sat out is waited for"
            assert not down_of(table.view(), member.user_id), "someone who sat out has a bet down"

        self._click("sit out", table_id, member, check, betting.sit_out)

    def leave(self, table_id, member):
        def check(table):
            self._round_goes_on(table, member, "left mid-hand")
            here = seated(table.view()) + queued(table.view())
            assert member.user_id not in here, "someone who left is still there"

        self._click("leave", table_id, member, check, betting.leave)

    def clear(self, table_id, member):
        def check(table):
            self._round_goes_on(table, member, "cleared mid-hand")
            view = table.view()
            player = view.player(member.user_id)
            assert (player.down_cents, player.ready) == (0, False), "Clear left a bet down"
            assert player.bet_cents == view.settings.min_bet * CHIP, "Clear missed the minimum"

        self._click("clear", table_id, member, check, betting.clear)

    def switch_pace(self, table_id, member, together):
        def check(table):
            self._round_goes_on(table, member, "pace switched mid-hand")
            assert table.view().together == together, "the pace did not switch"

        self._click("pace", table_id, member, check, betting.set_pace, together)

    def _round_goes_on(self, table, member, event):
        before = self._world.witness.views[table.id]
        if before.in_play:
            assert table.view().round == before.round, f"the round changed: {event}"
            if member.user_id in [before.members[s].user_id for s in before.round.waiting_for]:
                self._world.note(event)

    def _overflow(self, channel, member, bet):
        world, full = self._world, self._world.places.of(channel)
        parent = full.parent_id or channel

        async def work():
            table = await overflow.seat(
                world.process.registry,
                world.places.guild_of(channel),
                full,
                member,
                bet or 0,
                old_threads=world.places.threads_in(parent),
                locked_threads=(),
                new_thread=partial(world.places.open_thread, parent),
            )
            if table is None:
                self.in_private(channel, member, str(bet) if bet else None)
                return
            view = table.view()
            assert table.place == full or table.place.parent_id == parent, "seated far away"
            assert member.user_id in seated(view), "an overflow table gave no seat"
            assert not bet or down_of(view, member.user_id) == bet * CHIP, "a bet was left behind"
            world.confirmed(table)

        world.process.ask("overflow", work)

    def _queue(self, channel, member, bet):
        def check(table):
            here = seated(table.view()) + queued(table.view())
            assert member.user_id in here, "the queue did not take someone"

        self._click("queue", channel, member, check, seats.join_queue, bet)
