"""The cashier through kills and a restore, with the real command and its settings."""

from tests.process.playing import ANN
from tests.soak.clients import Client
from tests.support import unbelievaboat as faults
from tests.support.loopback import CHANNEL
from tests.support.loopback.world import GUILD

ADMIN = 30


async def test_a_kill_at_any_step_is_never_sent_again_and_a_restore_stops_selling(
    host, discord, start_bot
):
    ann = Client(discord, CHANNEL, ANN, lambda: None)
    admin = Client(discord, CHANNEL, ADMIN, lambda: None, admin=True)

    async def kill():
        bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        await bot.wait()

    def spend():
        boat.cash[GUILD, ANN] = 0

    async with faults.serving() as boat:
        host.environment |= {
            "UPCARD_UNBELIEVABOAT_TOKEN": f'"{faults.TOKEN}" ',
            "UPCARD_UNBELIEVABOAT_URL": f"{boat.url}/",
        }
        bot = await start_bot()
        await admin.command("casino cashier on", balances="keep")
        await admin.click("Open the cashier")
        for command, earlier, after, has in (
            ("buy", [], True, (4_900, 100)),
            ("buy", [], False, (4_900, 100)),
            ("sell", [], False, (4_900, 100)),
            ("sell", [], True, (5_000, 0)),
            ("buy", [faults.preceded_by(spend)], True, (0, 0)),  # while it is put back
        ):
            boat.faults += [*earlier, held := faults.Held(after=after)]
            await discord.slash(ANN, f"cashier {command}", CHANNEL, amount="100")
            await held.reached.wait()
            await kill()
            sent, bot = boat.patches, await start_bot()
            await admin.command("casino cashier pending")
            assert (boat.log[-1][2] in admin.words) == after
            await admin.click("It is there" if after else "It is not")
            await ann.command("balance")
            assert (boat.cash[GUILD, ANN], boat.patches) == (has[0], sent)
            assert f"You have {has[1]} chips" in ann.words

        boat.cash[GUILD, ANN] = 50
        await ann.command("cashier buy", amount="all")
        assert (await host.run("backup", "saved.db")).status == 0
        await ann.command("cashier sell", amount="all")
        await kill()
        for file in host.folder.glob("upcard.db*"):
            assert faults.TOKEN.encode() not in file.read_bytes()
            file.unlink()
        assert (await host.run("restore", "saved.db")).status == 0
        bot = await start_bot()
        await ann.command("cashier sell", amount="all")
        assert "selling waits until an admin" in ann.words
        await admin.command("casino cashier pending")
        await admin.click("Resume selling")
        await ann.command("cashier sell", amount="20")
        assert "You sold 20" in ann.words
        assert (await host.run("audit")).status == 0
