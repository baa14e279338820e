"""Who is still in a guild. The boards hide those who have left, and those with no name yet."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.store.chips.wallets import find
from bot.store.db import rows, schema, timers
from bot.store.db.schema import fame, tallies, wallets
from bot.store.db.timers import Timer

JOB = "confirm_members"  # its timer's key is the last wallet dealt with, as balance:id


def mark_present(connection: Connection, guild_id: int, names: Mapping[int, str | None]) -> bool:
    """Record who is in the guild, and as whom. None is someone who has left. True if it is news."""
    known = find(connection, guild_id, names).values()
    renamed = [w for w in known if names[w.user_id] not in (None, w.name)]
    for table, whose in (
        (wallets, renamed),
        (fame, [w for w in renamed if w.name == str(w.user_id)]),
    ):
        one = (table.c.guild_id == guild_id) & (table.c.user_id == bindparam("member"))
        if listed := [{"member": w.user_id, "called": names[w.user_id]} for w in whose]:
            connection.execute(update(table).where(one).values(name=bindparam("called")), listed)
    for present in (True, False):
        moved = [w.user_id for w in known if w.present != present == (names[w.user_id] is not None)]
        for table in (wallets, tallies) if moved else ():
            theirs = (table.c.guild_id == guild_id) & table.c.user_id.in_(moved)
            connection.execute(update(table).where(theirs).values(present=present))
    return any(names[w.user_id] != (w.name if w.present else None) for w in known)


def absent(connection: Connection, guild_id: int, most: int) -> list[int]:
    """The richest of those who have left."""
    gone = rows.matching(wallets, {"guild_id": guild_id, "present": False})
    query = select(wallets.c.user_id).where(*gone).order_by(wallets.c.balance.desc())
    return list(connection.scalars(query.limit(most)))


def confirm_soon(connection: Connection, guild_id: int, now: float) -> None:
    """Have Discord asked about a guild's imported members, starting again from the richest."""
    _stop_confirming(connection, guild_id)
    timers.schedule(connection, Timer(JOB, guild_id, int(now)))


def confirm_afresh(connection: Connection, guild_id: int) -> None:
    """Start again if confirming is under way, because the order of the balances has changed."""
    if dues := _stop_confirming(connection, guild_id):
        timers.schedule(connection, Timer(JOB, guild_id, dues[0]))


def next_imported(connection: Connection, timer: Timer, most: int) -> tuple[list[int], str | None]:
    """The richest imported members that this timer has not dealt with, and its next key, if any."""
    column = wallets.c
    query = select(column.balance, column.user_id).filter_by(guild_id=timer.guild_id, visited=False)
    if timer.key:
        balance, user_id = map(int, timer.key.split(":"))
        later = (column.balance < balance) | (column.user_id > user_id)
        query = query.where(column.balance <= balance, later)
    richest = query.order_by(column.balance.desc(), column.user_id).limit(most)
    found = connection.execute(richest).all()
    key = f"{found[-1].balance}:{found[-1].user_id}" if len(found) == most else None
    return [row.user_id for row in found], key


def confirmed(
    connection: Connection, timer: Timer, names: Mapping[int, str | None], following: Timer | None
) -> None:
    """Store Discord's answer and, unless another import has started it again, the timer's place."""
    mark_present(connection, timer.guild_id, names)
    if timers.finish(connection, timer, None) and following:
        timers.schedule(connection, following)


def _stop_confirming(connection: Connection, guild_id: int) -> list[int]:
    """Delete the timer, wherever it has got to. Gives when it was due, if there was one."""
    ours = rows.matching(schema.timers, {"job": JOB, "guild_id": guild_id})
    return list(
        connection.scalars(delete(schema.timers).where(*ours).returning(schema.timers.c.due))
    )
