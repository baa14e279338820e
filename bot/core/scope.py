"""Sets context variables for the length of a block."""

from contextvars import ContextVar
from typing import Any


class Scope:
    """Values for context variables, to be entered once. ``|`` joins two into one."""

    def __init__(self, values: dict[ContextVar[Any], Any]) -> None:
        self._values = values

    def __or__(self, other: "Scope") -> "Scope":
        return Scope(self._values | other._values)

    def __enter__(self) -> None:
        self._tokens = [variable.set(value) for variable, value in self._values.items()]

    def __exit__(self, *_: object) -> None:
        for token in self._tokens:
            token.var.reset(token)
