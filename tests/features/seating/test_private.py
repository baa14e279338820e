import pytest

from tests.support import messages
from tests.support.panels import delete
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def show(room, who, channel=None, **options):
    result = await who.slash(channel or room.channel, "blackjack", private=True, **options)
    assert result.response.ephemeral
    return result.response


async def test_it_plays_beside_a_public_table_with_the_same_chips_proof_and_coach(room, rig):
    await room.join(room.ann, 10)
    public = room.text
    rig("T T", dealer="T 9")
    table = await show(room, room.ann, bet="100")
    await room.ann.click(table, label="Deal")
    assert "Join" not in messages.buttons(components_of(table))
    assert "best move is Stand" in words(await room.ann.click(table, label="Hint"))
    await room.ann.click(table, label="Stand")
    assert "20 · +100 · " in text_of(table)
    more = await room.more(room.ann, table)
    assert "checks out" in words(await room.ann.click(more, label="Verify"))
    assert await room.free(room.ann) == [1_090]
    assert room.text == public.replace("Balance 1,000", "Balance 1,100")
    assert "Rounds 1" in words(await room.slash(room.ann, "stats"))
    assert "Ann" not in text_of(await show(room, room.bob))


async def test_the_command_shows_it_again_anywhere_and_after_a_restart(room, rig):
    rig("T 2", dealer="T 9", then="3")
    first = await show(room, room.ann, bet="100")
    await room.ann.click(first, label="Deal")
    second = await show(room, room.ann, room.guild.create_text_channel("other"))
    assert "newer message" in text_of(first)
    await room.restart()
    await room.ann.click(second, label="Hit")
    assert "10♠ 2♠ 3♠ 15" in text_of(second)
    await room.restart()
    assert "10♠ 2♠ 3♠ 15" in text_of(await show(room, room.ann))


@pytest.mark.parametrize("bet", [None, 50])
async def test_the_plain_command_leads_back_to_a_hand_in_play(room, rig, bet):
    rig("T 6", dealer="T 9")
    await room.ann.click(await show(room, room.ann, bet="100"), label="Deal")
    back = await room.join(room.ann, bet)
    assert back.response.ephemeral
    assert "Ann 10♠ 6♠ 16" in text_of(back.response)
    assert ["bet was not placed" in text_of(m) for m in back.followups] == [True] * bool(bet)
    assert (room.tables(), await room.free(room.ann)) == ([], [900])
    await room.ann.click(back.response, label="Stand")
    await room.join(room.ann, 50)
    assert "Ann · bet 50\n" in room.text


async def test_the_plain_command_prefers_cards_at_this_channels_table(room, rig):
    rig("T 7", dealer="T 9")
    await room.deal(room.ann)
    rig("T 6", dealer="T 9")
    private = await show(room, room.ann, bet="100")
    await room.ann.click(private, label="Deal")
    await room.chat(1)
    here = (await room.join(room.ann)).response
    assert not here.ephemeral
    assert "Ann 10♠ 7♠ 17" in text_of(here)
    assert "Ann 10♠ 6♠ 16" in text_of(private)
    elsewhere = await room.ann.slash(room.guild.create_text_channel("other"), "blackjack")
    assert "Ann 10♠ 6♠ 16" in words(elsewhere)


@pytest.mark.parametrize("restart", [False, True])
async def test_dismissing_a_bad_hand_is_no_way_out(room, rig, restart):
    rig("T 6", dealer="T 9")
    await room.ann.click(await show(room, room.ann, bet="100"), label="Deal")
    if restart:
        await room.restart()
    await room.wait(16 * 60)
    assert await room.free(room.ann) == [900]
    assert "ran out of time" in text_of(await show(room, room.ann))


@pytest.mark.table(guild={"look": "text"}, rules={"preset": "vegas"})
async def test_it_shuffles_every_round(room):
    table = await show(room, room.ann, bet="5")
    for _ in range(2):
        await room.ann.click(table, label="Deal")
        while "Deal" not in (live := messages.live(components_of(table))):
            await room.ann.click(table, label="Stand" if "Stand" in live else "No insurance")
    assert [(r["number"], r["rules"]["penetration"]) for r in await room.records()] == [(1, 0)] * 2


async def change(room, **changes):
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: changes, lambda *_: None)


async def test_new_bets_follow_the_channel_where_it_is_shown(room):
    high = room.guild.create_text_channel("high")
    await change(room, channel_settings={high.id: {"min_bet": 500}})
    old = await show(room, room.ann, bet="10")
    await room.restart()  # so that the old copy keeps its buttons
    assert "Bet 500 to 10,000" in text_of(await show(room, room.ann, high))
    assert await room.free(room.ann) == [1_000]
    moved = await room.ann.click(old, label="Deal")
    assert "limits and rules of this channel" in text_of(moved.followups[0])
    assert "Bet 5 to 10,000" in text_of(old)
    assert await room.records() == []


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [({"private_tables": False}, "turned off"), ({"channels": [1]}, "only in")],
)
async def test_a_hand_is_finished_where_no_new_bet_is_taken(room, rig, changes, refusal):
    rig("T T", dealer="T 9")
    await room.ann.click(await show(room, room.ann, bet="100"), label="Deal")
    await change(room, **changes)
    table = await show(room, room.ann)
    await room.ann.click(table, label="Stand")
    assert refusal in words(await room.ann.click(table, label="Deal"))
    assert refusal in text_of(await show(room, room.bob))
    assert await room.free(room.ann) == [1_100]


async def test_it_outlasts_its_channel_and_goes_with_its_owners_data(room):
    other = room.guild.create_text_channel("other")
    await show(room, room.ann, other, bet="100")
    await room.env.bot.get_channel(other.id).delete()
    table = await show(room, room.ann)
    assert "Ann · bet 100\n" in text_of(table)
    assert await room.free(room.ann) == [900]
    await room.ann.click(await room.more(room.ann, table), label="Leave")
    await delete(room, room.ann)
    assert room.env.bot.registry.tables() == []
    assert "private table has closed" in text_of(table)


@pytest.mark.table(guild={"look": "picture"}, max_bet=500)
async def test_it_has_a_picture_and_its_own_offer_of_the_most_allowed(room):
    offer = await show(room, room.ann, bet="all")
    await room.ann.click(offer, label="Bet 500")
    assert "Ann · bet 500\n" in text_of(offer)
    assert await room.free(room.ann) == [500]
    assert room.picture(offer.message)
    assert room.tables() == []


@pytest.mark.table(guild={"look": "picture"})
async def test_a_refused_upload_is_not_tried_again_for_ten_minutes(room):
    table = await show(room, room.ann, bet="10")
    room.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    for down in (15, 20):
        await room.ann.click(table, label="+5")
        assert f"Ann · bet {down}\n" in text_of(table)
        assert room.picture(table.message) is None
    await room.wait(600)
    await room.ann.click(table, label="+5")
    assert room.picture(table.message)
