"""Each table declares whose its rows are, and export, deletion and retention follow from that."""

import json
import re

import pytest
from sqlalchemy import Column, Integer, MetaData, Table, func, select

from bot.features.privacy import service as privacy
from bot.features.roles.delivery import Delivery
from bot.features.roles.store import holdings
from bot.store.chips.wallets import Member
from bot.store.db import schema, timers
from bot.store.db.database import open_database
from bot.store.db.ownership import OnDeletion, Owner, owned_by, ownership_of
from bot.store.guilds import retention
from tests.support import samples
from tests.support.panels import exported
from tests.support.roles import FakeRoles

TABLES = schema.metadata.tables


@pytest.fixture
async def database(sample):
    """A row in every table, and no hand in play."""
    await samples.finish(sample)
    async with open_database(sample, owner=True) as opened:
        yield opened


def rows_naming(connection, table, user_id):
    """How many rows hold the id anywhere at all, whatever the table declares."""
    # The sample's seeds start with a member's id where a real one has the click's.
    named = re.compile(rf"{user_id}(?!:)")
    return sum(bool(named.search(str(tuple(row)))) for row in connection.execute(select(table)))


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_every_table_declares_whose_its_rows_are(table):
    declared = ownership_of(table)
    people = {name for name in table.c.keys() if name in ("user_id", "admin_id")}  # noqa: SIM118
    assert set(declared.member_columns) == people
    if declared.owner is not Owner.MEMBER:
        assert ("guild_id" in table.c) == (declared.owner is Owner.GUILD)


def test_a_table_that_declares_nothing_is_refused():
    Table("badges", metadata := MetaData(), Column("user_id", Integer))
    with pytest.raises(LookupError, match="badges does not declare"):
        owned_by(metadata, Owner.MEMBER)


async def test_a_deletion_leaves_an_id_only_where_the_table_declares_that_it_keeps_it(database):
    people = await database.read(lambda c: c.scalars(select(schema.wallets.c.user_id)).all())
    registry = await samples.resumed(database)

    async def holding():
        return await database.read(
            lambda c: {n for n, t in TABLES.items() if any(rows_naming(c, t, p) for p in people)}
        )

    await registry.join(samples.GUILD, 1, Member(people[0], "Ann"), "5")
    assert await holding() >= {"wallets", "ledger", "rounds", "tables", "fame", "import_rows"}
    for user_id in people:
        await privacy.forget(registry, user_id)
    kept = {"allowances", "challenge_claims", "daily_sales"}
    assert await holding() == {*kept, "member_roles"}  # until those are taken back
    (due,) = await database.read(
        timers.due, database.shards, [holdings.JOB], samples.GUILD, samples.NOW
    )
    await Delivery(registry, FakeRoles()).run(due)
    await registry.context.tasks.stop()
    assert await holding() == kept
    assert {ownership_of(TABLES[name]).on_deletion for name in kept} == {OnDeletion.KEEP}


async def test_an_export_has_the_parts_that_it_was_released_with(database):
    (file,) = (await exported(database, 800_000_000_000_000_001, 2**20)).values()
    assert set(json.loads(file)["servers"][str(samples.GUILD)]) == {
        *("admin_log", "allowances", "drills", "fame", "import_rows", "ledger", "preferences"),
        *("pruned_rounds", "rounds", "stakes", "tallies", "used_phrases", "wallets"),
        *("champions", "entries", "member_roles"),
        *("challenge_claims", "progress", "puzzle_plays", "duel_records", "duel_sides"),
        *("daily_sales", "transfers"),
    }


async def test_a_guilds_deletion_empties_every_table_that_is_kept_by_guild(database):
    def filled(connection):
        return {
            name
            for name, table in TABLES.items()
            if "guild_id" in table.c
            and connection.scalar(select(func.count()).where(table.c.guild_id == samples.GUILD))
        }

    assert len(await database.read(filled)) >= 15
    while await database.write(retention.purge, samples.GUILD):
        pass
    assert await database.read(filled) == set()
