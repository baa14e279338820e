"""What members and admins do away from a table, whatever is going on at it."""

from functools import partial

from bot.features.admin.service import AdminActions
from bot.features.admin.store import How
from bot.features.economy import service as economy
from bot.features.fairness.store import phrases
from bot.features.import_export.readers import read_balances
from bot.features.import_export.service import quietly
from bot.features.limits import service as limits
from bot.features.privacy import service as privacy
from bot.features.seasons import service as seasons_service
from bot.store.chips.wallets import Phrase
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from tests.simulation.inspection import STRANGER
from tests.simulation.places import CHANNELS, GUILDS, SMALL
from tests.simulation.players import MEMBERS

ADMIN = 99
_RULES = (
    {"preset": "classic"},
    {"preset": "casino"},
    {"preset": "vegas"},
    {"preset": "single-deck", "penetration": 0.6},
)
_SETTINGS = {
    "rules": _RULES,
    "min_bet": (1, 5, 10),
    "max_bet": (100, 10_000),
    "seats": (3, 7, 7, 7),
    "turn_seconds": (10, 30),
    "lone_turn_seconds": (20, 300),
    "pace": ("turns", "together"),
    # A small channel's own. Its threads inherit them, and a private table takes them on there.
    "channel_settings": (
        {"seats": 2},
        {"seats": 2, "min_bet": 10},
        {"seats": 3, "pace": "together", "turn_seconds": 15},
    ),
}


class Office:
    """Each method starts a request, and tells the model of it if it is confirmed."""

    def __init__(self, world):
        self._world, self._chance, self._model = world, world.chance, world.model
        self.dealing_with = MEMBERS[0]  # who clicks more than others, to race their own request
        self._importing = set()  # the members in a file that is being previewed

    def daily(self):
        guild, member = self._someone()
        claim = (guild, member.user_id)

        async def work():
            day = self._world.clock.now() // 86_400
            granted = await economy.daily(self._process.registry, guild, member)
            assert (claim, day) not in self._model.dailies, "two bonuses in a day"
            self._model.dailies.add((claim, day))
            self._model.gain(*claim, granted.cents)

        self._process.ask("daily", work)

    def rescue(self):
        guild = self._chance.choice(GUILDS)
        member = min(MEMBERS, key=lambda each: self._model.worth[guild, each.user_id])

        async def work():
            granted = await economy.rescue(self._process.registry, guild, member, 5)
            self._model.gain(guild, member.user_id, granted.cents)

        self._process.ask("rescue", work)

    def give(self):
        (guild, giver), receiver = self._someone(), self._chance.choice(MEMBERS)
        amount = self._chance.choice(("5", "77", "half", "all"))

        async def work():
            give = partial(economy.give, self._process.registry)
            cents = await give(guild, giver, receiver, amount, account_made=0, joined=0)
            assert not amount.isdigit() or cents == int(amount) * 100
            self._model.gain(guild, giver.user_id, -cents)
            self._model.gain(guild, receiver.user_id, cents)

        self._process.ask("gift", work)

    def take_a_break(self, member=None):
        user, seconds = (member or self._someone()[1]).user_id, self._chance.choice((30, 300))

        async def work():
            until = await limits.start_break(self._process.registry, user, seconds)
            self._model.breaks[user] = max(until.timestamp(), self._model.breaks.get(user, 0))
            for guild in GUILDS:
                self._world.referee.withdraw(guild, user, "break")

        self._process.ask("break", work)

    def limit(self):
        guild, member = self._chance.choice(GUILDS), self._chance.choice(MEMBERS[:3])
        cents = self._chance.choice((None, 5_000, 100_000))
        work = partial(limits.set_loss_limit, self._process.registry, guild, member, cents)
        self._process.ask("limit", work)

    def forget(self, member=None):
        user = (member or self._someone()[1]).user_id
        process = self._process

        async def work():
            await privacy.forget(process.registry, user)

        if user not in self._importing:
            self._world.duels.asked_to_forget(user)
            process.ask("forget", work, in_stages=True)

    def phrase(self):
        (guild, member), registry = self._someone(), self._process.registry
        phrase = Phrase(f"words {self._chance.randrange(100)}")
        today = registry.context.guild_settings.today(guild)
        work = partial(
            change_in_bulk,
            registry.context,
            lambda: [table for table in registry.tables(guild) if table.knows(member.user_id)],
            partial(betting.reseed, user_id=member.user_id, phrase=phrase),
            partial(phrases.keep, guild=today, member=member, phrase=phrase),
        )
        self._process.ask("phrase", work)

    def adjust(self):
        (guild, member), how = self._someone(), self._chance.choice([*How, How.GIVE])
        self.adjust_by(guild, member, how, self._chance.choice((0, 700, 60_000, 150_000)))

    def adjust_by(self, guild, member, how, cents):
        async def work():
            await self._manager(guild).adjust(member, how, cents)
            self._model.adjust(guild, member.user_id, how, cents)

        self._process.ask(f"admin {how}", work)

    def bar(self, guild=None, barred=None):
        guild = guild or self._chance.choice(GUILDS)
        barred = self._chance.random() < 0.4 if barred is None else barred

        async def work():
            if await self._manager(guild).bar(MEMBERS[-1], barred):
                self._world.referee.bar(guild, MEMBERS[-1].user_id, barred)

        self._process.ask("bar" if barred else "unbar", work)

    def configure(self, guild=None, name=None):
        guild = guild or self._chance.choice(GUILDS)
        name = name or self._chance.choice(list(_SETTINGS))
        changes = {name: self._chance.choice(_SETTINGS[name])}
        if name == "channel_settings":
            changes = {name: {str(SMALL[guild]): changes[name]}}
        self.change(guild, **changes)

    def change(self, guild, **changes):
        self._model.settings.setdefault(guild, {})

        async def work():
            await self._manager(guild).configure(**changes)
            self._model.settings[guild] |= changes

        # One at a time, because two may be confirmed in another order than they were made in.
        if not self._under_way("configure"):
            self._process.ask("configure", work)

    def close(self):
        channel = self._chance.choice(list(CHANNELS))
        if self._chance.random() < 0.5:
            work = partial(self._manager(CHANNELS[channel]).close_table, channel)
            self._process.ask("admin close", work)
        elif tables := self._process.registry.tables():
            self._process.ask("channel deleted", self._chance.choice(tables).close)

    def end_season(self, guild=None):
        guild, reset = guild or self._chance.choice(GUILDS), self._chance.random() < 0.7
        number = self._model.seasons[guild]

        async def work():
            await seasons_service.end(self._process.registry, guild, ADMIN, number, reset=reset)
            self._model.end_season(guild, reset)
            if reset:
                self._world.referee.reset(guild)
                self._world.duels.reset(guild)
                self._world.shopping.reset(guild)

        self._process.ask("season reset" if reset else "season kept", work)

    def bring_in(self):
        guild, importer = self._chance.choice(GUILDS), self._process.importer
        witness = self._world.witness
        views = [view for each, view in witness.views.items() if witness.guilds[each] == guild]
        seated = sorted({player.user_id for view in views for player in view.players})[:3]
        if self._under_way("preview") or self._under_way("forget"):
            return
        listed = {user: self._chance.choice((3, 70, 2_000)) for user in seated}
        rows = "".join(f"{user},{chips}\n" for user, chips in (listed | {STRANGER: 5}).items())

        async def preview():
            self._importing = set(listed)
            try:
                parsed = read_balances(f"id,balance\n{rows}".encode(), guild)
                job = (await importer.preview(guild, parsed, quietly)).job_id
            finally:
                self._importing = set()
            self._model.preview(job, guild, {user: chips * 100 for user, chips in listed.items()})
            for _ in range(2):
                self._process.ask("import", partial(importer.apply, guild, job, ADMIN, quietly))

        self._process.ask("preview", preview, in_stages=True)

    def undo_import(self):
        guild, importer = self._chance.choice(GUILDS), self._process.importer

        async def work():
            await importer.undo(guild, (await importer.latest(guild)).id, ADMIN, quietly)

        self._process.ask("undo", work)

    @property
    def _process(self):
        return self._world.process

    def _under_way(self, name):
        return any(request.name == name for request in self._process.requests.values())

    def _someone(self):
        self.dealing_with = self._chance.choice(MEMBERS)
        return self._chance.choice(GUILDS), self.dealing_with

    def _manager(self, guild):
        return AdminActions(self._process.registry, guild, ADMIN)
