from tests.process.playing import move, reach_a_turn
from tests.support.loopback import GUILD, TOKEN
from tests.support.loopback.world import text_of


async def test_a_hand_goes_on_after_a_transfer(host, discord, start_bot, cluster):
    url = cluster.new_url()
    bot = await start_bot(UPCARD_LOOK="text")
    await reach_a_turn(discord)
    hand = discord.text().splitlines()[:2]
    bot.kill()
    await bot.wait()

    assert (await host.run("transfer", url)).status == 0
    host.environment |= {"UPCARD_DATABASE": url}
    edits = discord.counts["channel_edit"]
    await start_bot(UPCARD_LOOK="text")
    await discord.until(lambda: discord.counts["channel_edit"] > edits)
    assert discord.text().splitlines()[:2] == hand
    assert not await move(discord, "Stand")
    checked = await discord.slash(7, "verify")
    await discord.until(lambda: "checks out" in checked.words)
    assert (await host.run("audit")).status == 0


async def test_after_a_restore_a_hand_is_voided_in_public_once(host, discord, start_bot):
    bot = await start_bot(UPCARD_LOOK="text")
    await reach_a_turn(discord)
    saved, message = (await host.run("backup")).out.strip(), discord.table()
    assert not await move(discord, "Stand")
    await discord.slash(7, "daily")
    bot.kill()
    await bot.wait()

    assert (await host.run("restore", saved)).status == 0
    (host.folder / "old.csv").write_text("user_id,balance\n8,12\n")
    assert (await host.run("import", "old.csv", "--guild", str(GUILD), "--yes")).status == 0
    bot = await start_bot()
    await discord.until(lambda: "so it is void" in text_of(message))
    again = await discord.slash(7, "daily")
    await discord.until(lambda: "500" in again.words)
    bot.terminate()
    await host.finish(bot)

    edits = discord.counts["channel_edit"]
    await host.log(await start_bot()).shows("Ready")
    await discord.slash(7, "daily")
    assert discord.counts["channel_edit"] == edits


async def test_a_lost_database_stops_the_bot_until_it_is_started_afresh(host, start_bot):
    bot, path = await start_bot(), host.folder / "upcard.db"
    await host.log(bot).shows(f"database={path}")
    saved = (await host.run("backup")).out.strip()
    bot.terminate()
    await host.finish(bot)
    refused = await host.run("run", "--fresh")
    assert (refused.status, "never replaces a database" in refused.err) == (1, True)

    path.unlink()
    for command, status in (("run", 1), ("doctor", 1), ("setup", 0)):
        said = await host.run(command, typed=TOKEN)
        assert (said.status, path.exists()) == (status, False)
        assert f"`upcard restore {saved}`" in said.out + said.err
    await host.log(await start_bot("--fresh")).shows("new database")
    assert (await host.run("doctor")).status == 0
