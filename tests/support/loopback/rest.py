"""What each route does. A method is named after its kind of request."""

import time

from discord import Permissions

from tests.support.loopback import limits
from tests.support.loopback.wire import Refused
from tests.support.loopback.world import APPLICATION, EPHEMERAL, user

_HOOK = "/webhooks/{webhook_id}/{webhook_token}"
_ANSWER = _HOOK + "/messages/{message_id}"  # a follow-up's id, or @original
_MESSAGES = "/channels/{channel_id}/messages"
_MEMBER = "/guilds/{guild_id}/members/{user_id}"
_ROLES = "/guilds/{guild_id}/roles"
_APPLICATION = "/applications/{application_id}"
# Spelt as in the OpenAPI description, with the busiest first.
ROUTES = {
    "callback": ("POST", "/interactions/{interaction_id}/{interaction_token}/callback"),
    "token_edit": ("PATCH", _ANSWER),
    "follow_up": ("POST", _HOOK),
    "channel_edit": ("PATCH", _MESSAGES + "/{message_id}"),
    "channel_send": ("POST", _MESSAGES),
    "channel_delete": ("DELETE", _MESSAGES + "/{message_id}"),
    "thread_create": ("POST", "/channels/{channel_id}/threads"),
    "token_delete": ("DELETE", _ANSWER),
    "token_get": ("GET", _ANSWER),
    "member_get": ("GET", _MEMBER),
    "role_add": ("PUT", _MEMBER + "/roles/{role_id}"),
    "role_remove": ("DELETE", _MEMBER + "/roles/{role_id}"),
    "role_create": ("POST", _ROLES),
    "role_edit": ("PATCH", _ROLES + "/{role_id}"),
    "role_delete": ("DELETE", _ROLES + "/{role_id}"),
    "me": ("GET", "/users/@me"),
    "application": ("GET", "/oauth2/applications/@me"),
    "gateway_address": ("GET", "/gateway/bot"),
    "list_commands": ("GET", _APPLICATION + "/commands"),
    "sync": ("PUT", _APPLICATION + "/commands"),
    "list_emojis": ("GET", _APPLICATION + "/emojis"),
    "add_emoji": ("POST", _APPLICATION + "/emojis"),
}
MESSAGE, THINKING, ACKNOWLEDGE, UPDATE, MODAL = 4, 5, 6, 7, 9
COMMAND, CLICK, SUBMISSION = 2, 3, 5
ENTRY_POINT = 4
_MOST_ROLES = 250
_FILES = "https://cdn.loopback.invalid/attachments"
_TEXT, _NEWS, _PRIVATE_THREAD = 0, 5, 12


class Invalid(Refused):
    """The bot's own mistake, which fails the test."""

    def __init__(self, faults):
        super().__init__(50035)
        self.faults = faults


def _entry_points(commands):
    return {command["name"] for command in commands if command.get("type") == ENTRY_POINT}


def _pictures(message):
    return [item for part in message.get("components") or () for item in part.get("items", ())]


class Rest:
    def __init__(self, world, gateway, options):
        self.commands = []
        self.portal = {"interactions_endpoint_url": None, "bot_require_code_grant": False}
        self._emojis = []
        self._world, self._gateway, self._options = world, gateway, options

    async def callback(self, sent, query, _id, token):
        asked, kind, body = (
            self._world.interactions.get(token),
            sent.json["type"],
            sent.json.get("data"),
        )
        if asked and asked.type:
            raise Refused(40060)
        if asked is None or asked.answered.done():
            raise Refused(10062)
        channel, message, event = asked.channel, None, None
        if kind in (MESSAGE, THINKING):
            self._check(limits.of_message(body or {}, sent.files))
            if channel.answers_are_private:
                body = (body or {}) | {"flags": ((body or {}).get("flags") or 0) | EPHEMERAL}
            message = asked.message = self._world.create(channel, body or {}, answering=asked)
            asked.thinking = kind == THINKING
            event = "MESSAGE_CREATE"
        elif kind == MODAL and asked.kind != SUBMISSION:
            self._check(limits.of_modal(body))
            asked.modal = body
        elif kind == UPDATE and asked.message:
            message, event = self._existing(channel, asked.message), "MESSAGE_UPDATE"
            self._check(limits.of_message(body, sent.files, message["flags"]))
        elif kind != ACKNOWLEDGE or not asked.message:
            raise Invalid([f"an interaction of type {asked.kind} cannot be answered with {kind}"])
        asked.type, asked.picture = kind, bool(sent.files)
        asked.latency = time.perf_counter() - asked.sent_at
        asked.stop_waiting()
        answer = {"interaction": {"id": asked.id, "type": asked.kind}}
        if message:
            await self._show(channel, message, body or {}, sent, event)
            answer["interaction"]["response_message_id"] = message["id"]
            answer["interaction"]["response_message_ephemeral"] = bool(message["flags"] & EPHEMERAL)
            answer["resource"] = {"type": kind, "message": message}
        return answer if query.get("with_response", "").lower() in ("1", "true") else None

    async def token_edit(self, sent, _query, _application, token, message_id="@original"):
        asked = self._holder(token)
        message = self._answer(asked, message_id)
        asked.thinking = False
        return await self._edit(asked.channel, message, sent)

    async def token_get(self, _sent, _query, _application, token, message_id):
        asked = self._holder(token)
        return self._existing(asked.channel, self._answer(asked, message_id))

    async def token_delete(self, sent, query, application, token, message_id):
        asked = self._holder(token)
        message = await self.token_get(sent, query, application, token, message_id)
        if message is asked.message:
            asked.message = None
        if message["flags"] & EPHEMERAL:
            asked.private[:] = [each for each in asked.private if each is not message]
        else:
            self._world.delete(asked.channel, message)

    async def follow_up(self, sent, query, application, token):
        asked = self._holder(token)
        if asked.thinking:  # it fills in the first answer, whose visibility is fixed
            sent.json["flags"] = (sent.json.get("flags") or 0) & ~EPHEMERAL
            return await self.token_edit(sent, query, application, token)
        if asked.channel.answers_are_private:
            sent.json["flags"] = (sent.json.get("flags") or 0) | EPHEMERAL
        return await self._create(asked.channel, sent, asked)

    async def channel_edit(self, sent, _query, channel_id, message_id):
        channel = self._reachable(channel_id, sent)
        if message_id not in channel.messages:
            raise Refused(10008)
        return await self._edit(channel, channel.messages[message_id], sent)

    async def channel_send(self, sent, _query, channel_id):
        channel = self._reachable(channel_id, sent)
        may = channel.permissions
        if not (may.send_messages_in_threads if channel.parent else may.send_messages):
            raise Refused(50013)
        if channel.locked:
            raise Refused(160005)
        channel.archived = False
        nonce = sent.json.get("nonce") if sent.json.get("enforce_nonce") else None
        for message in channel.messages.values() if nonce else ():
            if message.get("nonce") == nonce:
                return message
        message = await self._create(channel, sent)
        message["nonce"] = nonce
        return message

    async def channel_delete(self, sent, _query, channel_id, message_id):
        channel = self._reachable(channel_id, sent)
        if (message := channel.messages.get(message_id)) is None:
            raise Refused(10008)
        if message["author"]["id"] != str(APPLICATION) and not channel.permissions.manage_messages:
            raise Refused(50013)
        self._world.delete(channel, self._existing(channel, message))
        if self._options.echo:
            gone = {key: message[key] for key in ("id", "channel_id", "guild_id")}
            await self._gateway.dispatch(channel.guild, "MESSAGE_DELETE", gone)

    async def thread_create(self, sent, _query, channel_id):
        """With no starter message, so it is private unless its type says otherwise."""
        channel, name = self._reachable(channel_id, sent), sent.json["name"]
        if channel.parent or (channel.kind or _TEXT) not in (_TEXT, _NEWS):
            raise Invalid(["only a text or announcement channel can have such a thread"])
        if not 1 <= len(name) <= 100:
            raise Invalid([f"a thread's name has {len(name)} characters"])
        kind, may = sent.json.get("type") or _PRIVATE_THREAD, channel.permissions
        if not (
            may.create_private_threads if kind == _PRIVATE_THREAD else may.create_public_threads
        ):
            raise Refused(50013)
        thread = self._world.add_channel(
            channel.guild, channel.id, permissions=may, kind=kind, name=name, owner=APPLICATION
        )
        made = thread.payload() | {"newly_created": True}
        await self._gateway.dispatch(channel.guild, "THREAD_CREATE", made)
        return made

    async def member_get(self, _sent, _query, guild, user_id):
        self._membership(int(guild), int(user_id))
        return self._world.member(int(guild), int(user_id))

    async def role_add(self, _sent, _query, *ids):
        self._roles_to_change(*map(int, ids)).add(int(ids[-1]))

    async def role_remove(self, _sent, _query, *ids):
        self._roles_to_change(*map(int, ids)).discard(int(ids[-1]))

    async def role_create(self, sent, _query, guild):
        self._highest_position(int(guild))
        if len(self._world.roles_in(int(guild))) >= _MOST_ROLES:
            raise Refused(30005)
        return await self.change_role(self._world.add_role(int(guild)), sent.json, "CREATE")

    async def role_edit(self, sent, _query, guild, role_id):
        return await self.change_role(self._manageable(int(guild), int(role_id)), sent.json)

    async def role_delete(self, _sent, _query, guild, role_id):
        await self.delete_role(self._manageable(int(guild), int(role_id)))

    async def change_role(self, role, changes, event="UPDATE"):
        role.name = changes.get("name", role.name)
        role.colour = changes.get("colors", {}).get("primary_color", role.colour)
        role.permissions = Permissions(int(changes.get("permissions", role.permissions.value)))
        data = {"guild_id": str(role.guild), "role": role.payload()}
        await self._gateway.dispatch(role.guild, f"GUILD_ROLE_{event}", data)
        return role.payload()

    async def delete_role(self, role, heard=True):
        del self._world.roles[role.id]
        for membership in self._world.memberships.values():
            membership.roles.discard(role.id)
        if heard:
            gone = {"guild_id": str(role.guild), "role_id": str(role.id)}
            await self._gateway.dispatch(role.guild, "GUILD_ROLE_DELETE", gone)

    async def me(self, _sent, _query):
        return user(APPLICATION)

    async def application(self, _sent, _query):
        blank = dict.fromkeys(["name", "description", "verify_key"], "") | {"icon": None}
        return {"id": str(APPLICATION), "owner": user(2), "bot_public": True} | blank | self.portal

    async def gateway_address(self, _sent, _query):
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        address = {"url": self._gateway.resume_url, "shards": self._options.shards}
        return address | {"session_start_limit": starts}

    async def list_commands(self, _sent, _query, _application):
        ids = {"id": "2", "application_id": str(APPLICATION)}
        return [ids | command for command in self.commands]

    async def sync(self, sent, _query, _application):
        if _entry_points(self.commands) - _entry_points(sent.json):
            raise Refused(50240)
        self.commands = sent.json
        return []

    async def list_emojis(self, _sent, _query, _application):
        return {"items": self._emojis}

    async def add_emoji(self, sent, _query, _application):
        self._emojis.append({"id": str(self._world.snowflake()), "name": sent.json["name"]})
        return self._emojis[-1]

    def _check(self, faults):
        if self._options.checks and (found := list(faults)):
            raise Invalid(found)

    def _membership(self, guild, user_id):
        if guild not in self._world.guilds:
            raise Refused(10004)
        if (found := self._world.memberships[guild, user_id]).gone:
            raise Refused(10007)
        return found

    def _roles_to_change(self, guild, user_id, role_id):
        found = self._membership(guild, user_id)
        self._manageable(guild, role_id)
        return found.roles

    def _manageable(self, guild, role_id):
        role = self._world.roles.get(role_id)
        if role is None or role.guild != guild:
            raise Refused(10011)
        if role.managed or self._highest_position(guild) <= role.position:
            raise Refused(50013)
        return role

    def _highest_position(self, guild):
        """Of the bot's roles, if it may manage roles."""
        bots = [self._world.roles[each] for each in self._membership(guild, APPLICATION).roles]
        if not any(own.permissions.manage_roles or own.permissions.administrator for own in bots):
            raise Refused(50013)
        return max(own.position for own in bots)

    def _holder(self, token):
        asked = self._world.interactions.get(token)
        if asked is None or asked.type is None:
            raise Refused(10015)
        seconds = asked.channel.token_seconds
        seconds = self._options.token_seconds if seconds is None else seconds
        if seconds is not None and time.perf_counter() - asked.sent_at > seconds:
            raise Refused(50027)
        if asked.channel.gone:
            raise Refused(asked.channel.gone)
        return asked

    def _answer(self, asked, message_id):
        """A token reaches its interaction's first answer, and by their ids its follow-ups."""
        if message_id == "@original" and asked.message:
            return asked.message
        for message in (*asked.private, *asked.channel.messages.values()):
            origin = message.get("interaction_metadata", {}).get("id")
            if (message["id"], origin) == (message_id, asked.id):
                return message
        raise Refused(10008)

    def _reachable(self, channel_id, sent):
        channel = self._world.channels.get(int(channel_id))
        if channel is None or channel.gone:
            raise Refused(channel.gone if channel else 10003)
        if not channel.permissions.view_channel:
            raise Refused(50001)
        if sent.files and not channel.permissions.attach_files:
            raise Refused(50013)
        return channel

    def _existing(self, channel, message):
        if not message["flags"] & EPHEMERAL:
            if channel.gone or message["id"] not in channel.messages:
                raise Refused(channel.gone or 10008)
            if channel.archived:
                raise Refused(50083)
        return message

    async def _create(self, channel, sent, answering=None):
        self._check(limits.of_message(sent.json, sent.files))
        message = self._world.create(channel, sent.json, answering=answering)
        return await self._show(channel, message, sent.json, sent, "MESSAGE_CREATE")

    async def _edit(self, channel, message, sent):
        self._existing(channel, message)
        self._check(limits.of_message(sent.json, sent.files, message["flags"]))
        return await self._show(channel, message, sent.json, sent, "MESSAGE_UPDATE")

    def _store_picture(self, message, body, sent):
        """An upload gets an address in its gallery and, as on Discord, is not in `attachments`."""
        before = _pictures(message)
        for item in _pictures(body):
            if not sent.picture_lost:
                name = item["media"]["url"].removeprefix("attachment://")
                item["media"] = {"url": f"{_FILES}/{self._world.snowflake()}/{name}"}
            elif before:
                item["media"] = before[0]["media"]

    async def _show(self, channel, message, body, sent, event):
        if sent.files:
            self._store_picture(message, body, sent)
        self._world.show(channel, message, body, sent.is_table)
        if self._options.echo and not message["flags"] & EPHEMERAL:
            await self._gateway.dispatch(channel.guild, event, message)
        return message
