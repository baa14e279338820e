"""The shop as a member uses it. Discord is behind ``Roles``, so a simulation can stand in."""

from collections.abc import Mapping
from functools import partial

from bot.core.roles import Cause, Origin, Problem, RoleMember, Roles
from bot.features.roles.delivery import Delivery
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store import holdings, listings, sales
from bot.features.roles.store.holdings import Key, Outcome
from bot.features.roles.store.sales import Quote
from bot.store.chips.wallets import Member
from bot.store.db.database import StoreUnavailable
from bot.tables.registry import TableRegistry


class Shop:
    """Sells roles. A method that raises has charged nothing."""

    def __init__(self, registry: TableRegistry, roles: Roles) -> None:
        self.delivery = Delivery(registry, roles)
        self._registry = registry
        self._database = registry.context.database
        self._today = registry.context.guild_settings.today
        self._roles = roles

    def problems(self, guild_id: int, named: Mapping[int, Origin]) -> dict[int, Problem]:
        """The problem of each of these roles that cannot be given."""
        return {
            role_id: problem
            for role_id, origin in named.items()
            if (problem := self._roles.problem_giving(guild_id, role_id, origin))
        }

    async def review(self, guild_id: int) -> None:
        """Act on the roles that have been deleted, or have gained power, in Discord."""
        known = await self._database.read(listings.known, guild_id)
        found = self.problems(guild_id, dict.fromkeys(known, Origin(made=True)))
        deleted = [role_id for role_id, each in found.items() if each.cause is Cause.DELETED]
        powerful = [role_id for role_id, each in found.items() if each.is_power]
        if deleted or powerful:
            await self._database.write(listings.withdraw, self._today(guild_id), deleted, powerful)

    async def quote(self, guild_id: int, member: Member, role_id: int) -> Quote:
        """The terms to confirm."""
        quote = await self._database.read(sales.quote, self._today(guild_id), member, role_id)
        await self._check_role(guild_id, role_id)
        return quote

    async def buy(self, guild_id: int, member: Member, agreed: Quote) -> Outcome:
        """Charge for a role and give it. If that cannot end now, the timer service ends it."""
        key = Key(guild_id, member.user_id, agreed.offer.role_id)
        async with self.delivery.lock(key):
            buyer = await self._buyer(key)
            await self._check_role(guild_id, key.role_id)
            charge = partial(
                sales.charge, guild=self._today(guild_id), member=member, agreed=agreed
            )
            await self._registry.move_chips(guild_id, {member.user_id}, charge)
            return await self._deliver(key, buyer)

    async def restore(self, key: Key) -> Outcome:
        """Give back, for nothing, a role that is still a member's."""
        async with self.delivery.lock(key):
            await self._check_role(key.guild_id, key.role_id)
            await self._database.write(sales.ask_back, self._today(key.guild_id), key)
            return await self._deliver(key, None)

    async def _buyer(self, key: Key) -> RoleMember:
        if (buyer := await self._roles.member(key.guild_id, key.user_id)) is None:
            raise RoleRefusal(Problem(Cause.MEMBER_GONE), key.role_id)
        held = await self._database.read(holdings.find, key)
        if buyer.has(key.role_id) and (held is None or held.joined_ms != buyer.joined_ms):
            raise RoleRefusal(Reason.GIVEN_BY_ANOTHER, key.role_id)
        return buyer

    async def _check_role(self, guild_id: int, role_id: int) -> None:
        origin = await self._database.read(listings.origin, guild_id, role_id)
        if problem := self._roles.problem_giving(guild_id, role_id, origin):
            raise RoleRefusal(problem, role_id)

    async def _deliver(self, key: Key, member: RoleMember | None) -> Outcome:
        try:
            return await self.delivery.attempt(key, member)
        except StoreUnavailable:  # the charge stands, so "nothing was changed" would be untrue
            return Outcome(done=False)
