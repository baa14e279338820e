import re

import pytest

from bot.features.admin.service import AdminActions
from bot.store.chips.wallets import Member
from bot.store.guilds import stored
from bot.ui import text
from bot.ui.interactions import layout
from tests.features.admin.steps import UNUSUAL, logged, settings
from tests.support import messages
from tests.support.panels import delete
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


def new_channels(room, count):
    return [room.guild.create_text_channel(f"casino-{n}") for n in range(count)]


async def choose(opened, *channels):
    admin, shown = opened
    await admin.select(shown, list(channels), custom_id="u1:channels::0")
    return text_of(shown)


async def allow(room, *channels):
    return await choose(await room.panel("channels"), *channels)


async def remove(room, channel):
    room.env.backend.delete_channel(channel.id)
    await room.env.settle()


async def test_the_second_to_pick_keeps_the_firsts_channels(room):
    a, b, c, d = new_channels(room, 4)
    await allow(room, a, b)
    second = await room.panel("channels")
    assert "were kept" not in await allow(room, b, c)
    await room.restart()
    assert "those changes were kept" in await choose(second, a, b, d)
    assert settings(room).channels == (b.id, c.id, d.id)
    newest, both = (await logged(room))[:2]
    assert newest == f"added {d.mention} to the allowed channels."
    assert re.sub(r"<@\d+> ", "", both) == (
        f"added {c.mention} to the allowed channels. removed {a.mention} from the allowed channels."
    )


async def test_two_picks_never_add_up_to_every_channel_or_too_many(room):
    a, b, *others = new_channels(room, 26)
    await allow(room, a, b)
    second, third = await room.panel("channels"), await room.panel("channels")
    await allow(room, a)
    assert "leave no channel" in await choose(second, b)
    await allow(room, a, *others)
    assert "past 25 channels" in await choose(third, a, b, room.channel)
    assert len(settings(room).channels) == 25


@pytest.mark.parametrize("down", [False, True])
async def test_deleting_the_last_allowed_channel_is_explained_and_opens_no_other(room, down):
    a, b = new_channels(room, 2)
    await allow(room, a, b)
    await remove(room, a)
    assert settings(room).channels == (b.id,)
    if down:
        await room.env.bot.tasks.stop()
    await remove(room, b)
    await room.restart()
    assert settings(room).channels == ()
    assert "has been deleted. An admin can" in words(await room.join(room.ann, 5))
    assert not room.tables()
    assert "deleted, so nobody can play" in words(await room.slash(room.admin(), "casino check"))
    name = b.id if down else "casino\\-1"
    assert (await logged(room))[0].startswith(f"The channel {name} was deleted, and no channel")
    admin, shown = await room.panel("channels")
    assert "deleted, so nobody can play" in text_of(shown)
    await admin.click(shown, label="Allow every channel")
    await room.join(room.ann, 5)
    assert room.tables()
    assert (await logged(room))[0] == "allowed tables in every channel."


async def test_a_channel_that_is_only_missing_from_the_cache_stays_allowed(room):
    (quiet,) = new_channels(room, 1)
    await allow(room, quiet)
    guild = room.env.bot.get_guild(room.guild.id)
    guild._remove_channel(guild.get_channel(quiet.id))  # as an archived thread is
    assert f"only in {quiet.mention}" in words(await room.slash(room.admin(), "casino check"))


async def read_pages(room, page):
    admin, shown = await room.panel(page)
    pages = [text_of(shown)]
    while "Next" in messages.live(shown.components):
        assert text.length(messages.raw_text(shown.components)) <= layout.MOST_TEXT
        await admin.click(shown, label="Next")
        pages.append(text_of(shown))
    return "\n".join(pages)


async def test_channels_with_their_own_rules_are_listed_until_deleted(room):
    assert "Every channel follows" in await read_pages(room, "own_rules")
    gone, *kept = new_channels(room, 24)
    own = {channel.id: UNUSUAL.switches() for channel in (gone, *kept)} | {1: {"decks": 2}}
    await room.database.write(stored.change, room.guild.id, {"channel_rules": own})
    await room.restart()
    await remove(room, gone)
    assert gone.id not in settings(room).channel_rules
    listed = await read_pages(room, "own_rules")
    assert [c for c in kept if f"{c.mention} differs in Decks: 1, " in listed] == kept
    assert listed.count("<#") == len(kept)
    assert settings(room).allows([room.channel.id])


async def test_barred_members_are_listed(room):
    assert "Nobody is barred" in await read_pages(room, "barred")
    actions = AdminActions(room.env.bot.registry, room.guild.id, 1)
    for n in range(1, 46):
        await actions.bar(Member(n, "@" * 32), True)
    await actions.bar(Member(45, "Back"), False)
    await AdminActions(room.env.bot.registry, 9, 1).bar(Member(46, "Elsewhere"), True)
    for who in (room.ann, room.bob):
        await room.slash(room.admin(), "casino bar", member=who)
    await delete(room, room.bob)
    listed = await read_pages(room, "barred")
    assert [n for n in range(1, 47) if f"<@{n}>" in listed] == list(range(1, 45))
    assert f"Ann {room.ann.mention}\n*A deleted player* {room.bob.mention}" in listed
    assert "Page 3 of 3, with 46 in all." in listed
