"""Turns to identify with Discord's gateway, among processes that share a PostgreSQL database."""

from sqlalchemy import Connection, extract, func, select

from bot.store.db import metadata


def take(connection: Connection, lane: int, turn_seconds: float) -> float:
    """Take the turn and return 0, or return the seconds for which it is still another's.

    The time is the database's, because the hosts' clocks may differ.
    """
    name = metadata.IDENTIFIED.format(lane=lane)
    last = float(metadata.lock(connection, name, "0"))
    now = float(connection.execute(select(extract("epoch", func.clock_timestamp()))).scalar_one())
    if last <= now < last + turn_seconds:  # a turn dated in the future holds nobody up
        return last + turn_seconds - now
    metadata.remember(connection, name, str(now))
    return 0
