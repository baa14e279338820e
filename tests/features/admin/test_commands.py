import pytest

from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def chips(room, action, who, amount):
    answer = await room.slash(
        room.admin(), "casino chips", action=action, member=who, amount=amount
    )
    return words(answer)


async def pick(admin, shown, label):
    for menu in (part for part in messages.walk(shown.components) if part["type"] == 3):
        for option in menu["options"]:
            if option["label"] == label:
                return await admin.select(shown, [option["value"]], custom_id=menu["custom_id"])
    raise AssertionError(label)


async def test_every_command_click_and_modal_checks_manage_server(room):
    for command in room.env.backend.commands[None].values():
        command["default_member_permissions"] = None
    assert "Manage Server" in words(await room.slash(room.ann, "casino log"))
    admin, shown = await room.panel("table")
    form = await admin.click(shown, label="Edit…")
    room.env.backend.guilds[room.guild.id].members[admin.id].role_ids.clear()
    typed = {"min_bet": "1", "max_bet": "9", "denominations": "auto", "seats": "7"}
    assert "Manage Server" in words(await admin.submit_modal(form, typed))
    await room.join(room.ann, 100)
    for verb in (
        "panel",
        "edit",
        "choose",
        "channels",
        "rules",
        "ruled",
        "import",
        "log",
        "season",
    ):
        assert "Manage Server" in words(await room.click_id(admin, f"u1:{verb}:apply:1"))


async def test_limits_chips_seats_and_clocks(room, rig):
    await room.join(room.ann, 5)
    await room.join(room.bob, 50)
    await room.join(room.cat, 50)
    assert "above the maximum" in await room.configure(min_bet="20k")
    assert "within the bet limits" in await room.configure(denominations="1 10")
    assert "from 1 to 7" in await room.configure(seats="8")
    assert "not understood" in await room.configure(denominations="5 lots")
    await room.configure(min_bet="10", max_bet="1k", denominations="10, 50", seats="2")
    await room.configure(turn_seconds="10")
    await room.restart()
    assert "Bet 10 to 1,000" in room.text
    assert room.live[:2] == ["+10", "+50"]
    assert await room.free(room.ann, room.bob, room.cat) == [1000, 950, 1000]
    rig("T 6", "T 6", dealer="T 9")
    await room.deal(room.ann, room.bob)
    await room.wait(10)
    assert "Bob's turn" in room.text


async def test_play_can_be_kept_to_some_channels(room):
    other = room.guild.create_text_channel("casino")
    await room.join(room.ann, 5)
    admin, shown = await room.panel("channels")
    await admin.select(shown, [other], custom_id="u1:channels::0")
    assert other.mention in words(await room.join(room.bob, 5))
    assert other.mention in words(await room.click(room.ann, "Deal"))
    assert "do not allow tables" in words(await room.slash(admin, "casino check"))
    await room.bob.slash(other, "blackjack", bet="5")
    assert room.tables(other)
    await admin.select(shown, [], custom_id="u1:channels::0")
    await room.join(room.bob, 5)
    assert "Bob has 5 down" in room.text


async def test_rules_show_their_edge_and_warnings_and_start_with_the_next_round(room, rig):
    rig("T 8", dealer="T 8")
    await room.deal(room.ann)
    admin, other = room.admin(), room.guild.create_text_channel("other")
    shown = (await room.slash(admin, "casino rules")).response
    await pick(admin, shown, "Decks: 1")
    assert "House edge: -0.317%\n⚠️ Players would have the edge." in text_of(shown)
    await pick(admin, shown, "Preset: vegas")
    assert "by counting cards" in text_of(shown)
    await pick(admin, shown, "Change: Ties lose")
    await pick(admin, shown, "Ties lose: Yes")
    await admin.click(shown, label="Save for this channel")

    rig("T 8", dealer="T 8")
    await room.restart()
    await room.click(room.ann, "Stand", "Deal", "Stand")
    assert [record["net"] for record in await room.records()] == [[0], [-100]]
    assert "A tie is a push" in words(await room.ann.slash(other, "rules"))
    shown = (await admin.slash(other, "casino rules")).response
    await pick(admin, shown, "Preset: single-deck")
    await admin.click(shown, label="Save for the server")
    assert "A tie loses" in words(await room.slash(room.ann, "rules"))
    await admin.click((await room.slash(admin, "casino rules")).response, label="Follow the server")
    assert "pays 6:5" in words(await room.slash(room.ann, "rules"))


async def test_give_take_and_set_return_undealt_bets_first(room):
    assert "given 3,000 chips. Their balance is 4,000." in await chips(room, "give", room.ann, "3k")
    await room.join(room.ann, "all")
    assert "2,000 chips were taken" in await chips(room, "take", room.ann, "2000")
    assert "2,000 chips were taken" in await chips(room, "take", room.ann, "9000")
    assert "balance is 70." in await chips(room, "set", room.ann, "70")
    assert "past the cap" in await chips(room, "give", room.ann, "1000b")
    assert "not a whole number" in await chips(room, "give", room.ann, "-5")
    assert await room.free(room.ann) == [70]


@pytest.mark.parametrize(("hand", "left"), [("T T", 6_000), ("T 9", 2_000), ("T 8", 0)])
async def test_a_dealt_stake_shelters_nothing_and_nothing_goes_below_zero(room, rig, hand, left):
    await chips(room, "set", room.ann, "4000")
    rig(hand, dealer="T 9")
    await room.deal(room.ann, bet="all")
    said = await chips(room, "take", room.ann, "2000")
    assert "0 chips were taken" in said
    assert "2,000 more will be taken" in said
    await room.click(room.ann, "Stand")
    await room.slash(room.ann, "daily")
    await room.play(rig, room.ann, "push")
    assert await room.free(room.ann) == [left + 500]


async def test_a_bar_lets_a_hand_finish_and_outlasts_deletion(room, rig):
    rig("T T", dealer="T 9")
    admin = room.admin()
    await room.deal(room.ann)
    await room.slash(admin, "casino bar", member=room.ann)
    await room.click(room.ann, "Stand")
    assert "barred" in words(await room.click(room.ann, "Deal"))
    shown = (await room.slash(room.ann, "mydata")).response
    for label in ("Delete…", "Delete my data"):
        await room.ann.click(shown, label=label)
    for command in ("daily", "blackjack"):
        assert "barred" in words(await room.slash(room.ann, command))
    await room.slash(admin, "casino bar", member=room.ann, barred=False)
    assert "You get 500" in words(await room.slash(room.ann, "daily"))


async def test_closing_plays_the_round_out_and_every_deed_is_logged(room, rig):
    rig("T 6", dealer="T 9")
    admin = room.admin()
    await room.deal(room.ann)
    await room.join(room.bob, 50)
    await room.slash(admin, "casino close")
    assert await room.free(room.ann, room.bob) == [900, 1000]
    assert "no table" in words(await room.slash(admin, "casino close"))
    await chips(room, "give", room.bob, "5")
    await room.configure(daily_chips="7")
    sent = (await room.slash(admin, "casino export")).response
    exported = room.env.backend.cdn.get(sent.attachments[0].url).decode()
    assert exported == f"user_id,name,balance\n{room.bob.id},Bob,1005\n{room.ann.id},Ann,900\n"
    deeds = [
        line.split("> ", 2)[2]
        for line in words(await room.slash(admin, "casino log")).splitlines()[1:]
    ]
    assert deeds == [
        "exported the balances.",
        "changed Daily chips to 7.",
        f"gave {room.bob.mention} 5 chips.",
        f"closed the table in {room.channel.mention}.",
    ]
