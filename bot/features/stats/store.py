"""Reads a member's history and profit. The rounds' own commit writes them."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.store.db.schema import plays
from bot.store.play import rounds

PAGE_SIZE = 8


@dataclass(frozen=True, slots=True)
class History:
    """One page of a member's rounds, newest first."""

    number: int
    last: int
    played: tuple[rounds.Played, ...]
    pruned: int  # how many older rounds are no longer kept


def history(connection: Connection, guild_id: int, user_id: int, number: int) -> History:
    count, _ = rounds.latest(connection, guild_id, user_id)
    pruned = rounds.count_pruned(connection, guild_id, user_id)
    last = max(1, -(-(count - pruned) // PAGE_SIZE))
    number = min(max(number, 1), last)
    newest = count - (number - 1) * PAGE_SIZE
    most = min(PAGE_SIZE, newest - pruned)
    return History(
        number, last, rounds.newest_first(connection, guild_id, user_id, newest, most), pruned
    )


def profit_curve(
    connection: Connection, guild_id: int, user_id: int, points: int
) -> list[tuple[int, int]]:
    """The profit after evenly spaced rounds, from none to the latest."""
    count, _ = rounds.latest(connection, guild_id, user_id)
    sampled = {count * step // points for step in range(points + 1)}
    query = select(plays.c.number, plays.c.profit).where(
        plays.c.guild_id == guild_id, plays.c.user_id == user_id, plays.c.number.in_(sampled)
    )
    return [(0, 0), *sorted((row.number, row.profit) for row in connection.execute(query))]
