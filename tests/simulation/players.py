"""What members do at tables: clicks on whatever their screen shows, however old."""

from functools import partial

from blackjack import Action
from bot.core.refusals import Refusal, Why
from bot.store.chips.wallets import Member
from bot.store.db.errors import StoreUnavailable
from bot.tables import betting, dealing
from tests.simulation.places import CHANNELS, GUILDS, SMALL
from tests.simulation.seating import Seating
from tests.simulation.witness import queued, seated

MEMBERS = [Member(user, f"P{user}") for user in range(1, 10)]
_AMOUNTS = (
    None,
    None,
    None,
    "5",
    "5",
    "10",
    "15",
    "15",
    "20",
    "77",
    "half",
    "all",
    "max",
    "0",
    "x",
)
_LIKING = {Action.SPLIT: 30, Action.DOUBLE: 2, Action.HIT: 4, Action.STAND: 4}


def _decision(view):
    """As a button's id carries it."""
    return view.decisions or view.decision


class Players:
    def __init__(self, world):
        self._world, self._chance = world, world.chance
        self._latest = None
        self._seating = Seating(world, self._click)
        self._join = self._seating.join

    def play(self):
        """Whatever moves one of the tables on."""
        channel, view = self._look()
        if view is None:
            self.join(channel)
        elif view.in_play:
            self._move(channel, view, self._chance.choice(view.round.waiting_for))
        else:
            due = [p.user_id for p in view.players if not (p.ready or p.sitting_out)]
            other = self._world.witness.owners[channel] or self._anyone().user_id
            self._ready(channel, view, self._chance.choice(due or [other]))

    def play_alone(self, table_id, view, member):
        """At a tournament's table. Bets differ, so that not every stack ties."""
        if view.in_play:
            self._move(table_id, view, 0)
            return
        if self._chance.random() < 0.6:
            in_time = partial(self._world.witness.bet, round_id=view.round_id)
            chip = (betting.add_chip, view.round_id, self._chance.choice(view.settings.chips))
            self._click("chip", table_id, member, in_time, *chip)
        self._ready(table_id, view, member.user_id)

    def join(self, channel=None):
        channel = channel or self._chance.choice(list(CHANNELS))
        self._join(channel, self._anyone(), self._chance.choice(_AMOUNTS))

    def in_private(self):
        """A few members, so that each comes back to their table from other channels."""
        channel, member = self._chance.choice(list(CHANNELS)), self._chance.choice(MEMBERS[:2])
        self._seating.in_private(channel, member, self._chance.choice(_AMOUNTS))

    def change_seat(self):
        """What a public table's More… offers, whatever is going on."""
        table_id, view = self._look()
        if view is None or view.private or not view.players:
            return
        member = MEMBERS[self._chance.choice(seated(view) + queued(view)) - 1]
        switch = partial(self._seating.switch_pace, together=not view.together)
        self._chance.choice((self._seating.sit_out, self._seating.leave, switch))(table_id, member)

    def everywhere(self):
        """One wallet at all of a server's tables at once."""
        member, guild = self._anyone(), self._chance.choice(GUILDS)
        self.at_every_table(member, guild, self._chance.choice(("half", "all", "20")))

    def at_every_table(self, member, guild, amount):
        for channel in CHANNELS:
            if CHANNELS[channel] == guild:
                self._join(channel, member, amount)
        if member in MEMBERS[:2]:
            self._seating.in_private(SMALL[guild], member, amount)
        if self._chance.random() < 0.5:
            self._world.process.loop.read_ahead()

    def all_at_once(self):
        channel, view = self._look()
        if view and view.in_play:
            for seat in range(len(view.members)):
                self._move(channel, view, seat)
            return
        if view and view.private:
            return
        seven = self._chance.sample(MEMBERS, 7)
        for member in seven:
            self._join(channel, member, "10")
        for member in seven if view else ():
            self._ready(channel, view, member.user_id)

    def all_join(self, channel):
        for member in MEMBERS:
            self._join(channel, member, "10")

    def all_click(self, channel, view):
        """Everyone whom this view waits for."""
        if view.in_play:
            for seat in view.round.waiting_for:
                self._move(channel, view, seat)
        else:
            for user in seated(view):
                self._ready(channel, view, user)

    def fiddle(self):
        """Any button, by anyone."""
        channel, view = self._look()
        if view is None:
            return
        witness = self._world.witness
        member = MEMBERS[witness.owners[channel] - 1] if view.private else self._anyone()
        chip = self._chance.choice(view.settings.chips)

        def added(table):
            witness.bet(table, view.round_id)
            witness.added(table, member.user_id, chip)

        if view.in_play and self._chance.random() < 0.7:
            seat = self._chance.choice(view.round.waiting_for)
            asking = (dealing.ask_hint, view.round_id, _decision(view))
            self._click("hint", channel, view.members[seat], lambda _: None, *asking)
            self._move(channel, view, self._chance.randrange(len(view.members)), list(Action))
            return
        request = (betting.add_chip, view.round_id, chip)
        self._chance.choice(
            (
                lambda *where: self._click("chip", *where, added, *request),
                partial(self._scale, view=view, twice=True),
                partial(self._scale, view=view, twice=False),
                self._seating.clear,
                self._seating.leave,
            )
        )(channel, member)

    def again(self):
        """A double click, or another try after no answer."""
        if self._latest:
            self._world.note("duplicate")
            self._latest()

    def race_the_clock(self):
        world = self._world
        waiting = [(v.deadline, c) for c, v in world.witness.views.items() if v.in_play]
        deadline, channel = min(waiting, default=(0, None))
        if 0 < (left := deadline - world.clock.now()) <= 60:
            world.process.loop.wait(left)
            view = world.witness.views.get(channel)
            if view and view.in_play and view.deadline == deadline:
                if self._chance.random() < 0.5:
                    world.process.loop.spin(1)  # the timer first
                world.note("race with a timeout")
                self._move(channel, view, self._chance.choice(view.round.waiting_for))

    def straggle(self):
        """Together, one seat draws late while the others' clocks run out."""
        world = self._world
        views = world.witness.views.items()
        shared = [(c, v) for c, v in views if v.decisions and len(v.round.waiting_for) > 1]
        if shared:
            channel, view = self._chance.choice(shared)
            world.process.loop.wait(4)
            self._move(channel, view, self._chance.choice(view.round.waiting_for), [Action.HIT])
            world.process.loop.wait(min(60, max(0, view.deadline - world.clock.now()) + 1))

    def slip_in(self, request):
        """Sit down somewhere, in the middle of a request that has to find all one's seats."""
        loop = self._world.process.loop
        loop.settle()
        request()
        loop.stir(self._chance.randrange(9), turns=(-1,))
        channel, amount = self._chance.choice(list(CHANNELS)), self._chance.choice((None, "10"))
        self._join(channel, self._world.office.dealing_with, amount)
        loop.read_ahead()

    def _anyone(self):
        if self._chance.random() < 0.3:
            return self._world.office.dealing_with
        member = self._chance.choice(MEMBERS)
        return Member(member.user_id, "Renamed") if self._chance.random() < 0.02 else member

    def _look(self):
        """A table's id, and what its screen shows. With nothing to show, a channel to join in."""
        views, screens = self._world.witness.views, self._world.screens.shown
        others = [each for each in views if each not in CHANNELS and screens[each]]
        channel = self._chance.choice(
            others if others and self._chance.random() < 0.25 else list(CHANNELS)
        )
        shown = screens[channel]
        if not shown or channel not in views:
            return channel, None
        return channel, self._chance.choice(shown) if self._chance.random() < 0.1 else shown[-1]

    def _scale(self, channel, member, view, twice):
        witness, spare = self._world.witness, []

        def scale(draft, who):
            # Another table may have moved the wallet by the time that this is confirmed.
            spare.append(min(who.free, draft.room.get(who.user_id, who.free)))
            betting.scale(draft, who, view.round_id, twice=twice)

        def check(table):
            witness.bet(table, view.round_id)
            witness.scaled(table, member.user_id, spare[-1], twice=twice)

        self._click("twice" if twice else "half", channel, member, check, scale)

    def _ready(self, channel, view, user):
        check = partial(self._world.witness.readied, user=user, round_id=view.round_id)
        request = (betting.ready, view.round_id, self._chance.getrandbits(60))
        self._click("deal", channel, MEMBERS[user - 1], check, *request)

    def _move(self, channel, view, seat, among=None):
        among = among or [action for action, _ in view.round.seats[seat].offers] or [Action.STAND]
        (action,) = self._chance.choices(among, [_LIKING.get(each, 1) for each in among])
        member, move = view.members[seat], (view.round_id, _decision(view), action)

        def check(table):
            self._world.witness.moved(table, member.user_id, *move)

        def stale(table):
            self._world.witness.called_stale(table, member.user_id, *move)

        self._click(action.value, channel, member, check, dealing.act, *move, stale=stale)

    def _click(self, name, channel, member, check, *request, stale=None):
        world = self._world

        async def work(table):
            try:
                await table.do(member, *request)
            except Exception as error:
                if not table.closed:
                    world.witness.unchanged(table)
                    if isinstance(error, StoreUnavailable):
                        world.witness.watches[channel].click_failed(world.clock.now())
                    elif stale and isinstance(error, Refusal) and error.why is Why.STALE:
                        stale(table)
                raise
            check(table)
            world.witness.kept_queue(table, member.user_id)
            world.confirmed(table)

        def click():
            if table := world.process.registry.at(channel):
                world.process.ask(name, partial(work, table))

        self._latest = click
        click()
