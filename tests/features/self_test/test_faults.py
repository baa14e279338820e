"""Test here, against a Discord with each fault. A start is dear, so each test shares one."""

import asyncio
import math
import re
import time
from functools import partial

import pytest
from discord import MediaItemLoadingState, Permissions

from bot.client import PERMISSIONS
from bot.features.self_test import steps
from tests.support import messages
from tests.support.loopback import CHANNEL, Fault, eventually
from tests.support.loopback.world import text_of
from tests.support.moved_clock import ADMIN, moved_clock

ANN, OTHER_ADMIN = 7, 31
ROUTES = ("follow_up", "token_edit", "channel_edit")
EMOJIS, NO_REVEAL = "Use emojis", "Turn off reveal"
_MARKS = {"✅": "+", "❌": "x", "⬜": "."}

always = partial(Fault, times=math.inf)
on_pictures = partial(always, uploads_only=True)
on_the_reveal = partial(always, ROUTES, filename="reveal.gif")

# What is wrong; the marks of the post, the click, the channel, the reveal and the deletion; words
# of the cure; and what is offered.
CASES = [
    ({}, "+++++", "Every step passed", None),
    ({"parent": CHANNEL}, "+++++", "Every step passed", None),
    ({"attach_files": False}, "xxxx+", "Give it Attach Files", EMOJIS),
    ({"send_messages": False}, "x", "permissions: Send Messages.", None),
    ({"view_channel": False}, "x", "permissions: View Channel.", None),
    ({"answers_are_private": True}, "x+.++", "only to you", None),
    (on_pictures(ROUTES, error=400001), "xxxx+", "limits uploads", EMOJIS),
    (on_pictures(("token_edit",), error=50035), "+x+x+", "error 50035", EMOJIS),
    (on_pictures(("channel_edit",), error=50013), "++x++", "Give it Attach Files", EMOJIS),
    (on_pictures(("follow_up",), loses_picture=True), "x++++", "did not store", EMOJIS),
    (on_pictures(("token_edit",), loses_picture=True), "+x+x+", "did not store", EMOJIS),
    (on_pictures(("channel_edit",), loses_picture=True), "++x++", "did not store", EMOJIS),
    (on_the_reveal(error=40005), "+++x+", "limits uploads", NO_REVEAL),
    (on_the_reveal(loses_picture=True), "+++x+", "did not store", NO_REVEAL),
    (always(("channel_edit",), error=50001), "++x++", "View Channel and Send Messages", None),
    (always(("channel_edit",), error=503), "++x++", "did not answer", None),
    (always(("follow_up",), error=160005), "x....", "error 160005", None),
    (always(("token_delete",), error=50027), "+++++", "Every step passed", None),
]


@pytest.fixture
async def host(database, monkeypatch, logs):
    async with moved_clock(database, monkeypatch, rate_limits=False) as made:
        monkeypatch.setenv("UPCARD_LOOK", "picture")
        monkeypatch.setattr(steps, "SLOW_SECONDS", 60)  # so that a busy machine fails no step
        await made.restart(time.time())
        yield made
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


class Check:
    """An admin's /casino check, in a new channel where the bot has only what its invite asks."""

    def __init__(self, host, channel, message):
        self.host, self.discord, self.channel, self.message = host, host.discord, channel, message

    @classmethod
    async def open(cls, host, channel=None, admin=ADMIN, **how):
        if channel is None:
            may = Permissions(PERMISSIONS.value)
            may.update(**{name: how.pop(name) for name in list(how) if hasattr(may, name)})
            channel = await host.discord.add_channel(permissions=may, **how)
        asked = await host.discord.slash(admin, "casino check", channel, admin=True)
        await host.discord.until(lambda: asked.words, channel)
        return cls(host, channel, asked.message)

    @property
    def words(self):
        return text_of(self.message)

    @property
    def marks(self):
        return "".join(_MARKS.get(letter, "") for letter in self.words)

    async def press(self, user=ADMIN, *, admin=True):
        press = partial(self.discord.press, user, "u1:selftest::0", self.channel)
        return await press(message=self.message, admin=admin)

    async def report(self):
        await eventually(lambda: "Test again" in messages.live(self.message["components"]), 20)
        return self.marks

    async def held_at_the_channel(self):
        """Start a test that waits half way, until the fault that this gives is ended."""
        held = self.discord.inject(Fault(("channel_edit",), wait=asyncio.Event()), self.channel)
        await self.press()
        await eventually(lambda: held.hits, 20)
        return held

    def scratch(self):
        return self.host.posts("only a test", self.channel)


async def test_each_fault_is_named_with_its_cure_and_nothing_is_left(host):
    for wrong, marks, cure, offer in CASES:
        check = await Check.open(host, **(wrong if isinstance(wrong, dict) else {}))
        if isinstance(wrong, Fault):
            host.discord.inject(wrong, check.channel)
        asked = await check.press()
        assert await check.report() == marks, wrong
        assert check.words.count(cure) == 1, (wrong, check.words)
        offers = messages.live(check.message["components"])
        assert offers == [*filter(None, [offer]), "Test again"], wrong
        assert host.posts(channel=check.channel) == asked.private == [], wrong


async def test_what_can_happen_while_it_runs(host, monkeypatch):
    await beside_a_real_table_and_pressed_again(host)
    await deleted_half_way(host)
    await not_deleted(host)
    await stored_wrongly(host)
    await report_cannot_replace_the_check(host)
    with monkeypatch.context() as patched:
        patched.setattr(steps, "SLOW_SECONDS", 0.3)
        await slow(host)
    await cut_short_by_a_stop(host)


async def beside_a_real_table_and_pressed_again(host):
    discord, check = host.discord, await Check.open(host)
    await discord.slash(ANN, "blackjack", check.channel, bet="10")
    await discord.until(lambda: discord.bet(ANN, check.channel) == 10, check.channel)
    real, other = discord.table(check.channel), await Check.open(host, check.channel, OTHER_ADMIN)
    before = real["components"]
    held = await check.held_at_the_channel()

    for who, user, admin, told in (
        (check, ADMIN, True, "already running"),
        (other, OTHER_ADMIN, True, "already running"),
        (other, OTHER_ADMIN, False, "needs the Manage Server"),
    ):
        asked = await who.press(user, admin=admin)
        assert told in await eventually(lambda asked=asked: asked.words)
    (scratch,) = check.scratch()
    assert "Hit" in messages.buttons(scratch["components"])
    assert messages.live(scratch["components"]) == []
    forced = await discord.click(ANN, "Hit", check.channel, message=scratch)
    assert "out of date" in await eventually(lambda: forced.words)

    held.end()
    assert await check.report() == "+++++"
    assert host.posts(channel=check.channel) == [real]
    assert real["components"] is before
    assert discord.channels[check.channel].counts["channel_edit"] == 1


async def deleted_half_way(host):
    check = await Check.open(host)
    held = await check.held_at_the_channel()
    await host.discord.delete_messages(*check.scratch())
    held.end()
    assert await check.report() == "++x.."
    assert "Someone deleted the table" in check.words


async def not_deleted(host):
    check = await Check.open(host)
    host.discord.inject(always(("token_delete", "channel_delete"), error=50001), check.channel)
    await check.press()
    assert await check.report() == "++++x"
    (left,) = check.scratch()
    assert f"/{check.channel}/{left['id']}) yourself" in check.words


async def stored_wrongly(host):
    first = {}

    def never_changes(_channel, message):
        if "only a test" in text_of(message):
            message["components"] = first.setdefault(message["id"], message["components"])

    def file_not_found(_channel, message):
        for item in message["components"][0].get("items", ()):
            item["media"]["loading_state"] = MediaItemLoadingState.not_found.value

    for spoil, marks, offered in ((never_changes, "+xxx+", False), (file_not_found, "xxxx+", True)):
        check = await Check.open(host)
        host.discord.watchers.append(spoil)
        await check.press()
        assert await check.report() == marks
        assert (EMOJIS in messages.live(check.message["components"])) == offered
        host.discord.watchers.remove(spoil)


async def report_cannot_replace_the_check(host):
    check = await Check.open(host)
    host.discord.inject(always(("token_edit",), error=50035), check.channel)
    asked = await check.press()
    assert "❌ Redraw it for a click" in await eventually(lambda: asked.words)


async def slow(host):
    check = await Check.open(host)
    host.discord.inject(on_the_reveal(wait=0.35), check.channel)
    await check.press()
    await check.report()
    took = re.search(r"❌ Send the dealer's reveal · ([\d,]+) ms", check.words)[1]
    assert int(took.replace(",", "")) >= 350
    assert "too slow" in check.words


async def cut_short_by_a_stop(host):
    """One run gets Discord's reply within the shutdown's grace, and the other never does."""
    checks = [await Check.open(host), await Check.open(host)]
    answered, never = [await check.held_at_the_channel() for check in checks]
    assert all(check.scratch() for check in checks)
    patient = asyncio.create_task(host.bot.tasks.stop(grace_seconds=60))
    answered.end()
    assert await checks[0].report() == ""
    await host.bot.tasks.stop(grace_seconds=0)
    await patient
    assert not any(check.scratch() for check in checks)
    assert "restarting" in checks[0].words
    never.end()
