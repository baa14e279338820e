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
from tests.support.offline import casino_on

pytestmark = pytest.mark.both_databases
ANN, BOB = Member(1, "Ann"), Member(2, "Bob")


@pytest.fixture
async def casino(database, rig):
    made = casino_on(database)
    yield made
    await made.house.tasks.stop()
    assert await database.read(faults, held_by) == []


async def outcomes(*work):
    results = await asyncio.gather(*work, return_exceptions=True)
    assert all(isinstance(r, Refusal) for r in results if isinstance(r, Exception))
    return [not isinstance(result, Refusal) for result in results]


async def test_one_wallet_cannot_go_all_in_at_two_tables(casino, database):
    won = await outcomes(casino.join(9, 100, ANN, "1000"), casino.join(9, 200, ANN, "1000"))
    assert sorted(won) == [False, True]
    assert len(casino.tables()) == 1
    assert (await database.read(wallets.peek, casino.house.servers.today(9), ANN)).free == 0


async def test_a_winning_double_still_has_to_be_paid_for(casino, database, rig):
    rig("5 6", dealer="T 7", then="T")
    table = await casino.join(9, 100, ANN, "500")
    await table.do(ANN, betting.ready, table.view().round_id, 1)
    double = table.do(ANN, dealing.act, table.view().round_id, 0, Action.DOUBLE)
    elsewhere, doubled = await outcomes(casino.join(9, 200, ANN, "500"), double)
    assert elsewhere or doubled
    wallet = await database.read(wallets.peek, casino.house.servers.today(9), ANN)
    assert wallet.balance == (200_000 if doubled else 100_000)


@pytest.mark.parametrize("timer_first", [True, False])
async def test_a_click_and_its_timeout_count_once(casino, database, rig, timer_first):
    rig("T 6", "T 7", dealer="T 9")
    for member in (ANN, BOB):
        table = await casino.join(9, 100, member, "100")
    round_id = table.view().round_id
    for member in (ANN, BOB):
        await table.do(member, betting.ready, round_id, 1)
    for decision, member in enumerate((ANN, BOB)):
        assert table.view().round.turn.seat == decision
        click = table.do(member, dealing.act, round_id, decision, Action.STAND)
        both = [casino.house.tasks.latest(), click]
        await outcomes(*(both if timer_first else reversed(both)))
    assert not table.closed
    assert len(await database.read(lambda c: list(rounds.oldest_first(c, 9)))) == 1


async def test_a_refused_opener_does_not_take_the_table_from_the_next(casino):
    assert await outcomes(casino.join(9, 100, ANN, "x"), casino.join(9, 100, BOB, "5")) == [
        False,
        True,
    ]
    assert casino.at(100).seats(BOB.user_id)


async def test_joining_a_table_as_it_closes_opens_a_new_one(casino):
    old = await casino.join(9, 100, ANN, "5")
    _, new = await asyncio.gather(old.close(), casino.join(9, 100, BOB, "5"))
    assert old.closed
    assert casino.at(100) is new
