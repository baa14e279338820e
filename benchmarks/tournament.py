"""A tournament of 5,000, beside play in other servers: python -m benchmarks.tournament

Each entrant plays a round and leaves a second in play. Every page of the standings is read, and an
admin then ends it while 50 other servers play 60 clicks a second.
"""

import asyncio
import time
from functools import partial

import click

from benchmarks.driver import Rig, Run, rigged
from benchmarks.leaderboard import report, timed
from benchmarks.stalls import said
from blackjack import Action
from blackjack.round import Phase
from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import results
from bot.features.tournaments.store.stored import Tournament
from bot.features.tournaments.terms import Terms
from bot.store.chips.audit import faults
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.store.db.database import inspect_database, open_database
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.tables import betting, dealing
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings
from bot.tables.snapshot import held_by
from bot.tables.state import Place
from tests.support.loopback.world import CHANNEL, GUILD

ENTRANTS = 5_000
_FIRST_USER, _ADMIN = 2 * 10**17, 5
_TABLES, _CLICKS_A_SECOND = 50, 60
_SLOWEST_PAGE_MS, _SLOWEST_CLICK = 50, 0.25


async def enter_and_play(service: Tournaments, tournament: Tournament, number: int) -> None:
    """One whole round, and then a hand that is left in play."""
    member = Member(_FIRST_USER + number, f"Member {number}")
    await service.enter(GUILD, tournament.number, member, Ages(0, 0))
    table = await service.seat(tournament, Place(CHANNEL), member)
    for stands in (True, False):
        await table.do(member, betting.join, str(10 + number % 400))
        await table.do(member, betting.ready, table.view().round_id, number)
        while stands and (view := table.view()).in_play and view.round:
            action = Action.DECLINE if view.round.phase is Phase.INSURANCE else Action.STAND
            await table.do(member, dealing.act, view.round_id, view.decision, action)


async def fill(rig: Rig) -> float:
    """Play the tournament with the bot stopped. Returns the slowest page of its standings."""
    async with open_database(rig.location, owner=True) as database:
        settings = GuildSettingsCache(database, GuildSettings(), time.time)
        registry = TableRegistry(
            database, Tasks(), settings, TableSettings(), lambda _: None, banks=plugins.bank
        )
        service = Tournaments(registry)
        tournament = await service.start(GUILD, _ADMIN, Place(CHANNEL), Terms(fee=100, prize=500))
        for first in range(0, ENTRANTS, 100):
            numbers = range(first, first + 100)
            await asyncio.gather(*(enter_and_play(service, tournament, n) for n in numbers))
        pages = [
            await timed(partial(database.read, results.standings, GUILD, page, _FIRST_USER + page))
            for page in range(1, ENTRANTS // results.PAGE_SIZE + 1)
        ]
        await registry.context.tasks.stop()
    report(f"Each page of {ENTRANTS:,} entrants' standings", pages)
    return max(pages)


async def measure(command: str, label: str) -> bool:
    async with rigged() as rig:
        slowest_page = await fill(rig)
        await rig.add_channels(_TABLES)
        await rig.start("text")
        await rig.open_tables()
        await rig.flat_out(2)
        print(
            f"Other servers' clicks, before: {(await rig.at_rate(_CLICKS_A_SECOND, 5)).latency()}"
        )
        panel = await rig.discord.slash(_ADMIN, f"casino tournament {command}", admin=True)
        await said(panel, "cannot be undone")
        start, runs = time.perf_counter(), list[Run]()
        await rig.discord.click(_ADMIN, label, message=panel.message, admin=True)
        ending = asyncio.create_task(said(panel, "has ended", "called off"))
        while not ending.done():
            runs.append(await rig.at_rate(_CLICKS_A_SECOND, 1))
        seconds = time.perf_counter() - start
        runs.append(await rig.at_rate(_CLICKS_A_SECOND, 2))  # while the podium is drawn
        await ending
        clicks = Run(latencies=[each for run in runs for each in run.latencies])
        lost = sum(run.refused + run.unanswered for run in runs)
        print(f"During its {seconds:.0f} s of ending: {clicks.latency()}; {lost} refused")
        await rig.kill()
        async with inspect_database(rig.location) as database:
            wrong = await database.read(faults, held_by)
    held_up = max(clicks.latencies) >= _SLOWEST_CLICK
    return not (lost or wrong or held_up or slowest_page >= _SLOWEST_PAGE_MS)


@click.command()
@click.option("--cancel", is_flag=True, help="Cancel it, and so return 5,000 fees.")
def main(cancel: bool) -> None:
    if not asyncio.run(
        measure("cancel", "Call it off") if cancel else measure("end", "End it now")
    ):
        raise click.ClickException("A page or a click was too slow, or the audit failed.")


if __name__ == "__main__":
    main()
