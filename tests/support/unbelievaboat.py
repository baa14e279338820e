"""The demo's stand-in for UnbelievaBoat, with faults."""

import asyncio
import base64
import json
from contextlib import asynccontextmanager

from aiohttp import web

from bot.cli.demo.unbelievaboat import StandIn

_CLAIMS = base64.urlsafe_b64encode(json.dumps({"app_id": "4242"}).encode()).decode().rstrip("=")
TOKEN = f"header.{_CLAIMS}.signature"


class Faulty(StandIn):
    def __init__(self):
        super().__init__(TOKEN)
        self.faults = []  # each is given the next PATCH, and a function that carries it out
        self.patches = 0

    @web.middleware
    async def admit(self, request, handler):
        async def carry_out():
            return await StandIn.admit(self, request, handler)

        self.patches += request.method == "PATCH"
        if request.method == "PATCH" and self.faults:
            await request.read()
            return await self.faults.pop(0)(request, carry_out)
        return await carry_out()


@asynccontextmanager
async def serving():
    async with (boat := Faulty()).serving() as boat.url:
        yield boat


async def well(_request, carry_out):
    return await carry_out()


def status(code, *, after=False, **body):
    async def fault(_request, carry_out):
        if after:
            await carry_out()
        return web.json_response(body, status=code)

    return fault


def dropped(*, after):
    async def fault(request, carry_out):
        if after:
            await carry_out()
        request.transport.abort()
        return web.Response()

    return fault


def preceded_by(step):
    async def fault(_request, carry_out):
        step()
        return await carry_out()

    return fault


class Held:
    """A request that gets no answer until it is released."""

    def __init__(self, *, after):
        self._after, self.reached, self.released = after, asyncio.Event(), asyncio.Event()

    async def __call__(self, _request, carry_out):
        answer = await carry_out() if self._after else web.Response(status=500)
        self.reached.set()
        await self.released.wait()
        return answer
