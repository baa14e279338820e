"""Test here in SimCord, and the settings that its report offers to change."""

import discord
import pytest

from tests.features.admin.steps import new_thread
from tests.support import messages
from tests.support.room import components_of, text_of, words


async def run(room, admin):
    report = (await room.slash(admin, "casino check")).response
    await admin.click(report, label="Test here")
    return report


async def log(room, admin):
    return words(await room.slash(admin, "casino log"))


@pytest.mark.table(guild={"reveal": True})
async def test_it_passes_and_stores_nothing_and_the_reveal_can_be_turned_off(room):
    admin = room.admin()
    report = await run(room, admin)
    assert text_of(report).count("✅") == 5
    assert [m for m in room.channel.history() if not m.flags.ephemeral] == []
    assert await room.records() == room.env.bot.registry.tables() == []
    with pytest.raises(KeyError):
        await room.wallet(admin)

    refused = await room.click_id(room.ann, "u1:cure:reveal:0", report.message)
    assert "Manage Server" in words(refused)
    await room.click_id(admin, "u1:cure:reveal:0", report.message)
    assert "changed Dealer's reveal to Dealer's reveal is off." in await log(room, admin)
    await admin.click(report, label="Test again")
    assert text_of(report).count("✅") == 4
    assert "reveal" not in text_of(report)


async def test_emojis_replace_the_look_that_applies_here(room):
    admin, settings = room.admin(), room.env.bot.guild_settings
    await room.join(room.ann, 5)
    with_a_table = room.channel
    no = {room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    own, plain = (room.guild.create_text_channel(name, overwrites=no) for name in ("own", "plain"))
    room.channel = own
    shown = (await room.panel("look", admin))[1]
    await room.click_id(admin, "u1:panel:look:2", shown.message)
    await admin.select(shown, ["picture"], custom_id="u1:choose:look:2")

    for channel, whose, looks in (
        (await new_thread(room, own), own.mention, ["emoji", "picture"]),
        (plain, "this server", ["emoji", "emoji"]),
    ):
        room.channel = channel
        report = await run(room, admin)
        assert f"switch {whose} to emojis" in text_of(report)
        await admin.click(report, label="Use emojis")
        now = settings.of(room.guild.id)
        assert [now.at(own.id).look, now.look] == looks
        await admin.click(report, label="Test again")
        assert "Every step passed" in text_of(report)
        assert messages.live(components_of(report)) == ["Test again"]

    logged = await log(room, admin)
    assert f"changed Look to Cards as emojis in {own.mention}." in logged
    assert "changed Look to Cards as emojis." in logged
    room.channel = with_a_table
    assert room.picture() is None


async def test_it_posts_nothing_where_the_casino_is_not_allowed(room):
    admin, shown = await room.panel("channels")
    other = room.guild.create_text_channel("other")
    await admin.select(shown, [other], custom_id="u1:channels::0")
    checked = (await room.slash(admin, "casino check")).response
    assert f"only in: {other.mention}" in words(await admin.click(checked, label="Test here"))
