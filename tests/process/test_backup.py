import pytest

from tests.process.playing import move, reach_a_turn


@pytest.mark.parametrize("command", ["restore", "transfer"])
async def test_a_hand_goes_on_after_a(command, host, discord, start_bot, request):
    url = request.getfixturevalue("cluster").new_url() if command == "transfer" else None
    bot = await start_bot(UPCARD_LOOK="text")
    await reach_a_turn(discord)
    hand = discord.text().splitlines()[:2]
    if command == "restore":
        saved = (await host.run("backup")).out.strip()
        assert not await move(discord, "Stand")
        await discord.slash(7, "daily")
    bot.kill()
    await bot.wait()

    assert (await host.run(command, url or saved)).status == 0
    host.environment |= {"UPCARD_DATABASE": url} if url else {}
    edits = discord.counts["channel_edit"]
    await start_bot(UPCARD_LOOK="text")
    await discord.until(lambda: discord.counts["channel_edit"] > edits)
    assert discord.text().splitlines()[:2] == hand
    assert not await move(discord, "Stand")
    checked = await discord.slash(7, "verify")
    await discord.until(lambda: "checks out" in checked.words)
    if command == "restore":
        again = await discord.slash(7, "daily")
        await discord.until(lambda: "500" in again.words)
    assert (await host.run("audit")).status == 0
