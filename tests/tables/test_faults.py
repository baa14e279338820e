"""A slow or failing database, and requests that pass each other on their way to it."""

import asyncio
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.features.admin.service import AdminActions
from bot.features.fairness import service as fairness
from bot.features.fairness.store import evidence
from bot.features.import_export.readers import read_balances
from bot.features.import_export.service import Importer, quietly
from bot.features.import_export.store import imports
from bot.features.privacy import service as privacy
from bot.features.privacy.store import deletion
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.db.database import StoreUnavailable
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.snapshot import held_by
from tests.support.offline import registry_on
from tests.support.writing import held

ANN, BOB = Member(1, "Ann"), Member(2, "Bob")


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
async def registry(database, clock, rig):
    made = registry_on(database, lambda: clock.now)
    yield made
    await made.context.tasks.stop()
    assert await database.read(faults, held_by) == []


def failing_once(target, name, *, after=0):
    real, calls = getattr(target, name), iter([False] * after + [True])

    def call(*arguments):
        if next(calls, False):
            raise StoreUnavailable("the disk is full")
        return real(*arguments)

    return patch.object(target, name, call)


async def test_a_slow_commit_does_not_eat_the_turn(registry, database, clock, rig):
    rig("T 6", dealer="T 9")
    table = await registry.join(9, 100, ANN, "5")
    async with held(database) as queue:
        dealt = await queue(table.do(ANN, betting.ready, table.view().round_id, 1))
        clock.now = 250
    await dealt
    table.seen(table.view())
    await registry.context.tasks.stop()
    assert table.view().deadline == 250 + table.view().settings.lone_turn_seconds


async def test_settings_that_were_stored_are_not_refused(registry, database):
    table = await registry.join(9, 100, ANN, "5")
    with failing_once(database, "write", after=1):
        await AdminActions(registry, 9, 99).configure(min_bet=10)
    assert table.view().settings.min_bet == 5
    await registry.context.tasks.latest()
    assert table.view().settings.min_bet == 10


async def test_an_import_that_was_decided_outlasts_a_failure(registry, database):
    importer = Importer(registry)
    preview = await importer.preview(9, read_balances(b"id,balance\n1,70", 9), quietly)
    with (
        failing_once(imports, "work"),
        patch("bot.features.import_export.service._RETRY_SECONDS", 0),
    ):
        await importer.apply(9, preview.job_id, 99, quietly)
    assert (await database.read(wallets.find, 9, [1]))[1].balance == 7_000


@pytest.mark.parametrize("table_is_open", [True, False])
async def test_a_deletion_finds_a_seat_that_is_being_taken(registry, database, table_is_open):
    if table_is_open:
        await registry.join(9, 100, BOB, "5")
    async with held(database) as queue:
        joined = await queue(registry.join(9, 100, ANN, None))
        deleted = asyncio.create_task(
            change_in_bulk(
                registry.context,
                lambda: [table for table in registry.tables() if table.knows(ANN.user_id)],
                partial(betting.forget, user_id=ANN.user_id),
                partial(
                    deletion.forget,
                    guild=registry.context.guild_settings.today(9),
                    user_id=ANN.user_id,
                ),
            )
        )
        await asyncio.sleep(0)
    await deleted
    assert not (await joined).seats(ANN.user_id)
    await registry.join(9, 100, BOB, "10")


async def test_a_round_verifies_when_a_deletion_was_cut_short(registry, database, rig):
    rig("A K", dealer="T 9")
    table = await registry.join(9, 100, ANN, "5")
    round_id = table.view().round_id
    await table.do(ANN, betting.ready, round_id, 1)
    with patch.object(deletion, "forget", side_effect=EOFError), pytest.raises(EOFError):
        await privacy.forget(registry, ANN.user_id)
    found = await database.read(evidence.gather, 9, round_id)
    assert isinstance(fairness.examine(found), fairness.Sound)
