import pytest

from bot.features.import_export.store import imports
from bot.features.import_export.store.imports import Status
from bot.features.seasons import service as seasons_service
from tests.support import messages
from tests.support.imports import sqlite, xlsx
from tests.support.room import components_of, text_of, words

pytestmark = [pytest.mark.table(guild={"look": "text"}), pytest.mark.usefixtures("quick_reading")]


async def preview(room, admin, text):
    file = ("old.csv", text if isinstance(text, bytes) else text.encode())
    return (await room.slash(admin, "casino import", file=file)).response


async def choose(admin, shown, what, *labels):
    rows = (part for part in components_of(shown) if part["type"] == 1)
    (menu,) = (m for row in rows for m in row["components"] if f":{what}:" in m["custom_id"])
    values = [option["value"] for option in menu["options"] if option["label"] in labels]
    await admin.select(shown, values, custom_id=menu["custom_id"])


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
    assert "already answered" in words(await room.click_id(admin, twice))

    await room.click(room.ann, "Leave")
    await room.play(rig, room.bob, "win")
    await admin.click((await room.slash(admin, "casino undo")).response, label="Undo the import")
    await room.slash(room.cat, "balance")
    assert await room.free(room.ann, room.bob, room.cat) == [1000, 1100, 1000]


async def test_a_reset_makes_an_import_final(room):
    admin = room.admin()
    await admin.click(await preview(room, admin, f"id,balance\n{room.ann.id},7000"), label="Import")
    await seasons_service.end(room.env.bot.registry, room.guild.id, admin.id, 1, reset=True)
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


async def test_the_preview_says_what_was_read_as_what_and_what_was_not(room):
    rows = f"{room.ann.id},A,250,9000,3,1\n,,900\n123456789012345000,B,1,1,1,1\n"
    shown = await preview(room, room.admin(), f"User ID,name,cash,bank,xp,@everyone\n{rows}")
    for line in (
        'The id is "User ID".\nThe balance is "cash" + "bank".\nThe name is "name".',
        'Not counted: "xp", "\\@\u200beveryone".',
        "- A: 9,250",
        'have no id: 1.\n- Line 3: "900"',
        'reaches nobody.\n- Line 4: "123456789012345000"',
    ):
        assert line in text_of(shown)
    assert not shown.attachments


async def test_the_longest_preview_fits_a_message_and_its_file_has_the_rest(room):
    headings = ",".join(f"{'*' * 50}{n}" for n in range(250))
    rows = [f"{10**17 + 1000 * n + (n == 1)},-1{',1' * 250}\n,{'_' * 60}" for n in range(1, 30)]
    shown = await preview(room, room.admin(), f"id,balance,{headings}\n" + "\n".join(rows))
    assert len(messages.raw_text(components_of(shown))) <= 4_000
    assert "Other columns that are not counted: 240." in text_of(shown)
    assert room.env.backend.cdn.get(shown.attachments[0].url).count(b"\n- Line") == 29 + 28 + 29


async def test_undo_shows_what_it_will_do_to_a_balance_that_was_corrected(room, rig):
    admin = room.admin()
    text = f"id,balance\n{room.ann.id},90000\n{room.bob.id},2000\n{room.cat.id},5"
    await admin.click(await preview(room, admin, text), label="Import")
    await room.slash(admin, "casino chips", action="set", member=room.ann, amount="9000")
    await room.play(rig, room.bob, "win")
    asked = (await room.slash(admin, "casino undo")).response
    assert text_of(asked).endswith(
        "in play or by hand: 2.\n"
        f"- {room.ann.mention} was imported with 90,000, has 9,000 now, and will have 0.\n"
        f"- {room.bob.mention} was imported with 2,000, has 2,100 now, and will have 1,100."
    )
    await admin.click(asked, label="Undo the import")
    assert await room.free(room.ann, room.bob) == [0, 1_100]
    assert text_of(asked) == "The import of 3 balances is undone."


async def test_a_second_import_warns_that_the_first_becomes_permanent(room):
    admin = room.admin()
    first = await preview(room, admin, "id,balance\n1,5")
    assert "permanent" not in text_of(first)
    await admin.click(first, label="Import")
    assert text_of(first).startswith("Imported 1 balance.")
    second = await preview(room, admin, "id,balance\n2,5")
    assert "makes the previous import, of 1 balance, permanent" in text_of(second)


async def test_a_confirmation_that_came_too_late_is_replaced_by_the_reason(room):
    admin = room.admin()
    stale, fresh = [await preview(room, admin, "id,balance\n1,5") for _ in "12"]
    await admin.click(fresh, label="Import")
    undos = [(await room.slash(admin, "casino undo")).response for _ in "12"]
    for asked in undos:
        await admin.click(asked, label="Undo the import")
    await admin.click(stale, label="Import")
    for message in (stale, undos[1]):
        assert "changed nothing" in text_of(message)
        assert not messages.buttons(message.components)


async def test_a_large_attachment_is_refused_before_it_is_fetched(room, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    shown = await preview(room, room.admin(), "x" * (16 * 2**20 + 1))
    assert "up to 500,000 balances and 16 MiB" in text_of(shown)


async def test_a_server_has_one_file_in_hand_at_a_time(room):
    admin = room.admin()
    with room.env.bot.get_cog("ImportExport")._guilds.hold(room.guild.id):
        assert "still being prepared" in words(await room.slash(admin, "casino export"))
        assert "still being prepared" in (await preview(room, admin, "id,balance\n1,5")).content


async def test_an_export_past_the_upload_limit_says_how_to_get_it(room, monkeypatch):
    admin = room.admin()
    text = "id,balance\n" + "".join(f"{10**17 + n},5\n" for n in range(1, 600))
    await admin.click(await preview(room, admin, text), label="Import")
    whole = (await room.slash(admin, "casino export")).response
    assert room.env.backend.cdn.get(whole.attachments[0].url).count(b"\n") == 600
    monkeypatch.setattr("bot.features.import_export.export.MOST_BYTES", 10_000)
    assert "`upcard export`" in (await room.slash(admin, "casino export")).response.content


async def test_menus_choose_an_attached_databases_table_and_columns(room):
    admin, ann = room.admin(), room.ann.id
    script = f"""CREATE TABLE old (id, gems); INSERT INTO old VALUES ({ann}, 5);
        CREATE TABLE new (id, gems, vault, xp); INSERT INTO new VALUES ({ann}, 100, 900, 3)"""
    shown = await preview(room, admin, sqlite(script))
    assert "Several tables" in text_of(shown)
    await choose(admin, shown, "table", "new")
    assert not messages.buttons(shown.components)
    await choose(admin, shown, "balance", "xp")
    superseded = messages.buttons(shown.components)["Import"]["custom_id"]
    await choose(admin, shown, "balance", "gems", "vault")
    assert 'The balance is "gems" + "vault".\nNot counted: "xp".' in text_of(shown)
    assert "changed nothing" in words(await room.click_id(admin, superseded, shown.message))
    await admin.click(shown, label="Import")
    assert await room.free(room.ann) == [1_000]
    assert [part["type"] for part in components_of(shown)] == [10]


async def test_the_menu_of_a_file_that_was_replaced_changes_nothing(room):
    admin = room.admin()
    stale = await preview(room, admin, f"id,cash,xp\n{room.ann.id},5,6")
    fresh = await preview(room, admin, xlsx(Money=[[str(room.ann.id), 70]]))
    await choose(admin, stale, "balance", "xp")
    assert "changed nothing" in text_of(stale)
    await admin.click(fresh, label="Import")
    assert await room.free(room.ann) == [70]


async def test_an_import_does_not_bring_back_a_member_who_deleted_their_data(room, rig):
    async def delete(who):
        panel = (await room.slash(who, "mydata")).response
        await who.click(panel, label="Delete…")
        await who.click(panel, label="Delete my data")

    admin, members = room.admin(), (room.ann, room.bob, room.cat)
    for who in members:
        await room.slash(who, "daily")
    await delete(room.ann)
    await delete(room.cat)
    await room.slash(room.cat, "balance")  # who has come back
    text = "id,name,balance\n" + "".join(f"{who.id},N{who.id % 97},7000\n" for who in members)
    shown = await preview(room, admin, text)
    assert "2 balances." in text_of(shown)
    assert "those members deleted their data: 1." in text_of(shown)
    await delete(room.bob)
    await admin.click(shown, label="Import")
    held = "SELECT user_id, balance FROM wallets UNION SELECT user_id, cents FROM import_rows"
    stored = await room.database.read(lambda c: c.exec_driver_sql(held).all())
    assert stored == [(room.cat.id, 700_000)]


async def test_an_undo_never_leaves_someone_with_nothing_unannounced(room):
    admin = room.admin()
    text = f"id,name,balance\n{room.ann.id},Annie,90000"
    await admin.click(await preview(room, admin, text), label="Import")
    asked = (await room.slash(admin, "casino undo")).response
    await room.slash(admin, "casino chips", action="set", member=room.ann, amount="9000")
    await admin.click(asked, label="Undo the import")
    assert "Nothing was done" in text_of(asked)
    assert "Annie was imported with 90,000, has 9,000 now, and will have 0." in text_of(asked)
    assert not messages.buttons(asked.components)
    assert await room.free(room.ann) == [9_000]
