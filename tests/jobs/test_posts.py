"""A timer's post reaches the loopback Discord, and is repeated only if nothing can tell."""

import asyncio

import discord
import pytest
from structlog.testing import capture_logs

from bot.jobs.posts import NONCE_SECONDS, RETRY_SECONDS, post_once
from bot.store.db import timers
from bot.store.db.errors import StoreUnavailable
from bot.store.db.timers import Timer
from bot.ui.interactions.discord_errors import may_yet_land
from tests.support.loopback import Loopback, eventually
from tests.support.loopback.faults import Fault
from tests.support.loopback.world import CHANNEL, GUILD, TOKEN
from tests.support.maintenance import ManualTimers

NOW, WEEK = 1_800_000_000, 7 * 86_400
SEND = ("channel_send",)


class Weekly:
    """A weekly post, and the processes that try to make it."""

    def __init__(self, database, loopback, client):
        self.database, self.loopback, self.outcomes = database, loopback, []
        self.reads_history = True
        self._channel = client.get_partial_messageable(CHANNEL)

    @property
    def posts(self):
        return len(self.loopback.channels[CHANNEL].messages)

    def start(self, now):
        process = ManualTimers(self.database, now)

        async def job(timer):
            await post_once(process.service, timer, self._send, self._arrived, may_yet_land)
            self.outcomes.append(await process.service.finish(timer))

        process.service.handle("weekly", job, retry_seconds=RETRY_SECONDS)
        return process

    async def killed_before_the_reply(self):
        fault = self.loopback.inject(Fault(SEND, wait=asyncio.Event(), afterwards=True))
        process = self.start(NOW)
        await eventually(lambda: self.posts)
        await process.stop(grace_seconds=0)
        fault.end()

    async def _arrived(self, _nonce, _since):
        return self.reads_history and bool(self.posts)

    async def _send(self, nonce):
        await self._channel.send("The week's news", nonce=nonce)


@pytest.fixture
async def weekly(database, monkeypatch):
    await database.write(timers.schedule, Timer("weekly", GUILD, NOW, every=WEEK))
    async with Loopback() as loopback, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", loopback.environment["UPCARD_API_URL"])
        await client.login(TOKEN)
        with capture_logs():
            yield Weekly(database, loopback, client)


async def test_each_run_posts_once(weekly):
    process = weekly.start(NOW)
    await process.wait(RETRY_SECONDS)
    assert weekly.posts == 1
    await process.wait(WEEK)
    assert (weekly.posts, weekly.outcomes) == (2, [True, True])


async def test_a_post_whose_reply_was_lost_is_confirmed_by_its_nonce(weekly):
    await weekly.killed_before_the_reply()
    await weekly.start(NOW + NONCE_SECONDS).wait()
    assert (weekly.loopback.counts["channel_send"], weekly.posts, weekly.outcomes) == (2, 1, [True])


@pytest.mark.parametrize(("reads_history", "sends"), [(True, 1), (False, 2)])
async def test_once_its_nonce_has_expired_only_the_history_can_tell(weekly, reads_history, sends):
    weekly.reads_history = reads_history
    await weekly.killed_before_the_reply()
    await weekly.start(NOW + NONCE_SECONDS + 1).wait()
    assert (weekly.loopback.counts["channel_send"], weekly.outcomes) == (sends, [True])


async def test_a_post_that_is_marked_sent_is_not_repeated_when_its_job_is(weekly):
    async def unavailable(_timer):
        raise StoreUnavailable

    process = weekly.start(NOW)
    process.service.finish = unavailable
    await process.wait()
    await weekly.start(NOW + 1).wait()
    assert (weekly.loopback.counts["channel_send"], weekly.outcomes) == (1, [True])


async def test_a_post_that_was_refused_is_tried_afresh_however_late(weekly):
    weekly.loopback.inject(Fault(SEND, error=50013))
    process = weekly.start(NOW)
    await process.wait()
    assert weekly.posts == 0
    await process.wait(NONCE_SECONDS + 1)
    assert (weekly.posts, weekly.outcomes) == (1, [True])


async def test_a_refused_second_try_does_not_clear_the_doubt_about_the_first(weekly):
    await weekly.killed_before_the_reply()
    weekly.loopback.inject(Fault(SEND, error=50013))
    process = weekly.start(NOW + 1)
    await process.wait()
    await process.wait(NONCE_SECONDS)
    assert (weekly.posts, weekly.outcomes) == (1, [True])
