"""Trouble to put in the way of the requests about a channel, a server or the application."""

import asyncio
from dataclasses import dataclass, field

from tests.support.loopback.rates import too_fast
from tests.support.loopback.wire import Refused

EDITS = ("callback", "token_edit", "channel_edit")
EVERYTHING = (*EDITS, "follow_up", "channel_send")


class HungUp(Exception):
    pass


@dataclass(eq=False)
class Fault:
    """It acts in the order of its fields: the wait, then the error or the cut connection."""

    kinds: tuple = EVERYTHING
    wait: float | asyncio.Event = 0
    error: int | None = None  # an error code or an HTTP status
    hang_up: bool = False
    afterwards: bool = False  # the request takes effect, and only its reply suffers
    lands_on: asyncio.Event | None = None  # it fails now, and takes effect then
    loses_picture: bool = False  # it succeeds, but the message keeps the picture that it had
    times: float = 1
    uploads_only: bool = False
    filename: str | None = None  # only the requests that upload this
    tables_only: bool = False
    retry_after: float = 0.2  # for a 429
    scope: str = "user"  # of a 429; "cloudflare" is one that discord.py does not retry
    hits: int = field(default=0, init=False)

    def claims(self, kind, sent):
        if self.hits >= self.times or kind not in self.kinds:
            return False
        if (self.uploads_only and not sent.files) or (self.tables_only and not sent.is_table):
            return False
        if self.filename and self.filename not in sent.files:
            return False
        self.hits += 1
        return True

    def end(self):
        self.times = 0
        if isinstance(self.wait, asyncio.Event):
            self.wait.set()

    async def strike(self):
        await (
            self.wait.wait() if isinstance(self.wait, asyncio.Event) else asyncio.sleep(self.wait)
        )
        if self.hang_up:
            raise HungUp
        if self.error == 429 and self.scope == "cloudflare":
            raise Refused(429, {"Via": ""})
        if self.error in (429, 30046):
            raise too_fast(self.retry_after, self.scope, error=self.error)
        if self.error:
            raise Refused(self.error)
