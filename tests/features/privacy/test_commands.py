import gzip
import json

import pytest

from blackjack import replay
from blackjack.record import net_chips
from bot.store.chips import allowances
from bot.store.db import schema
from tests.support.panels import delete, exported, press, set_limit
from tests.support.room import text_of, words

DAY = 86_400
pytestmark = pytest.mark.table(
    guild={"look": "text", "gift_account_days": 0, "gift_member_days": 0}
)


async def tables_holding(room, *values):
    def search(connection):
        dumps = {
            t.name: repr(connection.execute(t.select()).all())
            for t in schema.metadata.sorted_tables
        }
        return {name for name, dump in dumps.items() if any(str(v) in dump for v in values)}

    return await room.database.read(search)


async def test_the_export_has_all_of_mine_and_nobody_elses(room, rig):
    rig("T T", "T 8", dealer="T 9")
    await room.deal(room.ann, room.bob)
    await room.wait(60)
    sent = (await press(room, room.ann, "mydata", "Export")).response
    assert sent.ephemeral
    content = room.env.backend.cdn.get(sent.attachments[0].url)
    held = json.loads(content)["servers"][str(room.guild.id)]
    assert held["wallets"] == [
        {
            "name": "Ann",
            "free": 110_000,
            "balance": 110_000,
            "present": True,
            "visited": True,
            "owed": 0,
            "phrase": "",
            "phrase_after": None,
        }
    ]
    assert sum(e["wallet"] for e in held["ledger"]) == 110_000
    assert [record["players"] for record in held["rounds"]] == [[str(room.ann.id), None]]

    parts = await exported(room.database, room.ann.id, size_limit=800)
    assert len(parts) > 1
    assert gzip.decompress(b"".join(parts.values())) == content


async def test_deleting_leaves_only_what_enforces_limits(room, rig):
    rig("T T", "T 8", dealer="T 9")
    await room.deal(room.ann, room.bob)
    assert "hand in play" in await delete(room, room.ann)
    await room.wait(60)
    admin = room.admin()
    await admin.click(
        (await room.slash(admin, "casino season", balances="keep")).response, label="End season 1"
    )
    await room.join(room.ann, 200)
    assert "has been deleted" in await delete(room, room.ann)
    assert await tables_holding(room, room.ann.id, "Ann") == {"allowances"}
    assert "Ann" not in room.text
    (record,) = await room.records()
    assert record["players"] == ["0", str(room.bob.id)]
    assert net_chips(replay(record)) == record["net"] == [100, -100]
    fame = await room.slash(room.bob, "leaderboard", board="fame")
    assert "A deleted player" in text_of(fame.response)


async def test_deleting_is_no_way_around_anything(room, rig):
    await room.slash(room.ann, "give", member=room.bob, amount="1000")
    await room.slash(room.ann, "daily")
    await room.play(rig, room.ann, "lose", 500)
    await room.ann.click((await room.join(room.ann, 5)).response, label="Take 100 chips")
    await set_limit(room, room.ann, "100")
    await delete(room, room.ann)

    assert words(await room.slash(room.ann, "balance")) == "You have 0 chips."
    assert "had today's" in words(await room.slash(room.ann, "daily"))
    assert "loss limit" in words(await room.join(room.ann, 5))
    assert (
        await room.database.read(
            allowances.today, room.env.bot.guild_settings.today(room.guild.id), room.ann.id
        )
    ).rescued_at
    await room.slash(room.bob, "give", member=room.ann, amount="500")
    assert "have 0 of that left" in words(
        await room.slash(room.ann, "give", member=room.bob, amount="1")
    )
    assert "loss limit" in words(await room.join(room.ann, 5))
    await press(room, room.ann, "break", "A day", "Start my break")
    await delete(room, room.ann)
    assert "on a break" in words(await room.join(room.ann, 5))


@pytest.mark.parametrize("while_away", [False, True])
async def test_a_servers_data_goes_30_days_after_the_bot_does(room, rig, while_away):
    await room.play(rig, room.ann, "win")
    await room.slash(room.ann, "give", member=room.bob, amount="10")
    other = room.env.create_guild("Other")
    await other.add_member(room.ann.user).slash(other.create_text_channel("x"), "daily")
    if while_away:
        await room.wait(600)
        del room.env.backend.guilds[room.guild.id]
        await room.restart()
    else:
        await room.env.bot.get_guild(room.guild.id).leave()
    await room.wait(30 * DAY - 1)
    assert "wallets" in await tables_holding(room, room.guild.id)
    await room.wait(1)
    assert await tables_holding(room, room.guild.id) == set()
    assert "wallets" in await tables_holding(room, other.id)


async def test_adding_the_bot_again_keeps_the_data(room):
    await room.slash(room.ann, "daily")
    guild = room.env.backend.guilds.pop(room.guild.id)
    await room.restart()
    await room.wait(29 * DAY)
    room.env.backend.guilds[guild.id] = guild
    await room.restart()
    await room.wait(60 * DAY)
    assert await room.free(room.ann) == [1_500]


async def test_life_after_deletion(room, rig, tmp_path):
    who = room.member("Zebedee")
    await room.play(rig, who, "lose", 500)
    await delete(room, who)
    files = [tmp_path / "upcard.db", tmp_path / "upcard.db-wal"]
    assert all(b"Zebedee" not in file.read_bytes() for file in files)
    assert "not taking gifts" in words(await room.slash(room.bob, "give", member=who, amount="1"))
    await room.slash(who, "daily")
    await room.play(rig, who, "win", 100)
    season = await room.slash(who, "leaderboard", board="profit", period="season")
    assert "Nobody is on it" in text_of(season.response)

    await delete(room, who)
    admin = room.admin()
    asked = await room.slash(admin, "casino season", balances="reset")
    await admin.click(asked.response, label="End season 1")
    assert words(await room.slash(who, "balance")) == "You have 1,000 chips."


async def test_a_loss_cannot_be_deleted_off_the_profit_board(room, rig):
    for who, result in ((room.ann, "lose"), (room.bob, "win")):
        await room.play(rig, who, result)
        assert "stay off its all-time profit board" in words(
            await press(room, who, "mydata", "Delete…")
        )
        await delete(room, who)
        await room.slash(who, "daily")
        await room.play(rig, who, "win")
    await delete(room, room.ann)  # now at a profit, which does not lift it
    await room.wait(DAY)
    await room.slash(room.ann, "daily")
    await room.play(rig, room.ann, "win")

    async def board(**options):
        return text_of((await room.slash(room.ann, "leaderboard", **options)).response)

    assert "#1 Bob · +100 🥇\nAnn, you deleted your data while at a loss" in await board(
        board="profit"
    )
    assert "off this board until it ends" in await board(board="profit", period="week")
    assert "Ann, you are #1 of 2" in await board(board="win")
