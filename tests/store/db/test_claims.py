"""Processes that share a PostgreSQL database."""

import pytest

from bot.core.errors import AlreadyRunning, HostError
from bot.core.refusals import Refusal
from bot.features.limits import service as limits
from bot.features.privacy import service as privacy
from bot.features.privacy.store import held
from bot.maintenance.shard_requests import carry_out
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.db import metadata, shard_requests, timers
from bot.store.db.database import open_database
from bot.store.db.errors import Superseded
from bot.store.db.postgres import address
from bot.store.db.shards import Shards
from bot.store.guilds import retention
from bot.tables import betting
from bot.tables.snapshot import held_by
from tests.support.offline import registry_on

EVEN, ODD = Shards(frozenset({0}), 2), Shards(frozenset({1}), 2)
# As large as real ids, which a float cannot divide exactly.
EVEN_GUILD, ODD_GUILD = (2**40 + 1 << 22) - 1, 2**40 + 1 << 22
ANN = Member(1, "Ann")


@pytest.fixture
def location(cluster):
    return cluster.new_location()


@pytest.fixture
async def pair(location):
    async with (
        open_database(location, owner=True, shards=EVEN) as even,
        open_database(location, owner=True, shards=ODD) as odd,
    ):
        casinos = registry_on(even), registry_on(odd)
        yield casinos
        for registry in casinos:
            await registry.context.tasks.stop()
        assert await even.read(faults, held_by) == []


def cut_every_connection(cluster):
    cluster.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE application_name = 'upcard'"
    )


@pytest.mark.parametrize("other", [EVEN, Shards(), Shards(frozenset({3}), 4)])
async def test_overlapping_claims_are_refused_until_the_holder_stops(location, other):
    async with open_database(location, owner=True, shards=EVEN):
        with pytest.raises(AlreadyRunning, match="--shards 0 --shard-count 2"):
            async with open_database(location, owner=True, shards=other):
                pass
    async with open_database(location, owner=True, shards=other) as database:
        await database.write(metadata.remember, "a", "1")


async def test_a_holder_that_was_replaced_never_writes_again(location, cluster):
    async with open_database(location, owner=True) as old:
        cut_every_connection(cluster)
        await old.write(metadata.remember, "writer", "old")
        cut_every_connection(cluster)
        async with open_database(location, owner=True) as new:
            await new.write(metadata.remember, "writer", "new")
        # Even though its successor has gone, what it holds in memory is stale.
        with pytest.raises(Superseded):
            await old.write(metadata.remember, "writer", "stale")
        assert old.superseded.is_set()
        assert await old.read(metadata.recall, "writer") == "new"


async def test_each_resumes_and_reconciles_only_its_own(pair):
    for registry, guild in zip(pair, (EVEN_GUILD, ODD_GUILD), strict=True):
        await registry.join(guild, guild, ANN, "5")
    for registry, guild in zip(pair, (EVEN_GUILD, ODD_GUILD), strict=True):
        database = registry.context.database
        resumed, _ = await registry_on(database).restore()
        assert [table.guild_id for table, _ in resumed] == [guild]
        await database.write(retention.reconcile, database.shards, {guild}, 0)
    assert await database.read(timers.page, Shards(), retention.JOB, 0, None, 1) == ([], None)


async def test_a_break_reaches_a_bet_in_the_other_process(pair):
    here, there = pair
    table = await there.join(ODD_GUILD, 1, ANN, "5")
    await limits.start_break(here, ANN.user_id, 86_400)
    with pytest.raises(Refusal, match="ON_BREAK"):
        await table.do(ANN, betting.ready, table.view().round_id, 1)
    await carry_out(there)
    assert not table.seats(ANN.user_id)


async def test_deletion_in_the_other_process_waits_for_a_hand_there(pair, rig):
    here, there = pair
    database = there.context.database
    rig("T 6", dealer="T 9")
    await here.join(EVEN_GUILD, 1, ANN, "5")
    table = await there.join(ODD_GUILD, 2, ANN, "5")
    await table.do(ANN, betting.ready, table.view().round_id, 1)
    await privacy.forget(here, ANN.user_id)
    await carry_out(there)
    assert not await database.read(wallets.find, EVEN_GUILD, [ANN.user_id])
    assert await database.read(wallets.find, ODD_GUILD, [ANN.user_id])

    await table.close()
    await carry_out(there)
    assert not await database.read(wallets.find, ODD_GUILD, [ANN.user_id])
    assert (await database.read(held.entries, ODD_GUILD, ANN.user_id, 0)).rows == []
    assert await database.read(shard_requests.waiting, Shards()) == []


async def test_a_name_that_postgresql_cannot_hold_still_plays(pair):
    table = await pair[0].join(EVEN_GUILD, 1, Member(1, "A\0nn"), "5")
    assert table.seats(1)


@pytest.mark.parametrize(
    "secret", ["upcard:hunter2@{}/missing", "upcard@{}/missing?password=hunter2"]
)
async def test_a_failure_names_the_database_but_not_its_password(cluster, secret):
    url = address("postgresql://" + secret.format(f"127.0.0.1:{cluster.port}"))
    with pytest.raises(HostError, match='"missing" does not exist') as raised:
        async with open_database(url, owner=True):
            pass
    assert "hunter2" not in str(raised.value)


async def test_reading_the_books_never_migrates(location):
    with pytest.raises(HostError, match="start the bot first"):
        async with open_database(location, owner=False):
            pass


async def test_a_database_that_would_fail_later_is_refused_with_its_mend(location, cluster):
    cluster.sql("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    cluster.sql("CREATE ROLE guest LOGIN")
    with cluster.connect(location.database) as connection:
        connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")  # as from version 15
    for unfit, mend in (
        ({"database": "latin"}, "ENCODING 'UTF8'"),
        ({"username": "guest"}, "OWNER"),
    ):
        with pytest.raises(HostError, match=mend):
            async with open_database(location.set(**unfit), owner=True):
                pass
