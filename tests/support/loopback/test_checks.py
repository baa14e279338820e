"""Each of the loopback's checks can fail. A hand-driven client plays the bot."""

import asyncio

import aiohttp
import pytest

from tests.support.loopback import APPLICATION, CHANNEL, TOKEN, Fault, Loopback, limits, spec

SEND = f"/channels/{CHANNEL}/messages"
COMMANDS = f"/applications/{APPLICATION}/commands"
LAYOUT = 1 << 15
HELLO = {"content": "hello"}


class Client:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session

    async def call(self, path, body=None, method="POST"):
        url, headers = self.discord.environment["UPCARD_API_URL"], {"Authorization": f"Bot {TOKEN}"}
        async with self.session.request(method, url + path, json=body, headers=headers) as reply:
            self.headers = reply.headers
            return await reply.json()

    async def connect(self, op=2, **data):
        socket = await self.session.ws_connect(self.discord.environment["UPCARD_GATEWAY_URL"])
        await socket.send_json({"op": op, "d": {"token": TOKEN, "intents": 513} | data})
        return socket

    async def command(self):
        socket = await self.connect()
        await hear(socket, "READY")
        self.asked = asyncio.create_task(self.discord.slash(7, "help"))
        return (await hear(socket, "INTERACTION_CREATE"))["d"]["token"]

    async def answer(self, token):
        return await self.call(
            f"/interactions/{token}/{token}/callback?with_response=1", {"type": 4, "data": HELLO}
        )


async def hear(socket, event):
    while True:
        frame = await socket.receive_json(timeout=30)
        if event in (frame.get("t"), frame["op"]):
            return frame


@pytest.fixture
async def client():
    async with Loopback(deadline_seconds=None) as discord, aiohttp.ClientSession() as session:
        yield Client(discord, session)


def text(words):
    return {"type": 10, "content": words}


def row(*ids, label="x"):
    buttons = [{"type": 2, "style": 1, "label": label, "custom_id": name} for name in ids]
    return {"type": 1, "components": buttons}


def gallery(alt="x"):
    return {"type": 12, "items": [{"media": {"url": "attachment://a.png"}, "description": alt}]}


def layout(*parts):
    return {"flags": LAYOUT, "components": list(parts)}


@pytest.mark.parametrize(
    ("body", "files", "fault"),
    [
        ({"content": "x" * 2001}, {}, "content: 2001"),
        (layout(text("x" * 2000), text("x" * 2001)), {}, "text: 4001"),
        (layout(text("")), {}, "is empty"),
        (layout(*[text("x")] * 41), {}, "components: 41"),
        (layout(text("x")) | HELLO, {}, "has content"),
        ({"components": [text("x")]}, {}, "lacks its flag"),
        (layout(row(*"abcdef")), {}, "6 components"),
        (layout(row("a"), row("a")), {}, "used twice"),
        (layout(row("a" * 101)), {}, "custom_id: 101"),
        (layout(row("a", label="x" * 81)), {}, "label: 81"),
        (layout(gallery()), {}, "not uploaded"),
        (layout(gallery()), {"a.png": 0}, "0 bytes"),
        (layout(gallery("x" * 1025)), {"a.png": 1}, "alt text: 1025"),
    ],
)
def test_each_limit_on_a_message(body, files, fault):
    (found,) = limits.of_message(body, files)
    assert fault in found


def test_the_limits_on_a_modal():
    modal = {"title": "x" * 46, "custom_id": "a", "components": [{"type": 18, "label": "x"}] * 6}
    assert list(limits.of_modal(modal)) == [
        "a modal has 6 components",
        "title: 46 is over the limit of 45",
    ]


async def test_a_breach_is_refused_and_fails_the_test():
    async def breach():
        async with Loopback() as discord, aiohttp.ClientSession() as session:
            refused = await Client(discord, session).call(SEND, layout(row("a"), row("a")))
            assert refused["code"] == 50035

    with pytest.raises(AssertionError, match="used twice"):
        await breach()


async def test_the_openapi_description_catches_what_the_limits_do_not(client):
    if spec.find() is None:
        pytest.skip("Discord's OpenAPI description is absent: see tests/support/loopback/spec.py")
    body = layout(row("a"))
    assert "id" in await client.call(SEND, body)
    body["components"][0]["components"][0]["style"] = 99
    assert (await client.call(SEND, body))["code"] == 50035
    assert "style" in client.discord.violations.pop()
    for permissions, faults in [("0", 0), ("none", 1)]:
        role = {"permissions": permissions}
        assert len([*spec.find().faults("POST", "/guilds/{guild_id}/roles", {}, role)]) == faults


async def test_a_new_server_never_takes_the_id_of_another():
    async with Loopback() as discord:
        deleted, kept = await discord.add_guild(), await discord.add_guild()
        await discord.delete_guild(deleted)
        assert await discord.add_guild() not in (deleted, kept)


async def test_the_application_shows_what_was_set_in_the_portal(client):
    chosen = {"interactions_endpoint_url": "https://example.com", "bot_require_code_grant": True}
    client.discord.edit_application(**chosen)
    assert chosen.items() <= (await client.call("/oauth2/applications/@me", method="GET")).items()


async def test_a_sync_must_keep_the_entry_point_and_can_be_refused(client):
    client.discord.add_entry_point()
    listed = await client.call(COMMANDS, method="GET")
    assert [command["type"] for command in listed] == [4]
    ours = [{"type": 1, "name": "help", "description": "Help"}]
    assert (await client.call(COMMANDS, ours, "PUT"))["code"] == 50240
    client.discord.inject(Fault(("sync",), error=30034), channel=None)
    assert (await client.call(COMMANDS, ours + listed, "PUT"))["code"] == 30034
    await client.call(COMMANDS, ours + listed, "PUT")
    assert [command["name"] for command in client.discord.commands] == ["help", "launch"]


async def test_a_late_answer_is_unknown(client):
    client.discord.options.deadline_seconds = 0.01
    token = await client.command()
    assert (await client.asked).type is None
    assert (await client.answer(token))["code"] == 10062


async def test_a_token_works_between_its_one_answer_and_its_expiry(client):
    token = await client.command()
    hook = f"/webhooks/1/{token}"
    assert (await client.call(hook, HELLO))["code"] == 10015
    await client.answer(token)
    assert (await client.asked).type == 4
    assert (await client.answer(token))["code"] == 40060
    assert (await client.call(hook, HELLO))["content"] == "hello"
    client.discord.options.token_seconds = 0
    assert (await client.call(hook, HELLO))["code"] == 50027


async def test_rates_are_limited_for_each_channel_and_overall(client, monkeypatch):
    monkeypatch.setattr("tests.support.loopback.rates.monotonic", lambda: 100)
    for remaining in "43210":
        await client.call(SEND, HELLO)
        assert client.headers["X-RateLimit-Remaining"] == remaining
    assert (await client.call(SEND, HELLO))["retry_after"] == pytest.approx(5, abs=0.01)
    assert client.headers["Via"]
    answers = [await client.call("/users/@me", method="GET") for _ in range(45)]
    assert [answer.get("global") for answer in answers] == [None] * 44 + [True]


async def test_a_shard_hears_its_own_servers_and_on_resuming_what_it_missed(client):
    discord = client.discord
    discord.options.shards = 2
    theirs = await discord.add_channel(guild := await discord.add_guild(shard=1))
    ready = await hear(await client.connect(shard=[1, 2]), "READY")
    assert [int(listed["id"]) for listed in ready["d"]["guilds"]] == [guild]
    resume = {"session_id": ready["d"]["session_id"], "seq": ready["s"]}
    for resumable in (True, False):
        await discord.gateway.drop(1, resumable=resumable)
        await discord.say(7, "elsewhere")
        await discord.say(7, "missed", theirs)
        socket = await client.connect(6, **resume)
        if resumable:
            await discord.gateway.restore(1)
            assert (await hear(socket, "MESSAGE_CREATE"))["d"]["content"] == "missed"
        else:
            assert (await hear(socket, 9))["d"] is False
