"""The hands that each member gets wrong in /train, weighted by how much practice they need."""

from sqlalchemy import Connection, delete, select

from bot.store.chips import wallets
from bot.store.db import rows
from bot.store.db.schema import drills
from bot.store.guilds.settings import Guild

_PENALTY, _HEAVIEST = 2, 6


def weights(connection: Connection, guild_id: int, user_id: int) -> dict[str, int]:
    theirs = rows.matching(drills, {"guild_id": guild_id, "user_id": user_id})
    query = select(drills).where(*theirs).order_by(drills.c.hand)
    return {row.hand: row.weight for row in connection.execute(query)}


def answered(
    connection: Connection, guild: Guild, member: wallets.Member, hand: str, right: bool
) -> dict[str, int]:
    """Store an answer to a drill.

    A miss takes two right answers to work off. Returns the member's weights.
    """
    wallets.welcome(connection, guild, member)  # so that /mydata finds this guild
    key = {"guild_id": guild.id, "user_id": member.user_id, "hand": hand}
    row = rows.get(connection, drills, key)
    weight = min(_HEAVIEST, (row["weight"] if row else 0) + (-1 if right else _PENALTY))
    if weight > 0:
        rows.put(connection, drills, key, {"weight": weight})
    else:
        connection.execute(delete(drills).where(*rows.matching(drills, key)))
    return weights(connection, guild.id, member.user_id)
