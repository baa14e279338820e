"""What each request passes on its way to its route: the token, faults, rates and checks."""

import asyncio
import os
import random
import re
import time
from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

from aiohttp import web

from tests.support.loopback import spec
from tests.support.loopback.faults import HungUp
from tests.support.loopback.rest import ROUTES, Invalid
from tests.support.loopback.wire import Refused, parse, respond
from tests.support.loopback.world import TOKEN

API = "/api/v10"
_PATTERNS = [
    (method, re.compile(API + re.sub(r"\{\w+\}", "([^/]+)", route)), route, kind)
    for kind, (method, route) in ROUTES.items()
]
_BY_TOKEN = ("callback", "token_edit", "token_get", "token_delete", "follow_up")
_BY_CHANNEL = ("channel_edit", "channel_send", "channel_delete", "thread_create")
_BY_GUILD = ("member_get", "role_add", "role_remove", "role_create", "role_edit", "role_delete")
_MOST_LAG = float(os.environ.get("TEST_DISCORD_LAG") or 0)


class Request(NamedTuple):
    method: str
    path: str
    kind: str
    channel: int | None
    at: float  # time.monotonic()


class Front:
    def __init__(self, world, rest, *, rates, checks, history):
        self.requests = []
        self.counts = Counter()  # of requests by kind, and of refusals by error code or status
        self.violations = []
        self.faults = defaultdict(list)
        self._world, self._rest, self._history = world, rest, history
        self._lingering = []
        self._rates = rates
        self._spec = spec.find() if checks else None

    async def handle(self, request):
        for method, pattern, route, kind in _PATTERNS:
            if method == request.method and (found := pattern.fullmatch(request.path)):
                await _lag()
                response = await self._serve(request, route, kind, found.groups())
                await _lag()
                return response
        self.violations.append(f"{request.method} {request.path}: there is no such route")
        return respond(Refused(404).body, 404)

    async def _serve(self, request, route, kind, names):
        try:
            sent = parse(request.headers.get("Content-Type", ""), await request.read())
        except ConnectionError:  # the bot died while it was sending
            return web.Response(status=400)
        channel, headers = self._channel(kind, names), None
        self._count(channel, kind)
        if self._history:
            where = channel and channel.id
            self.requests.append(
                Request(request.method, request.path, kind, where, time.monotonic())
            )
        try:
            headers = self._admit(request, kind, names)
            if self._spec:
                query = set(request.query)
                if faults := list(self._spec.faults(request.method, route, query, sent.json)):
                    raise Invalid(faults)
            faults = self.faults.get(channel and channel.id, ())
            fault = next((fault for fault in faults if fault.claims(kind, sent)), None)
            if fault and fault.loses_picture:
                sent = sent._replace(picture_lost=True)
            act = partial(getattr(self._rest, kind), sent, request.query, *names)
            if fault and channel and channel.waiters:
                channel.wake()
            if fault and fault.lands_on:
                self._lingering.append(asyncio.create_task(_linger(fault.lands_on, act, channel)))
            if fault and not fault.afterwards:
                await fault.strike()
            body = await act()
            if fault and fault.afterwards:
                await fault.strike()
            if body is None:
                return web.Response(status=204, headers=headers)
            return respond(body, headers=headers)
        except Refused as refusal:
            if isinstance(refusal, Invalid):
                self.violations += [f"{kind}: {fault}" for fault in refusal.faults]
            self._count(channel, "global" if refusal.body.get("global") else refusal.error)
            return respond(refusal.body, refusal.status, refusal.headers or headers)
        except HungUp:
            if request.transport:
                request.transport.abort()
            return web.Response(status=500)
        except Exception as error:
            self.violations.append(f"{kind}: the loopback failed with {error!r}")
            raise
        finally:
            if channel and channel.waiters:
                channel.wake()

    def _admit(self, request, kind, names):
        as_bot = kind not in _BY_TOKEN
        if as_bot and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refused(401)
        if self._rates is None:
            return None
        place = names[0] if kind in _BY_CHANNEL else names
        return self._rates.admit(kind, place, counts_globally=as_bot)

    def _channel(self, kind, names):
        if kind in _BY_TOKEN:
            interaction = self._world.interactions.get(names[1])
            return interaction and interaction.channel
        if kind in _BY_GUILD:  # its first channel takes their faults and counts
            return next(iter(self._world.guilds.get(int(names[0]), ())), None)
        return self._world.channels.get(int(names[0])) if kind in _BY_CHANNEL else None

    def _count(self, channel, what):
        self.counts[what] += 1
        if channel:
            channel.counts[what] += 1
            if channel.waiters:
                channel.wake()


async def _lag():
    """Shows up a test that counts on the order in which requests happen to arrive."""
    if _MOST_LAG:
        await asyncio.sleep(random.uniform(0, _MOST_LAG))


async def _linger(event, act, channel):
    await event.wait()
    await act()
    channel.wake()
