"""What holds for every confirmation, tried on the one that starts a tournament."""

import pytest

from bot.ui.interactions.confirmations import OPEN_SECONDS
from tests.features.tournaments.steps import TEXT, end, labels, posted, start
from tests.support import messages
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


async def ask(room, admin, **options):
    return (await room.slash(admin, "casino tournament start", **options)).response


async def refused(room, admin, asked, why):
    before = len(posted(room, "is open"))
    await admin.click(asked, label="Start")
    assert why in text_of(asked)
    assert (labels(asked), len(posted(room, "is open"))) == ([], before)


async def test_it_is_refused_once_it_would_read_differently(room):
    admin = room.admin()
    asked = await ask(room, admin, weekly=True)
    await end(room, await start(room))
    await refused(room, admin, asked, "Nothing was done, because things have changed")
    assert "Start tournament 2?" in text_of(asked)
    assert "no weekly tournament" in words(await room.slash(admin, "casino tournament stop"))


async def test_it_lapses_and_does_not_outlast_a_restart(room):
    admin = room.admin()
    asked = await ask(room, admin)
    await room.wait(OPEN_SECONDS + 1)
    await refused(room, admin, asked, "out of date")
    asked = await ask(room, admin)
    await room.restart()
    await refused(room, admin, asked, "out of date")


async def test_a_slow_answer_does_what_was_shown(room):
    admin = room.admin()
    asked = await ask(room, admin)
    (until,) = [line for line in text_of(asked).splitlines() if "until" in line]
    await room.wait(OPEN_SECONDS - 1)
    await admin.click(asked, label="Start")
    assert until in text_of(*posted(room, "is open"))


async def test_only_its_own_member_can_agree_and_only_while_an_admin(room):
    admin = room.admin()
    asked = await ask(room, admin)
    agree = messages.buttons(components_of(asked))["Start"]["custom_id"]
    others = (await room.slash(other := room.admin(), "help")).response
    assert "out of date" in words(await room.click_id(other, agree, others.message))
    room.env.backend.guilds[room.guild.id].members[admin.id].role_ids.clear()
    await refused(room, admin, asked, "Manage Server")
