"""UnbelievaBoat's API. A request that certainly did nothing is a Refusal.

The API has no idempotency key, so a change that may have been made is never sent again. No error
of aiohttp's leaves this module, since some quote the request's headers, and so the token.
"""

import asyncio
import base64
import json
import math
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import aiohttp
import structlog

from bot.core.refusals import Refusal
from bot.features.cashier.refusals import Reason

log = structlog.get_logger()

_SITE = "https://unbelievaboat.com"
_TIMEOUT = aiohttp.ClientTimeout(total=15, connect=5)
_TRIES, _RETRY_SECONDS = 3, 0.5
_A_SECOND = 20  # its limit for all of an application's requests
_LONGEST_WAIT = 10  # for a turn
_ECONOMY = 1  # the permission's bit
_REFUSED = {401: Reason.BAD_TOKEN, 403: Reason.NOT_AUTHORISED, 404: Reason.NOT_AUTHORISED}
_NOT_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError)


class Unknown(Exception):
    """A change may or may not have been made."""


class UnbelievaBoat:
    """One application's access."""

    def __init__(self, token: str = "", url: str | None = None) -> None:
        self._token = "".join(token.splitlines())  # a long one can be pasted over several
        self._url = url or f"{_SITE}/api/v1"
        self._turns = deque([-math.inf] * _A_SECOND, _A_SECOND)  # when the latest were sent
        self._paused: dict[int, float] = {}  # until when, by guild

    @property
    def has_token(self) -> bool:
        return bool(self._token)

    def authorising_link(self, guild_id: int) -> str:
        """The token is a JWT that names its application. If it is not, this is the list of them."""
        with suppress(*_MALFORMED):
            claims = json.loads(base64.urlsafe_b64decode(self._token.split(".")[1] + "=="))
            app_id = int(claims["app_id"])
            return f"{_SITE}/applications/authorize?app_id={app_id}&guild_id={guild_id}"
        return f"{_SITE}/applications"

    async def is_authorised(self, guild_id: int) -> bool:
        try:
            found = await self._get(guild_id, f"applications/@me/guilds/{guild_id}")
        except Refusal as refusal:
            if refusal.why is not Reason.NOT_AUTHORISED:
                raise
            return False
        with suppress(*_MALFORMED):
            return bool(int(found["permissions"]) & _ECONOMY)
        raise Refusal(Reason.UNREACHABLE)

    async def cash(self, guild_id: int, user_id: int) -> int | None:
        """None if it has no limit, either way."""
        try:
            return _cash_in(await self._get(guild_id, f"guilds/{guild_id}/users/{user_id}"))
        except Unknown:
            raise Refusal(Reason.UNREACHABLE) from None

    async def add_cash(self, guild_id: int, user_id: int, coins: int, reason: str) -> int | None:
        """Gives the cash after it, as ``cash`` does. Raises Unknown."""
        path, change = f"guilds/{guild_id}/users/{user_id}", {"cash": coins, "reason": reason}
        return _cash_in(await self._request(guild_id, "PATCH", path, change))

    async def balances(self, guild_id: int) -> AsyncIterator[tuple[str, str]]:
        """Each member's id and total. One who changes place meanwhile can come twice, or never."""
        page = last = 1
        while page <= last:
            found = await self._get(guild_id, f"guilds/{guild_id}/users?page={page}")
            try:
                listed = [(str(each["user_id"]), str(each["total"])) for each in found["users"]]
                page, last = page + 1, int(found["total_pages"]) if listed else 0
            except _MALFORMED:
                raise Refusal(Reason.UNREACHABLE) from None
            for balance in listed:
                yield balance

    async def _get(self, guild_id: int, path: str) -> Any:
        try:
            return await self._request(guild_id, "GET", path)
        except Unknown:
            raise Refusal(Reason.UNREACHABLE) from None

    async def _request(self, guild_id: int, method: str, path: str, body: object = None) -> Any:
        if not self._token:
            raise Refusal(Reason.NO_TOKEN)
        for _ in range(_TRIES):
            await self._turn(guild_id)
            status, answer = await self._send(method, path, body)
            if status == 200:
                return answer
            log.warning("UnbelievaBoat did not do as asked", method=method, status=status)
            if status not in (None, 429):
                known = 400 <= status < 500 and status != 408
                raise Refusal(_REFUSED.get(status, Reason.UNREACHABLE)) if known else Unknown
            seconds = _RETRY_SECONDS
            with suppress(*_MALFORMED):
                seconds = min(float(answer["retry_after"]) / 1000, 3_600)
            self._paused[guild_id] = asyncio.get_running_loop().time() + seconds
        raise Refusal(Reason.UNREACHABLE)

    async def _send(self, method: str, path: str, body: object) -> tuple[Any, Any]:
        """The status, or None if no connection was made, and any JSON.

        Each has its own connection: on a kept one, a failure could come before or after the send.
        """
        how: dict[str, Any] = {"json": body, "allow_redirects": False, "timeout": _TIMEOUT}
        headers, answer = {"Authorization": self._token}, None
        try:
            async with aiohttp.request(
                method, f"{self._url}/{path}", headers=headers, **how
            ) as got:
                with suppress(ValueError):
                    answer = json.loads(await got.read())
                return got.status, answer
        except _NOT_SENT:
            return None, None
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            log.warning("UnbelievaBoat did not answer", method=method, error=type(error).__name__)
        raise Unknown

    async def _turn(self, guild_id: int) -> None:
        """Wait out a guild's 429, and then for the application's next free moment."""
        now = asyncio.get_running_loop().time
        self._paused = {each: until for each, until in self._paused.items() if until > now()}
        if max(self._paused.get(guild_id, 0), self._turns[0]) - now() > _LONGEST_WAIT:
            raise Refusal(Reason.UNREACHABLE)
        await asyncio.sleep(self._paused.get(guild_id, 0) - now())
        self._turns.append(turn := max(now(), self._turns[0] + 1))
        await asyncio.sleep(turn - now())


def _cash_in(balance: Any) -> int | None:
    try:
        return None if math.isinf(float(balance["cash"])) else int(balance["cash"])
    except _MALFORMED:
        raise Unknown from None
