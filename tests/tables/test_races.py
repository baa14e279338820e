import asyncio

import pytest

from blackjack import Action
from bot.core.refusals import Refusal
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.play import rounds
from bot.tables import betting, dealing
from bot.tables.snapshot import held_by
from tests.support.offline import registry_on
from tests.support.writing import held

pytestmark = pytest.mark.both_databases
ANN, BOB = Member(1, "Ann"), Member(2, "Bob")


@pytest.fixture
async def registry(database, rig):
    made = registry_on(database)
    yield made
    await made.context.tasks.stop()
    assert await database.read(faults, held_by) == []


async def outcomes(*work):
    results = await asyncio.gather(*work, return_exceptions=True)
    assert all(isinstance(r, Refusal) for r in results if isinstance(r, Exception))
    return [not isinstance(result, Refusal) for result in results]


async def test_one_wallet_cannot_go_all_in_at_two_tables(registry, database):
    won = await outcomes(registry.join(9, 100, ANN, "1000"), registry.join(9, 200, ANN, "1000"))
    assert sorted(won) == [False, True]
    assert len(registry.tables()) == 1
    assert (
        await database.read(wallets.peek, registry.context.guild_settings.today(9), ANN)
    ).free == 0


async def test_a_winning_double_still_has_to_be_paid_for(registry, database, rig):
    rig("5 6", dealer="T 7", then="T")
    table = await registry.join(9, 100, ANN, "500")
    await table.do(ANN, betting.ready, table.view().round_id, 1)
    double = table.do(ANN, dealing.act, table.view().round_id, 0, Action.DOUBLE)
    async with held(database) as queue:
        elsewhere = await queue(registry.join(9, 200, ANN, "500"))
        doubled = await queue(double)
    assert await outcomes(elsewhere, doubled) == [True, False]
    wallet = await database.read(wallets.peek, registry.context.guild_settings.today(9), ANN)
    assert (wallet.free, wallet.balance) == (0, 100_000)


@pytest.mark.parametrize("timer_first", [True, False])
async def test_a_click_and_its_timeout_count_once(registry, database, rig, timer_first):
    rig("T 6", "T 7", dealer="T 9")
    for member in (ANN, BOB):
        table = await registry.join(9, 100, member, "100")
    round_id = table.view().round_id
    for member in (ANN, BOB):
        await table.do(member, betting.ready, round_id, 1)
    for decision, member in enumerate((ANN, BOB)):
        assert table.view().round.turn.seat == decision
        click = table.do(member, dealing.act, round_id, decision, Action.STAND)
        both = [registry.context.tasks.latest(), click]
        await outcomes(*(both if timer_first else reversed(both)))
    assert not table.closed
    assert len(await database.read(lambda c: list(rounds.oldest_first(c, 9)))) == 1


async def test_a_refused_opener_does_not_take_the_table_from_the_next(registry):
    assert await outcomes(registry.join(9, 100, ANN, "x"), registry.join(9, 100, BOB, "5")) == [
        False,
        True,
    ]
    assert registry.at(100).seats(BOB.user_id)


async def test_joining_a_table_as_it_closes_opens_a_new_one(registry):
    old = await registry.join(9, 100, ANN, "5")
    _, new = await asyncio.gather(old.close(), registry.join(9, 100, BOB, "5"))
    assert old.closed
    assert registry.at(100) is new
