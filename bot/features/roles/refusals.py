"""Why a role cannot be named or bought. The screens word it."""

from enum import Enum, auto

from bot.core.roles import NewRole, Problem


class Reason(Enum):
    """The reasons that do not lie with the role itself."""

    NOT_LISTED = auto()
    OFFER_CHANGED = auto()
    BOUGHT_SINCE = auto()
    OWNED = auto()
    LONGEST_HELD = auto()
    GIVEN_BY_ANOTHER = auto()
    PENDING = auto()
    TOO_FEW_CHIPS = auto()
    NOT_THEIRS = auto()
    SHOP_FULL = auto()
    IS_CHAMPIONS = auto()
    IS_SOLD = auto()
    ROLE_OR_NAME = auto()
    BAD_COLOUR = auto()
    NOT_MADE = auto()


class RoleRefusal(Exception):
    """A request about a role that was refused, and changed nothing. Amounts are cents."""

    def __init__(self, why: Reason | Problem, role: int | NewRole = 0, **amounts: int) -> None:
        super().__init__(why)
        self.why = why
        self.role = role
        self.amounts = amounts
