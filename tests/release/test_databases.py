"""Whatever a release stored must open in every later one, and pay what it would have paid."""

import asyncio
import json

import pytest

from bot.features.fairness.service import Sound, examine
from bot.features.fairness.store import evidence, returns
from bot.features.tournaments.store import starting
from bot.store.db.database import open_database
from bot.store.db.schema import metadata
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play import rounds, tables
from bot.tables import keys
from tests.support import samples
from tests.support.offline import read_feed


async def verdicts(location):
    async with open_database(location, owner=False) as database:
        records = await database.read(lambda c: list(rounds.oldest_first(c, samples.GUILD)))
        ids = [json.loads(record)["round"] for record in records]
        return [examine(await database.read(evidence.gather, samples.GUILD, i)) for i in ids]


@pytest.mark.both_databases
@pytest.mark.parametrize("dump", samples.DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_finishes_every_round(dump, location, tmp_path, upcard):
    if location != samples.load(tmp_path / "upcard.db", dump):
        assert upcard("transfer", str(location)).exit_code == 0
    expected = samples.expected(dump)
    assert asyncio.run(samples.finish(location)) == expected
    found = asyncio.run(verdicts(location))
    assert len(found) > len(expected["rounds"])
    assert [verdict for verdict in found if not isinstance(verdict, Sound)] == []


@pytest.mark.both_databases
@pytest.mark.parametrize("dump", samples.DUMPS[:3], ids=lambda dump: dump.stem)
def test_only_the_rounds_that_a_release_had_queued_are_graded(dump, location, tmp_path, upcard):
    sample = samples.load(tmp_path / "upcard.db", dump)
    samples.sql(sample, "DELETE FROM ungraded WHERE id = 2")  # as if it had been graded
    stored = samples.contents(sample)
    [(_, played, voided, *_)] = stored["returns"]
    if location != sample:
        assert upcard("transfer", str(location)).exit_code == 0

    async def graded():
        async with open_database(location, owner=True) as database:
            await read_feed(database)
            total = await database.read(returns.find, samples.GUILD)
            return total.rounds + total.voids

    for _ in range(2):
        assert asyncio.run(graded()) == played + voided + len(stored["ungraded"])


def test_the_newest_sample_has_a_row_in_every_table(tmp_path):
    sample = samples.load(tmp_path / "upcard.db")
    filled = {name for name, rows in samples.contents(sample).items() if rows}
    assert metadata.tables.keys() - filled == {"claims"}  # which SQLite never uses


def test_a_released_weekly_series_keeps_its_next_start(tmp_path):
    sample = samples.load(tmp_path / "upcard.db", samples.FIXTURES / "database-03.sql")

    async def stored_series():
        async with open_database(sample, owner=True) as database:
            return await database.read(starting.series, samples.GUILD)

    series = asyncio.run(stored_series())
    guild = Guild(samples.GUILD, GuildSettings(), samples.NOW)
    assert series.start_after(guild, series.next_start) == series.next_start + 7 * 86_400


def test_a_released_tournaments_tables_and_rounds_name_its_bank(tmp_path):
    sample = samples.load(tmp_path / "upcard.db", samples.FIXTURES / "database-03.sql")
    samples.sql(sample, "UPDATE tables SET snapshot = '{' WHERE channel_id = -6112641403328409767")

    async def migrated():
        async with open_database(sample, owner=True) as database:
            return await database.read(tables.every)

    found = {each.id: (each.bank, each.shown_in) for each in asyncio.run(migrated())}
    for user_id in (800000000000000007, 800000000000000008):
        assert found[keys.of_member(samples.GUILD, user_id, "t").id] == ("tournament:2", None)
    assert found[keys.of_member(samples.GUILD, 800000000000000006).id] == ("", None)
    assert found[103] == ("", 103)
    stored = samples.contents(sample)
    banks = [json.loads(row[5]).get("bank") for row in stored["rounds"]]
    assert sorted(filter(None, banks)) == ["tournament:1", "tournament:1", "tournament:2"]
    assert "smallest_bets" not in str(stored["tables"])
