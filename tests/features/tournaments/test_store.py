"""A whole tournament with no Discord, so that its SQL also runs on PostgreSQL."""

import pytest

from blackjack import Action
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import results
from bot.features.tournaments.store.stored import Status
from bot.features.tournaments.terms import Terms
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.tables import betting, dealing
from bot.tables.snapshot import held_by
from bot.tables.state import Place
from tests.support.offline import registry_on

GUILD, NOW, HERE = 1 << 22, 1_800_000_000, Place(7)


@pytest.mark.both_databases
async def test_twelve_are_ranked_paid_and_then_dropped_but_for_the_podium(database, rig):
    registry = registry_on(database, lambda: NOW)
    service, members = Tournaments(registry), [Member(n, f"M{n}") for n in range(1, 13)]
    tournament = await service.start(GUILD, 1, HERE, Terms(1, 5, fee=10, prize=80, weekly=True))
    for member in members:
        await service.enter(GUILD, 1, member, Ages(0, 0))
        table = await service.seat(tournament, HERE, member)
        await table.do(member, betting.join, str(max(member.user_id, 3) * 10))
        rig("T T", dealer="T 9")
        await table.do(member, betting.ready, table.view().round_id, 1)
        if member.user_id < 12:
            await table.do(member, dealing.act, table.view().round_id, 0, Action.STAND)
    assert [(each.place, each.to_beat) for each in table.view().standings] == [(12, 111_000)]
    await registry.context.tasks.stop()

    registry = registry_on(database, lambda: NOW)
    resumed, voided = await registry.restore()
    assert (len(resumed), voided, await database.read(faults, held_by)) == (12, [], [])
    service = Tournaments(registry)
    await service.finish(GUILD, 1)
    page = await database.read(results.standings, GUILD, 2, 12)
    assert [(each.rank, each.name) for each in page.listed] == [(10, "M2"), (10, "M3")]
    assert (page.own.rank, page.own.score, page.own.won) == (1, 112_000, 10_000)

    await service.start(GUILD, 1, HERE, Terms(fee=10))
    await service.enter(GUILD, 2, members[0], Ages(0, 0))
    await service.stop_play(GUILD, 1, 2, Status.CANCELLING)
    await service.finish(GUILD, 2)
    (past,) = await database.read(results.past, GUILD, 0, 5)
    assert [(each.name, each.won) for each in past.podium] == [
        ("M12", 10_000),
        ("M11", 6_000),
        ("M10", 4_000),
    ]
    kept = await database.read(lambda c: c.exec_driver_sql("SELECT id FROM entries").all())
    assert (len(kept), await database.read(results.count_past, GUILD)) == (4, 1)
    assert (await database.read(wallets.find, GUILD, [1]))[1].free == 99_000
    guild = registry.context.guild_settings.today(GUILD)
    assert await database.read(results.upcoming, guild) == (False, NOW + 7 * 86_400, False)
    assert await database.read(faults, held_by) == []
    await registry.context.tasks.stop()
