"""A game panel's starts, in this process. Where it would reach Discord, a stand-in plays."""

import os
import re
import shutil
import signal
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import aiohttp
import discord
import pytest

from bot.cli import panel
from bot.cli.panel import command_file
from tests.support import samples

DATABASE, BACKUPS = Path("storage/upcard.db"), Path("storage/backups")
COMMAND = Path("command.txt")


class Killed(BaseException):
    pass


@pytest.fixture
def host(upcard, tmp_path, monkeypatch):
    """``plays`` has the options of each start that played. ``failures`` are met first."""
    made = SimpleNamespace(plays=[], failures=[], waits=[])
    made.start = lambda: panel.serve(str(tmp_path / "main.py"))

    async def serve(settings, token, shards, applied, **options):
        if made.failures:
            raise made.failures.pop(0)
        applied()
        made.plays.append(options)

    monkeypatch.setattr("bot.cli.run._serve", serve)
    monkeypatch.setattr("bot.cli.run.configure_logs", lambda **_: None)
    monkeypatch.setattr(panel, "time", SimpleNamespace(sleep=made.waits.append))
    monkeypatch.setattr("sys.argv", ["main.py"])
    monkeypatch.delenv("UPCARD_DATABASE")
    Path(".env").write_text("DISCORD_TOKEN=token\n")
    handler = signal.getsignal(signal.SIGTERM)
    with patch.dict(os.environ):
        yield made
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def backup(host, sample):
    """The name of a backup, since when every member's name has changed."""
    BACKUPS.mkdir(parents=True)
    saved = shutil.copy(sample, BACKUPS / "upcard-daily-20260101T000000Z.db")
    sample.rename(DATABASE)
    rename_all("later")
    return saved.name


def rename_all(name):
    samples.sql(DATABASE, f"UPDATE wallets SET name = '{name}'")


def holds(name, path=DATABASE):
    return any(name in row for row in samples.contents(path)["wallets"])


def test_with_no_token_it_says_what_to_do_and_tries_nothing(host, capsys):
    Path(".env").write_text("BOT_TOKEN=token\n")
    assert "make a file named .env" in host.start()
    assert "Did you mean DISCORD_TOKEN?" in capsys.readouterr().err
    assert host.plays == host.waits == []


@pytest.mark.parametrize("name", [".env.txt", "ENV.TXT", "env"])
def test_a_misnamed_dot_env_is_used(host, name):
    Path(".env").rename(name)
    assert (host.start(), len(host.plays)) == ("", 1)


def test_a_chosen_data_folder_is_kept_with_a_warning_if_it_is_outside(host, capsys):
    Path(".env").write_text("DISCORD_TOKEN=token\nUPCARD_DATA_DIR=../elsewhere\n")
    assert host.start() == ""
    assert f"{Path('../elsewhere/upcard.db')} is outside" in capsys.readouterr().err


def test_only_a_failure_that_may_pass_is_tried_again(host):
    host.failures += [aiohttp.ClientError(), RuntimeError(), discord.LoginFailure()]
    assert "Discord refused DISCORD_TOKEN" in host.start()
    assert (host.waits, host.plays) == ([300, 300], [])


def test_a_restore_happens_once_and_keeps_what_it_replaced(host, backup, monkeypatch):
    monkeypatch.setattr("bot.cli.backup._at_a_terminal", lambda: True)  # as a panel's console is
    COMMAND.write_text(f"upcard restore {backup}")
    assert (host.start(), holds("later")) == ("", False)
    rename_all("since")
    assert (host.start(), holds("since"), len(host.plays)) == ("", True, 2)
    (kept,) = BACKUPS.glob("*before-restore*")
    assert holds("later", kept)


@pytest.mark.parametrize(
    "step", ["bot.store.backup.restoring._swap", "bot.cli.panel.command_file.mark_done"]
)
def test_a_restore_that_is_cut_short_ends_before_anyone_plays(host, backup, step):
    COMMAND.write_text(f"upcard restore {backup}")
    with patch(step, side_effect=Killed), pytest.raises(Killed):
        host.start()
    assert host.plays == []
    assert (host.start(), holds("later"), COMMAND.exists()) == ("", False, False)
    assert any(holds("later", kept) for kept in BACKUPS.glob("*before-restore*"))


def test_a_fresh_start_never_replaces_a_database_and_happens_once(host, backup):
    COMMAND.write_text("upcard run --fresh")
    assert "never replaces a database" in host.start()
    assert holds("later")
    DATABASE.rename("old.db")
    host.failures.append(aiohttp.ClientError())  # a second --fresh would be refused
    assert (host.start(), len(host.plays)) == ("", 1)
    assert samples.contents(DATABASE)["wallets"] == set()
    assert (BACKUPS / backup).exists()


def test_a_messages_advice_can_be_pasted_into_the_file(host, backup, upcard):
    DATABASE.unlink()
    said = upcard("audit", env={"UPCARD_DATA_DIR": "storage"}).stderr
    assert command_file.with_advice(said).endswith(command_file.HOW)
    COMMAND.write_text(re.search("`upcard restore .*?`", said)[0])
    assert host.start() == ""
    assert samples.contents(DATABASE)["wallets"]


def test_an_option_of_run_waits_for_a_start_that_works_and_is_then_spent(host):
    COMMAND.write_text("upcard run --adopt")
    host.failures.append(discord.LoginFailure())
    assert "command.txt is still waiting" in host.start()
    assert host.start() == host.start() == ""
    assert [options["adopt"] for options in host.plays] == [True, False]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("Command.TXT.txt", "\r\nUpcard Restore \u201cmy copy.db\u201d\r\n", "utf-8-sig"),
        ("command", "restore 'my copy.db'", "utf-16"),
    ],
)
def test_the_file_is_read_as_people_save_it(host, name, text, encoding):
    Path(name).write_text(text, encoding)
    assert command_file.read() == ["restore", "--yes", "my copy.db"]
    command_file.mark_done()
    assert command_file.read() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("upcard restore nothing.db", "there is no such file"),
        ("upcard restore", "Missing argument 'FILE'"),
        ("upcard restore 'a", "a quote is not closed"),
        ("upcard setup", "must be one of audit,"),
        ("upcard", "must be one of audit,"),
        ("upcard run --frsh", "--fresh"),
        ("upcard backup\nupcard audit", "one command at a time"),
    ],
)
def test_a_bad_command_is_named_and_nobody_plays(host, text, cause):
    COMMAND.write_text(text)
    problem = host.start()
    assert cause in problem
    assert "Correct it, or delete it" in problem
    assert (host.plays, COMMAND.read_text()) == ([], text)
