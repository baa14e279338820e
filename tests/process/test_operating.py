"""What a host watches and limits: metrics, the health check, JSON logs and the click limit."""

import json
import socket
import sqlite3
from contextlib import closing

import aiohttp
import psutil

from tests.process.stage import until


def listening(process):
    sockets = psutil.Process(process.pid).net_connections()
    return [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]


async def fetch(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def serves(port, path, *lines):
    async def found():
        return set(lines) <= set((await fetch(port, path))[1].splitlines())

    await until(found)


async def test_metrics_health_and_json_logs(discord, host, start_bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "Change UPCARD_METRICS" in (await host.run("run", UPCARD_METRICS=str(port))).err
    bot = await start_bot(UPCARD_METRICS=str(port), UPCARD_LOG_FORMAT="json")
    await host.log(bot).shows('"Ready"')
    assert listening(bot) == [("127.0.0.1", port)]
    await discord.slash(7, "blackjack", bet="5")
    await discord.slash(8, "blackjack", bet="x")
    assert await fetch(port, "/health") == (200, '{"gateway": true, "database": true}')
    # An interaction is counted when it ends, which is after its answer.
    ended = (f'upcard_interactions_total{{outcome="{how}"}} 1.0' for how in ("done", "refused"))
    await serves(port, "/metrics", "upcard_tables 1.0", *ended)

    with closing(sqlite3.connect(host.folder / "upcard.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert await fetch(port, "/health") == (503, '{"gateway": true, "database": false}')
    await discord.gateway.drop()
    await discord.gateway.until(lambda: discord.gateway.kept_waiting)
    assert await fetch(port, "/health") == (503, '{"gateway": false, "database": true}')
    await discord.gateway.restore()
    await serves(port, "/health", '{"gateway": true, "database": true}')
    bot.terminate()
    events = [json.loads(line) for line in (await host.finish(bot)).err.splitlines()]
    assert all({"event", "level", "timestamp"} <= event.keys() for event in events)


async def test_the_click_limit_refuses_one_user_and_nothing_listens_unasked(discord, start_bot):
    bot = await start_bot(UPCARD_CLICK_LIMIT="0.01")
    await discord.slash(7, "blackjack", bet="5")
    await discord.until(discord.table)
    assert "too fast" in (await discord.click(7, "+25")).words
    await discord.click(8, "+100")
    await discord.until(lambda: discord.bet(8) == 100)
    assert discord.bet(7) == 5
    assert listening(bot) == []
