"""The loopback as a test sees it: what members and admins do, and what the channels show."""

import asyncio
import itertools
from dataclasses import dataclass

from aiohttp import web
from discord import Permissions

from tests.support import messages
from tests.support.loopback import seats, world
from tests.support.loopback.front import API, Front
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.rates import Rates
from tests.support.loopback.rest import CLICK, COMMAND, ENTRY_POINT, SUBMISSION, Rest
from tests.support.loopback.world import APPLICATION, CHANNEL, GUILD, TOKEN, Channel, Role, World

_MEMBER = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True).value
_ADMIN = Permissions(manage_guild=True).value


class Count(int):
    """An option that is a whole number."""


# A plain int is a member, and bytes are a file.
_OPTION_TYPES = {str: 3, Count: 4, bool: 5, int: 6, Role: 8, bytes: 11}


async def eventually(condition, seconds=60):
    """Polls. For what a channel shows, ``Loopback.until`` does not have to."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


@dataclass
class Options:
    shards: int = 1  # what a bot that asks is told
    deadline_seconds: float | None = 3
    token_seconds: float | None = 15 * 60
    rate_limits: bool = True
    global_limit: bool = True  # the one among them that all channels share
    checks: bool = True  # the limits on messages, and the OpenAPI description where there is one
    history: bool = True  # without it, memory stays bounded
    echo: bool = True  # the bot hears of its own messages and edits, as it does from Discord


def _filled(field, typed):
    name = field["custom_id"]
    if field["type"] == 4:
        return {"type": 4, "custom_id": name, "value": typed.get(name, field.get("value") or "")}
    chosen = [each["value"] for each in field.get("options", ()) if each.get("default")]
    chosen += [str(each["id"]) for each in field.get("default_values", ())]
    return {"type": field["type"], "custom_id": name, "values": typed.get(name, chosen)}


class Loopback:
    """Use it in ``async with``, which fails if the bot made a request that Discord forbids."""

    def __init__(self, **options):
        self.options = chosen = Options(**options)
        self._world = World(chosen.history)
        self.gateway = Gateway(self._world)
        self._rest = Rest(self._world, self.gateway, chosen)
        self._front = Front(
            self._world,
            self._rest,
            rates=Rates(chosen.global_limit) if chosen.rate_limits else None,
            checks=chosen.checks,
            history=chosen.history,
        )
        self.channels, self.watchers = self._world.channels, self._world.watchers
        self.requests, self.counts = self._front.requests, self._front.counts
        self.violations = self._front.violations
        self._files = {}
        self._guild_numbers = itertools.count(1)
        self._world.guilds[GUILD] = []
        self._world.keep(Channel(CHANNEL, GUILD))

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        assert not self.violations, "\n".join(self.violations)

    async def start(self):
        def request(*arguments):
            return web.BaseRequest(*arguments, loop, client_max_size=32 * 2**20)

        loop = asyncio.get_running_loop()
        server = web.Server(self._handle, request_factory=request, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        # No gateway is there, so a bot that ignores UPCARD_GATEWAY_URL never connects.
        self.gateway.resume_url = f"ws://{self.address}/elsewhere"

    async def stop(self):
        await self._runner.cleanup()

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "UPCARD_API_URL": f"http://{self.address}{API}",
            "UPCARD_GATEWAY_URL": f"ws://{self.address}/gateway",
            "UPCARD_CLICK_LIMIT": "0",
            "UPCARD_DOUBLE_TAP_MS": "0",
        }

    @property
    def commands(self):
        return self._rest.commands

    # What the host does in the Developer Portal.

    def edit_application(self, **fields):
        """Such as ``interactions_endpoint_url`` and ``bot_require_code_grant``."""
        self._rest.portal |= fields

    def add_entry_point(self):
        """Turning Activities on adds this command. A sync that leaves it out is refused."""
        command = {"id": "3", "type": ENTRY_POINT, "name": "launch", "handler": 2}
        command |= {"description": "Launch an activity", "integration_types": [0, 1]}
        self.commands.append(command | {"contexts": [0, 1, 2], "version": "3"})

    # What a channel shows.

    def table(self, channel=CHANNEL):
        return self.channels[channel].table

    def text(self, channel=CHANNEL):
        table = self.table(channel)
        return world.text_of(table) if table else ""

    def bet(self, user, channel=CHANNEL):
        """The bet on a member's line, or None."""
        return seats.bets(self.text(channel)).get(f"user{user}")

    def buttons(self, channel=CHANNEL):
        table = self.table(channel)
        return messages.buttons(table["components"]) if table else {}

    def live(self, channel=CHANNEL):
        table = self.table(channel)
        return messages.live(table["components"]) if table else []

    def threads(self, channel=CHANNEL):
        return [each for each in self.channels.values() if each.parent == channel]

    async def until(self, condition, channel=CHANNEL, seconds=60):
        """Wait for something that one of this channel's requests makes true, and return it."""
        if value := condition():
            return value
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                woken = asyncio.get_running_loop().create_future()
                self.channels[channel].waiters.append(woken)
                await woken
        return value

    # What members do. Each gives the Interaction once it is answered, or its deadline has passed.

    async def slash(self, user, name, /, channel=CHANNEL, *, admin=False, **options):
        command, *below = name.split()
        resolved = {"users": {}, "members": {}, "roles": {}, "attachments": {}}
        listed = [self._option(key, value, resolved) for key, value in options.items()]
        for kind, part in enumerate(reversed(below), 1):  # a subcommand, then any group
            listed = [{"name": part, "type": kind, "options": listed}]
        data = {"id": "2", "type": 1, "name": command, "options": listed, "resolved": resolved}
        return await self._interact(COMMAND, user, channel, data, None, admin)

    async def click(self, user, label, channel=CHANNEL, *, message=None, **how):
        message = message or self.table(channel)
        custom_id = messages.buttons(message["components"])[label]["custom_id"]
        return await self.press(user, custom_id, channel, message=message, **how)

    async def press(
        self, user, custom_id, channel=CHANNEL, *, message=None, values=(), admin=False, at=None
    ):
        """Send any id at all, as a client with an old copy of the message can.

        ``at`` is the time in the interaction's id, as ``Interaction.milliseconds`` gives it.
        """
        data = {"custom_id": custom_id, "component_type": 2}
        if values:
            data |= {"component_type": 3, "values": list(values)}
        return await self._interact(
            CLICK, user, channel, data, message or self.table(channel), admin, at
        )

    async def submit(self, opened, *, admin=False, **typed):
        """Fill in the modal that answered an interaction. Other fields keep their values."""
        fields = [label["component"] for label in opened.modal["components"]]
        filled = [{"type": 18, "component": _filled(field, typed)} for field in fields]
        data = {"custom_id": opened.modal["custom_id"], "components": filled}
        channel = opened.channel.id
        return await self._interact(SUBMISSION, opened.user, channel, data, opened.message, admin)

    async def say(self, user, words="hello", channel=CHANNEL):
        place = self.channels[channel]
        message = self._world.create(place, {}, author=user)
        self._world.show(place, message, {"content": words})
        await self.gateway.dispatch(place.guild, "MESSAGE_CREATE", message)

    # What admins do. With ``heard=False`` the bot is not told.

    async def add_guild(self, shard=None):
        """Give its id. Without a ``shard``, servers take the shards in turn."""
        number = next(self._guild_numbers)
        guild = (number if shard is None else number * self.options.shards + shard) << 22 | number
        self._world.guilds[guild] = []
        await self.gateway.dispatch(guild, "GUILD_CREATE", self._world.guild_payload(guild))
        return guild

    async def add_channel(self, guild=GUILD, *, parent=None, heard=True, **fields):
        """Give its id. With a ``parent`` it is a thread."""
        channel = self._world.add_channel(guild, parent, **fields)
        event = "THREAD_CREATE" if parent else "CHANNEL_CREATE"
        if heard:
            await self.gateway.dispatch(guild, event, channel.as_seen())
        return channel.id

    async def delete_messages(self, *doomed, heard=True):
        channel = self.channels[int(doomed[0]["channel_id"])]
        for message in doomed:
            self._world.delete(channel, message)
        data = {"channel_id": str(channel.id), "guild_id": str(channel.guild)}
        data |= {"id": doomed[0]["id"], "ids": [message["id"] for message in doomed]}
        if heard:
            event = "MESSAGE_DELETE_BULK" if len(doomed) > 1 else "MESSAGE_DELETE"
            await self.gateway.dispatch(channel.guild, event, data)

    async def delete_channel(self, channel, *, heard=True):
        """Its threads go too, with no event of their own."""
        place = self.channels[channel]
        for other in self._world.guilds[place.guild]:
            if channel in (other.id, other.parent):
                other.gone, other.table = 10003, None
        if heard:
            event = "THREAD_DELETE" if place.parent else "CHANNEL_DELETE"
            await self.gateway.dispatch(place.guild, event, place.payload())

    async def delete_guild(self, guild, *, heard=True):
        for channel in self._world.guilds.pop(guild):
            channel.gone, channel.table = 10004, None
        if heard:
            await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    async def set_available(self, guild, available):
        """An outage of one server."""
        data = self._world.guild_payload(guild) | {"unavailable": not available}
        await self.gateway.dispatch(guild, "GUILD_CREATE" if available else "GUILD_DELETE", data)

    async def archive(self, thread, archived=True, *, locked=False, heard=True):
        place = self.channels[thread]
        place.archived, place.locked = archived, locked
        if heard:
            await self.gateway.dispatch(place.guild, "THREAD_UPDATE", place.payload())

    async def permit(self, channel, *, heard=True, **permissions):
        """Change the bot's permissions in a channel. Without ``view_channel``, it is hidden."""
        place = self.channels[channel]
        place.permissions.update(**permissions)
        if heard:
            event = "THREAD_UPDATE" if place.parent else "CHANNEL_UPDATE"
            await self.gateway.dispatch(place.guild, event, place.as_seen())

    async def add_role(self, guild=GUILD, *, holders=(), **fields):
        """Give the Role. The bot can manage roles once it holds one that lets it."""
        role = self._world.add_role(guild, **fields)
        await self._rest.change_role(role, {}, "CREATE")
        for user in holders:
            self.roles_of(user, guild).add(role.id)
        if APPLICATION in holders:
            own = self._world.member(guild, APPLICATION) | {"guild_id": str(guild)}
            await self.gateway.dispatch(guild, "GUILD_MEMBER_UPDATE", own)
        return role

    async def edit_role(self, role, *, heard=True, **permissions):
        role.permissions.update(**permissions)
        if heard:
            await self._rest.change_role(role, {})

    async def delete_role(self, role, *, heard=True):
        await self._rest.delete_role(role, heard)

    def roles(self, guild=GUILD):
        return self._world.roles_in(guild)

    def roles_of(self, user, guild=GUILD):
        """The ids of a member's roles. Change the set to give or take one as an admin would."""
        return self._world.memberships[guild, user].roles

    def leave(self, user, guild=GUILD, *, rejoin=False):
        """The member loses every role. A bot with no privileged intent is not told."""
        membership = self._world.memberships[guild, user]
        membership.roles.clear()
        membership.joins += 1
        membership.gone = not rejoin

    def inject(self, fault, channel=CHANNEL):
        """Requests about a server's members and roles meet the faults of its first channel.

        Those about the application, such as ``sync``, meet the faults of ``channel=None``.
        """
        self._front.faults[channel].append(fault)
        return fault

    def _option(self, name, value, resolved):
        kind = _OPTION_TYPES[type(value)]
        if isinstance(value, bytes):
            content, value = value, str(self._world.snowflake())
            self._files[f"/attachments/{value}"] = content
            url = f"http://{self.address}/attachments/{value}"
            file = {"id": value, "filename": name, "size": len(content)}
            resolved["attachments"][value] = file | {"url": url, "proxy_url": url}
        elif isinstance(value, Role):
            resolved["roles"][str(value.id)], value = value.payload(), str(value.id)
        elif type(value) is int:
            value = str(value)
            resolved["users"][value] = world.user(value)
            resolved["members"][value] = world.member(value)
        return {"name": name, "type": kind, "value": value}

    async def _interact(self, kind, user, channel, data, message, admin, at=None):
        place = self.channels[channel]
        asked = self._world.begin(kind, user, place, message, at)
        payload = {
            "id": asked.id,
            "token": asked.id,
            "application_id": str(APPLICATION),
            "type": kind,
            "version": 1,
            "guild_id": str(place.guild),
            "channel": place.payload(),
            "member": self._world.member(place.guild, user, _MEMBER | _ADMIN * admin),
            "app_permissions": str(place.permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "data": data,
        }
        if message:
            payload["message"] = message
        seconds = place.deadline_seconds or self.options.deadline_seconds
        timer = seconds and asyncio.get_running_loop().call_later(seconds, asked.stop_waiting)
        await self.gateway.dispatch(place.guild, "INTERACTION_CREATE", payload)
        await asked.answered
        if timer:
            timer.cancel()
        return asked

    async def _handle(self, request):
        if request.path == "/gateway":
            return await self.gateway.serve(request)
        if request.path in self._files:
            return web.Response(body=self._files[request.path])
        return await self._front.handle(request)
