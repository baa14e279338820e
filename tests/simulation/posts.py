"""The channels that tournaments post in, behind the part of discord.py that the posting uses."""

import asyncio
from collections import defaultdict
from functools import partial
from types import SimpleNamespace as Stub

from tests.simulation.scores import prizes_in, subject_of
from tests.support import messages

_NONCE_SECONDS = 150  # for which Discord answers a repeat with the first message


class Posts:
    """Discord keeps these, so they outlast a crash. It stands in for the client."""

    user = "the bot"

    def __init__(self, world):
        self._world = world
        self._history = defaultdict(list)
        self.made = set()  # each post's server, tournament and kind

    def get_partial_messageable(self, channel):
        return Stub(send=partial(self._send, channel), history=partial(self._after, channel))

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
        if any(m.nonce == nonce and now - m.at < _NONCE_SECONDS for m in self._history[channel]):
            world.note("post repeated by its nonce")
        elif fate != "lost":
            parts = view.to_components()
            marked = [Stub(id=parts[0]["id"])]
            self._history[channel].append(
                Stub(nonce=nonce, at=now, author=self.user, components=marked)
            )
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

    def _read(self, guild, words):
        number, kind = subject_of(words)
        assert (guild, number, kind) not in self.made, f"a tournament's {kind} was posted twice"
        self.made.add((guild, number, kind))
        self._world.note(f"post: {kind}")
        if kind == "result":
            contest = self._world.referee.contests[guild, number]
            assert contest.won is not None, "a result was posted before it was paid"
            assert ("called off" in words) == contest.cancelled, "the wrong ending was posted"
            paid = sorted(contest.won.values(), reverse=True)
            assert prizes_in(words) == paid, f"the prizes are {paid}, and the post says: {words}"
