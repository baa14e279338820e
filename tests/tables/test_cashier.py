"""Any mix of play and of everything else that moves chips, several at a time."""

import asyncio
import random
from unittest.mock import patch

import pytest
from sqlalchemy import func, select

from blackjack import Action, BlackjackError
from bot.imports import read_balances
from bot.refusals import Refusal
from bot.store import retention, schema, tallies
from bot.store.adjustments import How
from bot.store.audit import faults
from bot.store.tallies import Result, Tally
from bot.store.wallets import Member
from bot.tables import betting, dealing
from bot.tables.cashier import Cashier
from bot.tables.importer import Importer, quietly
from bot.tables.manager import Manager
from bot.tables.snapshot import held_by
from tests.floor import casino_on

pytestmark = pytest.mark.both_databases
GUILD = 9
MEMBERS = [Member(user_id, f"P{user_id}") for user_id in range(1, 5)]


def anything(casino, chance):
    cashier, (who, other) = Cashier(casino), chance.sample(MEMBERS, 2)
    channel, amount = chance.choice([100, 200]), chance.choice(["5", "77", "half", "all"])
    manager, importer = Manager(casino, GUILD, 99), Importer(casino)

    async def bring_in():
        parsed = read_balances(f"id,balance\n{who.user_id},70\n9,5".encode(), GUILD)
        preview = await importer.preview(GUILD, parsed, quietly)
        await importer.apply(GUILD, preview.job_id, 99, quietly)

    async def undo():
        await importer.undo(GUILD, (await importer.latest(GUILD)).id, 99, quietly)

    ages = {"account_made": -1e9, "joined": -1e9}

    async def end_season():
        number = await casino.house.database.read(tallies.season, GUILD)
        await manager.end_season(number, reset=chance.random() < 0.7)

    weighted = {
        lambda: casino.join(GUILD, channel, who, amount): 8,
        lambda: cashier.daily(GUILD, who): 2,
        lambda: cashier.rescue(GUILD, who, 5): 2,
        lambda: cashier.give(GUILD, who, other, amount, **ages): 3,
        lambda: cashier.start_break(who.user_id, 86_400): 0.3,
        lambda: cashier.set_loss_limit(GUILD, who, chance.choice([None, None, 50_000])): 1,
        lambda: cashier.forget(who.user_id): 1,
        end_season: 1,
        bring_in: 1,
        undo: 1,
        lambda: manager.adjust(who, chance.choice(list(How)), 60_000): 3,
    }
    if table := casino.at(channel):
        view = table.view()
        weighted[table.close] = 0.3
        if view.in_play:
            due = view.members[view.round.waiting_for[0]]
            action = chance.choice(sorted(view.live) or list(Action))
            weighted[lambda: table.do(due, dealing.act, view.round_id, view.decision, action)] = 25
        else:
            weighted[lambda: table.do(who, betting.ready, view.round_id, 1)] = 25
            weighted[lambda: table.do(who, betting.leave, view.round_id)] = 8
    return chance.choices(list(weighted), list(weighted.values()))[0]()


def profits(connection):
    """Each member's profit by the tallies, and by the ledger."""
    rows, entries = schema.tallies.c, schema.ledger.c
    tallied = select(rows.user_id, rows.net).where(rows.period == "all", rows.net != 0)
    won = select(entries.user_id, -func.sum(entries.house)).group_by(entries.user_id)
    won = won.where(entries.user_id != 0)
    won = won.having(func.sum(entries.house) != 0)
    return [dict(connection.execute(query).all()) for query in (tallied, won)]


@pytest.mark.parametrize("seed", range(4))
async def test_the_audit_holds_after_any_mix(database, seed):
    chance, now, settled = random.Random(seed), 0, 0
    casino = casino_on(database, lambda: now)
    with patch("secrets.token_bytes", random.Random(seed).randbytes):
        for _ in range(120):
            now += chance.choice([1, 1, 60, 20_000])
            work = [anything(casino, chance) for _ in range(3)]
            for result in await asyncio.gather(*work, return_exceptions=True):
                if isinstance(result, Exception) and not isinstance(
                    result, Refusal | BlackjackError
                ):
                    raise result
            assert await database.read(faults, held_by) == []
            tallied, entered = await database.read(profits)
            assert tallied == entered
            settled += bool(tallied)
    assert settled
    for table in casino.tables():
        await table.close()
    await casino.house.tasks.stop()
    while await database.write(retention.purge, GUILD):
        assert await database.read(faults, held_by) == []


async def test_a_bet_racing_a_reset_is_not_sheltered(database):
    casino = casino_on(database, daily_chips=9_000)
    await Cashier(casino).daily(GUILD, MEMBERS[0])
    bets = (casino.join(GUILD, channel, MEMBERS[0], "2000") for channel in range(100, 105))
    reset = Manager(casino, GUILD, 99).end_season(1, reset=True)
    results = await asyncio.gather(*bets, reset, return_exceptions=True)
    assert results[-1].number == 1
    await casino.house.tasks.stop()
    balances = select(schema.wallets.c.balance, schema.wallets.c.free)
    assert await database.read(lambda c: c.execute(balances).all()) == [(100_000, 100_000)]


def test_no_statistic_overflows():
    tally = Tally(wagered=2**62, net=-(2**62)).after(Result(1, 10**14, -(10**14)))
    assert (tally.wagered, tally.net) == (2**62, -(2**62))
