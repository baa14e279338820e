import shutil
from pathlib import Path

import pytest

from bot.store import migrations
from tests import samples
from tests.cli.conftest import upcard  # noqa: F401


@pytest.fixture
def sample(tmp_path):
    return samples.load(tmp_path / "upcard.db")


@pytest.fixture
def next_release(tmp_path_factory, monkeypatch):
    """Call it with the statements of a migration that follows the real ones."""

    def install(*statements):
        folder = tmp_path_factory.mktemp("release") / "migrations"
        shutil.copytree(Path(migrations.__file__).parent, folder)
        head = max((folder / "versions").glob("*.py")).name[:4]
        (folder / "versions" / "9000_next.py").write_text(
            f"from alembic import op\nrevision, down_revision = '9000', {head!r}\n"
            f"def upgrade():\n    for each in {statements!r}:\n        op.execute(each)\n"
        )
        monkeypatch.setattr(migrations, "__file__", str(folder / "__init__.py"))

    return install
