"""The gateway: a session for each shard of each process, which can be dropped and resumed."""

import asyncio
import json
import secrets
import time
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from discord import Intents

from tests.support.loopback.wire import dumps, loads
from tests.support.loopback.world import APPLICATION, TOKEN, member, user

_HEARTBEAT, _IDENTIFY, _RESUME, _REQUEST_MEMBERS, _INVALID_SESSION = 1, 2, 6, 8, 9
_REPLAYED_EVENTS = 2_000


class Session:
    def __init__(self, identify):
        self.id = secrets.token_hex(8)
        self.shard, self.count = identify.get("shard", (0, 1))
        self.hears_messages = Intents._from_value(identify["intents"]).guild_messages
        self.socket = None
        self.sequence = 0
        self.backlog = deque(maxlen=_REPLAYED_EVENTS)

    def serves(self, guild):
        return (guild >> 22) % self.count == self.shard

    async def send(self, event, data):
        self.sequence += 1
        payload = {"op": 0, "t": event, "s": self.sequence, "d": data}
        try:
            frame = dumps(payload)
        except TypeError:  # a lone surrogate, which Discord passes on as an escape
            frame = json.dumps(payload).encode()
        self.backlog.append(frame)
        if self.socket is not None:
            await _write(self.socket, frame)


class Gateway:
    def __init__(self, world):
        self.log = []  # each IDENTIFY and RESUME
        self.identified = []  # when each IDENTIFY came
        self.sessions = {}
        self.kept_waiting = set()  # shards that have dialled again during an outage
        self.resume_url = None
        self.member_requests, self.lists_members = 0, True
        self._world = world
        self._outages = {}
        self._changed = asyncio.Condition()

    def connected(self):
        return {s.shard for s in self.sessions.values() if s.socket is not None}

    async def until(self, condition, seconds=60):
        """Wait for something that a connection or a disconnection makes true."""
        async with asyncio.timeout(seconds), self._changed:
            await self._changed.wait_for(condition)

    async def dispatch(self, guild, event, data):
        for session in list(self.sessions.values()):
            if session.serves(guild) and (session.hears_messages or event[:8] != "MESSAGE_"):
                await session.send(event, data)

    async def say(self, op, data=None, shard=0):
        for session in self._of(shard):
            await _write(session.socket, dumps({"op": op, "d": data}))

    async def drop(self, shard=0, *, resumable=True):
        """Cut a shard off until ``restore``. Without its session, it never hears what it missed."""
        self._outages[shard] = asyncio.Event()
        for session in self._of(shard):
            socket, session.socket = session.socket, None
            if not resumable:
                del self.sessions[session.id]
            await socket.close(code=4000, drain=False)

    async def restore(self, shard=0):
        self._outages.pop(shard).set()
        await self.until(lambda: shard in self.connected())

    async def serve(self, request):
        socket, session = web.WebSocketResponse(timeout=1), None
        await socket.prepare(request)
        await _write(socket, dumps({"op": 10, "d": {"heartbeat_interval": 45_000}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    session = await self._hear(socket, session, loads(frame.data))
        finally:
            if session and session.socket is socket:
                session.socket = None
            await self._notify()
        return socket

    def _of(self, shard):
        return [s for s in self.sessions.values() if s.shard == shard and s.socket is not None]

    async def _hear(self, socket, session, sent):
        op, data = sent["op"], sent["d"]
        if op == _HEARTBEAT:
            await _write(socket, dumps({"op": 11}))
        elif op == _REQUEST_MEMBERS:
            self.member_requests += 1
            await self._notify()
            if self.lists_members:
                await self._list_members(session, data)
        elif op in (_IDENTIFY, _RESUME):
            if data["token"] != TOKEN:
                await socket.close(code=4004)
                return None
            session = await (self._identify if op == _IDENTIFY else self._resume)(socket, data)
            self.log.append(sent)
            await self._notify()
        return session

    async def _list_members(self, session, data):
        guild, known = int(data["guild_id"]), self._world.memberships
        asked = [(guild, int(user_id)) for user_id in data.get("user_ids", ())]
        found = [member(key[1]) for key in asked if not (key in known and known[key].gone)]
        chunk = {"guild_id": str(guild), "chunk_index": 0, "chunk_count": 1, "members": found}
        await session.send("GUILD_MEMBERS_CHUNK", chunk | {"nonce": data.get("nonce")})

    async def _identify(self, socket, data):
        self.identified.append(time.monotonic())
        session = Session(data)
        await self._outage(session.shard)
        for old in list(self.sessions.values()):
            if old.shard == session.shard and old.socket is None:
                del self.sessions[old.id]
        session.socket, self.sessions[session.id] = socket, session
        guilds = list(filter(session.serves, self._world.guilds))
        ready = {
            "user": user(APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "shard": [session.shard, session.count],
            "resume_gateway_url": self.resume_url,
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await session.send("READY", ready)
        for guild in guilds:
            payload = self._world.guild_payload(guild) | {"unavailable": False}
            await session.send("GUILD_CREATE", payload)
        return session

    async def _resume(self, socket, data):
        session, heard = self.sessions.get(data["session_id"]), data["seq"]
        if session:
            await self._outage(session.shard)
        if session is None or session.sequence - heard > len(session.backlog):
            await _write(socket, dumps({"op": _INVALID_SESSION, "d": False}))
            return None
        while heard < session.sequence:  # more can arrive meanwhile
            await _write(socket, session.backlog[heard - session.sequence])
            heard += 1
        session.socket = socket
        await session.send("RESUMED", {})
        return session

    async def _outage(self, shard):
        if shard in self._outages:
            over = self._outages[shard]
            self.kept_waiting.add(shard)
            await self._notify()
            await over.wait()
            self.kept_waiting.discard(shard)

    async def _notify(self):
        async with self._changed:
            self._changed.notify_all()


async def _write(socket, frame):
    with suppress(ConnectionError):  # the bot has just died
        await socket.send_frame(frame, WSMsgType.TEXT)
