"""Members buy roles from a Discord that is slow, refuses, and drops connections.

Whether a charge is due back is judged by whether the member has the role there.
"""

import asyncio
from collections import defaultdict
from functools import partial
from math import inf

from bot.core.roles import Cause, Problem, Unreachable
from bot.features.roles.store import listings
from bot.features.roles.store.listings import Offer
from tests.simulation.office import ADMIN
from tests.simulation.places import GUILDS
from tests.simulation.players import MEMBERS
from tests.support.roles import FakeRoles

_OFFERS = (Offer(501, 1_100, 1), Offer(502, 2_300, 1), Offer(503, 3_700, None))
_DAY = 86_400
_SLACK = 3_700  # seconds around a role's end: the longest wait between tries, and a slow commit


class _Roles(FakeRoles):
    def __init__(self, world):
        super().__init__()
        self._world = world

    async def step(self, name):
        world = self._world
        if world.closing:
            return
        await asyncio.sleep(world.chance.choice((0, 0, 0.25, 1)))
        if (luck := world.chance.random()) < 0.1:
            world.note(f"no answer: {name}")
            raise Unreachable
        if luck < 0.13 and name.endswith("give"):
            world.crash_due = True
            await asyncio.sleep(1)


class Shopping:
    """A purchase's key is its server, its member and its role."""

    def __init__(self, world):
        self._world, self._chance, self._model = world, world.chance, world.model
        self.roles = _Roles(world)
        self._charged = {}  # the cents and days of each purchase that has yet to end
        self._until = defaultdict(int)

    def stock(self):
        process = self._world.process
        for guild in map(process.registry.context.guild_settings.today, GUILDS):
            for offer in _OFFERS:
                process.loop.finish(process.database.write(listings.add, guild, ADMIN, offer, None))

    def buy(self):
        """Sometimes with a double click, and sometimes with a reset or a deletion close behind."""
        world, process, chance = self._world, self._world.process, self._chance
        guild, member, offer = chance.choice(GUILDS), chance.choice(MEMBERS), chance.choice(_OFFERS)
        refused = chance.random() < 0.3
        self.roles.refusals = {offer.role_id: Problem(Cause.REFUSED)} if refused else {}
        clicks = chance.choice((1, 1, 2))

        async def ask():
            quote = await process.shop.quote(guild, member, offer.role_id)
            assert quote.offer == offer, "the shop quoted other terms than it lists"
            for _ in range(clicks):
                process.ask("buy", partial(process.shop.buy, guild, member, quote))

        process.ask("quote", ask)
        if chance.random() < 0.1:
            process.loop.settle()
            if chance.random() < 0.5:
                world.office.end_season(guild)
            else:
                world.office.forget(member)

    def charged(self, guild, user, agreed):
        key = (guild, user, agreed.offer.role_id)
        assert key not in self._charged, "a role was charged for while it was on its way"
        assert self._until[key] != inf, "a role that was bought for good was sold again"
        shown = max(agreed.until, self._world.clock.now())
        assert self._until[key] < shown + _DAY / 2, "one confirmation bought a role twice"
        self._charged[key] = agreed.offer[1:]
        self._model.gain(guild, user, -agreed.offer.price)

    def ended(self, key):
        if key in self._charged:
            (cents, days), now = self._charged.pop(key), self._world.clock.now()
            if self._has(key):
                self._world.note("role extended" if self._until[key] > now else "role bought")
                self._until[key] = max(now, self._until[key]) + (days or inf) * _DAY
            else:
                self._model.gain(*key[:2], cents)
                self._world.note("role refunded")

    def reset(self, guild):
        for key, (_, days) in self._charged.items():
            if key[0] == guild:
                self._charged[key] = (0, days)

    def forget(self, guild, user):
        for key in [(guild, user, offer.role_id) for offer in _OFFERS]:
            self._charged.pop(key, None)
            if self._until[key] != inf:
                self._until[key] = 0

    def check(self):
        """When Discord has been well for hours."""
        assert not self._charged, f"charges ended in neither role nor refund: {self._charged}"
        now = self._world.clock.now()
        held = {(*who, role) for who, roles in self.roles.held.items() for role in roles}
        for key in held | self._until.keys():
            if abs(self._until[key] - now) > _SLACK:
                assert (key in held) == (self._until[key] > now), f"{key} is not held as paid for"

    def _has(self, key):
        return key[2] in self.roles.held[key[:2]]
