"""The SQL that walks a large guild, on both databases."""

import pytest

from bot.features.import_export import export
from bot.features.import_export.store import imports, undoing
from bot.features.import_export.store.imports import Status
from bot.features.leaderboard.store import presence
from bot.store.chips import adjustments, ledger, wallets
from bot.store.db.timers import Timer
from bot.store.guilds.settings import Guild, GuildSettings

pytestmark = pytest.mark.both_databases
GUILD = Guild(9, GuildSettings(), 1_800_000_000)
CENTS = {user: 100 * (user % 7) + 500_000 for user in range(1, 61)}


def bring_in(connection):
    job = imports.begin(connection, GUILD.id)
    listed = [(user, "" if user % 2 else "Name", cents) for user, cents in CENTS.items()]
    imports.stage(connection, GUILD.id, job, listed)
    imports.advance(connection, GUILD.id, job, Status.STAGING, Status.APPLYING)
    while imports.work(connection, GUILD, job):
        pass
    return job


async def test_each_imported_member_is_asked_about_once_and_the_richest_first(database):
    await database.write(bring_in)
    for user in range(1, 31):
        await database.write(wallets.welcome, GUILD, wallets.Member(user, "Played"))
    asked, key = [], ""
    while key is not None:
        more, key = await database.read(presence.next_imported, Timer("", GUILD.id, 0, key=key), 3)
        await database.write(presence.mark_present, 9, {u: "N" if u % 3 else None for u in more})
        asked += more
    assert asked == sorted(range(31, 61), key=lambda user: -CENTS[user])


async def test_an_undo_lists_first_those_it_would_leave_with_nothing(database):
    job = await database.write(bring_in)
    await database.write(adjustments.set_many, GUILD, {7: 5_000_000, 14: 9}, ledger.Reason.ADMIN)
    assert await database.read(undoing.changed_since, GUILD, job) == (
        2,
        [(14, "Name", 500_000, 9, 0), (7, "", 500_000, 5_000_000, 4_600_000)],
    )


async def test_an_undo_gives_back_what_an_import_replaced_and_closes_new_wallets(database):
    await database.write(wallets.welcome, GUILD, wallets.Member(7, "Played"))
    job = await database.write(bring_in)
    assert await database.read(adjustments.worths, GUILD.id, CENTS) == CENTS
    await database.write(imports.advance, GUILD.id, job, Status.APPLIED, Status.UNDOING)
    while await database.write(imports.work, GUILD, job):
        pass
    assert await database.read(adjustments.worths, GUILD.id, CENTS) == {7: 100_000}


async def test_an_export_is_whole_or_stops_at_its_limit(database):
    await database.write(bring_in)
    whole = await database.read(export.balances_file, GUILD.id, 10**6)
    assert whole.startswith(b"user_id,name,balance\n6,Name,5006\n13,13,5006\n")
    assert await database.read(export.balances_file, GUILD.id, len(whole)) == whole
    assert await database.read(export.balances_file, GUILD.id, len(whole) - 1) is None
