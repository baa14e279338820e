import pytest

from tests.support import messages
from tests.support.panels import press, set_limit
from tests.support.room import components_of, text_of, words

DAY = 86_400
pytestmark = pytest.mark.table(
    guild={"look": "text", "gift_account_days": 0, "gift_member_days": 0}
)


async def test_a_break_covers_every_way_to_bet_and_a_hand_finishes(room, rig):
    rig("5 6", dealer="T 9", then="9")
    other = room.env.create_guild("Other")
    abroad, there = other.add_member(room.ann.user), other.create_text_channel("x")
    await abroad.slash(there, "blackjack", bet="100")
    await room.join(room.ann, 100)
    form = await room.click(room.ann, "Bet…")
    await room.click(room.ann, "Deal")
    await room.join(room.ann, 50)
    await press(room, room.ann, "break", "A day", "Start my break")
    assert await room.free(room.ann) == [900]
    assert words(await abroad.slash(there, "balance")) == "You have 1,000 chips."

    refused = [await room.click_id(room.ann, room.button_id("Double"))]
    await room.click(room.ann, "Hit", "Stand")
    await room.restart()
    refused += [await room.click(room.ann, label) for label in ("Deal", "+5")]
    refused += [await room.join(room.ann, bet) for bet in (None, 5)]
    refused += [await room.ann.submit_modal(form, {"amount": "5"})]
    refused += [await abroad.slash(there, "blackjack", bet="5")]
    assert all("on a break" in words(result) for result in refused)
    assert await room.free(room.ann) == [1_100]
    await room.wait(DAY)
    await room.join(room.ann, 100)
    assert await room.free(room.ann) == [1_000]


async def test_a_break_needs_confirming_and_cannot_be_shortened(room):
    await press(room, room.ann, "break", "A week", "Cancel")
    await room.join(room.ann, 5)
    assert await room.free(room.ann) == [995]
    shorter = (await press(room, room.ann, "break", "A day")).response
    await press(room, room.ann, "break", "A week", "Start my break")
    assert "already lasts until" in words(await press(room, room.ann, "break", "A day"))
    assert "already lasts until" in words(await room.ann.click(shorter, label="Start my break"))
    await room.wait(7 * DAY - 1)
    assert "on a break" in words(await room.join(room.ann, 5))


async def test_a_loss_limit_lowers_at_once_and_rises_tomorrow(room, rig):
    await room.play(rig, room.ann, "lose", 100)
    await room.join(room.ann, 500)
    assert "is 300, and you have lost 100 today" in await set_limit(room, room.ann, "300")
    assert await room.free(room.ann) == [900]
    await room.ann.slash(room.guild.create_text_channel("other"), "blackjack", bet="50")
    assert "put down 150 more today" in words(await room.join(room.ann, 151))
    assert "becomes 2,000" in await set_limit(room, room.ann, "2k")
    assert "limit ends" in await set_limit(room, room.ann, "none")
    assert "A loss limit is an amount" in await set_limit(room, room.ann, "lots")
    assert "becomes 450" in await set_limit(room, room.ann, "50%")
    assert "winnings extend it" in await set_limit(room, room.ann, "none")

    rig("5 6", dealer="T 9", then="T")
    await room.deal(room.ann, bet=150)
    assert "put down 0 more" in words(await room.click_id(room.ann, room.button_id("Double")))
    await room.wait(DAY)
    await room.join(room.ann, "all")
    assert await room.free(room.ann) == [0]


async def test_a_bet_placed_before_midnight_meets_the_new_days_limit(room, rig):
    await set_limit(room, room.ann, "100")
    await room.play(rig, room.ann, "win", 100)
    await room.wait(DAY - 20)
    await room.join(room.ann, 200)
    await room.wait(30)
    assert "loss limit" in words(await room.click(room.ann, "Deal"))


async def test_a_break_begun_mid_hand_frees_the_seat_and_holds_up_no_deal(room, rig):
    rig("T 9", "T 8", dealer="T 7")
    await room.deal(room.ann, room.bob)
    await press(room, room.ann, "break", "A day", "Start my break")
    await room.click(room.ann, "Stand")
    await room.click(room.bob, "Stand")
    assert await room.free(room.ann) == [1_100]
    rig("T 8", dealer="T 7")
    await room.click(room.bob, "Deal")
    assert "It is Bob's turn" in room.text
    assert "Ann" not in room.text


async def test_max_stops_at_the_loss_limit(room, rig):
    await set_limit(room, room.ann, "300")
    await room.play(rig, room.ann, "lose", 100)
    await room.join(room.ann, "max")
    assert "-100 · bet 200\n" in room.text
    assert await room.free(room.ann) == [700]
    await room.join(room.ann, "max")
    assert "-100 · bet 200\n" in room.text
    assert await room.free(room.ann) == [700]
    await room.click(room.ann, "Leave")
    await room.play(rig, room.ann, "lose", "max")
    assert "put down 0 more today. Winnings extend it" in words(await room.join(room.ann, "max"))


@pytest.mark.parametrize("stop", ["limit", "break"])
@pytest.mark.parametrize("hinted", [False, True])
async def test_the_coach_goes_by_the_moves_that_were_open(room, rig, stop, hinted):
    if stop == "limit":
        await set_limit(room, room.ann, "150")
    rig("5 6", dealer="6 T", then="T T")
    await room.deal(room.ann)
    if stop == "break":
        await press(room, room.ann, "break", "A day", "Start my break")
    if hinted:
        hint = words(await room.click(room.ann, "Hint"))
        assert "your best move is Hit" in hint
        assert "Double would be better, but your loss limit or break rules it out" in hint
    await room.click(room.ann, "Hit")
    assert "played it perfectly" in words(await room.click(room.ann, "Review"))
    assert "Mistakes 0" in words(await room.slash(room.ann, "stats"))


@pytest.mark.parametrize("second", ["Cancel", "Start my break"])
async def test_a_confirmation_works_once(room, second):
    asked = (await press(room, room.ann, "break", "A day")).response
    second = messages.buttons(components_of(asked))[second]["custom_id"]
    await room.ann.click(asked, label="Start my break")
    result = text_of(asked)
    await room.wait(120)
    assert "already answered" in words(await room.click_id(room.ann, second, asked.message))
    assert text_of(asked) == result
    assert "Your break lasts until" in result


@pytest.mark.table(max_bet=500)
async def test_all_offers_no_bet_that_the_loss_limit_would_refuse(room):
    await set_limit(room, room.ann, "200")
    await room.ann.click((await room.join(room.ann, "all")).response, label="Bet 200")
    await set_limit(room, room.ann, "0")
    assert not (await room.join(room.ann, "all")).response.components
