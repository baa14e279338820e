import re

import pytest

from tests.support import messages
from tests.support.room import text_of, words

HOUR, DAY = 3_600, 86_400
OPEN_GIFTS = {"gift_account_days": 0, "gift_member_days": 0, "look": "text"}


async def give(room, giver, receiver, amount):
    return text_of((await room.slash(giver, "give", member=receiver, amount=str(amount))).response)


async def daily(room, who):
    return words(await room.slash(who, "daily"))


async def test_daily_goes_by_the_calendar_in_the_servers_zone(room):
    await room.configure(time_zone="asia/tokyo")
    await room.wait(12 * HOUR)  # 21:00 in Tokyo
    assert "You get 500 chips, and now have 1,500." in await daily(room, room.ann)
    await room.wait(3 * HOUR - 1)
    assert "had today's bonus" in await daily(room, room.ann)
    await room.wait(8 * HOUR + 1)  # 08:00, and still the first day in UTC
    assert "You get 550 chips, and now have 2,050. That is 2 days" in await daily(room, room.ann)
    await room.configure(time_zone="UTC")
    assert "had today's bonus" in await daily(room, room.ann)


@pytest.mark.table(guild={"streak_days": 2})
async def test_the_streak_bonus_stops_growing_and_a_missed_day_ends_it(room):
    for days, chips in ((0, 500), (1, 550), (1, 600), (1, 600), (2, 500)):
        await room.wait(days * DAY)
        assert f"You get {chips} chips" in await daily(room, room.ann)


@pytest.mark.table(guild={"wallet_cap": 1_200} | OPEN_GIFTS)
async def test_grants_and_gifts_stop_at_the_cap_and_winnings_do_not(room, rig):
    assert "You get 200 chips" in await daily(room, room.ann)
    assert "past the cap of 1,200" in await give(room, room.bob, room.ann, 1)
    await room.play(rig, room.ann, "win", 1_200)
    await room.wait(DAY)
    assert "stop at a balance of 1,200" in await daily(room, room.ann)
    assert await room.free(room.ann) == [2_400]
    assert words(await room.slash(room.bob, "balance")) == "You have 1,000 chips."


async def test_a_broke_player_is_offered_the_daily_then_the_rescue_then_the_time(room, rig):
    await room.play(rig, room.ann, "lose", "all")
    first, second = [(await room.click(room.ann, label)).response for label in ("Deal", "+5")]
    assert messages.live(first.components) == ["Collect daily bonus"]
    await room.ann.click(first, label="Collect daily bonus")
    assert "You get 500 chips, and now have 500." in text_of(first)
    assert messages.live(first.components) == ["Puzzle"]
    assert "had today's bonus" in words(await room.ann.click(second, label="Collect daily bonus"))
    assert "had today's bonus" in await daily(room, room.ann)
    assert await room.free(room.ann) == [500]

    await room.play(rig, room.ann, "lose", "all")
    await room.ann.click((await room.click(room.ann, "Deal")).response, label="Take 100 chips")
    await room.play(rig, room.ann, "lose", "all")
    refused = (await room.click(room.ann, "Deal")).response
    assert re.search("rescue stake on <t:.* next daily bonus comes on <t:", text_of(refused))
    assert refused.components == []


@pytest.mark.table(guild={"daily_chips": 0})
async def test_a_broke_player_is_offered_a_rescue_where_the_bet_was_refused(room, rig):
    await room.play(rig, room.ann, "lose", "all")
    offers = [(await room.click(room.ann, label)).response for label in ("Deal", "+5")]
    assert "from 5 to 10,000" in text_of(offers[0])
    await room.ann.click(offers[0], label="Take 100 chips")
    assert "now have 100" in text_of(offers[0])
    assert "still have 100" in words(await room.ann.click(offers[1], label="Take 100 chips"))

    await room.play(rig, room.ann, "lose", "all")
    assert "another rescue stake on" in words(await room.join(room.ann, 5))
    await room.wait(4 * HOUR)
    assert messages.live((await room.join(room.ann, 5)).response.components) == ["Take 100 chips"]


async def test_chips_parked_on_another_table_are_not_broke(room):
    await daily(room, room.ann)
    await room.ann.slash(room.guild.create_text_channel("other"), "blackjack", bet="all")
    refused = await room.join(room.ann, 5)
    assert "still have 1,500" in words(refused)
    assert refused.response.components == []


@pytest.mark.table(guild=OPEN_GIFTS)
async def test_gifts_have_a_daily_cap(room):
    await daily(room, room.ann)
    assert await give(room, room.ann, room.bob, "half") == "Ann gave Bob 750 chips."
    assert "have 250 of that left" in await give(room, room.ann, room.cat, 251)
    assert await give(room, room.ann, room.cat, "max") == "Ann gave Cat 250 chips."
    await room.wait(DAY)
    await give(room, room.ann, room.cat, 1)
    assert await room.free(room.ann, room.bob, room.cat) == [499, 1_750, 1_251]


@pytest.mark.table(guild={"gift_receiving_cap": 600} | OPEN_GIFTS)
async def test_many_accounts_cannot_fill_one_wallet(room):
    await give(room, room.ann, room.cat, 500)
    assert "only 100 more" in await give(room, room.bob, room.cat, 500)


@pytest.mark.table(guild=OPEN_GIFTS)
async def test_refused_gifts_move_nothing(room):
    await room.join(room.ann, "all")
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "only 0 chips that are not on a table" in await give(room, room.ann, room.bob, 100)
    assert "yourself" in await give(room, room.bob, room.bob, 100)
    assert "Bots" in await give(room, room.bob, robot, 100)
    for amount in ("-5", "0", "2.5", "nan", "9" * 400):
        assert "whole number" in await give(room, room.bob, room.ann, amount)
    assert (await room.wallet(room.ann)).balance == 100_000


async def test_an_alt_account_is_gated_and_moves_no_profit(room, rig):
    await daily(room, room.bob)
    await room.wait(29 * DAY)
    assert "cannot give yet" in await give(room, room.bob, room.ann, 500)
    user = room.env.create_user("Old account")
    await room.wait(30 * DAY)
    assert "cannot give yet" in await give(room, room.guild.add_member(user), room.ann, 500)
    await room.play(rig, room.ann, "lose")
    await give(room, room.bob, room.ann, 500)
    await daily(room, room.ann)
    board = await room.slash(room.ann, "leaderboard", board="profit")
    assert "#1 of 1, with -100." in text_of(board.response)


async def test_admins_change_the_economy_and_bad_values_are_named(room):
    async def change(setting, value):
        return await room.configure(**{setting: value})

    assert "Starting balance: 2,500" in await change("starting_chips", "2.5k")
    assert "from 0 to 3,650" in await change("rescue_hours", "9999")
    assert "whole number" in await change("daily_chips", "-1")
    assert "Europe/Berlin" in await change("time_zone", "../etc")
    await change("daily_chips", "0")
    await room.restart()
    assert "no daily bonus" in await daily(room, room.ann)
    await room.join(room.ann, 2_000)
    assert await room.free(room.ann) == [500]


@pytest.mark.table(guild={"rescue_chips": 0, "starting_chips": 0, "daily_chips": 3})
async def test_a_broke_player_is_sent_to_daily_only_if_it_is_due(room):
    offer = (await room.join(room.ann, 5)).response
    assert messages.live(offer.components) == ["Collect daily bonus"]
    await room.slash(room.ann, "daily")
    refused = await room.join(room.ann, 5)
    assert "next daily bonus comes on" in words(refused)
    assert refused.response.components == []


@pytest.mark.table(guild={"gift_account_days": 0, "gift_member_days": 0, "gift_receiving_cap": 700})
async def test_a_gift_of_max_is_the_most_that_can_be_received(room):
    await room.slash(room.ann, "give", member=room.bob, amount="50%")
    await room.slash(room.ann, "give", member=room.bob, amount="max")
    assert await room.free(room.ann, room.bob) == [300, 1_700]


@pytest.mark.table(guild={"gift_account_days": 0, "gift_member_days": 0, "channels": (1,)})
async def test_public_answers_turn_private_outside_the_allowed_channels(room):
    assert "gave Bob 5" in words(await room.slash(room.ann, "give", member=room.bob, amount="5"))
    assert "Highest balance" in words(await room.slash(room.ann, "leaderboard"))


async def test_a_high_roller_room_makes_nobody_broke(room):
    own = {"channel_settings": {room.channel.id: {"min_bet": 5_000}}}
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: own, lambda *_: None)
    await daily(room, room.ann)
    refused = await room.join(room.ann, 5_000)
    assert "there is no rescue" in words(refused)
    assert "no rescue" in words(
        await room.click_id(room.ann, "u1:rescue::0", refused.response.message)
    )
