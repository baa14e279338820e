import io

import pytest
from PIL import Image

from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.rewards.store import progress
from bot.jobs.feed import Feed
from bot.store.db.database import open_database
from bot.ui.art.palette import FELT_DARK, on_felt
from tests.features.tournaments import steps
from tests.support import messages, samples
from tests.support.panels import delete
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.notes


async def two_badges(room, rig, who):
    rig("AS KS", dealer="9 9")
    await room.deal(who)


def cloth(room, message=None):
    """The felt's colour, at the edge of a picture."""
    return Image.open(io.BytesIO(room.picture(message)[1])).convert("RGB").getpixel((24, 40))


async def test_a_badge_is_a_moment_at_the_table_and_is_shown_in_stats(room, rig):
    await two_badges(room, rig, room.ann)
    await room.click(room.ann, "+5")
    assert "🏅\xa0New badge: First blackjack" in room.text
    assert "Ann: New badge: First blackjack." in room.picture()[0]
    own = (await room.slash(room.ann, "stats")).response
    assert "Badges: 2 of 24\n🏅\xa0Suited · 🏅\xa0First blackjack\nNext badges" in text_of(own)
    assert "- Back to back: Get 2 blackjacks in a row · 1/2" in text_of(own)
    assert text_of(own).count("\n- ") == 3
    theirs = (await room.slash(room.bob, "stats", member=room.ann)).response
    assert messages.live(components_of(theirs)) == ["All badges"]
    assert "Suited: Get a blackjack of one suit" in words(
        await room.bob.click(theirs, label="All badges")
    )
    await delete(room, room.ann)
    assert "Badges: 0 of 24" in words(await room.slash(room.ann, "stats"))


@pytest.mark.table(guild={"look": "text"})
async def test_stored_rounds_earn_their_badges_unannounced(room, rig):
    await two_badges(room, rig, room.ann)
    await room.sql("DELETE FROM progress")
    await room.sql("DELETE FROM cursors WHERE consumer = 'rewards'")
    await room.restart(away=120)
    await room.click(room.ann, "+5")
    assert "badge" not in room.text
    assert "Badges: 2 of 24" in words(await room.slash(room.ann, "stats"))


async def test_a_released_databases_rounds_are_counted(tmp_path):
    path = samples.load(tmp_path / "upcard.db", samples.FIXTURES / "database-03.sql")
    async with open_database(path, owner=True) as database:
        await Feed(database, tasks := Tasks(), plugins.consumers()).catch_up()
        while tasks._running:
            await next(iter(tasks._running))
        found = [
            await database.read(progress.find, samples.GUILD, 800000000000000000 + member)
            for member in (1, 7, 8, 9)
        ]
    # Beside these two it keeps one voided round, and three of tournaments.
    assert [each.of_all_time.get("rounds", 0) for each in found] == [0, 0, 1, 1]


@pytest.mark.table(guild=steps.TEXT)
async def test_a_tournament_earns_its_own_badges_and_its_rounds_count_for_nothing(room, rig):
    admin = await steps.start(room, rounds=1)
    await steps.play(room, rig, room.ann, ("win", 100))
    await steps.play(room, rig, room.bob, ("lose", 100))
    await steps.end(room, admin)
    assert "2 of 24\n🏅\xa0Champion · 🏅\xa0Podium" in words(await room.slash(room.ann, "stats"))
    assert "1 of 24\n🏅\xa0Podium" in words(await room.slash(room.bob, "stats"))
    assert (await room.database.read(progress.find, room.guild.id, room.ann.id)).of_all_time == {}


async def test_badges_unlock_a_felt_for_ones_private_table_and_a_table_that_one_opens(room, rig):
    async def choose(who, felt):
        panel = (await room.slash(who, "preferences")).response
        await who.click(panel, label="Choose a felt…")
        await who.select(panel, [felt])
        return panel

    assert "Sapphire needs 2 badges, and you have 0" in text_of(await choose(room.ann, "blue"))
    await two_badges(room, rig, room.ann)
    assert cloth(room) == FELT_DARK
    assert "Lagoon needs 5 badges" in text_of(await choose(room.ann, "teal"))
    assert "Your felt is Sapphire" in text_of(await choose(room.ann, "blue"))
    blue = on_felt(FELT_DARK, "blue")
    assert (
        cloth(room, (await room.slash(room.ann, "blackjack", private=True)).response.message)
        == blue
    )
    await room.slash(room.admin(), "casino close")
    for who in (room.ann, room.bob):
        await room.join(who)
    await room.restart()
    await room.click(room.bob, "+5")
    assert cloth(room) == blue
    assert "Your felt is Green" in text_of(await choose(room.ann, "green"))


async def test_share_posts_one_picture_or_its_words(room, rig):
    await two_badges(room, rig, room.ann)
    own = (await room.slash(room.ann, "stats")).response
    posted = (await room.ann.click(own, label="Share")).response
    alt_text, png = room.picture(posted.message)
    said = "Rank: #1. Rounds: 1. Net: +150. Best badges: Suited and First blackjack."
    assert (posted.ephemeral, alt_text) == (
        False,
        f"The record of Ann, with a chart of their profit. {said}",
    )
    assert Image.open(io.BytesIO(png)).size == (880, 560)
    room.forbid(room.env.bot.user, "attach_files")
    posted = (await room.ann.click(own, label="Share")).response
    assert text_of(posted).replace("\\", "") == f"The record of Ann\n{said}"
    room.forbid(room.ann, "send_messages")
    assert "cannot be posted here" in words(await room.ann.click(own, label="Share"))
    await delete(room, room.ann)
    assert "not played" in words(await room.ann.click(own, label="Share"))
