"""The channels that tournaments and duels post in, behind the part of discord.py that they use."""

import asyncio
import re
from collections import defaultdict
from functools import partial
from types import SimpleNamespace as Stub

from tests.simulation.scores import prizes_in, subject_of
from tests.support import messages

_NONCE_SECONDS = 150  # for which Discord answers a repeat with the first message
_EDIT_SECONDS = 60


class Posts:
    """Discord keeps these, so they outlast a crash. It stands in for the client."""

    user = "the bot"

    def __init__(self, world):
        self._world = world
        self._history = defaultdict(list)
        self.made = set()  # each post's server, tournament and kind

    def get_partial_messageable(self, channel):
        return Stub(send=partial(self._send, channel), history=partial(self._after, channel))

    def message(self, channel, message_id):
        return Stub(edit=partial(self._edit, self._history[channel][message_id - 1]))

    async def _edit(self, message, view, allowed_mentions, **_):
        """Its connection can drop too, before or after the edit is made."""
        world, now = self._world, self._world.clock.now()
        if now - message.edited < _EDIT_SECONDS or allowed_mentions.to_dict() != {"parse": []}:
            world.failures.append(AssertionError("an edit came too soon, or could notify"))
        message.edited = now
        fate = world.chance.choice(("made", "made", "made", "made, unanswered", "lost"))
        if fate != "lost":
            message.components = [Stub(id=view.to_components()[0].get("id"))]
            world.note("announcement edited")
        if fate != "made":
            raise ConnectionResetError

    async def turn(self):
        """No rate limit applies."""

    async def _after(self, channel, after, limit):
        for message in [m for m in self._history[channel] if m.at > after.timestamp()][:limit]:
            yield message

    async def _send(self, channel, view, nonce, **_):
        """It takes a while, and its connection can drop, even after the post is made."""
        world = self._world
        fate = world.chance.choice(("made", "made", "made", "made, unanswered", "lost", "crash"))
        await asyncio.sleep(world.chance.choice((0, 0.25, 1)))
        now = world.clock.now()
        history = self._history[channel]
        sent = next((m for m in history if m.nonce == nonce and now - m.at < _NONCE_SECONDS), None)
        if sent:
            world.note("post repeated by its nonce")
        elif fate != "lost":
            parts = view.to_components()
            marked = [Stub(id=parts[0]["id"])]
            sent = Stub(nonce=nonce, at=now, author=self.user, components=marked)
            sent.id, sent.edited = len(history) + 1, 0
            history.append(sent)
            try:
                self._read(world.places.guild_of(channel), messages.plain(messages.raw_text(parts)))
            except AssertionError as error:
                world.failures.append(error)  # the product would catch it
        if fate == "crash" and not world.closing and world.chance.random() < 0.3:
            world.crash_due = True
            await asyncio.sleep(1)
        elif fate in ("made, unanswered", "lost"):
            world.excused_errors += 1
            raise ConnectionResetError
        return sent

    def _read(self, guild, words):
        if "duel was cut short" in words:
            return
        last_call = re.search(r"Last call for tournament (\d+)", words)
        number, kind = (int(last_call[1]), "last call") if last_call else subject_of(words)
        assert (guild, number, kind) not in self.made, f"a tournament's {kind} was posted twice"
        self.made.add((guild, number, kind))
        self._world.note(f"post: {kind}")
        if kind == "result":
            contest = self._world.referee.contests[guild, number]
            assert contest.won is not None, "a result was posted before it was paid"
            assert ("called off" in words) == contest.cancelled, "the wrong ending was posted"
            paid = sorted(contest.won.values(), reverse=True)
            assert prizes_in(words) == paid, f"the prizes are {paid}, and the post says: {words}"
