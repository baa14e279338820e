"""Members collect their challenges, and their progress is counted again from the stored rounds."""

from collections import Counter, defaultdict
from datetime import date

from bot.features.rewards import counting, service
from bot.features.rewards.store import progress
from bot.store.play import cursors
from tests.simulation.places import GUILDS
from tests.simulation.players import MEMBERS

_REWARD = 10_000  # cents
_EPOCH = date(1970, 1, 1).toordinal()


class Rewards:
    def __init__(self, world):
        self._world = world
        self._paid = Counter()  # by server, member and day

    def collect(self):
        """Each asks twice at once."""
        world, guild = self._world, self._world.chance.choice(GUILDS)

        async def work(member):
            claim = (guild, member.user_id, world.clock.now() // 86_400)
            if granted := await service.collect(world.process.registry, guild, member):
                self._paid[claim] += granted.cents
                assert self._paid[claim] <= 3 * _REWARD, "a challenge was paid twice"
                world.model.gain(guild, member.user_id, granted.cents)
                world.note("challenge paid")

        for member in world.chance.sample(MEMBERS, 2) * 2:
            world.process.ask("collect", lambda member=member: work(member))

    def check(self, connection):
        """Once the feed has caught up."""
        ever, by_day = defaultdict(dict), defaultdict(dict)
        for finished in cursors.unread(connection, "nobody", list(GUILDS), 10**9):
            players = map(int, finished.read()[0]["players"])
            for user, deeds in zip(players, counting.study(finished) or (), strict=False):
                counting.add(ever[finished.guild_id, user], deeds)
                days = by_day[finished.guild_id, user]
                counting.add(days.setdefault(finished.ended // 86_400, {}), deeds)
        for guild in GUILDS:
            for user in (member.user_id for member in MEMBERS):
                found, days = progress.find(connection, guild, user), by_day[guild, user]
                assert found.of_all_time == ever[guild, user], "a round was not counted once"
                assert found.of_day == days.get(max(days, default=0), {}), "nor for its day"
        claimed = "SELECT guild_id, user_id, day, collected FROM challenge_claims"
        for guild, user, day, bits in connection.exec_driver_sql(claimed):
            paid = self._paid[guild, user, day - _EPOCH]
            assert paid == bits.bit_count() * _REWARD, "what was paid is not what was claimed"
