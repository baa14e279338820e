"""A stand-in for Discord's roles, for what drives the shop without a bot."""

from collections import defaultdict

from bot.core.roles import Cause, Problem, Unreachable


class FakeMember:
    """As they were when they were read."""

    def __init__(self, roles, who):
        self._roles, self._who = roles, who
        self._had = set(roles.held[who])
        self.joined_ms = roles.joins[who]

    def has(self, role_id):
        return role_id in self._had

    async def change(self, role_id, *, giving):
        name, change = ("give", set.add) if giving else ("take", set.discard)
        roles = self._roles
        await roles.step(f"before {name}")
        if self._who in roles.gone:
            return Problem(Cause.MEMBER_GONE)
        if problem := roles.refusals.get(role_id):
            return problem
        change(roles.held[self._who], role_id)
        await roles.step(f"after {name}")
        return None


class FakeRoles:
    """``bot.core.roles.Roles``. A member is a pair of a guild's id and their own.

    ``at`` has what to do, once, at a step: "look", or "before" or "after" with "give" or "take".
    """

    def __init__(self):
        self.held = defaultdict(set)
        self.joins = defaultdict(int)
        self.gone = set()
        self.problems = {}  # by role: what the bot can see for itself
        self.refusals = {}  # by role: what it learns only from a request
        self.away = False
        self.at = {}
        self.steps = []

    def problem_giving(self, guild_id, role_id, origin):
        if self.away:
            raise Unreachable
        return self.problems.get(role_id)

    def problem_taking(self, guild_id, role_id):
        problem = self.problem_giving(guild_id, role_id, None)
        only_giving = (Cause.POWERFUL, Cause.HIDDEN_CHANNEL)
        return None if problem and problem.cause in only_giving else problem

    async def member(self, guild_id, user_id):
        await self.step("look")
        return None if (who := (guild_id, user_id)) in self.gone else FakeMember(self, who)

    async def step(self, name):
        self.steps.append(name)
        if self.away:
            raise Unreachable
        if action := self.at.pop(name, None):
            await action()

    def leave(self, who, *, rejoin=False):
        self.held[who].clear()
        self.joins[who] += 1
        (self.gone.discard if rejoin else self.gone.add)(who)
