"""What a member has used up of their cooldowns, caps and limits in one guild.

This outlives the deletion of their data, or deleting would be a way around all of them.
"""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import Connection, select

from bot.store.db import batches, rows
from bot.store.db.schema import allowances
from bot.store.guilds.settings import Guild

# A change of time zone turns the date back by two days at most, since the zones span 26 hours.
# A day that is further ahead than that came from a clock that was wrong.
_ZONE_DAYS = 2


def is_still_current(stored_day: int, today: int) -> bool:
    """A change of time zone can turn the date back, and that must not start a new day."""
    return today <= stored_day <= today + _ZONE_DAYS


@dataclass(frozen=True, slots=True)
class Allowance:
    """One member's cooldowns, caps, limit and bar in one guild.

    Amounts are cents. ``given``, ``received``, ``net`` and ``expected_gain`` are those of ``day``.
    """

    day: int = 0
    given: int = 0
    received: int = 0
    net: int = 0
    loss_limit: int | None = None
    next_loss_limit: int | None = None  # from the next day
    daily_day: int = 0
    daily_streak: int = 0
    rescued_at: int | None = None
    barred: bool = False
    deleted_week: int | None = None  # when they last deleted their data
    deleted_season: int | None = None
    deleted_at_loss: bool = False  # which keeps them off the all-time profit board
    expected_gain: int = 0  # what their bets at shoes that can be counted were worth

    def on(self, day: int) -> "Allowance":
        """As it stands on a day. What a wrong clock dated in the future counts as yesterday's."""
        used = replace(self, daily_day=day - 1) if self.daily_day > day + _ZONE_DAYS else self
        if is_still_current(used.day, day):
            return used
        fresh = replace(used, day=day, given=0, received=0, net=0, expected_gain=0)
        return replace(fresh, loss_limit=used.next_loss_limit)


FIELDS = tuple(field.name for field in fields(Allowance))
_OPEN = batches.inserting(allowances, "guild_id", "user_id", **asdict(Allowance()))


def exists(connection: Connection, guild: Guild, user_id: int) -> bool:
    return rows.get(connection, allowances, _key(guild, user_id)) is not None


def today(connection: Connection, guild: Guild, user_id: int) -> Allowance:
    row = rows.get(connection, allowances, _key(guild, user_id))
    return (Allowance(*(row[name] for name in FIELDS)) if row else Allowance()).on(guild.day)


def save(connection: Connection, guild: Guild, user_id: int, allowance: Allowance) -> None:
    rows.put(connection, allowances, _key(guild, user_id), asdict(allowance))


def open_many(connection: Connection, guild: Guild, user_ids: Collection[int]) -> set[int]:
    """Give these members a blank allowance if they have none. Returns those who had none."""
    theirs = (allowances.c.guild_id == guild.id) & allowances.c.user_id.in_(user_ids)
    new = set(user_ids) - set(connection.scalars(select(allowances.c.user_id).where(theirs)))
    _OPEN(connection, [(guild.id, user_id) for user_id in new])
    return new


def _key(guild: Guild, user_id: int) -> dict[str, int]:
    return {"guild_id": guild.id, "user_id": user_id}
