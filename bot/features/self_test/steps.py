"""Sends the scratch table's updates, and judges each by what Discord stored and how soon.

An update that fails is sent again in a plainer form. If that works, the picture is to blame.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

import structlog

from bot.ui.interactions import discord_errors
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, code_of, describe
from bot.ui.interactions.layout import Screen
from bot.ui.scratch import ScratchMessage

log = structlog.get_logger()

SLOW_SECONDS = 2  # Discord allows a click three, which must also cover the commit and the drawing
_PARTING_SECONDS = 2  # for the deletion, once a shutdown has run out of patience


class Step(Enum):
    POST = auto()
    CLICK = auto()  # an edit through the interaction's token
    CHANNEL = auto()
    REVEAL = auto()
    DELETE = auto()


class Fault(Enum):
    MAY_NOT_ATTACH = auto()
    UPLOADS_LIMITED = auto()
    NO_ACCESS = auto()
    REFUSED = auto()
    NO_ANSWER = auto()
    NOT_STORED = auto()
    SLOW = auto()
    PRIVATE = auto()
    GONE = auto()


_BY_CODE: dict[int | None, Fault] = {
    **dict.fromkeys((400001, 40005), Fault.UPLOADS_LIMITED),
    **dict.fromkeys((50001, 50013), Fault.NO_ACCESS),
    **dict.fromkeys((discord_errors.MESSAGE_GONE, *discord_errors.PLACE_GONE), Fault.GONE),
}
# No plainer form cures these. After no answer, a second post could also leave two messages.
_FINAL = (Fault.NO_ANSWER, Fault.PRIVATE, Fault.GONE)


class Update(NamedTuple):
    """What a step sends. The plainer form of a picture is text, and of a reveal a still."""

    step: Step
    screen: Screen
    plainer: Screen | None = None


class Result(NamedTuple):
    """How a step went."""

    fault: Fault | None = None
    seconds: float | None = None  # None if nothing was sent
    code: int | None = None  # of Discord's error
    plainer_works: bool = False


class Trial:
    """One run of the self-test."""

    def __init__(self, message: ScratchMessage) -> None:
        self._message = message
        self._marks = count(1)
        self._picture = ""  # as it was last read back

    async def run(self, updates: Iterable[Update], stop: Callable[[], bool]) -> dict[Step, Result]:
        """The results of the steps that could be tried. However it ends, the message is deleted."""
        results, message = {}, self._message
        try:
            for update in updates:
                if stop():
                    break
                if not (message.private and update.step is Step.CHANNEL):
                    result = results[update.step] = await self._try(update)
                    if result.fault is Fault.GONE or not message.posted:
                        return results
            if message.posted:
                results[Step.DELETE] = await _timed(message.delete())
        except BaseException:
            if message.posted:
                with suppress(TimeoutError):
                    await asyncio.wait_for(_timed(message.delete()), _PARTING_SECONDS)
            raise
        return results

    async def _try(self, update: Update) -> Result:
        first = await self._send(update.step, update.screen)
        if first.fault in (None, *_FINAL) or update.plainer is None:
            return first
        second = await self._send(update.step, update.plainer)
        if second.fault:
            return second
        fault = Fault.MAY_NOT_ATTACH if first.fault is Fault.NO_ACCESS else first.fault
        return first._replace(fault=fault, plainer_works=True)

    async def _send(self, step: Step, screen: Screen) -> Result:
        message, mark, before = self._message, next(self._marks), self._picture
        if screen.picture and not message.may_attach:  # a real table would not try either
            return Result(Fault.MAY_NOT_ATTACH)
        sending = message.send(screen.marked(mark), through_channel=step is Step.CHANNEL)
        result = await _timed(sending)
        if result.fault not in (None, Fault.SLOW):
            return result
        try:
            stored_mark, self._picture = await message.read()
        except DISCORD_ERRORS as error:
            return _failed(error, result.seconds)
        if step is Step.POST and message.private:
            return result._replace(fault=Fault.PRIVATE)
        if stored_mark != mark or (screen.picture and self._picture in ("", before)):
            return result._replace(fault=Fault.NOT_STORED)
        return result


async def _timed(request: Awaitable[None]) -> Result:
    began = time.perf_counter()
    try:
        await request
    except DISCORD_ERRORS as error:
        return _failed(error, time.perf_counter() - began)
    seconds = time.perf_counter() - began
    return Result(Fault.SLOW if seconds > SLOW_SECONDS else None, seconds)


def _failed(error: Exception, seconds: float | None) -> Result:
    log.warning("A step of a self-test failed", error=describe(error))
    if discord_errors.may_yet_land(error):
        return Result(Fault.NO_ANSWER, seconds)
    code = code_of(error)
    return Result(_BY_CODE.get(code, Fault.REFUSED), seconds, code or getattr(error, "status", 0))
