"""Gives restored tables new secrets, since a stored one may have been revealed after the backup."""

from dataclasses import replace

from bot.store.play.tables import StoredTable
from bot.tables import snapshot
from bot.tables.draft import new_secret
from bot.tables.state import round_id


def reseal(stored: StoredTable) -> str:
    """A table's snapshot as it should be after a restore.

    A dealt round keeps its cards. Any other table gets a new secret, and keeps its bets.
    """
    table = snapshot.load(stored)
    if table.in_play:
        return stored.snapshot
    secret = new_secret()
    shoe = replace(table.shoe, id=round_id(secret)) if table.shoe.number == 1 else table.shoe
    # A seed must come after its commitment, so those who were ready press Deal again.
    players = tuple(replace(player, seed=None, fresh_phrase=False) for player in table.players)
    return snapshot.dump(replace(table, secret=secret, shoe=shoe, players=players))
