from unittest.mock import patch

import pytest

from bot.features.preferences import messages
from bot.features.preferences.pings import CHECK_SECONDS, REFUSED_SECONDS
from bot.features.preferences.waits import Schedule
from bot.store.db import timers
from bot.store.db.database import StoreUnavailable
from tests.features.preferences.steps import (
    DELETE,
    SEND,
    cost,
    notified,
    opt_in,
    pings,
    stored_timers,
)

pytestmark = pytest.mark.table(guild={"look": "text"}, idle_seconds=3_600)


async def deal(room, rig):
    rig("T 8", dealer="T 7")
    await room.deal(room.ann)


@pytest.fixture(autouse=True)
async def _anns_turn(room, rig):
    await opt_in(room, room.ann)
    await deal(room, rig)


async def test_it_goes_though_the_tables_own_edit_fails(room):
    await room.wait(8)
    for method, path in (("POST", "/interactions/*"), ("PATCH", "*")):
        room.env.inject_error(method, path, status=403, code=50013, times=None)
    await room.ann.click(room.table, label="Stand")
    assert (len(pings(room)), len(await room.records())) == (1, 1)
    await room.wait(CHECK_SECONDS)
    assert "Stand" in room.live
    assert pings(room) == []


@pytest.mark.parametrize("away", [0, 86_400])
async def test_a_restart_deletes_it_and_times_the_turn_afresh(room, away):
    await room.wait(8)
    assert len(pings(room)) == 1
    await room.restart(away)
    assert (pings(room), await stored_timers(room.database)) == ([], [])
    await room.wait(8)
    assert notified(room) == [[room.ann.id]]


async def test_the_timer_leaves_a_ping_that_is_still_true(room):
    await room.wait(8)
    await room.wait(100)
    assert (len(pings(room)), cost(room)) == (1, (1, 0))


async def test_a_refusal_stops_a_tables_pings_for_a_while(room, rig):
    room.env.inject_error(*SEND, status=403, code=50013)
    for _ in range(2):
        await room.wait(20)
        await room.click(room.ann, "Stand")
        await deal(room, rig)
    assert (cost(room), await stored_timers(room.database)) == ((1, 0), [])
    await room.click(room.ann, "Stand")
    await room.wait(REFUSED_SECONDS)
    await deal(room, rig)
    await room.wait(8)
    assert notified(room) == [[room.ann.id]]


async def test_a_send_whose_fate_is_unknown_is_found_by_its_nonce_and_deleted(room):
    room.env.inject_error(*SEND, status=503)
    await room.wait(60)
    first, second = (r.json for r in room.env.http_requests if "nonce" in (r.json or {}))
    assert (first["nonce"], True) == (second["nonce"], second["enforce_nonce"])
    assert "<@" not in second["content"]
    assert (pings(room), await stored_timers(room.database)) == ([], [])


@pytest.mark.parametrize(
    ("status", "times", "tries", "left"),
    [(503, 2, 3, 0), (503, None, messages.MOST_TRIES, 1), (403, None, 1, 1)],
)
async def test_a_deletion_is_tried_again_only_while_that_may_help(room, status, times, tries, left):
    await room.wait(8)
    room.env.inject_error(*DELETE, status=status, times=times)
    await room.click(room.ann, "Stand")
    assert "Deal" in room.live
    await room.wait(1_000)
    assert (cost(room), len(pings(room))) == ((1, tries), left)
    assert await stored_timers(room.database) == []


async def test_none_is_sent_that_could_not_be_cleaned_up(room):
    with patch.object(timers, "schedule", side_effect=StoreUnavailable("full")) as failing:
        await room.wait(60)
    assert (failing.call_count, cost(room)) == (1, (0, 0))
    await room.click(room.ann, "Stand")
    assert "Deal" in room.live


async def test_it_waits_while_clicks_cannot_reach_the_bot(room):
    down = room.env.bot.publishers.context.guilds_down
    down.add(room.guild.id)
    await room.wait(16)
    assert pings(room) == []
    down.clear()
    await room.wait(8)
    assert notified(room) == [[room.ann.id]]


async def test_a_bug_in_the_pings_does_not_reach_the_table(room, logs):
    with patch.object(Schedule, "start", side_effect=RuntimeError):
        result = await room.click(room.ann, "Stand")
    assert ("Deal" in room.live, result.followups) == (True, [])
    (error,) = [entry for entry in logs if entry["log_level"] == "error"]
    assert error["event"] == "A table's pings failed"
    logs.remove(error)
