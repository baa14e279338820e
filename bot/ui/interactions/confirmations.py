"""Confirmations: each does only what it showed, does it once, and then loses its buttons.

A press works the question out again. If that would now read differently, nothing is done. Open
questions are kept in memory only, so one from before a restart is out of date.
"""

import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Question
from bot.ui.interactions.reply import Reply
from bot.ui.language import Words
from bot.ui.text import refusals

OPEN_SECONDS = 15 * 60
_MOST_A_MEMBER = 10
_TIMESTAMP = re.compile(r"<t:(\d+)")

Work = Callable[[Reply], Awaitable[object]]
Proposal = tuple[Question, Work]
# Gives the question as it stands now, and the work that agreeing to it does, or else words that say
# why not. It can also raise a refusal. It is run twice, so it must not do the work itself.
Ask = Callable[[Reply], Awaitable[Proposal | Words]]
# Runs work under a cog's own checks, such as that the member is still an admin.
Guard = Callable[[Work, Reply], Awaitable[object]]
Tidy = Callable[[], Awaitable[object]]  # drops what was prepared for a question that is cancelled


@dataclass(slots=True)
class _Asked:
    until: float
    agree: Work | None  # None once it has been answered
    tidy: Tidy | None


class Confirmations:
    """The questions that each member was asked lately."""

    def __init__(self) -> None:
        self._asked: dict[int, dict[str, _Asked]] = {}  # the member asked longest ago comes first

    async def ask(self, reply: Reply, ask: Ask, guard: Guard, tidy: Tidy | None = None) -> bool:
        """Show a question in place of the clicked message. False if it was not shown."""
        if not isinstance(first := await ask(reply), tuple):
            await reply.tell(first)
            return False
        shown, work = first

        async def agree(reply: Reply) -> None:
            if not isinstance(again := await ask(reply), tuple):
                await reply.tell(again)
            elif _reads_alike(shown, again[0]):
                await work(reply)
            else:
                await reply.replace(again[0].without_buttons(refusals.CHANGED_SINCE))

        now, key = _time_of(reply), secrets.token_hex(8)
        self._forget_old(now)
        earlier = list(self._asked.pop(reply.member.user_id, {}).items())[1 - _MOST_A_MEMBER :]
        asked = _Asked(now + OPEN_SECONDS, lambda reply: guard(agree, reply), tidy)
        self._asked[reply.member.user_id] = dict(earlier) | {key: asked}
        return await reply.replace(shown.with_buttons(key))

    async def answer(self, reply: Reply, target: Id) -> None:
        """The route of both buttons."""
        asked = self._asked.get(reply.member.user_id, {}).get(target.scope)
        if asked and asked.agree is None:  # a double tap must leave the first tap's answer alone
            return await reply.tell(refusals.ALREADY_ANSWERED)
        reply.tells_in_place = reply.shows_clicked_button and reply.from_private_message
        agree = asked.agree if asked and _time_of(reply) <= asked.until else None
        if asked:
            asked.agree = None
        if target.verb == layout.CANCEL:
            await reply.tell(refusals.CANCELLED)
            if asked and asked.tidy:
                await asked.tidy()
        else:
            await (agree(reply) if agree else reply.tell(refusals.OUT_OF_DATE))
        return None

    def _forget_old(self, now: float) -> None:
        while self._asked:
            user_id, theirs = next(iter(self._asked.items()))
            if any(each.until >= now for each in theirs.values()):
                return
            del self._asked[user_id]


def _reads_alike(shown: Question, current: Question) -> bool:
    """The same words. A time may have moved on by as long as a question stays open."""
    before, after = (_TIMESTAMP.split(each.wording()) for each in (shown, current))
    times = zip(map(int, before[1::2]), map(int, after[1::2]), strict=False)
    return before[::2] == after[::2] and all(abs(a - b) <= OPEN_SECONDS for a, b in times)


def _time_of(reply: Reply) -> float:
    """By Discord's clock, which a jump of the host's does not move."""
    return reply.interaction.created_at.timestamp()
