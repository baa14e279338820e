import pytest

from bot.features.admin.service import AdminActions
from bot.features.import_export.store import imports
from bot.features.import_export.store.imports import Status
from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def preview(room, admin, text):
    return (await room.slash(admin, "casino import", file=("old.csv", text.encode()))).response


async def test_an_import_is_previewed_applied_once_and_undone(room, rig):
    admin = room.admin()
    assert "Line 2" in text_of(await preview(room, admin, "id,balance\n1.15E+18,5"))
    await room.join(room.ann, 400)
    shown = await preview(
        room, admin, f"id,balance\n{room.ann.id},50\n{room.bob.id},7000\n{room.cat.id},-3"
    )
    assert "Balances replaced: 1.\nNew wallets: 2." in text_of(shown)
    assert f"Line 4: {room.cat.mention} is below zero" in text_of(shown)
    assert await room.free(room.ann) == [600]
    twice = messages.buttons(shown.components)["Import"]["custom_id"]
    await admin.click(shown, label="Import")
    assert await room.free(room.ann, room.bob, room.cat) == [50, 7000, 0]
    assert "changed nothing" in words(await room.click_id(admin, twice))

    await room.click(room.ann, "Leave")
    await room.play(rig, room.bob, "win")
    await admin.click((await room.slash(admin, "casino undo")).response, label="Undo the import")
    await room.slash(room.cat, "balance")
    assert await room.free(room.ann, room.bob, room.cat) == [1000, 1100, 1000]


async def test_a_reset_makes_an_import_final(room):
    admin = room.admin()
    await admin.click(await preview(room, admin, f"id,balance\n{room.ann.id},7000"), label="Import")
    await AdminActions(room.env.bot.registry, room.guild.id, admin.id).end_season(1, reset=True)
    assert "no import to undo" in words(await room.slash(admin, "casino undo"))
    assert await room.free(room.ann) == [1000]


async def test_a_cancelled_import_leaves_nothing(room):
    admin = room.admin()
    shown = await preview(room, admin, "id,balance\n" + "".join(f"{n},-1\n" for n in range(1, 40)))
    listed = room.env.backend.cdn.get(shown.attachments[0].url).decode()
    assert listed.count("below zero") == 39
    await admin.click(shown, label="Cancel")
    assert (
        await room.database.read(lambda c: c.exec_driver_sql("SELECT * FROM import_rows").all())
        == []
    )


async def test_an_import_cut_off_halfway_is_finished_at_the_next_start(room):
    await preview(room, room.admin(), "id,balance\n" + "".join(f"{n},5\n" for n in range(1, 1201)))
    await room.database.write(imports.advance, room.guild.id, 1, Status.PREVIEWED, Status.APPLYING)
    await room.database.write(imports.work, room.env.bot.guild_settings.today(room.guild.id), 1)
    await room.restart()
    total = "SELECT count(*), sum(balance) FROM wallets"
    assert await room.database.read(lambda c: c.exec_driver_sql(total).one()) == (1200, 600_000)
