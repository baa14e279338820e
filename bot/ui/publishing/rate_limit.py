"""Keeps channel sends and edits under Discord's global limit of 50 requests a second."""

import asyncio
import time
from collections import OrderedDict
from enum import IntEnum
from typing import Protocol

# The steady rate and the burst together stay under the limit in any one second.
_A_SECOND = 40
_BURST = 8
_SLOW_LANE = 0.75  # of the rate, which leaves the rest for live play


class _Meter:
    def __init__(self, share: float) -> None:
        self._gap = 1 / (_A_SECOND * share)
        self._credit = self._gap * max(0, _BURST * share - 1)
        self._paid_until = 0.0

    def wait(self) -> float:
        """The seconds until the next may go."""
        return max(0, self._paid_until - self._credit - time.monotonic())

    def charge(self, turns: float = 1) -> None:
        self._paid_until = max(self._paid_until, time.monotonic()) + self._gap * turns


class RateLimiter:
    """Spaces out requests to channels.

    ``share`` is this process's part of the limit, which all of a bot's processes share.
    """

    def __init__(self, share: float) -> None:
        self._meter = _Meter(share)
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        """Wait, just before a request, until it may go."""
        async with self._queue:
            if wait := self._meter.wait():
                await asyncio.sleep(wait)
            self._meter.charge()


class Lane(IntEnum):
    """A table's priority in the backlog. The lowest goes first."""

    LIVE = 0
    RESUMED_ROUND = 1
    QUIET = 2


class Waiter(Protocol):
    """Whatever waits in the backlog: a table's publisher."""

    def go(self) -> bool:
        """Start, or return False if there is nothing left to do."""


class Backlog:
    """Tables that wait to use their channel. Each costs an entry here, and no task."""

    def __init__(self, share: float) -> None:
        self._meter = _Meter(share)
        self._lanes: dict[Lane, OrderedDict[Waiter, None]] = {lane: OrderedDict() for lane in Lane}
        self._timer: asyncio.TimerHandle | None = None

    def add(self, waiter: Waiter, lane: Lane) -> None:
        self._lanes[lane][waiter] = None
        if self._timer is None:
            self._feed()

    def _feed(self) -> None:
        self._timer = None
        for lane, waiters in self._lanes.items():
            while waiters:
                if wait := self._meter.wait():
                    self._timer = asyncio.get_running_loop().call_later(wait, self._feed)
                    return
                if waiters.popitem(last=False)[0].go():
                    self._meter.charge(1 if lane is Lane.LIVE else 1 / _SLOW_LANE)
