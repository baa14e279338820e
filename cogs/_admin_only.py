"""What the admins' topics share: every command, click and modal needs Manage Server."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.client import Route
from bot.features.admin.screens import commands
from bot.features.admin.service import AdminActions
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from cogs import FeatureCog


async def if_admin(work: Callable[[Reply], Awaitable[None]], reply: Reply) -> None:
    """A server can open the command to anyone, and an admin can lose the role mid-panel."""
    if reply.interaction.permissions.manage_guild:
        await work(reply)
    else:
        await reply.tell(commands.ADMINS_ONLY)


class AdminCog(FeatureCog):
    def admin_routes(self) -> dict[str, Route]:
        return {}

    def routes(self) -> dict[str, Route]:
        async def guarded(route: Route, reply: Reply, target: Id) -> None:
            await if_admin(lambda reply: route(reply, target), reply)

        return {verb: partial(guarded, route) for verb, route in self.admin_routes().items()}

    def actions(self, reply: Reply) -> AdminActions:
        return AdminActions(self.bot.registry, reply.guild_id, reply.member.user_id)
