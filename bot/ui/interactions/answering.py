"""Runs each command and click, so that all are answered in time, whatever goes wrong."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import discord
import structlog

from blackjack.errors import IllegalAction
from bot.core.refusals import Refusal
from bot.core.tasks import Tasks
from bot.store.db.database import StoreUnavailable
from bot.ui import discord_internals
from bot.ui.interactions.click_limit import ClickLimit
from bot.ui.interactions.reply import Reply
from bot.ui.text import refusals

log = structlog.get_logger()

# Discord allows three seconds, and the network needs its share.
_PATIENCE_SECONDS = 1.0
_MOST_AT_ONCE = 300  # more could not be finished in time, so they are turned away

Outcome = Literal["done", "refused", "too_fast", "busy", "unavailable", "failed"]
Work = Callable[[Reply], Awaitable[None]]


class Answerer:
    """Runs every interaction: it limits the load, acknowledges in time, and reports errors."""

    def __init__(self, tasks: Tasks, click_limit: float, on_busy: Callable[[Reply], None]) -> None:
        self._on_busy = on_busy
        self._tasks = tasks
        self._limit = ClickLimit(click_limit)
        self.at_work = 0
        self.observe: Callable[[Outcome, float], None] | None = None  # told the seconds too

    async def answer(self, interaction: discord.Interaction[Any], work: Work) -> None:
        """Run a command or a click, and turn whatever goes wrong into a private message."""
        if interaction.guild_id is None:
            await interaction.response.send_message(refusals.SERVERS_ONLY(), ephemeral=True)
            return
        reply, loop = Reply(interaction), asyncio.get_running_loop()
        began = loop.time()
        outcome: Outcome
        if self._tasks.stopping:
            outcome = "unavailable"
            await reply.tell(refusals.RESTARTING)
        elif not self._limit.allows(interaction.user.id, began):
            outcome = "too_fast"
            await reply.tell(refusals.TOO_FAST)
        elif self.at_work >= _MOST_AT_ONCE:
            outcome = "busy"
            self._on_busy(reply)
            await reply.tell(refusals.BUSY)
        else:
            self.at_work += 1
            guard = loop.call_later(
                _PATIENCE_SECONDS, lambda: self._tasks.spawn(reply.acknowledge())
            )
            try:
                with self._tasks.watching():
                    outcome = await _attempt(work, reply)
                    await reply.acknowledge()
            finally:
                guard.cancel()
                self.at_work -= 1
        discord_internals.keep_only_token(interaction)
        if self.observe:
            self.observe(outcome, loop.time() - began)


async def _attempt(work: Work, reply: Reply) -> Outcome:
    try:
        await work(reply)
    except Refusal as refusal:
        await reply.tell(refusals.refusal(refusal))
        return "refused"
    except IllegalAction as illegal:
        await reply.tell(refusals.OBJECTIONS[illegal.objection])
        return "refused"
    except StoreUnavailable as error:
        log.warning("The database is unavailable", error=str(error))
        await reply.tell(refusals.STORE_UNAVAILABLE)
        return "unavailable"
    except Exception:
        reference = secrets.token_hex(4)
        log.exception("An interaction failed", reference=reference)
        await reply.tell(refusals.fault(reference))
        return "failed"
    return "done"
