import asyncio
import time
from dataclasses import dataclass

import pytest

from bot.ui.publishing.rate_limit import Backlog, Lane, RateLimiter


@pytest.fixture
async def clock(monkeypatch):
    """Time stands still, and jumps whenever the loop would sleep."""
    now, selector = [time.monotonic()], asyncio.get_running_loop()._selector
    select, start = selector.select, now[0]

    def jump(timeout):
        now[0] += timeout or 0
        return select(0)

    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: now[0])
        patch.setattr(selector, "select", jump)
        yield lambda: now[0] - start


@dataclass(eq=False)
class Table:
    started: list
    clock: object
    lane: Lane
    behind: bool = True

    def go(self):
        if self.behind:
            self.started.append((self.clock(), self.lane))
        return self.behind


def busiest_second(times):
    return max(sum(start <= at <= start + 1 for at in times) for start in times)


@pytest.mark.parametrize("share", [1, 0.5, 0.125])
async def test_no_second_goes_over_this_process_share_of_the_limit(clock, share):
    rate_limiter = RateLimiter(share)

    async def request():
        await rate_limiter.turn()
        return clock()

    times = await asyncio.gather(*(request() for _ in range(200)))
    assert times[0] == 0
    assert 40 * share <= busiest_second(times) < 50 * share


async def test_ten_thousand_redraws_wait_without_tasks_and_give_way_to_live_play(clock):
    backlog, started, tasks = Backlog(1), [], len(asyncio.all_tasks())
    for lane in [Lane.QUIET] * 9_000 + [Lane.RESUMED_ROUND] * 1_000:
        backlog.add(Table(started, clock, lane), lane)
    await asyncio.sleep(10)
    assert len(asyncio.all_tasks()) == tasks
    backlog.add(Table(started, clock, Lane.LIVE), Lane.LIVE)
    await asyncio.sleep(330)

    assert len(started) == 10_001
    assert next(at for at, lane in started if lane is Lane.LIVE) < 10.1
    waited = [lane for at, lane in started if at and lane is not Lane.LIVE]
    assert waited == sorted(waited)
    assert busiest_second([at for at, _ in started[:500]]) <= 38


async def test_a_table_served_meanwhile_costs_no_turn(clock):
    backlog, started = Backlog(1), []
    for behind in [False] * 1_000 + [True]:
        backlog.add(Table(started, clock, Lane.QUIET, behind), Lane.QUIET)
    assert started == [(0, Lane.QUIET)]
