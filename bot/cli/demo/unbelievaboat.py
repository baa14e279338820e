"""A stand-in for UnbelievaBoat's API on loopback, written from its documents."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

_PAGE = 1_000


class StandIn:
    """One application, which every guild has authorised. Each member starts with some cash."""

    def __init__(self, token: str = "demo", starting_cash: int = 5_000) -> None:
        self.token = token
        self.permissions = 1
        self.cash: dict[tuple[int, int], Any] = defaultdict(lambda: starting_cash)
        self.log: list[tuple[int, int, str]] = []  # each change's member, coins and reason

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        """Gives its address."""
        app = web.Application(middlewares=[self.admit])
        app.router.add_get("/applications/@me/guilds/{guild}", self._permissions)
        app.router.add_get("/guilds/{guild}/users", self._leaderboard)
        app.router.add_get("/guilds/{guild}/users/{user}", self._balance)
        app.router.add_patch("/guilds/{guild}/users/{user}", self._balance)
        await (runner := web.AppRunner(app, access_log=None, shutdown_timeout=0.1)).setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.headers.get("Authorization") != self.token:
            raise web.HTTPUnauthorized
        if not (self.permissions & 1 or request.path.startswith("/applications")):
            raise web.HTTPForbidden
        return await handler(request)

    async def _permissions(self, _request: web.Request) -> web.Response:
        return web.json_response({"permissions": self.permissions})

    async def _balance(self, request: web.Request) -> web.Response:
        member = int(request.match_info["guild"]), int(request.match_info["user"])
        if request.method == "PATCH":
            change = await request.json()
            self.log.append((member[1], change["cash"], change["reason"]))
            if self.cash[member] != "Infinity":
                self.cash[member] += change["cash"]
        return web.json_response(self._account(member))

    async def _leaderboard(self, request: web.Request) -> web.Response:
        theirs = [each for each in self.cash if each[0] == int(request.match_info["guild"])]
        page = theirs[(int(request.query["page"]) - 1) * _PAGE :][:_PAGE]
        pages = -(-len(theirs) // _PAGE)
        return web.json_response({"users": list(map(self._account, page)), "total_pages": pages})

    def _account(self, member: tuple[int, int]) -> dict[str, Any]:
        cash = self.cash[member]
        return {"user_id": str(member[1]), "cash": cash, "bank": 0, "total": cash}
