"""Makes a backup's tables fair to play on, since any of their secrets may have been revealed."""

from collections.abc import Callable
from dataclasses import replace

from bot.store.backup import voids
from bot.store.db.database import Connection
from bot.store.guilds.settings import Guild
from bot.store.play import tables
from bot.tables import recovery, snapshot
from bot.tables.bank import Banks
from bot.tables.draft import new_secret
from bot.tables.state import Table, round_id


def reseal(
    connection: Connection,
    today: Callable[[int], Guild],
    banks: Banks,
    must_leave: Callable[[int, int], bool],
) -> None:
    """Void each round in play, and give the other tables new secrets.

    A table closes too if it knows a member who ``must_leave``, by their guild's id and their own.
    """
    for stored in tables.every(connection):
        table, guild = snapshot.load(stored), today(stored.guild_id)
        if table.in_play or any(must_leave(guild.id, user_id) for user_id in table.user_ids()):
            voided = recovery.void(connection, stored, table.held(), guild, banks(table.bank))
            if voided.channel_id:
                voids.leave_notice(connection, voided)
        else:
            tables.set_snapshot(connection, stored.id, snapshot.dump(_with_new_secret(table)))


def _with_new_secret(table: Table) -> Table:
    secret = new_secret()
    shoe = replace(table.shoe, id=round_id(secret)) if table.shoe.number == 1 else table.shoe
    # A seed must come after its commitment, so those who were ready press Deal again.
    players = tuple(replace(player, seed=None, fresh_phrase=False) for player in table.players)
    return replace(table, secret=secret, shoe=shoe, players=players)
