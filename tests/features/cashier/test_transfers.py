"""Coins, chips and waiting transfers always add up, whatever UnbelievaBoat or the store does."""

import asyncio
import math
import random
from collections import Counter
from fractions import Fraction

import aiohttp
import pytest

from bot.core.refusals import Refusal
from bot.features.cashier import opening
from bot.features.cashier.service import Cashier
from bot.features.cashier.store import transfers
from bot.features.cashier.store.transfers import Step
from bot.features.cashier.unbelievaboat import UnbelievaBoat
from bot.features.economy import store as economy
from bot.features.privacy import service as privacy
from bot.features.privacy.store import deletion
from bot.maintenance import carry_over
from bot.store.chips import wallets
from bot.store.chips.audit import faults as audit
from bot.store.chips.wallets import Member
from bot.store.db.database import StoreUnavailable
from bot.store.guilds import stored
from bot.store.guilds.settings import GuildSettings
from bot.tables.snapshot import held_by
from tests.support import unbelievaboat as faults
from tests.support.offline import registry_on

GUILD, ADMIN, ANN, BOB = 1, 9, Member(7, "Ann"), Member(8, "Bob")
BUSY = faults.status(429, retry_after=1)


class Till:
    def __init__(self, registry, boat, client):
        self.registry, self.boat, self.database = registry, boat, registry.context.database
        self.cashier = Cashier(registry, client)

    async def ask(self, step, amount, who=ANN):
        try:
            await self.cashier.transfer(GUILD, who, step, str(amount))
        except Refusal as refusal:
            return refusal.why.name
        return "DONE"

    async def has(self, who=ANN):
        """Their cash and their chips."""
        assert await self.database.read(audit, held_by) == []
        wallet = (await self.database.read(wallets.find, GUILD, [who.user_id])).get(who.user_id)
        return self.boat.cash[GUILD, who.user_id], wallet.balance // 100 if wallet else 0

    async def settle(self):
        """As an admin would, by UnbelievaBoat's log."""
        for each in await self.cashier.waiting(GUILD):
            logged = each.reason in [reason for *_, reason in self.boat.log]
            await self.cashier.settle(GUILD, ADMIN, each.id, happened=logged)


@pytest.fixture
async def till(database, boat, unbelievaboat, monkeypatch):
    monkeypatch.setattr("bot.features.cashier.unbelievaboat._RETRY_SECONDS", 0)
    monkeypatch.setattr("bot.features.cashier.service._RETRY_SECONDS", 0)
    registry = registry_on(database, cashier_cap=10**9)
    await opening.turn_on(registry, GUILD, ADMIN, Fraction(1), None)
    made = Till(registry, boat, unbelievaboat)
    await made.ask(Step.BUY, 1_000)
    boat.patches = 0
    yield made
    await registry.context.tasks.stop()


def spend(boat, coins, who=ANN):
    def step():
        boat.cash[GUILD, who.user_id] -= coins

    return faults.preceded_by(step)


@pytest.mark.parametrize("step", [Step.BUY, Step.SELL])
@pytest.mark.parametrize(
    ("met", "answer", "moved"),
    [
        ([BUSY, BUSY, faults.well], "DONE", True),
        ([BUSY] * 3, "UNREACHABLE", False),
        ([faults.status(429, retry_after=60_000)], "UNREACHABLE", False),
        ([faults.status(400)], "UNREACHABLE", False),
        ([faults.status(401)], "BAD_TOKEN", False),
        ([faults.status(403)], "NOT_AUTHORISED", False),
        ([faults.status(500)], "WAITING", False),
        ([faults.status(502, after=True)], "WAITING", True),
        ([faults.status(200, after=True, cash=None)], "WAITING", True),
        ([faults.dropped(after=False)], "WAITING", False),
        ([faults.dropped(after=True)], "WAITING", True),
    ],
)
async def test_only_what_certainly_did_not_happen_is_sent_again(till, step, met, answer, moved):
    till.boat.faults += met
    assert (await till.ask(step, 100), till.boat.patches) == (answer, len(met))
    if answer == "WAITING":  # nothing has been given
        assert (await till.has())[1] == (1_000 if step is Step.BUY else 900)
    await till.settle()
    gain = moved * (100 if step is Step.BUY else -100)
    assert await till.has() == (4_000 - gain, 1_000 + gain)


@pytest.mark.parametrize(
    ("met", "answer", "has"),
    [
        ([], "SPENT_MEANWHILE", (50, 1_000)),
        ([BUSY] * 10, "SPENT_MEANWHILE", (50, 1_000)),
        ([faults.dropped(after=True)], "WAITING", (50, 1_000)),
        ([faults.dropped(after=False)], "WAITING", (-50, 1_100)),
        ([faults.status(401)], "WAITING", (-50, 1_100)),
    ],
)
async def test_cash_that_was_spent_meanwhile_is_put_back(till, met, answer, has):
    till.boat.faults += [spend(till.boat, 3_950), *met]
    assert await till.ask(Step.BUY, 100) == answer
    await till.settle()
    assert await till.has() == has


async def test_a_late_answer_is_unknown_and_no_connection_is_not(till, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("bot.features.cashier.unbelievaboat._TIMEOUT", aiohttp.ClientTimeout(1))
        till.boat.faults.append(faults.Held(after=True))
        assert (await till.ask(Step.SELL, 100), till.boat.patches) == ("WAITING", 1)
    await till.settle()
    async with faults.serving() as closed:
        pass
    till.cashier._boat._url, cash = closed.url, till.boat.cash[GUILD, ANN.user_id]

    async def last_known(*_):
        return cash

    monkeypatch.setattr(UnbelievaBoat, "cash", last_known)
    assert await till.ask(Step.SELL, 100) == "UNREACHABLE"
    assert await till.has() == (4_100, 900)


async def test_one_under_way_holds_up_only_its_member_and_cannot_be_settled(till):
    till.boat.faults.append(held := faults.Held(after=True))
    selling = asyncio.create_task(till.ask(Step.SELL, 900))
    await held.reached.wait()
    assert await till.ask(Step.SELL, 1) == "ONE_AT_A_TIME"
    assert await till.ask(Step.BUY, 5, BOB) == "DONE"
    await till.registry.join(GUILD, 100, ANN, "100")
    (sale,) = await till.database.read(transfers.find, GUILD)
    with pytest.raises(Refusal, match="SETTLED"):
        await till.cashier.settle(GUILD, ADMIN, sale.id, happened=False)
    held.released.set()
    assert (await selling, await till.has()) == ("DONE", (4_900, 100))


async def test_an_answer_outlasts_a_failure_of_the_store(till, monkeypatch):
    failures, finish = [StoreUnavailable()] * 2, transfers.finish

    def failing(*arguments, **named):
        if failures:
            raise failures.pop()
        return finish(*arguments, **named)

    monkeypatch.setattr(transfers, "finish", failing)
    assert (await till.ask(Step.BUY, 100), await till.has()) == ("DONE", (3_900, 1_100))


async def test_a_deletion_takes_a_waiting_sale_and_the_audit_sees_one_that_is_lost(till):
    for who in (ANN, BOB):
        await till.ask(Step.BUY, 10, who)
        till.boat.faults.append(faults.status(500))
        await till.ask(Step.SELL, 10, who)
    await privacy.forget(till.registry, BOB.user_id)
    assert [each.user_id for each in await till.cashier.waiting(GUILD)] == [ANN.user_id]
    assert await till.has(BOB) == (4_990, 0)
    await till.database.write(lambda c: c.exec_driver_sql("DELETE FROM transfers"))
    assert await till.database.read(audit, held_by) != []


@pytest.mark.both_databases
async def test_any_run_of_faults_leaves_each_member_what_they_had(till, location):
    chance, answers, people = random.Random(27), Counter(), (ANN, BOB)
    kinds = [faults.well, BUSY, faults.status(401), faults.status(500)]
    kinds += [faults.status(500, after=True), *(faults.dropped(after=each) for each in (0, 1))]
    for _ in range(40):
        till.boat.faults = chance.choices(kinds, k=4)
        asked = [
            (chance.choice((Step.BUY, Step.SELL)), chance.choice(("7", "half", "all")), who)
            for who in chance.choices(people, k=3)
        ]
        answers.update(await asyncio.gather(*(till.ask(*each) for each in asked)))
        await till.settle()
        assert [sum(await till.has(who)) for who in people] == [5_000, 5_000]
    assert {"DONE", "WAITING", "BAD_TOKEN", "ONE_AT_A_TIME"} <= answers.keys()


async def test_no_more_requests_go_in_a_second_than_its_limit(boat, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr("bot.features.cashier.unbelievaboat._A_SECOND", 3)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(waits.append(seconds) or 0))
    client = UnbelievaBoat(faults.TOKEN, boat.url)
    await asyncio.gather(*(client.cash(GUILD, user_id) for user_id in range(7)))
    assert sorted(math.ceil(each) for each in waits if each > 0) == [1, 1, 1, 2]


async def test_a_claim_from_just_before_the_opening_gives_nothing(till):
    before = opening.at_rate(till.registry.context.guild_settings.today(GUILD), None)
    with pytest.raises(Refusal, match="CASHIER_IS_ON"):
        await till.database.write(economy.claim_daily, before, BOB, till.database.shards)
    assert (await till.database.write(wallets.welcome, before, BOB)).balance == 0


async def test_restoring_a_backup_from_before_the_opening_suspends_selling_too(till):
    def restore(connection):
        carried = carry_over.read(connection)
        stored.change(connection, GUILD, {"cashier_rate": None})
        carry_over.apply(connection, carried, GuildSettings(), 0, deletion.forget)

    await till.database.write(restore)
    await till.registry.context.guild_settings.load()
    await opening.turn_on(till.registry, GUILD, ADMIN, Fraction(1), None)
    assert await till.ask(Step.SELL, 1) == "SUSPENDED"
