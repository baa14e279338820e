"""Which guilds a process serves. It is the only one that writes their rows."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

_TIME_SHIFT = 22  # Discord shards by the time in a guild's id


@dataclass(frozen=True, slots=True)
class Shards:
    """The shards that one process serves, out of all the bot's."""

    ids: frozenset[int] = frozenset({0})
    count: int = 1

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    @property
    def leads(self) -> bool:
        """Whether this process does what must be done once for the whole bot."""
        return 0 in self.ids

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> _TIME_SHIFT) % self.count in self.ids

    def own(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        if self.share == 1:
            return true()
        shard: ColumnElement[int] = guild_id // 2**_TIME_SHIFT % self.count
        return shard.in_(sorted(self.ids))

    def overlaps(self, other: "Shards") -> bool:
        return self.count != other.count or not self.ids.isdisjoint(other.ids)


EVERY_SHARD = Shards()
