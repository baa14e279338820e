import pytest

from bot.cli.application import AnotherBotsDatabase, mark_ours, owner_of
from bot.store.db.database import open_database


@pytest.mark.both_databases
async def test_the_first_application_keeps_a_database_until_another_adopts_it(location):
    assert await owner_of(location) is None
    async with open_database(location, owner=True) as database:
        await mark_ours(database, 1, adopt=False)
        with pytest.raises(AnotherBotsDatabase):
            await mark_ours(database, 2, adopt=False)
        assert await owner_of(location) == 1
        await mark_ours(database, 2, adopt=True)
    assert await owner_of(location) == 2


async def test_a_database_from_before_owners_were_recorded_is_anyones(sample, tmp_path):
    assert await owner_of(tmp_path / "upcard.db") is None
    async with open_database(tmp_path / "upcard.db", owner=True) as database:
        await mark_ours(database, 9, adopt=False)
    assert await owner_of(tmp_path / "upcard.db") == 9
