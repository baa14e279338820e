"""What members do at tables: clicks on whatever their screen shows, however old."""

from functools import partial

from blackjack import Action
from bot.store.chips.wallets import Member
from bot.store.db.errors import StoreUnavailable
from bot.tables import betting, dealing

CHANNELS = {11: 1, 12: 1, 13: 1, 21: 2, 22: 2}  # and their servers
GUILDS = (1, 2)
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


class Players:
    def __init__(self, world):
        self._world, self._chance = world, world.chance
        self._latest = None

    def play(self):
        """Whatever moves one of the tables on."""
        channel, view = self._look()
        if view is None:
            self.join(channel)
        elif view.in_play:
            self._move(channel, view, self._chance.choice(view.round.waiting_for))
        else:
            due = [p.user_id for p in view.players if not (p.ready or p.sitting_out)]
            self._ready(channel, view, self._chance.choice(due or [self._anyone().user_id]))

    def join(self, channel=None):
        channel = channel or self._chance.choice(list(CHANNELS))
        self._join(channel, self._anyone(), self._chance.choice(_AMOUNTS))

    def everywhere(self):
        """One wallet at all of a server's tables at once."""
        member, guild = self._anyone(), self._chance.choice(GUILDS)
        amount = self._chance.choice(("half", "all", "20"))
        for channel in CHANNELS:
            if CHANNELS[channel] == guild:
                self._join(channel, member, amount)
        if self._chance.random() < 0.5:
            self._world.process.loop.read_ahead()

    def all_at_once(self):
        channel, view = self._look()
        if view and view.in_play:
            for seat in range(len(view.members)):
                self._move(channel, view, seat)
            return
        seven = self._chance.sample(MEMBERS, 7)
        for member in seven:
            self._join(channel, member, "10")
        for member in seven if view else ():
            self._ready(channel, view, member.user_id)

    def fiddle(self):
        """Any button, by anyone."""
        channel, view = self._look()
        if view is None:
            return
        member, witness = self._anyone(), self._world.witness
        chip = self._chance.choice(view.settings.chips)

        def added(table):
            witness.bet(table, view.round_id)
            witness.added(table, member.user_id, chip)

        in_time = partial(witness.bet, round_id=view.round_id)
        if view.in_play and self._chance.random() < 0.7:
            seat = self._chance.choice(view.round.waiting_for)
            asking = (dealing.ask_hint, view.round_id, view.decision)
            self._click("hint", channel, view.members[seat], lambda _: None, *asking)
            self._move(channel, view, self._chance.randrange(len(view.members)), list(Action))
            return
        name, check, *request = self._chance.choice(
            (
                ("chip", added, betting.add_chip, view.round_id, chip),
                ("clear", in_time, betting.clear, view.round_id),
                ("leave", in_time, betting.leave, view.round_id),
            )
        )
        self._click(name, channel, member, check, *request)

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
                self._move(channel, view, view.round.waiting_for[0])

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
        channel = self._chance.choice(list(CHANNELS))
        shown = self._world.screens.shown[channel]
        if not shown or channel not in self._world.witness.views:
            return channel, None
        return channel, self._chance.choice(shown) if self._chance.random() < 0.1 else shown[-1]

    def _join(self, channel, member, amount):
        world = self._world

        async def work():
            world.confirmed(
                await world.process.registry.join(CHANNELS[channel], channel, member, amount)
            )

        world.process.ask("join", work)

    def _ready(self, channel, view, user):
        check = partial(self._world.witness.bet, round_id=view.round_id)
        request = (betting.ready, view.round_id, self._chance.getrandbits(60))
        self._click("deal", channel, MEMBERS[user - 1], check, *request)

    def _move(self, channel, view, seat, among=None):
        among = among or [action for action, _ in view.round.seats[seat].offers] or [Action.STAND]
        (action,) = self._chance.choices(among, [_LIKING.get(each, 1) for each in among])
        member, move = view.members[seat], (view.round_id, view.decision, action)

        def check(table):
            self._world.witness.moved(table, member.user_id, *move)

        self._click(action.value, channel, member, check, dealing.act, *move)

    def _click(self, name, channel, member, check, *request):
        world = self._world

        async def work(table):
            try:
                await table.do(member, *request)
            except Exception as error:
                if not table.closed:
                    world.witness.unchanged(table)
                    if isinstance(error, StoreUnavailable):
                        world.witness.watches[channel].click_failed(world.clock.now())
                raise
            check(table)
            world.confirmed(table)

        def click():
            if table := world.process.registry.at(channel):
                world.process.ask(name, partial(work, table))

        self._latest = click
        click()
