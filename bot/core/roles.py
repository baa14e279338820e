"""What the shop and the champions' roles need from Discord, with no Discord type in it."""

from enum import StrEnum
from typing import NamedTuple, Protocol


class Cause(StrEnum):
    """Why a role cannot be made, given or taken. The admin log stores the values."""

    DELETED = "deleted"
    EVERYONE = "everyone"
    MANAGED = "managed"
    POWERFUL = "powerful"
    POWERFUL_IN_CHANNEL = "powerful_in_channel"
    HIDDEN_CHANNEL = "hidden_channel"
    ADMIN_LACKS_PERMISSION = "admin_lacks_permission"
    ABOVE_ADMIN = "above_admin"
    MOVED_ABOVE_ADMIN = "moved_above_admin"
    NO_PERMISSION = "no_permission"
    ABOVE_BOT = "above_bot"
    TWO_FACTOR = "two_factor"
    TOO_MANY_ROLES = "too_many_roles"
    MEMBER_GONE = "member_gone"
    REFUSED = "refused"
    NO_ANSWER = "no_answer"


class Problem(NamedTuple):
    """A cause, with any permissions and channel that it is about."""

    cause: Cause
    permissions: tuple[str, ...] = ()
    channel_id: int | None = None

    @property
    def is_power(self) -> bool:
        return self.cause in (Cause.POWERFUL, Cause.POWERFUL_IN_CHANNEL)


class Origin(NamedTuple):
    """How a role came to be sold or awarded."""

    below: int | None = None  # the highest role of the admin who named it
    made: bool = False  # by the bot


class NewRole(NamedTuple):
    """A role for the bot to make. Its colour is 0xRRGGBB."""

    name: str
    colour: int | None


class Unreachable(Exception):
    """Discord gave no clear answer. A request may have taken effect, or may yet."""


class RoleMember(Protocol):
    """A member as Discord has just described them."""

    @property
    def joined_ms(self) -> int:
        """When they last joined the guild. Leaving takes every role away."""

    def has(self, role_id: int) -> bool: ...

    async def change(self, role_id: int, *, giving: bool) -> Problem | None:
        """Give or take a role. None once it is done, or why Discord said no. Raises Unreachable."""


class Roles(Protocol):
    """Each guild's roles and members. Every method raises Unreachable while its guild is away."""

    def problem_giving(self, guild_id: int, role_id: int, origin: Origin) -> Problem | None: ...

    def problem_taking(self, guild_id: int, role_id: int) -> Problem | None: ...

    async def member(self, guild_id: int, user_id: int) -> RoleMember | None:
        """None if they are not in the guild."""
