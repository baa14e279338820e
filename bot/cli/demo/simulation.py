"""The demo's Discord: SimCord on a clock that runs, with the card emojis."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, TypeVar

import simcord
from simcord.backend.cdn import CDN_BASE

from bot.client import Upcard
from bot.ui.art.cards import emoji_png
from bot.ui.table.emojis import deck

_Env = TypeVar("_Env", bound=simcord.Env)
_FACES = {name: (card, four) for four in (True, False) for name, card in deck(four).items()}


class RunningClock:
    """The real time, in place of SimCord's clock, which moves only when it is told to."""

    def __init__(self) -> None:
        self._started, self._date = time.time(), datetime.now(UTC)
        self.stopped_at: float | None = None  # what `elapsed` reads, while this is set

    @property
    def elapsed(self) -> float:
        return self.stopped_at or time.time() - self._started

    def now(self) -> datetime:
        return self._date + timedelta(seconds=self.elapsed)

    def advance(self, seconds: float) -> None:
        self._started -= seconds


class RunningEnv(simcord.Env):
    """SimCord in real time. The bot's timers fire in the first ``settle`` after they are due."""

    def __init__(self, bot: Upcard, **options: Any) -> None:
        super().__init__(bot, **options)
        self.backend.clock = self.clock = RunningClock()  # type: ignore[assignment]

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """A private part. It sets a real timer too, and a click then waits for that to fire."""


@asynccontextmanager
async def simulated(bot: Upcard, kind: type[_Env], settle_seconds: float) -> AsyncIterator[_Env]:
    """Run the bot in SimCord, as an application that already has its emojis.

    A page can show only the emojis that existed when it was opened.
    """
    env = kind(bot, shard_count=1, check_errors=False, settle_timeout=settle_seconds)
    env.backend.bot_user.name = "Upcard"
    for name in _FACES:
        env.backend.create_application_emoji(name)
    await env.start()
    with env.time_context():
        try:
            yield env
        finally:
            await env.shutdown()


def emoji_assets(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """The emojis' images, which SimCord does not keep for its page."""
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": ("card.png", _image(emoji.name))
        for emoji in env.backend.application_emojis.values()
    }


@cache
def _image(name: str) -> bytes:
    return emoji_png(*_FACES[name])
