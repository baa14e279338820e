import json

import pytest

from bot.core.refusals import Refusal
from bot.features.cashier.unbelievaboat import UnbelievaBoat
from bot.features.import_export.readers import worker
from bot.store.play import tallies
from tests.features.tournaments.steps import confirm, labels, posted
from tests.support import unbelievaboat as faults
from tests.support.calendar import DAY, today
from tests.support.panels import delete, exported, press
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})
PLAYERS_EDGE = {"preset": "single-deck", "blackjack_pays": "3:2", "dealer_hits_soft_17": False}


async def said(room, who, command, **options):
    return text_of((await room.slash(who, command, **options)).response)


async def turn_on(room, balances="reset", **options):
    admin = room.admin()
    asked = (await room.slash(admin, "casino cashier on", balances=balances, **options)).response
    question = text_of(asked)
    await admin.click(asked, label="Open the cashier")
    assert "The cashier is open" in text_of(asked)
    return admin, question


async def buy(room, who, amount):
    return await said(room, who, "cashier buy", amount=amount)


async def sell(room, who, amount):
    return await said(room, who, "cashier sell", amount=amount)


async def change(room, **changes):
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: changes, lambda *_: None)


async def test_a_broke_player_buys_plays_and_sells(room, rig, boat):
    ann = room.ann
    assert "has no cashier" in await buy(room, ann, "5")
    await room.slash(ann, "daily")
    admin, question = await turn_on(room)
    assert "1,500 chips now, which is worth 1,500 of" in question
    assert "Discord forbids this" in question
    assert posted(room, "Everyone starts again with 0")
    form = await ann.click((await room.join(ann, 50)).response, label="Buy chips")
    assert words(await ann.submit_modal(form, {"amount": "1.5k"})) == (
        "You bought 1,500 chips for 1,500 in cash.\n"
        "You have 1,500 chips here, and 3,500 in UnbelievaBoat cash."
    )
    await room.play(rig, ann, "natural", bet=5)
    await room.restart()
    assert "0.5 chips here, and 5,007 in" in await sell(room, ann, "all")
    tally = await room.database.read(tallies.find, today(room), ann.id, tallies.Period.ALL)
    assert tally.net == 750
    assert [coins for _, coins, _ in boat.log] == [-1_500, 1_507]
    assert len({reason for *_, reason in boat.log}) == 2
    assert "opened the cashier. 1 in cash buys 1 chip." in await said(room, admin, "casino log")


@pytest.mark.parametrize(
    ("rate", "worth", "typed", "chips", "coins"),
    [
        ("1/100", "100,000", "all", 50, 5_000),
        ("10", "100", "255", 250, 25),
        ("2,5", "400", "min", 5, 2),
    ],
)
async def test_both_sides_are_whole_at_any_rate(room, boat, rate, worth, typed, chips, coins):
    await room.slash(room.ann, "balance")
    assert f"worth {worth} of" in (await turn_on(room, "keep", rate=rate))[1]
    await buy(room, room.ann, typed)
    assert await room.free(room.ann) == [1_000 + chips]
    await sell(room, room.ann, str(chips))
    assert [each for _, each, _ in boat.log] == [-coins, coins]


async def test_a_bad_amount_names_its_cause_and_sends_nothing(room, boat):
    admin, _ = await turn_on(room, rate="10")
    boat.cash[room.guild.id, room.bob.id] = "Infinity"
    boat.cash[room.guild.id, room.cat.id] = -20
    for ask, who, typed, cause in (
        (buy, room.ann, "lots", "Give a whole amount"),
        (buy, room.ann, "9", "The least that the cashier exchanges is 10 chips"),
        (buy, room.ann, "50,001", "buys 50,000 chips at most"),
        (buy, room.cat, "all", "buys 0 chips at most"),
        (buy, room.bob, "10", "has no limit"),
        (sell, room.ann, "all", "You have 0 chips to sell"),
    ):
        assert cause in await ask(room, who, typed)
    for rate in ("0", "lots", "1/2000000"):
        assert "The rate is" in await said(
            room, admin, "casino cashier on", balances="keep", rate=rate
        )
    assert boat.patches == 0


async def test_selling_has_a_daily_cap_which_outlasts_a_deletion(room, boat):
    admin, _ = await turn_on(room)
    assert "sell 300 chips a day" in await said(room, admin, "casino cashier cap", amount="0.3k")
    await buy(room, room.ann, "500")
    boat.faults.append(faults.status(403))
    assert "nothing moved" in await sell(room, room.ann, "300")
    assert "You sold 200" in await sell(room, room.ann, "200")
    held = json.loads((await exported(room.database, room.ann.id, 10**7))["upcard.json"])
    assert len(held["servers"][str(room.guild.id)]["daily_sales"]) == 1
    await delete(room, room.ann)
    await buy(room, room.ann, "500")
    assert "sell 100 chips more today" in await sell(room, room.ann, "101")
    assert "You sold 100" in await sell(room, room.ann, "max")
    await room.wait(DAY)
    assert "You sold 300" in await sell(room, room.ann, "max")


async def test_a_break_stops_buying_and_a_bar_stops_both(room):
    admin, _ = await turn_on(room)
    for who in (room.ann, room.bob):
        await buy(room, who, "100")
    await press(room, room.ann, "break", "A day", "Start my break")
    await room.slash(admin, "casino bar", member=room.bob)
    assert "break" in await buy(room, room.ann, "1")
    assert "You sold 100" in await sell(room, room.ann, "all")
    assert ["barred" in await ask(room, room.bob, "1") for ask in (buy, sell)] == [True, True]


async def test_nothing_is_free_until_it_is_turned_off(room):
    admin, _ = await turn_on(room, "keep")
    daily = (await room.slash(room.ann, "daily")).response
    assert "no daily bonus" in text_of(daily)
    assert "Collect" not in labels(daily)
    assert "You have 0 chips" in await said(room, room.ann, "balance")
    assert "Use /cashier" in await said(room, room.ann, "help")
    offer = (await room.join(room.ann, 5)).response
    assert labels(offer) == ["Buy chips"]
    assert "adds no prize" in await said(room, admin, "casino tournament start", prize="5")
    asked = (await room.slash(admin, "casino cashier off")).response
    await admin.click(asked, label="Close the cashier")
    assert "has no cashier" in words(await room.ann.click(offer, label="Buy chips"))
    assert "You get 500" in await said(room, room.ann, "daily")


async def test_a_weekly_series_goes_on_without_its_prize(room):
    admin = room.admin()
    await confirm(room, admin, "start", "Start", prize="777", weekly=True, hours=1)
    assert "has a prize from the house" in await said(
        room, admin, "casino cashier on", balances="keep"
    )
    await room.wait(2 * 3_600)
    await turn_on(room, "keep")
    await room.restart(away=7 * DAY - 2 * 3_600)
    await room.wait(120)
    assert "777" not in text_of(posted(room, "Tournament 2 is open")[-1])


async def test_what_would_make_or_destroy_chips_is_refused_in_either_order(room):
    async def refusal():
        return await said(room, admin, "casino cashier on", balances="keep")

    admin = room.admin()
    await change(room, channel_rules={7: PLAYERS_EDGE})
    assert "give the players the edge" in await refusal()
    await change(room, channel_rules={}, season_reset=True)
    assert "ends with a reset" in await refusal()
    await change(room, season_reset=False)
    earlier = (await room.slash(admin, "casino season", balances="reset")).response
    await turn_on(room, "keep")
    await admin.click(earlier, label="End season 1")
    assert "the cashier is open" in text_of(earlier)
    for command, options in (
        ("casino import", {}),
        ("casino undo", {}),
        ("casino cashier on", {"balances": "reset"}),
        ("casino cashier on", {"balances": "keep", "rate": "1/100"}),
        ("casino season", {"balances": "reset", "length": "monthly"}),
    ):
        assert "the cashier is open" in await said(room, admin, command, **options), command
    with pytest.raises(Refusal, match="PLAYERS_HAVE_THE_EDGE"):
        await change(room, rules=PLAYERS_EDGE)


async def test_an_admin_gets_the_link_or_the_cause(room, boat, logs):
    admin, boat.permissions = room.admin(), 2
    link = f"unbelievaboat.com/applications/authorize?app_id=4242&guild_id={room.guild.id}"
    for command, options in (("casino cashier on", {"balances": "keep"}), ("casino import", {})):
        assert link in (await room.slash(admin, command, **options)).response.content
    boat.token = "another"
    assert "must renew it" in await said(room, admin, "casino cashier on", balances="keep")
    assert faults.TOKEN not in str(logs)


@pytest.mark.parametrize("token", ["plain", "a.b.c", "a.e30.c", "a.WzFd.c", "é.é.é"])
def test_a_token_that_names_no_application_gives_the_list_of_them(token):
    assert UnbelievaBoat(token).authorising_link(1) == "https://unbelievaboat.com/applications"


async def test_an_admin_settles_each_unconfirmed_transfer_with_one_press(room, boat):
    admin, _ = await turn_on(room)
    await buy(room, room.bob, "300")
    boat.faults += [faults.dropped(after=True), faults.status(500)]
    told = await buy(room, room.ann, "100")
    await room.wait(5)
    await sell(room, room.bob, "300")
    assert boat.log[-1][2].split()[1] in told
    assert await buy(room, room.ann, "1") == told
    assert await room.free(room.ann, room.bob) == [0, 0]
    assert "Transfers that are waiting: 2" in await said(room, admin, "casino check")
    assert "First see to what waits" in await said(room, admin, "casino cashier off")
    first, second = [(await room.slash(admin, "casino cashier pending")).response for _ in range(2)]
    assert boat.log[-1][2] in text_of(first)
    yes = f"u1:settle:{boat.log[-1][2].split()[1]}:1"
    await admin.click(first, custom_id=yes)
    assert "settled already" in words(await admin.click(second, custom_id=yes))
    await admin.click(first, label="It is not")
    assert text_of(first) == "No transfer is waiting."
    assert (await room.free(room.ann, room.bob), boat.patches) == ([100, 300], 3)
    assert "sell as not done" in await said(room, admin, "casino log")


async def test_the_lobby_leads_to_both_balances_in_the_servers_own_words(room):
    admin, _ = await turn_on(room)
    await room.slash(admin, "casino currency", name="gold")
    await room.slash(admin, "casino lobby")
    (lobby,) = posted(room, "Bring your UnbelievaBoat cash")
    counter = (await room.ann.click(lobby, label="Cashier")).response
    assert counter.ephemeral
    assert "0 gold here, and 5,000 in UnbelievaBoat cash" in text_of(counter)
    for label, done in (("Buy gold", "You bought 70 gold"), ("Sell gold", "You sold 70 gold")):
        form = await room.ann.click(counter, label=label)
        assert done in words(await room.ann.submit_modal(form, {"amount": "70 gold"}))


async def test_without_a_token_it_shows_only_until_every_server_has_turned_it_off(room):
    def has_commands():
        return room.env.bot.tree.get_command("cashier") is not None

    admin, _ = await turn_on(room)
    room.env.bot.unbelievaboat = UnbelievaBoat()
    await room.restart()
    assert "has removed its UnbelievaBoat token" in await buy(room, room.ann, "5")
    asked = (await room.slash(admin, "casino cashier off")).response
    await admin.click(asked, label="Close the cashier")
    assert has_commands()
    await room.restart()
    assert not has_commands()


async def test_an_import_reads_every_page(room, boat, quick_reading, monkeypatch):
    monkeypatch.setattr("cogs.import_export.read_apart", worker.read_apart)
    monkeypatch.setattr("bot.cli.demo.unbelievaboat._PAGE", 2)
    for who, cash in ((room.ann, 700), (room.bob, -5), (room.cat, "Infinity")):
        boat.cash[room.guild.id, who.id] = cash
    admin = room.admin()
    preview = (await room.slash(admin, "casino import", scale="1/10")).response
    assert "Read as UnbelievaBoat: 3 balances." in text_of(preview)
    await admin.click(preview, label=labels(preview)[-1])
    assert await room.free(room.ann, room.bob, room.cat) == [70, 0, 10**12]


async def test_a_form_charges_only_the_rate_that_it_showed_and_the_check_tries_the_token(
    room, boat
):
    admin, _ = await turn_on(room, rate="100")
    form = await room.ann.click((await room.join(room.ann, 5)).response, label="Buy chips")
    await change(room, cashier_rate=None)
    await turn_on(room, "keep", rate="1/10")
    assert "out of date" in words(await room.ann.submit_modal(form, {"amount": "500"}))
    assert "UnbelievaBoat" not in await said(room, admin, "casino check")
    boat.token = "another"
    assert "must renew it" in await said(room, admin, "casino check")
