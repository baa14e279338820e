import pytest

from bot.features.admin import store
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import Guild, GuildSettings


@pytest.mark.both_databases
async def test_a_page_past_the_end_of_the_barred_is_the_last(database):
    def bar_some(connection):
        for n in range(1, store.BARRED_PAGE_SIZE + 3):
            store.bar(connection, Guild(9, GuildSettings(), 0), Member(n, f"M{n}"), n > 1)

    await database.write(bar_some)
    page = await database.read(store.barred_page, 9, 99)
    assert (page.number, page.total, page.entries) == (2, 21, (Member(22, "M22"),))
