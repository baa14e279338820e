"""What a killed backup leaves behind."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from bot.store.db.database import open_database
from tests.support.maintenance import backing_up
from tests.support.samples import NOW

STUCK = """
import sys
from bot.cli import main
from bot.store.backup import staging

staging.publish = lambda *_: print(flush=True) or sys.stdin.read()
main(["backup", *sys.argv[1:]])
"""


@contextmanager
def being_written(*file):
    """An ``upcard backup`` that gets as far as its last step, and is killed at the end."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STUCK, *file], **pipes) as process:
        try:
            assert process.stdout.readline()
            yield
        finally:
            process.kill()


@pytest.fixture(autouse=True)
def _this_checkout(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))


def partials(folder):
    return {path.name for path in folder.rglob("*.partial*")}


def test_the_next_backup_to_a_folder_clears_it_of_ours_once_their_writers_are_dead(sample, upcard):
    (folder := sample.parent / "nightly").mkdir()
    (folder / (foreign := "photo.jpg.0a1b2c3d.partial")).touch()
    with being_written("nightly/monday.db"):
        before = partials(folder)
        assert upcard("backup", "nightly/tuesday.db").exit_code == 0
        assert partials(folder) == before > {foreign}
    assert upcard("backup", "nightly/wednesday.db").exit_code == 0
    assert partials(folder) == {foreign}


async def test_the_bot_clears_a_manual_one_once_its_writer_is_dead(sample, upcard):
    async with open_database(sample, owner=True) as database:
        process = await backing_up(database, NOW, keep=0)
        with being_written():
            before = partials(sample.parent)
            await process.wait(60)
            assert partials(sample.parent) == before != set()
        await process.wait(3_600)
    assert partials(sample.parent) == set()
