"""The migration that hides the bare ids which the first release's imports put on the boards."""

from sqlalchemy import select

from bot.features.leaderboard.store import presence
from bot.store.db import schema, timers
from bot.store.db.database import open_database
from tests.support import samples


async def test_bare_ids_are_hidden_and_left_to_be_confirmed(tmp_path):
    path = samples.load(tmp_path / "upcard.db", samples.DUMPS[0])
    # All but the first have played, so an id is their nickname.
    first = "(SELECT MIN(user_id) FROM wallets)"
    samples.sql(
        path, f"UPDATE wallets SET name = user_id, present = 1, visited = user_id > {first}"
    )
    async with open_database(path, owner=True) as database:
        listed = select(schema.wallets.c.present).order_by(schema.wallets.c.user_id)
        imported, *played = await database.read(lambda c: c.scalars(listed).all())
        assert (imported, set(played)) == (False, {True})
        [timer] = await database.read(
            timers.due, database.shards, [presence.JOB], samples.GUILD, samples.NOW
        )
        asked, _ = await database.read(presence.next_imported, timer, 9)
        assert asked == await database.read(presence.absent, samples.GUILD, 9)
