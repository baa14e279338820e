import asyncio
import hashlib
import json
import signal

import discord as discord_py
import pytest

from bot.ui.text import refusals
from tests.process.playing import deal_until_a_turn, move, reach_a_turn
from tests.support.loopback import GUILD, TOKEN, Fault, world


def one_line(finished):
    assert finished.status != 0
    (line,) = finished.err.splitlines()
    return line


@pytest.mark.wheel
async def test_a_hand_survives_a_kill_and_the_books_can_be_read_meanwhile(host, discord, start_bot):
    bot = await start_bot()
    await reach_a_turn(discord)
    assert discord.table()["components"][0]["type"] == 12  # so the font was installed
    cards = discord.text().splitlines()[:2]
    bot.kill()
    await bot.wait()

    await start_bot()
    await discord.until(lambda: discord.counts["channel_edit"])
    assert discord.text().splitlines()[:2] == cards
    assert (await host.run("audit")).status == 0
    assert not await move(discord, "Stand")

    exported = await host.run("export", "--guild", str(GUILD), "--rounds")
    (host.folder / "rounds.jsonl").write_text(exported.out)
    replayed = await host.run("replay", "--json", "rounds.jsonl")
    nets = [json.loads(line)["net"] for line in replayed.out.splitlines()]
    assert nets == [json.loads(line)["net"] for line in exported.out.splitlines()]
    balance = 1000 + sum(net for (net,) in nets)
    balances = await host.run("export", "--guild", str(GUILD))
    assert balances.out == f"user_id,name,balance\n7,user7,{balance:g}\n"
    assert discord.counts["sync"] == 1


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_from_dot_env_and_stops_cleanly(host, discord, start_bot, stop):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await start_bot(DISCORD_TOKEN=None)
    await discord.slash(7, "blackjack", bet="5")
    bot.send_signal(stop)
    finished = await host.finish(bot)
    assert finished.status == 0
    assert "oauth2/authorize?client_id=1&" in finished.err
    assert all("[info" in line for line in finished.err.splitlines()), finished.err
    assert TOKEN not in finished.err
    intents = discord_py.Intents._from_value(discord.gateway.log[0]["d"]["intents"])
    assert [intents.members, intents.presences, intents.message_content] == [False] * 3


async def test_while_it_stops_a_click_under_way_is_shown_and_a_new_one_is_told(
    host, discord, start_bot
):
    bot = await start_bot(UPCARD_LOOK="text")
    await reach_a_turn(discord)
    held = discord.inject(Fault(tables_only=True, wait=asyncio.Event()))
    standing = asyncio.create_task(move(discord, "Stand"))
    await discord.until(lambda: held.hits)
    bot.terminate()
    while (await discord.slash(8, "help")).words != refusals.RESTARTING():
        pass
    held.end()
    assert not await standing
    assert (await host.finish(bot)).status == 0


async def test_every_gateway_connection_uses_the_setting(discord, start_bot):
    await start_bot()
    await discord.slash(7, "help")
    await discord.gateway.say(7)
    await discord.gateway.until(lambda: len(discord.gateway.log) == 2)
    assert [sent["op"] for sent in discord.gateway.log] == [2, 6]
    assert discord.violations == []  # which a visit to the address that Discord named would be


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "a\nb"}, "DISCORD_TOKEN holds characters"),
        ({"UPCARD_DATABASE": "a-file/upcard.db"}, "Cannot use the database"),
        ({"UPCARD_PRESET": "reno"}, "UPCARD_PRESET must be one of"),
    ],
)
async def test_a_failed_start_is_one_clear_line(host, environment, cause):
    (host.folder / "a-file").touch()
    assert cause in one_line(await host.run("run", **environment))


async def test_an_unreachable_api_is_one_clear_line(host, discord):
    await discord.stop()
    assert "Cannot reach Discord" in one_line(await host.run("run"))


async def test_a_second_bot_on_the_same_file_is_refused(host, discord, start_bot):
    await start_bot()
    assert "Another Upcard is running" in one_line(await host.run("run"))
    await discord.slash(7, "blackjack")
    await discord.until(lambda: "user7" in discord.text())


async def test_half_an_emoji_in_a_name_or_typed_text_breaks_nothing(
    host, discord, start_bot, monkeypatch
):
    member = world.member
    monkeypatch.setattr(world, "member", lambda *who: member(*who) | {"nick": "Ann\ud83d"})
    phrase_digest = hashlib.sha256("luck\ufffd".encode()).hexdigest()
    bot = await start_bot()
    await discord.say(8, "cut short \ud83d")
    for name, typed in (("seed", {"phrase": "luck\udc00"}), ("blackjack", {"bet": "5\ud83d"})):
        asked = await discord.slash(7, name, **typed)
        await discord.until(lambda asked=asked: asked.words)
    await discord.slash(7, "blackjack", bet="10")
    await discord.until(lambda: "Ann\ufffd · bet 10" in discord.text())
    await deal_until_a_turn(discord)
    assert not await move(discord, "Stand")
    assert discord.table()["components"][0]["type"] == 12  # the picture
    assert "7,Ann\ufffd," in (await host.run("export")).out
    assert phrase_digest in (await host.run("export", "--rounds")).out
    bot.terminate()
    finished = await host.finish(bot)
    assert (finished.status, len(discord.gateway.log)) == (0, 1)
    assert "[error" not in finished.err
