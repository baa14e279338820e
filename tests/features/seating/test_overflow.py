import discord
import pytest

from tests.support import messages
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"}, seats=2)


@pytest.fixture
async def full(room):
    await room.join(room.ann, 10)
    await room.join(room.bob, 10)
    return room


async def take_offer(room, who, label, channel=None, bet="50"):
    asked = await who.slash(channel or room.channel, "blackjack", bet=bet)
    offer = (asked.response, *asked.followups)[-1]  # the table can come first
    assert messages.live(components_of(offer)) == [label]
    await who.click(offer, label=label)
    return offer


async def arrive(room, who, channel=None, bet="50"):
    """What an arrival at a full table is told, who needs no button to be seated."""
    asked = await who.slash(channel or room.channel, "blackjack", bet=bet)
    told = (asked.response, *asked.followups)[-1]
    assert (told.ephemeral, told.components) == (True, [])
    return text_of(told)


def without_threads(room):
    denied = {room.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    room.channel = room.guild.create_text_channel("plain", overwrites=denied)


def thread_texts(room):
    return [text_of(room.tables(thread)[0]) for thread in room.channel.threads]


async def test_overflow_tables_fill_before_another_opens_and_from_a_thread_too(full):
    room = full
    await room.slash(room.ann, "blackjack", pace="together")
    dan, eve = room.member("Dan"), room.member("Eve")
    told = await arrive(room, room.cat)
    (thread,) = room.channel.threads
    assert room.tables(thread)[0].jump_url in told
    await room.restart()
    await arrive(room, dan, bet="half")
    await arrive(room, eve, thread)
    first, second = thread_texts(room)
    assert first.startswith("Cat · bet 50\nDan · bet 500\n")
    assert second.startswith("Eve · bet 50\n")
    assert "Playing together" in second
    assert await room.free(room.cat, dan, eve) == [950, 500, 950]


@pytest.mark.parametrize(("way", "bet"), [(None, 5), ("50", 50), ("+25", 25), ("Deal", 5)])
async def test_an_arrival_is_told_where_their_seat_is_and_deal_there_gives_cards(
    full, rig, way, bet
):
    room, before = full, full.text
    clicks = way in room.live
    told = words(await (room.click(room.cat, way) if clicks else room.join(room.cat, way)))
    (thread,) = room.channel.threads
    (table,) = room.tables(thread)
    assert f"your seat is in <#{thread.id}>" in told
    assert table.jump_url in told
    assert room.text == before
    rig("T 9", dealer="T 7")
    await room.cat.click(table, label="Deal")
    assert f"Cat 10♠ 9♠ 19 · bet {bet}\n" in thread_texts(room)[0]
    assert await room.free(room.cat) == [1_000 - bet]


async def test_a_second_try_takes_no_second_seat_and_a_free_seat_here_comes_first(full):
    room = full
    assert await arrive(room, room.cat) == await arrive(room, room.cat)
    assert await room.free(room.cat) == [950]
    await room.click(room.bob, "Leave")
    await room.join(dan := room.member("Dan"), 50)
    assert "Dan · bet 50\n" in room.text
    assert await room.free(dan) == [950]


async def test_an_old_thread_is_used_again(full):
    room = full
    await arrive(room, room.cat)
    (thread,) = room.channel.threads
    await room.admin().slash(thread, "casino close")
    await arrive(room, room.cat)
    assert len(room.channel.threads) == 1
    assert "Cat · bet 50\n" in thread_texts(room)[0]
    assert await room.free(room.cat) == [950]


async def test_a_thread_follows_its_channels_limits(room):
    own = {"channel_settings": {room.channel.id: {"min_bet": 50, "seats": 1}}}
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: own, lambda *_: None)
    await room.join(room.ann, 50)
    assert "from 50 to" in words(await room.join(room.bob, 10))
    await arrive(room, room.bob)
    assert "Bet 50 to 10,000" in thread_texts(room)[0]


async def test_when_discord_refuses_a_thread_a_private_table_is_offered(full):
    room = full
    room.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    offer = await take_offer(room, room.cat, "Play in private")
    assert "Cat · bet 50\n" in text_of(offer)
    assert await room.free(room.cat) == [950]


@pytest.mark.table(guild={"look": "text", "private_tables": False}, seats=2)
async def test_with_no_thread_and_no_private_table_they_get_the_next_free_seat(room, rig):
    without_threads(room)
    dan, eve = room.member("Dan"), room.member("Eve")
    await room.join(room.ann, 10)
    await room.join(room.bob, 10)
    for number, player in enumerate((room.cat, dan, eve), 1):
        offer = await take_offer(room, player, "Take the next free seat")
        assert f"as number {number}" in text_of(offer)
    assert "Waiting for a seat: Cat, Dan, Eve." in room.text
    await dan.click((await room.click(dan, "More…")).response, label="Leave the queue")
    await room.restart()
    await room.click(room.ann, "Leave")
    assert "Cat · bet 50\n" in room.text
    assert await room.free(room.cat) == [1_000]
    assert "table was full" in words(await room.join(room.ann, 10))
    rig("T 9", dealer="T 7")
    await room.click(room.cat, "Deal")
    await room.wait(20)  # Bob misses the deal
    assert "In the next round: Eve" in room.text
    assert await room.free(room.bob, room.cat, eve) == [1_000, 950, 1_000]


async def set_limits(room, thread, **limits):
    changes = {"channel_settings": {thread.id: limits}}
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: changes, lambda *_: None)


@pytest.mark.parametrize("trouble", ["locked", "dearer"])
async def test_a_thread_where_they_could_not_play_is_passed_over(full, trouble):
    room = full
    await arrive(room, room.cat)
    (first,) = room.channel.threads
    if trouble == "locked":
        await room.env.bot.get_channel(first.id).edit(locked=True)
        await room.wait(1)
    else:
        await room.admin().slash(first, "casino close")
        await set_limits(room, first, min_bet=500)
    await arrive(room, dan := room.member("Dan"))
    assert "Dan · bet 50\n" in text_of(room.tables(room.channel.threads[1])[0])
    assert await room.free(dan) == [950]


@pytest.mark.table(guild={"look": "text"}, seats=1, max_bet=100)
async def test_no_thread_is_opened_for_a_bet_that_it_would_refuse(room):
    channel = room.env.bot.get_channel(room.channel.id)
    await channel.create_thread(name="high", type=discord.ChannelType.public_thread)
    await room.wait(1)
    (high,) = room.channel.threads
    await set_limits(room, high, min_bet=500, max_bet=5_000)
    await room.bob.slash(high, "blackjack", bet="500")
    await take_offer(room, room.cat, "Play in private", high, bet="500")
    assert len(room.channel.threads) == 1
    assert await room.free(room.cat) == [500]


@pytest.mark.table(guild={"look": "text", "private_tables": False}, seats=1)
async def test_a_lone_player_loses_their_long_clock_to_the_queue(room, rig):
    without_threads(room)
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    await take_offer(room, room.bob, "Take the next free seat")
    await room.wait(31)
    assert "Ann ran out of time" in room.text


@pytest.mark.table(guild={"look": "text", "private_tables": False}, seats=1)
async def test_one_who_times_out_on_a_last_hand_loses_their_place_in_the_queue(room, rig):
    without_threads(room)
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    await room.ann.click(
        (await room.click(room.ann, "More…")).response, label="Leave after this hand"
    )
    await room.join(room.bob, 10)
    await take_offer(room, room.ann, "Take the next free seat")
    assert "Waiting for a seat: Ann" in room.text
    await room.wait(31)
    assert "Ann ran out of time" in room.text
    assert "Waiting for a seat" not in room.text
