import gc
import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, is_hypothesis_test, settings
from structlog.testing import capture_logs

from blackjack import Rules
from blackjack.coach.strategy import strategy
from bot.cli import main
from bot.client import Upcard
from bot.features.import_export.readers import read_balances
from bot.store.db import migrations
from bot.store.db.database import open_database
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.ui.language import catalogues
from tests.support import samples
from tests.support.cluster import running_cluster, why_not
from tests.support.databases import migrated_file, quick_engine_on, sharing_statements
from tests.support.dealer_chances import remembered_chances
from tests.support.pseudo import limits
from tests.support.pseudo.watch import Watch
from tests.support.rig import rigged
from tests.support.room import NO_WELCOME, QuickEnv, Room, in_english

_GARBAGE = 200_000  # new objects between collections
gc.set_threshold(_GARBAGE, 10, 10)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_databases")
        and "location" in metafunc.fixturenames
    ):
        metafunc.parametrize("location", ["sqlite", "postgresql"], indirect=True)


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """Give each group of tests to one worker. Groups start first, so none is left to end alone."""
    waiting = [item for item in items if item.path.parent.name == "process"]
    files = sorted({item.path for item in waiting})
    for item in waiting:  # they mostly wait, so two workers run them beside two that compute
        item.add_marker(pytest.mark.xdist_group(f"process-{files.index(item.path) % 2}"))
    for item in items:  # Hypothesis takes seconds to start in each worker
        if is_hypothesis_test(item.obj) and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group("properties"))


def pytest_collection_finish():
    """Spare the garbage collector from walking every module and test, again and again."""
    gc.freeze()


def pytest_runtest_setup():
    """Collect garbage seldom. Set for each test, because a command sets its own threshold."""
    gc.set_threshold(_GARBAGE, 10, 10)


@pytest.fixture(scope="session", autouse=True)
def _shared_caches():
    with patch("blackjack.coach.solver.standing_chances", remembered_chances), sharing_statements():
        yield


@pytest.fixture(scope="session")
def cluster():
    if reason := why_not():
        (pytest.fail if os.environ.get("TEST_REQUIRE_POSTGRES") else pytest.skip)(reason)
    with running_cluster() as running:
        yield running


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return migrated_file(tmp_path_factory.mktemp("template") / "upcard.db")


@pytest.fixture
def location(request, tmp_path):
    """Empty, except for the `database` fixture, which gets a copy of a migrated template."""
    migrated, path = "database" in request.fixturenames, tmp_path / "upcard.db"
    if getattr(request, "param", os.environ.get("TEST_DATABASE")) == "postgresql":
        return request.getfixturevalue("cluster").new_location(migrated)
    if migrated and not path.exists():
        shutil.copy(request.getfixturevalue("sqlite_template"), path)
    return path


@pytest.fixture
def quick_opening(monkeypatch):
    monkeypatch.setattr("bot.store.db.sqlite.engine_on", quick_engine_on)


@pytest.fixture
async def database(location, quick_opening):
    """To test migrations or durability, open `location` instead."""
    async with open_database(location, owner=True) as opened:
        yield opened


@pytest.fixture
def quick_reading(monkeypatch):
    """Imported files are read in this process, which spares starting another for each."""

    async def read(*request):
        return read_balances(*request)

    monkeypatch.setattr("bot.cli.importing.read_apart", read)
    monkeypatch.setattr("bot.features.import_export.readers.worker.read_apart", read)


@pytest.fixture
def rig():
    with rigged() as stack_next_round:
        yield stack_next_round


@pytest.fixture
def logs():
    with capture_logs() as captured:
        yield captured


@pytest.fixture
def watch(monkeypatch, install_language):
    """Fails a test in which the bot sent untranslated text, or text too long in some language."""
    watching = Watch(monkeypatch, install_language)
    yield watching
    if path := os.environ.get("TEST_MESSAGE_LIMITS"):
        limits.record(watching, path)
    faults = watching.faults()
    assert not faults, "\n".join(faults)


@pytest.fixture
def unbelievaboat():
    """The room's access to it. The cashier's tests have one."""


@pytest.fixture
async def room(request, database, logs, rig, monkeypatch, watch, unbelievaboat):
    """Every test ends with a clean audit, and with no error logged that it did not remove."""
    marker = request.node.get_closest_marker("table")
    options = dict(marker.kwargs) if marker else {}
    defaults = GuildSettings(**{"reveal": False} | options.pop("guild", {}))
    table = TableSettings(rules=Rules.parse(options.pop("rules", {})), **options)
    # SimCord moves its clock when a real timer fires, so a slow machine must not fire one.
    monkeypatch.setattr("bot.ui.interactions.answering._PATIENCE_SECONDS", 60)
    # tests/languages checks the translated commands, and tests/process registers them.
    monkeypatch.setattr(Upcard, "translated_payload", in_english)
    if not request.node.get_closest_marker("welcome"):
        monkeypatch.setattr(*NO_WELCOME)
    if not request.node.get_closest_marker("notes"):
        monkeypatch.setattr("bot.ui.table.notes.SeatNotes.add", lambda *_: None)
    strategy(table.rules)
    bot = Upcard(database, table, defaults, unbelievaboat=unbelievaboat)
    env = QuickEnv(bot, shard_count=1, settle_timeout=4)
    watch.listen(env.backend)
    await env.start()
    made = Room(env, database, table, defaults)
    yield made
    await env.shutdown()
    env.raise_errors()
    assert await made.audit() == []
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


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


@pytest.fixture(scope="session")
def sample_template(tmp_path_factory):
    return migrated_file(samples.load(tmp_path_factory.mktemp("sample") / "upcard.db"))


@pytest.fixture
def sample(tmp_path, sample_template):
    """The newest stored database, migrated to the newest revision."""
    return shutil.copy(sample_template, tmp_path / "upcard.db")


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


@pytest.fixture
def install_language(monkeypatch):
    """Call it with a Language, which the bot then speaks in place of any with that code."""
    languages = dict(catalogues.available())
    monkeypatch.setattr(catalogues, "available", lambda: languages)

    forget = catalogues.find.cache_clear

    def install(language):
        languages[language.code] = language
        forget()

    yield install
    forget()
