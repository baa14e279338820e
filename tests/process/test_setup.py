import asyncio
import re

import discord as discord_py
import pytest

from tests.support.loopback import GUILD, TOKEN, rest


async def test_setup_checks_the_token_saves_it_privately_and_prints_the_invite(host):
    env = host.folder / ".env"
    env.write_text("UPCARD_LOOK=text\r\nDISCORD_TOKEN=old\r\n", encoding="utf-16")
    refused = await host.run("setup", typed="wrong\n", DISCORD_TOKEN=None)
    assert refused.status == 1
    assert "Nothing was written" in refused.err
    assert "old" in env.read_text("utf-16")

    done = await host.run("setup", typed=f" Bot {TOKEN}\n", DISCORD_TOKEN=None)
    assert env.read_text() == f"UPCARD_LOOK=text\nDISCORD_TOKEN={TOKEN}\n"
    assert env.stat().st_mode & 0o777 == 0o600
    assert TOKEN not in done.out + done.err
    asked = discord_py.Permissions(int(re.search(r"permissions=(\d+)", done.out)[1]))
    needed = {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
        "create_public_threads",
    }
    assert {name for name, granted in asked if granted} == needed

    checked = await host.run("doctor", DISCORD_TOKEN=None)
    assert checked.status == 0
    assert "ok    Commands: the next `upcard run` registers them." in checked.out


async def test_a_second_bot_never_shares_the_first_ones_database(
    host, discord, start_bot, monkeypatch
):
    data = host.folder / "the user's data"
    host.environment |= {"UPCARD_DATABASE": None, "XDG_DATA_HOME": str(data), "HOME": str(data)}
    first = await start_bot()
    await discord.slash(7, "blackjack", bet="5")
    await discord.until(discord.table)

    monkeypatch.setattr(rest, "APPLICATION", 5)
    for refused in await asyncio.gather(host.run("run"), host.run("doctor")):
        assert refused.status == 1
        assert "another bot: application 1, and this token is for 5" in refused.out + refused.err
    assert "gets its own database" in (await host.run("setup", typed=TOKEN)).out
    second = await start_bot()
    databases = {file.name for file in data.rglob("*.db") if "backups" not in file.parts}
    assert databases == {"upcard.db", "upcard-5.db"}
    for bot in (first, second):
        bot.terminate()
        await host.finish(bot)

    (host.folder / ".env").unlink()
    assert "`upcard run --adopt`" in (await host.run("run")).err
    await host.log(await start_bot("--adopt")).shows("tables=1")
    assert (await host.run("doctor")).status == 0


async def test_doctor_names_each_fault_and_its_mend(host, discord, start_bot):
    sick = await host.run("doctor", DISCORD_TOKEN="wrong", UPCARD_DATABSE="x")
    assert sick.status == 1
    assert (
        "FAIL  Settings: UPCARD_DATABSE is not a setting. Did you mean UPCARD_DATABASE?" in sick.out
    )
    assert "FAIL  Token: Discord refused" in sick.out
    assert not (host.folder / "upcard.db").exists()

    bot = await start_bot()
    await discord.slash(7, "blackjack", bet="5")
    well = await host.run("doctor")
    assert (well.status, well.out.count("ok    ")) == (0, 6)
    discord.commands.pop()
    assert "Run `upcard run --sync`" in (await host.run("doctor")).out
    bot.terminate()
    await host.finish(bot)
    await start_bot("--sync")
    assert (await host.run("doctor")).status == 0

    (host.folder / "junk.db").write_text(
        "not a database, though long enough to be taken for one" * 9
    )
    assert "FAIL  Database" in (await host.run("doctor", UPCARD_DATABASE="junk.db")).out


@pytest.mark.wheel
async def test_import_on_a_new_database_and_not_beside_a_running_bot(host, start_bot):
    (host.folder / "old.csv").write_text("user_id,name,balance\n7,Ann,12.5\n")
    assert (await host.run("import", "old.csv", "--guild", str(GUILD), "--yes")).status == 0
    assert (
        await host.run("export", "--guild", str(GUILD))
    ).out == "user_id,name,balance\n7,Ann,12.5\n"
    await start_bot()
    assert "Another Upcard" in (await host.run("import", "old.csv", "--guild", str(GUILD))).err


async def test_an_application_that_gets_no_clicks_or_no_invites_is_named_with_its_cure(
    host, discord, start_bot
):
    endpoint, grant = "Interactions Endpoint URL", "Turn off Requires OAuth2 Code Grant"
    discord.edit_application(interactions_endpoint_url="https://example.com/")
    discord.edit_application(bot_require_code_grant=True)
    for command in ("setup", "doctor", "run"):
        said = await host.run(command, typed=TOKEN)
        assert said.status == 1
        assert [words in said.out + said.err for words in (endpoint, grant)] == [True, True]
    assert TOKEN in (host.folder / ".env").read_text()  # Discord shows it only once
    assert not (host.folder / "upcard.db").exists()

    discord.edit_application(interactions_endpoint_url=None)
    assert (await host.run("doctor")).status == 1
    await host.log(await start_bot()).shows(grant)  # it plays on where it has been added
