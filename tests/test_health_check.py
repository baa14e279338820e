"""The container's health check, against a stand-in for the bot's /health."""

import asyncio
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

SCRIPT = Path(__file__).parents[1] / "deploy" / "health.py"


async def check(address):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-S", SCRIPT, env={"UPCARD_METRICS": address}, **pipes
    )
    said, _ = await process.communicate()
    return process.returncode, said.decode().strip()


@pytest.mark.parametrize(("host", "status", "code"), [("", 200, 0), ("127.0.0.1:", 503, 1)])
async def test_it_passes_only_while_the_chosen_address_answers_well(host, status, code):
    async def answer(request):
        return web.Response(text=request.path, status=status)

    async with RawTestServer(answer) as server:
        address = f"{host}{server.port}"
        assert await check(address) == (code, "/health")
    code, said = await check(address)
    assert (code, "does not answer" in said) == (1, True)
