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
def start_bot(host, discord):
    async def start(*arguments, **environment):
        connections = len(discord.gateway.log)
        process = await host.start("run", *arguments, **environment)
        await discord.gateway.until(lambda: len(discord.gateway.log) > connections)
        return process

    return start
