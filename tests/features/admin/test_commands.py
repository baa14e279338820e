from dataclasses import replace

import pytest

from blackjack.coach.strategy import strategy
from blackjack.rules import PRESETS, Rules
from bot.features.admin.service import AdminActions
from bot.features.admin.store import How
from bot.store.chips.wallets import Member
from tests.features.admin.steps import chips, logged, pick, settings
from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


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
        "inherit",
        "inheritall",
        "channels",
        "rules",
        "ruled",
        "import",
        "log",
    ):
        assert "Manage Server" in words(await room.click_id(admin, f"u1:{verb}:apply:1"))


async def test_every_command_under_casino_is_refused_to_a_member(room):
    for command in room.env.backend.commands[None].values():
        command["default_member_permissions"] = None
    casino = room.env.bot.tree.get_command("casino")
    commands = [each for each in casino.walk_commands() if hasattr(each, "binding")]
    assert all(each.binding.for_admins for each in commands)
    for each in commands:
        if not any(option.required for option in each.parameters):
            assert "Manage Server" in words(await room.slash(room.ann, each.qualified_name))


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


@pytest.mark.parametrize(
    ("default", "chosen"),
    [
        pytest.param("on", "off", marks=pytest.mark.table(guild={"reveal": True})),
        pytest.param("off", "on", marks=pytest.mark.table(guild={"reveal": False})),
    ],
)
async def test_the_dealers_reveal_is_the_hosts_default_until_chosen(room, rig, default, chosen):
    admin, shown = await room.panel("look")
    options = [o for part in messages.walk(shown.components) for o in part.get("options", ())]
    assert f"Dealer's reveal is {default}" in [o["label"] for o in options if o.get("default")]
    await pick(admin, shown, f"Dealer's reveal is {chosen}")
    assert f"Dealer's reveal is {chosen}" in (await logged(room))[0]
    await room.restart()
    assert settings(room).reveal == (chosen == "on")
    rig("T T", dealer="T 9")
    await room.deal(room.ann)
    await room.click(room.ann, "Stand")
    assert ("reveal.gif" in repr(room.env.http_requests)) == (chosen == "on")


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
    assert "Bob · bet 5\n" in room.text
    assert await room.free(room.bob) == [990]


async def test_rules_show_their_edge_and_warnings_and_start_with_the_next_round(room, rig):
    vegas = PRESETS["vegas"]
    for rules in (Rules(decks=1), vegas, replace(vegas, ties_lose=True), PRESETS["single-deck"]):
        strategy(rules)  # SimCord would not wait for it on a busy machine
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
    assert "cannot be below zero" in await chips(room, "give", room.ann, "-5")
    assert await room.free(room.ann) == [70]


@pytest.mark.parametrize(("hand", "left"), [("T T", 6_000), ("T 9", 2_000), ("T 8", 0)])
async def test_a_dealt_stake_shelters_nothing_and_nothing_goes_below_zero(room, rig, hand, left):
    await chips(room, "set", room.ann, "4000")
    rig(hand, dealer="T 9")
    await room.deal(room.ann, bet="all")
    said = await chips(room, "take", room.ann, "2000")
    assert said.startswith("All of Ann's balance is in a hand being played, so 2,000 will be taken")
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
    assert await logged(room) == [
        "exported the balances.",
        "changed Daily bonus to 7.",
        f"gave {room.bob.mention} 5 chips.",
        f"closed the table in {room.channel.mention}.",
    ]


async def test_what_changes_nothing_says_so_and_is_not_logged(room):
    admin = room.admin()
    await chips(room, "set", room.ann, "0")
    assert await chips(room, "take", room.ann, "50") == "Ann has nothing to take."
    assert await chips(room, "take", room.ann, "half") == "Ann has nothing to take."
    assert await chips(room, "set", room.ann, "0") == "The balance of Ann is already 0."
    for action, nothing in [("give", "0"), ("take", "0"), ("take", "0%")]:
        assert "at least 1," in await chips(room, action, room.bob, nothing)
    await room.slash(admin, "casino bar", member=room.ann)
    assert "already barred" in words(await room.slash(admin, "casino bar", member=room.ann))
    unbarred = await room.slash(admin, "casino bar", member=room.bob, barred=False)
    assert "Bob is not barred" in words(unbarred)
    await room.configure(hints=True)
    assert len(await logged(room)) == 2


async def test_an_amount_is_a_figure_or_a_share_of_theirs(room):
    actions = AdminActions(room.env.bot.registry, room.guild.id, 1)
    for action, amount, said, left in (
        ("take", "all", "1,007.5 chips were taken", 0),
        ("take", "half", "503 chips were taken", 504.5),
        ("take", "10%", "100 chips were taken", 907.5),
        ("take", "0.01%", "less than 1,", 1007.5),
        ("take", "5k", "That was all they had", 0),
        ("set", "50%", "Their balance is 503.", 503),
        ("give", "$2e3", "given 2,000 chips", 3007.5),
        ("give", "half", "type a number", 1007.5),
        ("set", "max", "no one meaning", 1007.5),
        ("give", "5.000", "thousands or a decimal", 1007.5),
        ("give", "2e12", "No amount can be over", 1007.5),
    ):
        await actions.adjust(Member(room.ann.id, "Ann"), How.SET, 100_750)
        assert said in await chips(room, action, room.ann, amount)
        assert await room.free(room.ann) == [left], (action, amount)


async def test_a_gift_that_cancels_a_debt_is_called_a_gift(room, rig):
    rig("T 9", dealer="T 9")
    await room.deal(room.ann, bet="all")
    await chips(room, "take", room.ann, "500")
    said = await chips(room, "give", room.ann, "200")
    assert said.startswith("Ann was given 200 chips.")
    assert "300 more will be taken" in said


async def ask_to_end(room, admin, balances="reset"):
    return (await room.slash(admin, "casino season", balances=balances)).response


async def test_a_seasons_confirmation_becomes_what_happened(room):
    admin = room.admin()
    first, second = await ask_to_end(room, admin), await ask_to_end(room, admin, "keep")
    (announced,) = (await admin.click(first, label="End season 1")).followups
    assert not announced.ephemeral
    assert "Season 2 has begun" in text_of(announced)
    assert not (await admin.click(second, label="End season 1")).followups
    assert text_of(first) == "Season 1 has ended. Every balance became 1,000."
    assert text_of(second).startswith("Nothing was done, because things have changed")
    assert messages.live(first.components) == messages.live(second.components) == []


async def test_a_reset_never_gives_other_chips_than_it_said(room):
    admin = room.admin()
    await chips(room, "set", room.ann, "70")
    asked = await ask_to_end(room, admin)
    await room.configure(starting_chips="10")
    await admin.click(asked, label="End season 1")
    assert "Nothing was done" in text_of(asked)
    assert "every balance becomes 10." in text_of(asked)
    assert await room.free(room.ann) == [70]


async def test_the_log_says_how_much_was_taken(room):
    await chips(room, "set", room.ann, "10")
    await chips(room, "take", room.ann, "5000")
    assert "took 10 chips from" in words(await room.slash(room.admin(), "casino log"))
