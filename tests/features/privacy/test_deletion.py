"""A deletion is refused untouched, or it is completed."""

import asyncio
from unittest.mock import patch

import pytest
from sqlalchemy import func, select

from bot.core.refusals import Refusal
from bot.features.economy import service as economy
from bot.features.privacy import service
from bot.features.privacy.store import deletion
from bot.maintenance.shard_requests import poll
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.db import schema
from bot.store.db.database import StoreUnavailable
from bot.tables import betting
from bot.tables.snapshot import held_by
from tests.support.offline import registry_on

pytestmark = pytest.mark.both_databases
ANN, ROUNDS = Member(1, "Ann"), 7


@pytest.fixture
async def registry(database, rig, monkeypatch):
    """Ann has a history of several batches."""
    monkeypatch.setattr(deletion, "BATCH", 2)
    monkeypatch.setattr(deletion, "_ENTRIES_AT_ONCE", 4)
    made = registry_on(database)
    for _ in range(ROUNDS):
        rig("A K", dealer="T 9")
        await deal(made)
    yield made
    await made.context.tasks.stop()
    assert await database.read(faults, held_by) == []


async def deal(registry):
    table = await registry.join(9, 100, ANN, "10")
    await table.do(ANN, betting.ready, table.view().round_id, 1)


async def rows_of_ann(database):
    tables = (schema.plays, schema.ledger, schema.wallets, schema.errands)
    queries = [select(func.count()).where(table.c.user_id == 1) for table in tables]
    return await database.read(lambda connection: list(map(connection.scalar, queries)))


async def test_with_a_hand_in_play_nothing_is_touched(registry, database, rig):
    rig("T 6", dealer="T 9")
    await deal(registry)
    before = await rows_of_ann(database)
    with pytest.raises(Refusal, match="HAND_IN_PLAY"):
        await service.forget(registry, ANN.user_id)
    assert await rows_of_ann(database) == before == [ROUNDS, 2 * ROUNDS + 2, 1, 0]


async def test_no_hand_can_be_dealt_while_it_runs(registry, database):
    deleting = asyncio.create_task(service.complete(registry, await service.decide(registry, 1)))
    with pytest.raises(Refusal, match="BEING_DELETED"):
        await deal(registry)
    await deleting
    assert await rows_of_ann(database) == [0, 0, 0, 0]
    assert (await registry.join(9, 100, ANN, None)).seats(ANN.user_id)


@pytest.mark.parametrize("step", ["leave_rounds", "leave_ledger"])
async def test_one_that_was_killed_is_finished_at_the_next_start(registry, database, step):
    real, batches = getattr(deletion, step), iter([True, True])

    def dying(*arguments, **options):
        if not next(batches, False):
            raise EOFError
        return real(*arguments, **options)

    with patch.object(deletion, step, dying), pytest.raises(EOFError):
        await service.forget(registry, ANN.user_id)
    assert await database.read(faults, held_by) == []
    assert (await rows_of_ann(database))[2:] == [1, 1]

    restarted = registry_on(database)
    await restarted.restore()
    await poll(restarted)
    assert await rows_of_ann(database) == [0, 0, 0, 0]


async def test_no_chips_are_given_only_to_be_forfeited(registry):
    await service.decide(registry, ANN.user_id)
    with pytest.raises(Refusal, match="BEING_DELETED"):
        await economy.daily(registry, 9, ANN)
    with pytest.raises(Refusal, match="CANNOT_RECEIVE"):
        await economy.give(registry, 9, Member(2, "Bob"), ANN, "5", account_made=-1e9, joined=-1e9)


async def test_it_outlasts_a_failure_of_the_database(registry, database, monkeypatch):
    monkeypatch.setattr(service, "_RETRY_SECONDS", 0)
    with patch.object(deletion, "leave_ledger", side_effect=[StoreUnavailable("full"), False]):
        await service.forget(registry, ANN.user_id)
    assert await rows_of_ann(database) == [0, 0, 0, 0]


async def test_a_repeat_does_not_delete_what_came_after(registry, database):
    first, second = [await service.decide(registry, ANN.user_id) for _ in range(2)]
    await service.complete(registry, first)
    await registry.join(9, 100, ANN, None)
    await service.complete(registry, second)
    assert await database.read(wallets.find, 9, [ANN.user_id])
