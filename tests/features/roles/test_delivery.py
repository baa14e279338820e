"""Every charge ends in the role or a refund, once, whatever happens on the way to Discord."""

import asyncio
from contextlib import suppress

import pytest
from sqlalchemy import select

from bot.core.refusals import Refusal, Why
from bot.core.roles import Cause, Problem, Unreachable
from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.privacy import service as privacy
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.service import Shop
from bot.features.roles.store import champions, holdings, listings, sales
from bot.features.roles.store.holdings import DAY, Key
from bot.features.roles.store.listings import Offer
from bot.store.chips import ledger, wallets
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.db import schema, timers
from bot.store.db.shards import Shards
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings
from bot.tables.snapshot import held_by
from tests.support.roles import FakeRoles

GUILD, ADMIN = 3 << 22, 5
WEEKLY, FOREVER, CROWN = (900_000_000_000_000_000 + n for n in range(3))
ANN, BOB = Member(7, "Ann"), Member(8, "Bob")


class Killed(BaseException):
    pass


async def kill():
    raise Killed


async def no_answer():
    raise Unreachable


class Market:
    """A shop with a clock that the test moves, running its timer as the service would."""

    def __init__(self, database):
        self.database, self.now, self.roles = database, 1_800_000_000, FakeRoles()
        # The cap is the starting balance, so any gain takes a refund past it.
        cache = GuildSettingsCache(database, GuildSettings(wallet_cap=1_000), lambda: self.now)
        self.registry = TableRegistry(
            database, Tasks(), cache, TableSettings(), lambda _: None, banks=plugins.bank
        )
        self.shop = Shop(self.registry, self.roles)

    async def write(self, work, *arguments):
        guild = self.registry.context.guild_settings.today(GUILD)
        return await self.database.write(work, guild, *arguments)

    async def buy(self, role=WEEKLY, who=ANN):
        with suppress(Killed):
            return await self.shop.buy(GUILD, who, await self.shop.quote(GUILD, who, role))

    async def wait(self, seconds):
        end = self.now + seconds
        while True:
            due, following = await self.timers()
            for timer in due:
                with suppress(Killed):
                    await self.shop.delivery.run(timer)
            if not due:
                if following is None or following > end:
                    self.now = end
                    return
                self.now = following

    async def timers(self, shards=None):
        ours = (shards or self.database.shards, holdings.JOB)
        return await self.database.read(timers.page, *ours, self.now, None, 9)

    def held(self, who=ANN):
        return self.roles.held[GUILD, who.user_id]

    async def state(self):
        wallet = (await self.database.read(wallets.find, GUILD, [ANN.user_id]))[ANN.user_id]
        return self.held(), wallet.balance // 100

    async def column(self, column):
        return await self.database.read(lambda c: c.scalars(select(column)).all())

    async def crown(self, *winners, title="tournament"):
        await self.write(champions.award, title, [each.user_id for each in winners])
        await self.wait(2)


@pytest.fixture
async def market(database, logs):
    made = Market(database)
    await made.write(wallets.welcome, ANN)
    await made.write(listings.add, ADMIN, Offer(WEEKLY, 30_000, 7), None)
    await made.write(listings.add, ADMIN, Offer(FOREVER, 60_000, None), None)
    await made.write(champions.name_role, ADMIN, "tournament", CROWN, None)
    yield made
    assert await database.read(faults, held_by) == []
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


async def refused(work):
    with pytest.raises((RoleRefusal, Refusal)) as caught:
        await work
    return caught.value.why


@pytest.mark.parametrize("failure", [kill, no_answer])
@pytest.mark.parametrize("step", ["before give", "after give"])
@pytest.mark.parametrize(
    "meanwhile", ["nothing", "deleted", "powerful", "hidden_channel", "left", "given back"]
)
async def test_a_purchase_that_is_cut_short_ends_once(market, failure, step, meanwhile):
    market.roles.at[step] = failure
    await market.buy()
    assert await refused(market.buy()) is Reason.PENDING
    if meanwhile == "deleted":
        market.held().clear()
    if meanwhile in ("deleted", "powerful", "hidden_channel"):
        market.roles.problems[WEEKLY] = Problem(Cause(meanwhile))
    if meanwhile in ("left", "given back"):
        market.roles.leave((GUILD, ANN.user_id), rejoin=meanwhile == "given back")
    by_hand = {WEEKLY} if meanwhile == "given back" else set()
    market.held().update(by_hand)

    await market.wait(DAY)
    sold = meanwhile == "nothing" or (meanwhile, step) == ("hidden_channel", "after give")
    assert await market.state() == (({WEEKLY}, 700) if sold else (by_hand, 1_000))
    reasons = await market.column(schema.ledger.c.reason)
    assert (reasons.count("purchase"), reasons.count("refund")) == (1, not sold)
    await market.wait(7 * DAY)
    assert market.held() == by_hand
    assert await market.column(schema.roles.member_roles.c.user_id) == []
    assert await market.timers() == ([], None)


async def test_an_extension_is_refunded_if_the_role_is_paused_after_the_charge(market):
    await market.buy()
    agreed = await market.shop.quote(GUILD, ANN, WEEKLY)
    await market.write(sales.charge, ANN, agreed)
    market.roles.problems[WEEKLY] = Problem(Cause.HIDDEN_CHANNEL)
    await market.wait(7 * DAY - 1)
    assert await market.state() == ({WEEKLY}, 700)
    await market.wait(2)
    assert market.held() == set()


@pytest.mark.both_databases
@pytest.mark.parametrize("reset", [False, True])
async def test_deleting_a_role_refunds_what_is_unused_and_was_paid_since_any_reset(market, reset):
    await market.write(listings.add, ADMIN, Offer(WEEKLY, 7_000, 7), None)
    await market.buy(FOREVER)
    await market.buy()
    await market.wait(2 * DAY)
    if reset:
        await market.write(sales.note_reset)
    await market.write(listings.add, ADMIN, Offer(WEEKLY, 19_000, 7), None)
    await market.buy()
    await market.wait(6 * DAY)  # half of the twelve days that were left
    _, before = await market.state()
    market.roles.problems = dict.fromkeys((WEEKLY, FOREVER), Problem(Cause.DELETED))
    for _ in range(2):
        await market.shop.review(GUILD)
        await market.wait(2)
    assert (await market.state())[1] - before == (190 / 2 if reset else 600 + (50 + 190) / 2)
    assert await market.column(schema.roles.member_roles.c.user_id) == []


async def test_a_request_that_lands_late_is_not_refunded_as_well(market):
    market.roles.at["before give"] = no_answer
    assert not (await market.buy()).done
    market.roles.refusals[WEEKLY] = Problem(Cause.REFUSED)
    await market.wait(50)
    assert await market.state() == (set(), 700)
    market.held().add(WEEKLY)
    await market.wait(DAY)
    assert await market.state() == ({WEEKLY}, 700)


async def test_a_role_that_discord_never_gives_is_refunded_past_the_wallet_cap(market):
    async def always():
        market.roles.at["before give"] = always
        raise Unreachable

    market.roles.at["before give"] = always
    await market.buy()
    await market.write(ledger.post, [ledger.grant(ANN.user_id, 30_000, ledger.Reason.DAILY)])
    await market.wait(600)
    assert await market.state() == (set(), 1_300)


@pytest.mark.both_databases
async def test_a_confirmation_charges_once_and_only_what_it_showed(market):
    shop = market.shop
    weekly, forever = [await shop.quote(GUILD, ANN, role) for role in (WEEKLY, FOREVER)]
    twice = [shop.buy(GUILD, ANN, weekly) for _ in range(2)]
    first, second = await asyncio.gather(*twice, return_exceptions=True)
    assert (first.until, second.why) == (market.now + 7 * DAY, Reason.BOUGHT_SINCE)

    # There are chips for either, but not for both.
    again = await shop.quote(GUILD, ANN, WEEKLY)
    both = [shop.buy(GUILD, ANN, each) for each in (again, forever)]
    results = await asyncio.gather(*both, return_exceptions=True)
    assert [each.why for each in results if isinstance(each, Exception)] == [Reason.TOO_FEW_CHIPS]
    assert await market.state() in (({WEEKLY}, 400), ({WEEKLY, FOREVER}, 100))

    asked = await shop.quote(GUILD, BOB, WEEKLY)
    await market.write(listings.add, ADMIN, Offer(WEEKLY, 30_000, 6), None)
    assert await refused(shop.buy(GUILD, BOB, asked)) is Reason.OFFER_CHANGED
    await market.write(listings.remove, ADMIN, WEEKLY)
    assert await refused(shop.buy(GUILD, BOB, asked)) is Reason.NOT_LISTED
    await market.wait(14 * DAY)
    assert WEEKLY not in market.held() | market.held(BOB)


@pytest.mark.parametrize("removal", ["in flight", "lands late", "killed"])
async def test_an_extension_that_races_the_expiry_keeps_the_role(market, removal):
    await market.buy()
    await market.wait(7 * DAY - 1)
    agreed, buying = await market.shop.quote(GUILD, ANN, WEEKLY), []

    async def buy_now():
        buying.append(asyncio.create_task(market.shop.buy(GUILD, ANN, agreed)))
        await asyncio.wait(buying, timeout=0.05)
        if removal != "in flight":
            await (kill if removal == "killed" else no_answer)()

    market.roles.at["before take"] = buy_now
    market.now += 1
    with suppress(Killed):
        await market.shop.delivery.run((await market.timers())[0][0])
    assert (await buying[0]).until == market.now + 7 * DAY
    if removal != "in flight":
        market.held().clear()
    await market.wait(7 * DAY - 1)
    assert await market.state() == ({WEEKLY}, 400)
    await market.wait(2)
    assert market.held() == set()


async def test_a_reset_leaves_nothing_to_refund_but_the_role_still_comes(market):
    for role in (WEEKLY, FOREVER):
        market.roles.at["before give"] = kill
        await market.buy(role)
    await market.write(sales.note_reset)
    await market.write(ledger.reset_all, 100_000)
    market.roles.problems[FOREVER] = Problem(Cause.POWERFUL)
    await market.wait(DAY)
    assert await market.state() == ({WEEKLY}, 1_000)


async def test_a_guild_that_is_away_is_caught_up_with_by_the_shard_that_serves_it(market):
    await market.buy()
    market.roles.at["after give"] = no_answer
    await market.buy(FOREVER)
    market.roles.away = True
    market.now += 8 * DAY
    assert await market.timers(Shards(frozenset({0}), 2)) == ([], None)
    assert len((await market.timers(Shards(frozenset({1}), 2)))[0]) == 1
    await market.wait(7_200)
    assert await market.state() == ({WEEKLY, FOREVER}, 100)
    market.roles.away = False
    await market.wait(3_600)
    assert await market.state() == ({FOREVER}, 100)


@pytest.mark.both_databases
@pytest.mark.parametrize("moment", ["held", "pending", "in flight"])
async def test_a_deletion_takes_back_all_but_a_role_for_good_and_then_keeps_no_id(market, moment):
    async def forget():
        await privacy.forget(market.registry, ANN.user_id)

    await market.buy(FOREVER)
    await market.crown(ANN)
    market.roles.at["after give"] = {"pending": kill, "in flight": forget}.get(moment)
    await market.buy()
    if moment != "in flight":
        await forget()
    await market.wait(120)
    assert market.held() == {FOREVER}
    for table in (schema.roles.member_roles, schema.roles.champions, schema.wallets, schema.ledger):
        assert ANN.user_id not in await market.column(table.c.user_id)


async def test_nothing_is_sold_during_a_deletion(market):
    await privacy.decide(market.registry, ANN.user_id)
    assert await refused(market.buy()) is Why.BEING_DELETED


@pytest.mark.both_databases
async def test_a_champions_role_moves_is_shared_and_spares_one_given_by_hand(market):
    def wearers():
        return [who for who in (ANN, BOB) if CROWN in market.held(who)]

    await market.crown(ANN, BOB)
    assert wearers() == [ANN, BOB]
    market.roles.steps.clear()
    await market.crown(BOB)
    await market.crown()
    assert wearers() == [BOB]
    assert market.roles.steps.count("before take") == 1

    # One role can serve both titles, and stays while either is held.
    await market.write(champions.name_role, ADMIN, "season", CROWN, None)
    await market.crown(BOB, title="season")
    market.held(ANN).add(CROWN)
    await market.crown(ANN)
    assert wearers() == [ANN, BOB]
    for title in ("tournament", "season"):
        await market.write(champions.clear_role, ADMIN, title)
    await market.wait(2)
    assert wearers() == [ANN]
    assert await market.column(schema.roles.member_roles.c.user_id) == []


async def test_a_title_lost_while_its_role_is_on_the_way_is_taken_back(market):
    market.roles.at["after give"] = lambda: market.write(champions.award, "tournament", [8])
    await market.crown(ANN)
    assert (market.held(ANN), market.held(BOB)) == (set(), {CROWN})


async def test_a_role_that_was_sold_and_then_made_a_champions_serves_both(market):
    await market.buy()
    naming = (champions.name_role, ADMIN, "season", WEEKLY, None)
    assert await refused(market.write(*naming)) is Reason.IS_SOLD
    await market.write(listings.remove, ADMIN, WEEKLY)
    await market.write(*naming)
    await market.crown(ANN, title="season")
    await market.crown(BOB, title="season")
    assert market.held() == market.held(BOB) == {WEEKLY}
    await market.crown(ANN, title="season")
    await market.wait(8 * DAY)
    assert (market.held(), market.held(BOB)) == ({WEEKLY}, set())
    await market.crown(BOB, title="season")
    assert market.held() == set()


async def test_a_request_that_hangs_holds_up_no_other_role(market):
    started, answered = asyncio.Event(), asyncio.Event()
    market.roles.at["before give"] = lambda: started.set() or answered.wait()
    buying = asyncio.create_task(market.buy())
    await started.wait()
    market.now += 10
    await market.crown(BOB)
    assert market.held(BOB) == {CROWN}
    answered.set()
    assert (await buying).theirs
    assert await refused(market.shop.restore(Key(GUILD, 8, WEEKLY))) is Reason.NOT_THEIRS
