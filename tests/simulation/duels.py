"""Members duel, and each duel is followed from its tables' states to what it must pay."""

from dataclasses import dataclass, field
from functools import partial

from blackjack import Action
from bot.features.duels.store.challenges import Challenge
from bot.store.chips.limits import Ages
from bot.tables import betting, dealing
from tests.simulation.backend import FAULTS
from tests.simulation.places import CHANNELS, GUILDS
from tests.simulation.players import MEMBERS

# The promises. They are not imported, so that a change to the product's shows here.
_STACK, _MIN_BET, _EXTRA_ROUNDS = 100_000, 1_000, 3


@dataclass
class Followed:
    """Amounts are cents."""

    guild: int
    stake: int
    rounds: int
    stacks: dict  # by member
    played: int = 0
    paid: bool = False
    leaving: set = field(default_factory=set)  # those who have asked to be deleted

    @property
    def decided(self):
        low, high = sorted(self.stacks.values())
        return low < _MIN_BET or self.played >= self.rounds + _EXTRA_ROUNDS * (low == high)


class Duels:
    def __init__(self, world):
        self._world, self._chance = world, world.chance
        self.views, self.followed = {}, {}  # by the table's id, and by the duel's

    def play(self):
        """Whatever moves a duel on, or else starts one."""
        going = [(i, view) for i, view in self.views.items() if not self._of(view).decided]
        if not going:
            return self.start()
        table_id, view = self._chance.choice(going)
        click = partial(self._click, table_id)
        for seat in view.round.waiting_for if view.in_play else ():
            offers = [action for action, _ in view.round.seats[seat].offers]
            action = self._chance.choice([*offers, Action.STAND])
            click(view.members[seat], dealing.act, view.round_id, view.decision, action)
        for player in () if view.in_play else view.players:
            if self._chance.random() < 0.8:  # or else the clock bets for them
                member = MEMBERS[player.user_id - 1]
                click(member, betting.join, self._chance.choice(("10", "10", "75", "max")))
                click(member, betting.ready, view.round_id, self._chance.getrandbits(60))
        return None

    def start(self):
        """Two accept at once, when the challenge is to anyone."""
        world, process, choice = self._world, self._world.process, self._chance.choice
        channel, (by, *others) = choice(list(CHANNELS)), self._chance.sample(MEMBERS, 3)
        guild, target = CHANNELS[channel], choice((others[0], None))
        asked = Challenge(target, choice(("", "13", "13", "200")), choice((1, 1, 3)))

        async def accept(duel_id, member):
            duel, challenger = await process.duels.accept(guild, duel_id, member, Ages(0, 0))
            process.stage_done()
            place = world.places.of(channel)
            world.confirmed(await process.duels.seat(duel, place, member, challenger, "en"))

        async def offer():
            duel = await process.duels.offer(guild, channel, by, Ages(0, 0), asked)
            for member in others:
                process.ask("duel accepted", partial(accept, duel.id, member))

        process.ask("challenge", offer)

    def meddle(self, how=None):
        """What else can befall a duel."""
        world, office = self._world, self._world.office
        if not (unpaid := [each for each in self.followed.values() if not each.paid]):
            return self.start()
        duel = self._chance.choice(unpaid)
        member = MEMBERS[self._chance.choice(list(duel.stacks)) - 1]
        ways = {
            "break": partial(office.take_a_break, member),
            "deletion": partial(office.forget, member),
            "reset": partial(office.end_season, duel.guild),
            "closing": self._close_one,
            "fault": lambda: world.process.backend.faults.append(self._chance.choice(FAULTS)),
        }
        return ways[how or self._chance.choice(list(ways))]()

    def accepted(self, duel):
        busy = {
            user
            for each in self.followed.values()
            if each.guild == duel.guild_id and not each.paid
            for user in each.stacks
        }
        assert duel.id not in self.followed, "a challenge was accepted twice"
        assert not busy & set(duel.user_ids), "a member is in two duels"
        stacks = dict.fromkeys(duel.user_ids, _STACK)
        self.followed[duel.id] = Followed(duel.guild_id, duel.stake, duel.rounds, stacks)
        for user in stacks:
            self._world.model.gain(duel.guild_id, user, -duel.stake)

    def see(self, table):
        """A state that has been confirmed."""
        view, witness = table.view(), self._world.witness
        duel, self.views[table.id] = self._of(view), view
        if view.round and view.played_id not in witness.rounds:
            assert not duel.decided, "a round was dealt in a duel that was over"
            assert not duel.paid, "a round was dealt in a duel that was paid"
            assert {each.user_id for each in view.members} == set(duel.stacks), "one sat out"
            if not view.in_play:
                nets = [seat.net_cents for seat in view.round.seats]
                witness.rounds[view.played_id] = (duel.guild, nets)
                witness.for_stacks.add(view.played_id)
                duel.played += 1
                for member, net in zip(view.members, nets, strict=True):
                    duel.stacks[member.user_id] += net
        assert not any(p.bet_cents or p.down_cents for p in view.players), "a bet is not sealed"
        if view.closed:
            del self.views[table.id]
        elif not view.in_play:
            shown = {each.user_id: (each.stack, each.over) for each in view.standings}
            due = {user: (cents, duel.decided) for user, cents in duel.stacks.items()}
            assert shown == due, f"a duel is shown as {shown}, and stands at {due}"

    def ended(self, stored):
        """Its timer has run. Only one who is being deleted may lose with the larger stack."""
        if stored and not (duel := self.followed[stored.id]).paid:
            losers = {side.user_id for side in stored.sides if side.result == -1}
            self._pay(duel, losers & duel.leaving)

    def asked_to_forget(self, user):
        for duel in self.followed.values():
            duel.leaving.add(user)

    def forget(self, guild, user):
        for duel in self._unpaid(guild):
            if user in duel.stacks:
                self._pay(duel, {user})

    def reset(self, guild):
        for duel in self._unpaid(guild):
            if duel.stake:
                self._world.note("duel's stakes lost to a reset")
            duel.stake = 0

    def check(self, connection):
        """When every table has had time to close."""
        assert not any(map(self._unpaid, GUILDS)), "a duel never ended"
        left = "SELECT 1 FROM duels WHERE pool != 0 OR status NOT IN ('paid', 'paid_short')"
        assert not connection.exec_driver_sql(left).all(), "a challenge or a stake is left"

    def _pay(self, duel, quitters):
        quitters = set() if duel.decided else quitters
        scores = {user: -1 if user in quitters else cents for user, cents in duel.stacks.items()}
        winners = [user for user, score in scores.items() if score == max(scores.values())]
        for user in winners:
            self._world.model.gain(duel.guild, user, 2 * duel.stake // len(winners))
        duel.paid, how = True, "forfeited" if quitters else "cut short"
        self._world.note(f"duel {'decided' if duel.decided else how}")

    def _unpaid(self, guild):
        return [each for each in self.followed.values() if each.guild == guild and not each.paid]

    def _of(self, view):
        return self.followed[view.bank.number]

    def _close_one(self):
        if self.views:
            table = self._world.process.registry.at(self._chance.choice(list(self.views)))
            self._world.process.ask("channel deleted", table.close)

    def _click(self, table_id, member, *request):
        async def work(table):
            await table.do(member, *request)
            self._world.confirmed(table)

        if table := self._world.process.registry.at(table_id):
            self._world.process.ask("duel click", partial(work, table))
