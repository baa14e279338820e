import asyncio

import pytest
from sqlalchemy import select

from bot.features.economy import service as economy
from bot.features.seasons import service as seasons_service
from bot.store.chips.wallets import Member
from bot.store.db import schema
from bot.store.play.tallies import Result, Tally
from tests.support.offline import registry_on
from tests.support.writing import held

pytestmark = pytest.mark.both_databases
GUILD = 9
ANN = Member(1, "Ann")


async def test_a_bet_racing_a_reset_is_not_sheltered(database):
    registry = registry_on(database, daily_chips=9_000)
    await economy.daily(registry, GUILD, ANN)
    async with held(database) as queue:
        bet = await queue(registry.join(GUILD, 100, ANN, "2000"))
        reset = asyncio.create_task(seasons_service.end(registry, GUILD, 99, 1, reset=True))
        await asyncio.sleep(0)
    await bet
    assert (await reset).number == 1
    await registry.context.tasks.stop()
    balances = select(schema.wallets.c.balance, schema.wallets.c.free)
    assert await database.read(lambda c: c.execute(balances).all()) == [(100_000, 100_000)]


def test_no_statistic_overflows():
    tally = Tally(wagered=2**62, net=-(2**62)).after(Result(1, 10**14, -(10**14)))
    assert (tally.wagered, tally.net) == (2**62, -(2**62))
