import asyncio

import pytest
from sqlalchemy import select

from bot.store.backup import pruning
from bot.store.chips import ledger
from bot.store.chips.audit import faults
from bot.store.db import schema
from bot.store.db.database import open_database
from bot.store.db.shards import Shards
from bot.tables.snapshot import held_by
from tests.release.test_databases import verdicts
from tests.support import samples
from tests.support.maintenance import prune_at
from tests.support.offline import read_feed
from tests.support.samples import GUILD, NOW

pytestmark = pytest.mark.both_databases
DAY = 86_400


@pytest.fixture
def played(location, sample, upcard):
    """Several tables that share players. None of its rounds has been graded."""
    if location != sample:
        assert upcard("transfer", str(location)).exit_code == 0
    asyncio.run(samples.finish(location))
    return location


async def rows(database, table):
    query = select(table).order_by(*table.primary_key)
    return await database.read(lambda connection: connection.execute(query).all())


async def sql(database, statement):
    await database.write(lambda connection: connection.exec_driver_sql(statement))


async def prune(database):
    await prune_at(database, NOW + 2 * DAY, keep_days=1)
    assert await database.read(faults, held_by) == []


async def test_it_stops_at_an_ungraded_round_and_those_left_still_verify(played):
    async with open_database(played, owner=True) as database:
        await read_feed(database)
        before, kept = await rows(database, schema.rounds), 8
        await sql(database, f"UPDATE cursors SET read_to = {before[kept - 1].id}")
        await prune(database)
        assert await rows(database, schema.rounds) == before[kept:]
        assert await database.read(pruning.pruned_to, GUILD) == max(r.ended for r in before[:kept])
    assert [verdict for verdict in await verdicts(played) if isinstance(verdict, list)] == []


async def test_only_our_shards_go_and_many_movements_go_in_parts(played, monkeypatch):
    monkeypatch.setattr(ledger, "_FOLDED_AT_ONCE", 12)
    async with open_database(played, owner=True) as database:
        await read_feed(database)
        before, ours = await rows(database, schema.rounds), (GUILD >> 22) % 2
        database.shards = Shards(frozenset({1 - ours}), 2)
        await prune(database)
        assert await rows(database, schema.rounds) == before

        database.shards = Shards(frozenset({ours}), 2)
        batch = await database.read(pruning.Walk(database.shards, (), NOW + 1).step)
        assert not await database.write(pruning.prune, batch)
        await prune(database)
        assert await rows(database, schema.rounds) == []
        left = await rows(database, schema.ledger)
        carried = {row.user_id: row.wallet + row.stake for row in left if row.reason == "carried"}
        later = [row for row in left if row.reason != "carried"]  # a duel's end, and a tournament's
        assert sorted(row.reason for row in later) == [*["closing"] * 4, "duel", "prize", "prize"]
        for row in later:
            carried[row.user_id] += row.wallet
        assert carried == {w.user_id: w.balance for w in await rows(database, schema.wallets)}
