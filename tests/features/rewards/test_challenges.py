import json
from unittest.mock import patch

import pytest

from bot.features.rewards.challenges import Challenge
from bot.features.rewards.counting import Count
from bot.store.play import tallies
from tests.support import messages
from tests.support.calendar import DAY, run_to, today
from tests.support.panels import delete, exported, press
from tests.support.room import components_of, text_of, words

pytestmark = [pytest.mark.notes, pytest.mark.table(guild={"look": "text"})]
TODAYS = [
    Challenge(Count.DEALT_PAIR, 1),
    Challenge(Count.DOUBLES_WON, 1),
    Challenge(Count.RIGHT_RUN, 10),
]


@pytest.fixture(autouse=True)
def _todays():
    with patch("bot.features.rewards.challenges.of_day", return_value=TODAYS):
        yield


async def daily(room, who):
    return (await room.slash(who, "daily")).response


async def pair(room, rig, who):
    await room.play(rig, who, "win", bet=10)


async def test_a_finished_challenge_is_paid_once_by_collect_and_moves_no_board(room, rig):
    shown = await daily(room, room.ann)
    assert "Be dealt a pair · 0/1\n🎯 Win a double · 0/1" in text_of(shown)
    assert messages.live(components_of(shown)) == ["Puzzle"]
    await pair(room, rig, room.ann)
    first, second = await daily(room, room.ann), await daily(room, room.ann)
    assert "had today's bonus" in text_of(first)
    assert "🎁 Be dealt a pair · done" in text_of(first)
    assert "right decisions in a row · 1/10" in text_of(first)
    assert await room.free(room.ann) == [1_510]

    await room.ann.click(first, label="Collect")
    assert text_of(first).startswith("You get 100 chips, and now have 1,610.")
    assert "✅ Be dealt a pair" in text_of(first)
    await room.restart()
    await pair(room, rig, room.ann)
    assert "nothing to collect" in words(await room.ann.click(second, label="Collect"))
    tally = await room.database.read(tallies.find, today(room), room.ann.id, tallies.Period.ALL)
    assert (await room.free(room.ann), tally.net) == ([1_620], 2_000)
    assert "pair · 0/1" in text_of(await daily(room, room.bob))


async def test_it_is_noted_at_the_next_redraw_and_costs_no_request(room, rig):
    rig("6 5", "T 9", dealer="6 T", then="T T")
    await room.deal(room.ann, room.bob)
    await room.click(room.ann, "Double")
    before = len(room.env.http_requests)
    await room.click(room.bob, "Stand")
    assert len(room.env.http_requests) == before + 1
    await room.click(room.bob, "+5")
    assert [line[:3] for line in room.text.splitlines() if "🎯\xa0Challenge done" in line] == [
        "Ann"
    ]
    rig("T 8", "T 9", dealer="9 T")
    for who in (room.ann, room.bob):
        await room.click(who, "Deal")
    assert "Challenge done" not in room.text


@pytest.mark.table(guild={"look": "picture", "reveal": True})
async def test_a_note_waits_for_the_reveal_to_end(room, rig):
    rig("6 5", dealer="6 T", then="T T")
    await room.deal(room.ann)
    with patch("bot.ui.table.reveal._LOADING_SECONDS", 30):
        await room.click(room.ann, "Double")
    assert "Challenge" not in room.text
    await room.wait(40)
    assert "+200 · bet 100 🎯\xa0Challenge done" in room.text


async def test_a_new_day_starts_again_and_a_zone_that_turns_it_back_pays_nothing(room, rig):
    await pair(room, rig, room.ann)
    stale = await daily(room, room.ann)
    await run_to(room, today(room).now + DAY)
    assert "nothing to collect" in words(await room.ann.click(stale, label="Collect"))
    await pair(room, rig, room.ann)
    await room.ann.click(stale, label="Collect")
    await room.configure(time_zone="America/New_York")
    await pair(room, rig, room.ann)
    shown = await daily(room, room.ann)
    assert ("in a row · 2/10" in text_of(shown), messages.live(components_of(shown))) == (
        True,
        ["Puzzle"],
    )


async def test_deleting_ones_data_takes_the_progress_and_not_the_claim(room, rig):
    await pair(room, rig, room.ann)
    await room.ann.click(await daily(room, room.ann), label="Collect")

    async def held():
        (content,) = (await exported(room.database, room.ann.id, 10**6)).values()
        return json.loads(content)["servers"][str(room.guild.id)]

    assert json.loads((await held())["progress"][0]["of_day"])["dealt_pair"] == 1
    await delete(room, room.ann)
    assert ((await held())["progress"], len((await held())["challenge_claims"])) == ([], 1)
    await room.slash(room.admin(), "casino chips", action="give", member=room.ann, amount="50")
    await pair(room, rig, room.ann)
    shown = await daily(room, room.ann)
    assert "nothing" in words(await room.click_id(room.ann, "u1:collect::0", shown.message))
    assert await room.free(room.ann) == [60]


async def test_a_break_a_bar_and_the_cap_apply_and_nobody_on_a_break_is_nudged(room, rig):
    shown = {}
    for who in (room.ann, room.bob, room.cat):
        await pair(room, rig, who)
        shown[who] = await daily(room, who)
    await press(room, room.ann, "break", "A day", "Start my break")
    assert "break" in words(await room.ann.click(shown[room.ann], label="Collect"))
    resting = await daily(room, room.ann)
    assert ("challenge" in text_of(resting), messages.buttons(components_of(resting))) == (
        False,
        {},
    )
    stats = (await room.slash(room.ann, "stats")).response
    assert "Next badges" not in text_of(stats)
    assert "in a row" not in words(await room.ann.click(stats, label="All badges"))
    await room.slash(room.admin(), "casino bar", member=room.bob)
    assert "barred" in words(await room.bob.click(shown[room.bob], label="Collect"))
    await room.configure(wallet_cap="1540")
    await room.cat.click(shown[room.cat], label="Collect")
    assert await room.free(room.ann, room.bob, room.cat) == [1_510, 1_510, 1_540]


async def test_the_amount_is_a_setting_and_they_show_with_no_daily_bonus(room, rig):
    await room.configure(daily_chips="0")
    await room.configure(challenge_chips="0")
    await pair(room, rig, room.ann)
    shown = await daily(room, room.ann)
    assert "✅ Be dealt a pair" in text_of(shown)
    assert list(messages.buttons(components_of(shown))) == ["Puzzle"]
    await room.configure(challenge_chips="2.5k")
    await room.ann.click(await daily(room, room.ann), label="Collect")
    assert await room.free(room.ann) == [3_510]
