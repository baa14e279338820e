import pytest

from tests.host import Host
from tests.process.loopback import Loopback, eventually


@pytest.fixture
async def discord():
    loopback = Loopback()
    await loopback.start()
    yield loopback
    await loopback.stop()


@pytest.fixture
async def host(tmp_path, discord):
    made = Host(tmp_path, discord.environment)
    yield made
    await made.stop_all()


@pytest.fixture
def start_bot(host, discord):
    async def start(**environment):
        connections = len(discord.gateway_log)
        process = await host.start("run", **environment)
        await eventually(lambda: len(discord.gateway_log) > connections)
        return process

    return start
