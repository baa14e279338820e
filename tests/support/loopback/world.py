"""What the loopback holds: servers, channels, messages and interactions."""

import asyncio
import itertools
import re
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from discord import Permissions

from tests.support import messages
from tests.support.hidden_channels import hidden

TOKEN = "a.loopback.token"
APPLICATION, GUILD, CHANNEL = 1, 10, 100
EPHEMERAL = 64
_EVERYONE = Permissions(view_channel=True).value
_EPOCH_MS = 1_420_070_400_000
_KEPT_WITHOUT_HISTORY = 32  # a channel's messages, and its tokens


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id, permissions=0):
    standing = {"roles": [], "flags": 0, "joined_at": "2020-01-01T00:00:00+00:00"}
    return standing | {"user": user(user_id), "permissions": str(permissions)}


def text_of(message):
    """Without a seat's note of a badge or a challenge, which comes by chance on a real shuffle."""
    words = messages.plain(message["content"] or messages.raw_text(message["components"]))
    return re.sub(r" [🏅🎯]\s(New badge: .*|Challenge done)", "", words)


@dataclass(slots=True, eq=False)
class Channel:
    id: int
    guild: int
    parent: int | None = None  # makes it a thread
    permissions: Permissions = field(default_factory=Permissions.all)  # the bot's
    kind: int | None = None  # Discord's type, if it is not a text channel or a public thread
    name: str = "table"
    overwrites: dict = field(default_factory=dict)  # the Permissions that each role is allowed
    owner: int = 2  # who opened the thread
    answers_are_private: bool = False  # Discord makes them ephemeral, whatever the bot asks
    archived: bool = False
    locked: bool = False
    gone: int | None = None  # the error code that says so
    deadline_seconds: float | None = None  # in place of the loopback's own
    token_seconds: float | None = None
    age_seconds: int = 0  # how old its messages are when they are made
    messages: dict = field(default_factory=dict)
    table: dict | None = None  # the newest message that shows an open table
    last_message_id: str | None = None
    counts: Counter = field(default_factory=Counter)
    tokens: deque = field(default_factory=deque)
    waiters: list = field(default_factory=list)

    def payload(self):
        common = {
            "id": str(self.id),
            "guild_id": str(self.guild),
            "name": self.name,
            "last_message_id": self.last_message_id,
        }
        if self.parent is None:
            voice = {"bitrate": 64_000, "user_limit": 0}
            overwrites = [
                {"id": str(role.id), "type": 0, "allow": str(allowed.value), "deny": "0"}
                for role, allowed in self.overwrites.items()
            ]
            kind = {"type": self.kind or 0, "position": 0}
            return common | voice | kind | {"permission_overwrites": overwrites}
        state = {
            "archived": self.archived,
            "locked": self.locked,
            "auto_archive_duration": 60,
            "archive_timestamp": "2026-01-01T00:00:00+00:00",
        }
        counts = {"message_count": len(self.messages), "member_count": 1}
        thread = {"type": self.kind or 11, "parent_id": str(self.parent), "thread_metadata": state}
        return common | counts | thread | {"owner_id": str(self.owner)}

    def as_seen(self):
        """As the gateway describes it. An interaction always has its whole channel."""
        if self.parent or self.permissions.view_channel:
            return self.payload()
        return hidden(self.payload(), self.guild)

    def wake(self):
        waiters, self.waiters = self.waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(None)


@dataclass(slots=True, eq=False)
class Interaction:
    """A command, a click or a submitted modal, and what became of it."""

    id: str
    kind: int
    user: int
    channel: Channel
    message: dict | None  # the one that its token edits
    answered: asyncio.Future
    sent_at: float = field(default_factory=time.perf_counter)
    type: int | None = None  # of the callback, if one came in time
    picture: bool = False  # whether that callback carried an upload
    latency: float | None = None  # in seconds
    modal: dict | None = None
    thinking: bool = False  # acknowledged, with its first answer still to come
    private: list = field(default_factory=list)  # the messages that only this member sees

    @property
    def words(self):
        return "\n".join(filter(None, map(text_of, self.private)))

    @property
    def milliseconds(self):
        """The time in its id, which is Discord's own time of the click."""
        return int(self.id) >> 22

    def stop_waiting(self):
        if not self.answered.done():
            self.answered.set_result(None)


@dataclass(slots=True, eq=False)
class Role:
    id: int
    guild: int
    name: str = "role"
    permissions: Permissions = field(default_factory=Permissions.none)
    position: int = 1
    managed: bool = False
    colour: int = 0

    def payload(self):
        standing = {"position": self.position, "managed": self.managed}
        named = {"id": str(self.id), "name": self.name, "colors": {"primary_color": self.colour}}
        return named | standing | {"permissions": str(self.permissions.value)}


@dataclass(slots=True, eq=False)
class Membership:
    """One person in one server. Everyone is in every server, with no role, until a test says."""

    roles: set = field(default_factory=set)
    joins: int = 0  # how often they have left and come back
    gone: bool = False


class World:
    def __init__(self, history):
        self.roles = {}
        self.memberships = defaultdict(Membership)  # by server and person
        self.guilds = {}  # each server's channels
        self.channels = {}
        self.interactions = {}
        self.watchers = []  # called with the channel and the message whenever one is shown
        self._history = history
        self._newest_id = 0
        self._chosen_ids = itertools.count()

    def snowflake(self):
        self._newest_id = max(self._newest_id + 1, int(time.time() * 1000) - _EPOCH_MS << 22)
        return self._newest_id

    def keep(self, channel):
        self.channels[channel.id] = channel
        self.guilds[channel.guild].append(channel)
        return channel

    def add_channel(self, guild, parent=None, **more):
        return self.keep(Channel(CHANNEL + len(self.channels), guild, parent, **more))

    def add_role(self, guild, **fields):
        role = Role(self.snowflake(), guild, **fields)
        self.roles[role.id] = role
        return role

    def roles_in(self, guild):
        return [role for role in self.roles.values() if role.guild == guild]

    def member(self, guild, user_id, permissions=0):
        found = self.memberships.get((guild, user_id)) or Membership()
        joined = f"{2020 + found.joins}-01-01T00:00:00+00:00"
        roles = [str(role) for role in sorted(found.roles)]
        return member(user_id, permissions) | {"roles": roles, "joined_at": joined}

    def guild_payload(self, guild):
        here = [channel for channel in self.guilds[guild] if not channel.gone]
        return {
            "id": str(guild),
            "name": "server",
            "channels": [channel.as_seen() for channel in here if channel.parent is None],
            "threads": [c.payload() for c in here if c.parent is not None and not c.archived],
            "members": [self.member(guild, APPLICATION)],
            "member_count": 2,
            "roles": [
                {"id": str(guild), "name": "@everyone", "permissions": str(_EVERYONE)},
                *(role.payload() for role in self.roles_in(guild)),
            ],
        }

    def begin(self, kind, user_id, channel, message, milliseconds=None):
        answered, number = asyncio.get_running_loop().create_future(), self.snowflake()
        if milliseconds is not None:
            number = milliseconds << 22 | 1 << 21 | next(self._chosen_ids)
        made = Interaction(str(number), kind, user_id, channel, message, answered)
        self.interactions[made.id] = made
        channel.tokens.append(made.id)
        if not self._history and len(channel.tokens) > _KEPT_WITHOUT_HISTORY:
            oldest = self.interactions[channel.tokens[0]]
            if oldest.answered.done():
                del self.interactions[channel.tokens.popleft()]
        return made

    def create(self, channel, body, author=APPLICATION, answering=None):
        message = {
            "id": str(self.snowflake() - (channel.age_seconds * 1000 << 22)),
            "channel_id": str(channel.id),
            "guild_id": str(channel.guild),
            "author": user(author),
            "type": 0,
            "content": "",
            "components": [],
            "flags": body.get("flags") or 0,
        }
        if answering:
            origin = {"id": answering.id, "type": answering.kind, "user": user(answering.user)}
            message["interaction_metadata"] = origin | {"authorizing_integration_owners": {}}
        if message["flags"] & EPHEMERAL:
            answering.private.append(message)
        else:
            channel.messages[message["id"]] = message
            channel.last_message_id = message["id"]
            if not self._history and len(channel.messages) > _KEPT_WITHOUT_HISTORY:
                del channel.messages[next(iter(channel.messages))]
        return message

    def show(self, channel, message, body, is_table=False):
        for key, blank in (("content", ""), ("components", [])):
            if key in body:
                message[key] = body[key] or blank
        message["flags"] |= body.get("flags") or 0
        if not message["flags"] & EPHEMERAL:
            if is_table and (not channel.table or int(channel.table["id"]) < int(message["id"])):
                channel.table = message
            elif not is_table and channel.table is message:
                channel.table = None
        for watcher in self.watchers:
            watcher(channel, message)

    def delete(self, channel, message):
        del channel.messages[message["id"]]
        if channel.table is message:
            channel.table = None
