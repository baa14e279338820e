"""A cap on each member's slow commands, so that whoever sends too many slows only themselves."""

from collections import Counter
from collections.abc import Awaitable, Callable

from bot.core.refusals import Refusal, Why
from bot.ui.interactions.reply import Reply

MOST_AT_ONCE = 2


class SlowWork:
    """Counts each member's commands that read history, draw or compute."""

    def __init__(self) -> None:
        self._running: Counter[int] = Counter()

    async def run(self, work: Callable[[Reply], Awaitable[object]], reply: Reply) -> None:
        user_id = reply.member.user_id
        if self._running[user_id] >= MOST_AT_ONCE:
            raise Refusal(Why.SLOW_WORK)
        self._running[user_id] += 1
        try:
            await work(reply)
        finally:
            self._running[user_id] -= 1
            if not self._running[user_id]:
                del self._running[user_id]
