import shutil

import pytest

from tests.support.host import Host
from tests.support.loopback import Loopback

pytest.register_assert_rewrite(
    "tests.process.playing", "tests.process.scenarios", "tests.process.stage"
)


@pytest.fixture
async def discord():
    # A busy machine must not fail a test. Those about the deadline set their channel's to 3 s.
    async with Loopback(deadline_seconds=30) as loopback:
        yield loopback


@pytest.fixture
async def host(request, tmp_path, discord):
    """The tests marked `wheel` start a new interpreter for each command, as a user does."""
    made = Host(tmp_path, discord.environment, forked=not request.node.get_closest_marker("wheel"))
    yield made
    await made.stop_all()


@pytest.fixture
def start_bot(request, host, discord, sqlite_template):
    """In an empty folder it finds a migrated database, except in the tests marked `wheel`."""
    migrated, path = not request.node.get_closest_marker("wheel"), host.folder / "upcard.db"

    async def start(*arguments, **environment):
        usual = (host.environment | environment)["UPCARD_DATABASE"] == str(path)
        if migrated and usual and not any(host.folder.iterdir()):
            shutil.copy(sqlite_template, path)
        connections = len(discord.gateway.log)
        process = await host.start("run", *arguments, **environment)
        await discord.gateway.until(lambda: len(discord.gateway.log) > connections)
        return process

    return start
