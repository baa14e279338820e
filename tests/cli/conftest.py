import os

import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture
def upcard(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("UPCARD_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UPCARD_DATABASE", str(tmp_path / "upcard.db"))
    return lambda *arguments, **options: CliRunner().invoke(
        main, arguments, catch_exceptions=False, **options
    )
