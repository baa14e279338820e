"""What ``upcard restore`` carries over from the database that it replaces, and what it voids."""

import asyncio
import re
import shutil
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.features.economy import service as economy
from bot.features.limits import service as limits
from bot.features.limits.store import status
from bot.features.privacy import service as privacy
from bot.features.roles.service import Shop
from bot.features.roles.store import holdings, listings
from bot.features.tournaments.store import entries, stored
from bot.store.backup import identity
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.db import sqlite_file
from bot.store.db.database import named, open_database
from bot.store.guilds import admin_log
from bot.store.play import rounds, tables
from bot.tables import betting, snapshot
from tests.support import samples
from tests.support.damage import HARMS
from tests.support.make_sample import HAL
from tests.support.offline import registry_on
from tests.support.roles import FakeRoles
from tests.support.samples import GUILD, NOW

ANN, BOB, CAT = (Member(700_000_000_000_000_000 + n, f"Member {n} of three") for n in (1, 2, 3))
CARRIED = "were carried over"
DAY = 86_400


class Casino:
    """A host's database, with the bot's services started on it between commands."""

    def __init__(self, location, upcard):
        self.location, self._upcard = location, upcard

    def command(self, *arguments):
        result = self._upcard(*arguments, env={"UPCARD_DATABASE": named(self.location)})
        assert result.exit_code == 0, result.output
        return result

    def restore(self, file="saved.db"):
        """Returns the file that holds what it replaced."""
        said = self.command("restore", file).stdout
        assert CARRIED in said
        self.command("audit")
        return said.split("kept in ")[1].strip()

    def do(self, *steps):
        """Each step takes the tables' registry. Returns what the last one does."""

        async def run():
            async with open_database(self.location, owner=True) as database:
                registry = registry_on(database, lambda: NOW)
                await registry.context.guild_settings.load()
                _, self.voided = await registry.restore()
                results = [await step(registry) for step in steps]
                await registry.context.tasks.stop()
                return results[-1]

        return asyncio.run(run())

    def read(self, work, *arguments):
        return self.do(lambda registry: registry.context.database.read(work, *arguments))

    def members(self):
        found = self.read(wallets.find, GUILD, [each.user_id for each in (ANN, BOB, CAT)])
        return {Member(user_id, wallet.name) for user_id, wallet in found.items()}


@pytest.fixture
def casino(location, upcard, quick_opening, monkeypatch):
    monkeypatch.setattr(import_module("bot.cli.backup"), "time", SimpleNamespace(time=lambda: NOW))
    return Casino(location, upcard)


def plays(member):
    return lambda registry: economy.daily(registry, GUILD, member)


def returns(member):
    """A deleted member has had the day's bonus, so this opens their wallet in another way."""
    return lambda registry: limits.set_loss_limit(registry, GUILD, member, None)


def deletes(member):
    return lambda registry: privacy.forget(registry, member.user_id)


def standing(member):
    def read(registry):
        guild = registry.context.guild_settings.today(GUILD)
        return registry.context.database.read(status, guild, member.user_id)

    return read


@pytest.mark.both_databases
def test_breaks_loss_limits_and_deletions_outlast_any_number_of_restores(casino, location):
    casino.do(plays(ANN), plays(BOB), lambda r: limits.start_break(r, ANN.user_id, DAY))
    casino.command("backup", "saved.db")
    casino.do(
        lambda r: limits.start_break(r, ANN.user_id, 7 * DAY),
        lambda r: limits.start_break(r, CAT.user_id, DAY),
        lambda r: limits.set_loss_limit(r, GUILD, ANN, 5_000),
        deletes(BOB),
    )
    for _ in range(2):
        casino.restore()
        ann, cat = casino.do(standing(ANN)), casino.do(standing(CAT))
        assert (ann.break_until.timestamp(), ann.loss_limit) == (NOW + 7 * DAY, 5_000)
        assert cat.break_until.timestamp() == NOW + DAY
        assert casino.members() == {ANN}
    assert not isinstance(location, Path) or BOB.name.encode() not in location.read_bytes()


def test_only_a_deletion_since_the_backup_is_repeated_though_all_fall_in_one_week(casino):
    for member in (ANN, BOB):
        casino.do(plays(member), deletes(member), returns(member))
    casino.do(plays(CAT))
    casino.command("backup", "saved.db")
    casino.do(deletes(BOB), returns(BOB), deletes(CAT), returns(CAT))
    replaced = casino.restore()
    assert casino.members() == {ANN}
    casino.restore(replaced)
    assert casino.members() == {ANN, BOB, CAT}


def test_someone_who_came_and_went_since_the_backup_gets_no_second_start(casino):
    casino.do(plays(ANN))
    casino.command("backup", "saved.db")
    casino.do(plays(BOB), deletes(BOB))
    casino.restore()
    casino.do(returns(BOB))
    assert casino.read(wallets.find, GUILD, [BOB.user_id])[BOB.user_id].balance == 0


def test_a_deletion_that_was_cut_short_is_finished(casino):
    casino.do(plays(ANN), plays(BOB))
    casino.command("backup", "saved.db")
    casino.do(lambda registry: privacy.decide(registry, BOB.user_id))
    for _ in range(2):
        casino.restore()
        assert casino.members() == {ANN}


def test_a_deleted_member_leaves_the_backups_tables_rounds_and_log(casino, rig):
    async def deals(registry):
        table = await registry.join(GUILD, 1, BOB, "10")
        rig("T 9", dealer="T 8")
        await table.do(BOB, betting.ready, table.view().round_id, 1)
        await registry.join(GUILD, 2, BOB, "10")
        await registry.join(GUILD, 2, ANN, "10")
        await registry.join(GUILD, 3, BOB, "10", private=True)
        guild = registry.context.guild_settings.today(GUILD)
        await registry.context.database.write(admin_log.note, guild, CAT.user_id, "bar", None)
        await asyncio.to_thread(casino.command, "backup", "saved.db")
        await samples.stand_out(table, BOB)

    casino.do(deals, deletes(BOB), deletes(CAT))
    casino.restore()
    held = {name: repr(rows) for name, rows in samples.contents(casino.location).items()}
    assert [name for name in held if str(BOB.user_id) in held[name]] == ["allowances"]
    assert [name for name in held if str(CAT.user_id) in held[name]] == []
    assert casino.read(wallets.find, GUILD, [ANN.user_id])[ANN.user_id].free == 100_000


def test_no_bet_of_the_backup_stays_down_for_someone_who_has_since_held_back(casino):
    for channel, member in enumerate((ANN, BOB, CAT), 1):
        casino.do(lambda registry, at=channel, who=member: registry.join(GUILD, at, who, "10"))
    casino.command("backup", "saved.db")
    casino.do(
        lambda r: limits.start_break(r, ANN.user_id, DAY),
        lambda r: limits.set_loss_limit(r, GUILD, BOB, 100),
    )
    casino.restore()
    found = casino.read(wallets.find, GUILD, [each.user_id for each in (ANN, BOB, CAT)])
    assert [found[each.user_id].free for each in (ANN, BOB, CAT)] == [100_000, 100_000, 99_000]


@pytest.mark.both_databases
def test_every_member_of_a_busy_server_can_be_deleted_since_the_backup(casino, sample_template):
    """The sample has public, private and tournament rounds in play, fees, titles and roles."""
    saved = Path(shutil.copy(sample_template, "saved.db"))
    everyone = {row[1] for row in samples.contents(saved)["wallets"]}
    casino.do(*(returns(Member(user_id, "Gone")) for user_id in everyone))
    casino.do(*(deletes(Member(user_id, "Gone")) for user_id in everyone))
    casino.restore()
    casino.command("backup", "after.db")
    before, after = samples.contents(saved), samples.contents(Path("after.db"))
    assert all(before[name] for name in ("entries", "tables", "member_roles"))
    ids = re.compile("|".join(f"{each}(?!:)" for each in everyone))  # its clicks have the same ids
    naming = {name for name, rows in after.items() if ids.search(repr(rows))}
    assert naming <= {"allowances", "breaks", "challenge_claims", "daily_sales", "member_roles"}
    assert after["stakes"] == after["wallets"] == set()


def test_a_role_bought_since_the_backup_is_taken_back_with_its_price(casino):
    roles = FakeRoles()

    async def buys(registry, member):
        guild, shop = registry.context.guild_settings.today(GUILD), Shop(registry, roles)
        offer = listings.Offer(5, 2_000, None)
        await registry.context.database.write(listings.add, guild, 1, offer, None)
        await shop.buy(GUILD, member, await shop.quote(GUILD, member, 5))

    async def timer_runs(registry):
        guild = registry.context.guild_settings.today(GUILD)
        for key in await registry.context.database.read(holdings.due, guild, 10):
            await Shop(registry, roles).delivery.attempt(key)

    casino.do(lambda registry: buys(registry, ANN))
    casino.command("backup", "saved.db")
    casino.do(lambda registry: buys(registry, BOB))
    casino.restore()
    casino.do(timer_runs)
    assert [roles.held[GUILD, each.user_id] for each in (ANN, BOB)] == [{5}, set()]


@pytest.mark.parametrize("harm", ["emptied", "beheaded", "deleted", "index overwritten"])
def test_it_says_whether_a_damaged_database_could_be_read(casino, harm):
    casino.do(plays(ANN), plays(BOB))
    casino.command("backup", "saved.db")
    casino.do(deletes(BOB))
    HARMS.get(harm, Path.unlink)(casino.location)
    said, readable = casino.command("restore", "saved.db"), harm == "index overwritten"
    assert (CARRIED in said.stdout, "not carried over" in said.stderr) == (readable, not readable)
    assert casino.members() == ({ANN} if readable else {ANN, BOB})


@pytest.mark.parametrize("dump", samples.DUMPS, ids=lambda dump: dump.stem)
def test_a_deletion_is_read_from_each_older_release(casino, dump):
    shutil.copy(samples.load(casino.location, dump), "saved.db")
    samples.sql(casino.location, "UPDATE allowances SET deleted_week = 1, deleted_season = 1")
    casino.restore()
    assert samples.contents(casino.location)["wallets"] == set()


def test_an_older_releases_backup_stays_the_same_database(sample, casino):
    shutil.copy(sample, "saved.db")
    casino.do(plays(ANN))
    casino.command("backup", "marked.db")
    casino.restore()
    assert sqlite_file.read(sample, identity.load).owns(Path("marked.db"))


@pytest.mark.both_databases
def test_rounds_in_play_are_void_and_the_other_tables_get_new_secrets(casino, sample_template):
    saved = Path(shutil.copy(sample_template, "saved.db"))
    before = {row.id: snapshot.load(row) for row in sqlite_file.read(saved, tables.every)}
    dealt = [table for table in before.values() if table.in_play]
    assert len({(bool(t.private_to), bool(t.bank)) for t in dealt}) == 4  # every kind of table
    casino.command("restore", "saved.db")

    after = {row.id: snapshot.load(row) for row in casino.read(tables.every)}
    assert after.keys() == before.keys() - {table.key.id for table in dealt}
    for new in after.values():
        old = before[new.key.id]
        assert (new.held(), new.play, new.counting_down) == (old.held(), old.play, False)
        assert new.secret != old.secret
        assert new.shoe.id == (new.round_id if new.shoe.number == 1 else old.shoe.id)
    for table in dealt:
        assert casino.read(rounds.find, GUILD, table.round_id).record["void"]
    public = {(table.channel_id, table.round_id) for table in dealt if not table.private_to}
    assert {(each.channel_id, each.round_id) for each in casino.voided} == public

    everyone = {user_id for table in before.values() for user_id in table.user_ids()}
    then = sqlite_file.read(saved, lambda c: wallets.find(c, GUILD, everyone))
    for user_id, wallet in casino.read(wallets.find, GUILD, everyone).items():
        staked = sum(table.held().get(user_id, 0) for table in dealt if not table.bank)
        assert (wallet.free, wallet.balance) == (then[user_id].free + staked, then[user_id].balance)
    assert casino.read(faults, snapshot.held_by) == []


@pytest.mark.parametrize("last_round", [False, True])
def test_a_voided_tournament_round_can_be_played_again(sample, casino, last_round):
    if last_round:
        samples.sql(sample, "UPDATE tournaments SET rounds = 1; UPDATE entries SET finished = 1")
    casino.command("backup", "saved.db")
    casino.restore()
    tournament = casino.read(stored.current, GUILD)
    entry = casino.read(entries.find, tournament, HAL.user_id)
    assert entry.free == entry.stack == tournament.stack * 100
    assert (entry.played, entry.finished, entry.score) == (0, False, entries.NO_PLACE)
