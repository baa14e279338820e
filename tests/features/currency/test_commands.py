import pytest

from tests.support.room import text_of, words

pytestmark = pytest.mark.table(
    guild={"look": "text", "gift_account_days": 0, "gift_member_days": 0}
)


async def choose(room, **options):
    return await room.admin().slash(room.channel, "casino currency", **options)


async def test_an_admin_names_the_currency_and_goes_back_to_chips(room):
    async def balance():
        return words(await room.slash(room.ann, "balance"))

    assert "Amounts here read 1,250 chips." in words(await choose(room))
    assert "Amounts now read 1,250 gold 💎." in words(await choose(room, name="gold", emoji="💎"))
    assert "no such emoji" in words(await choose(room, name="silver", emoji=":gem:"))
    await room.restart()
    assert await balance() == "You have 1,000 gold 💎."
    gem = room.guild.create_emoji("gem")
    await choose(room, emoji=":gem:")
    assert await balance() == f"You have 1,000 gold <:gem:{gem.id}>."
    await choose(room, name="chips")
    assert await balance() == "You have 1,000 chips."
    admin = room.admin()
    shown = (await room.slash(admin, "casino currency", emoji="⭐")).response
    assert await balance() == "You have 1,000 chips ⭐."
    await admin.click(shown, label="Go back to chips")
    assert await balance() == "You have 1,000 chips."
    log = words(await room.slash(admin, "casino log"))
    assert log.count("set the currency") == 5
    assert "set the currency to gold, with the emoji 💎." in log


async def test_members_and_admins_type_amounts_with_the_currency(room):
    await choose(room, name="gold", emoji="💎")
    gift = await room.slash(room.ann, "give", member=room.bob, amount="100 gold")
    assert text_of(gift.response) == "Ann gave Bob 100 gold 💎."
    given = await room.slash(
        room.admin(), "casino chips", action="give", member=room.ann, amount="1k 💎"
    )
    assert words(given) == "Ann was given 1,000 gold 💎. Their balance is 1,900 gold 💎."
    await room.join(room.ann, "500 💎")
    await room.bob.submit_modal(await room.click(room.bob, "Bet…"), {"amount": "50 Gold"})
    assert await room.free(room.ann, room.bob) == [1400, 1050]
    panel = (await room.slash(room.cat, "break")).response
    await room.cat.submit_modal(
        await room.cat.click(panel, label="Set a limit…"), {"limit": "300 gold 💎"}
    )
    assert "Your limit in this server is 300 gold 💎" in text_of(panel)
    assert "(0 for none): 750\n" in await room.configure(daily_chips="750 gold")


async def test_a_share_the_log_and_a_rounds_account_have_the_currency(room, rig):
    await choose(room, name="gold")
    admin = room.admin()
    await room.slash(admin, "casino chips", action="take", member=room.ann, amount="10% gold")
    assert "took 100 gold from" in words(await room.slash(admin, "casino log"))
    await choose(room, emoji="💎")
    assert "Chip buttons: 5 25" in (await room.configure(denominations="5 💎 25 gold 💎")).replace(
        ",", ""
    )
    await choose(room, emoji="none")
    await room.play(rig, room.ann, "win")
    shown = (await room.slash(room.ann, "history")).response
    (record,) = await room.records()
    await room.ann.select(shown, [f"{record['round']}_1"], custom_id="u1:round::0")
    assert "Ann bets 100 gold and gets" in text_of(shown)
