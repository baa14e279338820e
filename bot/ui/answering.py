"""Runs each command and click, so that all are answered in time, whatever goes wrong."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

import discord
import structlog

from blackjack.errors import IllegalAction
from bot.refusals import Refusal
from bot.store.database import StoreUnavailable
from bot.tasks import Tasks
from bot.ui import refusals
from bot.ui.reply import Reply

log = structlog.get_logger()

# Discord allows three seconds, and the network needs its share.
_PATIENCE_SECONDS = 1.0


async def answer(
    interaction: discord.Interaction[Any], tasks: Tasks, work: Callable[[Reply], Awaitable[None]]
) -> None:
    """Run a command or a click, and turn whatever goes wrong into a private word."""
    if interaction.guild_id is None:
        await interaction.response.send_message(refusals.SERVERS_ONLY, ephemeral=True)
        return
    reply = Reply(interaction)
    if tasks.stopping:
        await reply.tell(refusals.RESTARTING)
        return
    guard = asyncio.get_running_loop().call_later(
        _PATIENCE_SECONDS, lambda: tasks.spawn(reply.acknowledge())
    )
    with tasks.watching():
        try:
            await work(reply)
        except Refusal as refusal:
            await reply.tell(refusals.refusal(refusal))
        except IllegalAction as illegal:
            await reply.tell(refusals.OBJECTIONS[illegal.objection])
        except StoreUnavailable as error:
            log.warning("The database is unavailable", error=str(error))
            await reply.tell(refusals.STORE_UNAVAILABLE)
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("An interaction failed", reference=reference)
            await reply.tell(refusals.fault(reference))
        finally:
            guard.cancel()
        await reply.acknowledge()
