"""What the shop and the champions' roles need from Discord, with no Discord type in it."""

from enum import StrEnum
from typing import NamedTuple, Protocol


class Cause(StrEnum):
    """Why a role cannot be given or taken. The admin log stores the values."""

    DELETED = "deleted"
    EVERYONE = "everyone"
    MANAGED = "managed"
    POWERFUL = "powerful"
    POWERFUL_IN_CHANNEL = "powerful_in_channel"
    ADMIN_LACKS_PERMISSION = "admin_lacks_permission"
    ABOVE_ADMIN = "above_admin"
    MOVED_ABOVE_ADMIN = "moved_above_admin"
    NO_PERMISSION = "no_permission"
    ABOVE_BOT = "above_bot"
    TWO_FACTOR = "two_factor"
    MEMBER_GONE = "member_gone"
    REFUSED = "refused"
    NO_ANSWER = "no_answer"


class Problem(NamedTuple):
    """A cause, with any permissions and channel that it is about."""

    cause: Cause
    permissions: tuple[str, ...] = ()
    channel_id: int | None = None


class Unreachable(Exception):
    """Discord gave no clear answer. A request may have taken effect, or may yet."""


class RoleMember(Protocol):
    """A member as Discord has just described them."""

    @property
    def joined_ms(self) -> int:
        """When they last joined the guild. Leaving takes every role away."""

    def has(self, role_id: int) -> bool: ...

    async def give(self, role_id: int) -> Problem | None:
        """None once it is done, or why Discord said no. Raises Unreachable."""

    async def take(self, role_id: int) -> Problem | None:
        """None once it is done, or why Discord said no. Raises Unreachable."""


class Roles(Protocol):
    """Each guild's roles and members. Every method raises Unreachable while its guild is away."""

    def problem_giving(self, guild_id: int, role_id: int, below: int | None) -> Problem | None:
        """``below`` is the highest role of the admin who named this one."""

    def problem_taking(self, guild_id: int, role_id: int) -> Problem | None: ...

    async def member(self, guild_id: int, user_id: int) -> RoleMember | None:
        """None if they are not in the guild."""
