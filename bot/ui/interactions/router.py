"""Sends each click and modal to the handler of its id's verb.

discord.py's own views would drop stale clicks, and modals from before a restart.
"""

from collections.abc import Awaitable, Callable, Mapping

from bot.ui.interactions import ids, layout
from bot.ui.interactions.confirmations import Confirmations
from bot.ui.interactions.reply import Reply
from bot.ui.text import refusals

Route = Callable[[Reply, ids.Id], Awaitable[object]]


class Router:
    """The one handler of each verb. Those of a confirmation's two buttons are built in."""

    def __init__(self) -> None:
        self.confirmations = Confirmations()
        verbs = (layout.AGREE, layout.CANCEL)
        self.routes: dict[str, Route] = dict.fromkeys(verbs, self.confirmations.answer)

    def add(self, routes: Mapping[str, Route]) -> None:
        """Register handlers. A verb that already has one is an error, which stops the start."""
        if taken := sorted(routes.keys() & self.routes.keys()):
            raise ValueError(f"Two buttons register the same verb: {', '.join(taken)}")
        self.routes |= routes

    async def route(self, reply: Reply) -> None:
        target = ids.parse(reply.interaction.custom_id or "")
        if target and target.verb in self.routes:
            await self.routes[target.verb](reply, target)
        else:
            await reply.tell(refusals.OUT_OF_DATE)
