"""Faults from Discord, against the real bot: one test for each scenario.

They mostly wait, so the selected ones are played side by side, each at its own table of one bot.
"""

import asyncio

import pytest

from tests.process.scenarios import SCENARIOS
from tests.process.stage import staged
from tests.support.host import Host
from tests.support.loopback import Loopback


async def play_all(folder, names):
    # Retries of so many faults at once would reach the global limit, and one scenario's would then
    # change another's. A scenario injects that refusal, and test_redraws checks the bot's pace.
    async with Loopback(shards=2, deadline_seconds=90, global_limit=False) as discord:
        host = Host(folder, discord.environment, forked=True)
        try:
            async with staged(discord, host) as stage:
                tables = [await stage.table() for _ in names]
                games = (SCENARIOS[name](table) for name, table in zip(names, tables, strict=True))
                played = await asyncio.gather(*games, return_exceptions=True)
                # Only once all have ended, so that a stray request has had time to show.
                checks = (table.check() for table in tables)
                checked = await asyncio.gather(*checks, return_exceptions=True)
                failures = [first or second for first, second in zip(played, checked, strict=True)]
                return dict(zip(names, failures, strict=True)), stage.log.text
        finally:
            await host.stop_all()


@pytest.fixture(scope="module")
def played(request, tmp_path_factory):
    """Each selected scenario's failure, or None, and the bot's log."""
    ours = [item for item in request.session.items if item.path == request.path]
    names = [item.callspec.params["name"] for item in ours if hasattr(item, "callspec")]
    return asyncio.run(play_all(tmp_path_factory.mktemp("faults"), names or list(SCENARIOS)))


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_table_comes_through(name, played):
    failures, log = played
    if failure := failures[name]:
        failure.add_note(log[-3_000:])
        raise failure


def test_the_only_error_logged_is_the_invalid_request(played):
    _, log = played
    assert [line for line in log.splitlines() if "[error" in line and "50035" not in line] == []
