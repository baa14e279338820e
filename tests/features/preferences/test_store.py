import pytest

from bot.store.chips.wallets import Member
from bot.store.db.shards import Shards
from bot.store.guilds import preferences
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.preferences import Preferences
from bot.store.guilds.settings import GuildSettings

OURS, THEIRS = 2 << 22, 3 << 22


@pytest.mark.both_databases
async def test_who_wants_pings_is_kept_by_guild_and_by_shard(database):
    guilds = GuildSettingsCache(database, GuildSettings(), lambda: 1_800_000_000)
    choices = [(OURS, 1, True), (OURS, 2, True), (OURS, 2, False), (THEIRS, 3, True)]
    for guild_id, user_id, ping in choices:
        member = Member(user_id, "Ann")
        await guilds.preferences.change(guilds.today(guild_id), member, ping=ping)
    assert [guilds.preferences.of(OURS, n).ping for n in (1, 2, 3)] == [True, False, False]
    assert list(await database.read(preferences._every, Shards(frozenset({0}), 2))) == [OURS]
    await guilds.load()
    assert [guilds.preferences.of(OURS, n) for n in (1, 2)] == [Preferences(True), Preferences()]
