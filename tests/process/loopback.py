"""A small Discord on 127.0.0.1: enough REST and gateway to run the real process against."""

import asyncio
import itertools
import json
import time

from aiohttp import web

from tests import messages

TOKEN = "a.loopback.token"
APPLICATION, GUILD, CHANNEL = 1, 10, 100
_EPOCH_MS = 1_420_070_400_000
_EPHEMERAL = 64


def _json(body, status=200):
    # discord.py reads JSON only under exactly this content type.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


class Loopback:
    def __init__(self):
        self.messages = {}
        self.requests = []
        self.commands = []
        self.gateway_log = []
        self.delay = self.edit_delay = 0
        self._interactions = {}
        self._counter = itertools.count(1)
        self._socket = None

    async def start(self):
        app, api = web.Application(middlewares=[self._log]), "/api/v10"
        hook = api + "/webhooks/{app}/{token}"
        channel = api + "/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get(api + "/users/@me", self._me),
                web.get(api + "/oauth2/applications/@me", self._application),
                web.get(api + "/gateway/bot", self._gateway_address),
                web.get(api + "/applications/{app}/commands", self._list_commands),
                web.put(api + "/applications/{app}/commands", self._sync),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(hook, self._follow_up),
                web.patch(hook + "/messages/@original", self._edit),
                web.post(channel, self._send),
                web.patch(channel + "/{message}", self._edit),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "UPCARD_API_URL": f"http://{self.address}/api/v10",
            "UPCARD_GATEWAY_URL": f"ws://{self.address}/gateway",
        }

    def table(self, channel=CHANNEL):
        here = [m for m in self.messages.values() if m["channel_id"] == str(channel)]
        return next((m for m in reversed(here) if "commitment" in self.text(m)), None)

    def text(self, message=None):
        message = message or self.table()
        return messages.plain(message["content"] or messages.raw_text(message["components"]))

    def live(self):
        return messages.live(self.table()["components"])

    async def slash(self, user, name, channel=CHANNEL, **options):
        listed = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        data = {"id": "2", "type": 1, "name": name, "options": listed}
        return await self._interact(2, user, channel, data)

    async def click(self, user, label, channel=CHANNEL):
        message = self.table(channel)
        custom_id = messages.buttons(message["components"])[label]["custom_id"]
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(3, user, channel, data, message=message)

    async def gateway_says(self, op, data=None):
        await self._socket.send_json({"op": op, "d": data})

    async def _interact(self, kind, user, channel, data, **extra):
        """Returns the callback's body."""
        number = self._snowflake()
        state = {"channel": channel, "message": extra.get("message")}
        self._interactions[number] = state
        member = {"user": _user(user), "roles": [], "flags": 0, "permissions": "0"}
        payload = {
            "id": number,
            "token": number,
            "application_id": str(APPLICATION),
            "type": kind,
            "version": 1,
            "guild_id": str(GUILD),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": member,
            "app_permissions": str(2**40 - 1),
            "attachment_size_limit": 10 * 2**20,
            "data": data,
        }
        await self._dispatch("INTERACTION_CREATE", payload | extra)
        return await eventually(lambda: state.get("callback"))

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._counter), "d": data})

    def _snowflake(self):
        return str((int(time.time() * 1000) - _EPOCH_MS << 22) + next(self._counter))

    def _create(self, channel, body):
        message = {
            "id": self._snowflake(),
            "channel_id": str(channel),
            "author": _user(APPLICATION),
            "type": 0,
            "content": body.get("content") or "",
            "components": body.get("components", []),
            "flags": body.get("flags", 0),
        }
        if not message["flags"] & _EPHEMERAL:
            self.messages[message["id"]] = message
        return message

    @web.middleware
    async def _log(self, request, handler):
        self.requests.append((request.method, request.path))
        await asyncio.sleep(self.delay)
        return await handler(request)

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return _json(_user(APPLICATION))

    async def _application(self, _request):
        blank = dict.fromkeys(["name", "description", "verify_key"], "") | {"icon": None}
        flags = {"bot_public": True, "bot_require_code_grant": False}
        return _json({"id": str(APPLICATION), "owner": _user(2)} | blank | flags)

    async def _gateway_address(self, _request):
        # Nothing answers there, so a bot that ignores UPCARD_GATEWAY_URL never connects.
        elsewhere = f"ws://{self.address}/elsewhere"
        return _json({"url": elsewhere, "shards": 1, "session_start_limit": {}})

    async def _sync(self, request):
        self.commands = await request.json()
        return _json([])

    async def _list_commands(self, _request):
        return _json(self.commands)

    async def _callback(self, request):
        state, body = self._interactions[request.match_info["token"]], await self._body(request)
        if "callback" in state:
            return _json({"code": 40060, "message": "Already acknowledged"}, 400)
        answer = {"id": request.match_info["id"]}
        if body["type"] in (4, 5):
            state["message"] = self._create(state["channel"], body["data"])
            answer["response_message_id"] = state["message"]["id"]
        elif body["type"] == 7:
            state["message"]["components"] = body["data"]["components"]
        state["callback"] = body
        return _json({"interaction": answer})

    async def _follow_up(self, request):
        state = self._interactions[request.match_info["token"]]
        return _json(self._create(state["channel"], await self._body(request)))

    async def _send(self, request):
        return _json(self._create(request.match_info["channel"], await self._body(request)))

    async def _edit(self, request):
        if "token" in request.match_info:
            message = self._interactions[request.match_info["token"]]["message"]
        else:
            message = self.messages[request.match_info["message"]]
        body = await self._body(request)
        await asyncio.sleep(self.edit_delay)
        message.update({key: body[key] for key in ("content", "components") if key in body})
        return _json(message)

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
                continue
            self.gateway_log.append(sent)
            if sent["op"] == 2:
                ready = {
                    "user": _user(APPLICATION),
                    "guilds": [],
                    "session_id": "session",
                    "shard": [0, 1],
                    "resume_gateway_url": f"ws://{self.address}/elsewhere",
                    "application": {"id": str(APPLICATION), "flags": 0},
                }
                await self._dispatch("READY", ready)
            elif sent["op"] == 6:
                await self._dispatch("RESUMED", {})
        return socket
