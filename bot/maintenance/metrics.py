"""Prometheus metrics at /metrics, and a health check at /health."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sized
from contextlib import asynccontextmanager
from typing import Protocol, get_args

from aiohttp import web
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
)
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.core.errors import HostError
from bot.store.db.database import Database, StoreUnavailable
from bot.store.db.errors import FileLost
from bot.tables.registry import TableRegistry
from bot.ui.interactions.answering import Answerer, Outcome
from bot.ui.publishing.publishers import Publishers

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
_DATABASE_SECONDS = 3


class Measured(Protocol):
    """The parts of the bot that are measured."""

    database: Database
    registry: TableRegistry
    answerer: Answerer
    publishers: Publishers

    @property
    def guilds(self) -> Sized: ...

    def is_ready(self) -> bool: ...


@asynccontextmanager
async def serving_metrics(bot: Measured, host: str, port: int) -> AsyncIterator[None]:
    """Serve both addresses for as long as the block runs."""

    async def health(_request: web.Request) -> web.Response:
        checks = {"gateway": _connected(bot), **await _writable(bot)}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    app = web.Application()
    metrics = make_aiohttp_handler(_registry(bot))
    app.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise HostError(
                f"Cannot serve metrics on {host}:{port} ({error.strerror}). Change UPCARD_METRICS."
            ) from None
        yield
    finally:
        await runner.cleanup()


def _registry(bot: Measured) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    gauges: list[tuple[str, str, Callable[[], float]]] = [
        ("servers", "Servers that this process serves.", lambda: len(bot.guilds)),
        ("tables", "Open tables.", lambda: len(bot.registry.tables())),
        ("rounds_in_play", "Dealt rounds.", lambda: sum(t.in_play for t in bot.registry.tables())),
        ("interactions_in_progress", "Being worked on.", lambda: bot.answerer.at_work),
    ]
    for name, meaning, read in gauges:
        Gauge(f"upcard_{name}", meaning, registry=registry).set_function(read)
    ended = Counter("upcard_interactions", "By how they ended.", ["outcome"], registry=registry)
    counters = {outcome: ended.labels(outcome) for outcome in get_args(Outcome)}
    times = Histogram(
        "upcard_interaction_seconds",
        "From arrival to the end.",
        buckets=_BUCKETS,
        registry=registry,
    )

    def observe(outcome: Outcome, seconds: float) -> None:
        counters[outcome].inc()
        times.observe(seconds)

    bot.answerer.observe = observe
    return registry


def _connected(bot: Measured) -> bool:
    """Whether clicks can arrive. An open socket is not enough: its session must have resumed."""
    return bot.is_ready() and not bot.publishers.context.shards_down


async def _writable(bot: Measured) -> dict[str, bool | str]:
    try:
        async with asyncio.timeout(_DATABASE_SECONDS):
            await bot.database.write(lambda _: None)
    except FileLost as lost:  # the one failure that waits for the host
        return {"database": False, "cause": str(lost)}
    except (StoreUnavailable, TimeoutError):
        return {"database": False}
    return {"database": True}
