import pytest

from tests.process.test_run import click_and_see, reach_a_turn


@pytest.mark.parametrize("move", ["restore", "transfer"])
async def test_a_hand_goes_on_after_a(move, host, discord, start_bot, request):
    url = request.getfixturevalue("cluster").new_url() if move == "transfer" else None
    bot = await start_bot(UPCARD_LOOK="text")
    await discord.slash(7, "blackjack", bet="5")
    await reach_a_turn(discord, 7)
    hand = discord.text().splitlines()[:2]
    if move == "restore":
        saved = (await host.run("backup")).out.strip()
        await click_and_see(discord, 7, "Stand")
        await discord.slash(7, "daily")
    bot.kill()
    await bot.wait()

    assert (await host.run(move, url or saved)).status == 0
    host.environment |= {"UPCARD_DATABASE": url} if url else {}
    edits = discord.counts["channel_edit"]
    await start_bot(UPCARD_LOOK="text")
    await discord.until(lambda: discord.counts["channel_edit"] > edits)
    assert discord.text().splitlines()[:2] == hand
    await click_and_see(discord, 7, "Stand")
    checked = await discord.slash(7, "verify")
    await discord.until(lambda: "checks out" in checked.words)
    if move == "restore":
        again = await discord.slash(7, "daily")
        await discord.until(lambda: "500" in again.words)
    assert (await host.run("audit")).status == 0
