"""One page of a long list."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Page(Generic[_T]):
    """Page ``number`` of a list of ``total`` entries, ``size`` to a page."""

    total: int
    size: int
    number: int
    last: int
    entries: tuple[_T, ...] = ()

    @staticmethod
    def of(total: int, size: int, number: int) -> "Page[Any]":
        """The nearest page that exists, with no entries yet."""
        last = max(1, -(-total // size))
        return Page(total, size, min(max(number, 1), last), last)

    @property
    def skipped(self) -> int:
        return (self.number - 1) * self.size

    def holding(self, entries: Iterable[_Item]) -> "Page[_Item]":
        return Page(self.total, self.size, self.number, self.last, tuple(entries))
