"""A guild's name for its chips, as it follows amounts.

Whose currency it is comes from a context variable. A task or a timer inherits that from whoever
started it, who can be in another guild, so work that answers no interaction must use ``of``.

| Written by | With no currency | With gold and 💎 |
|---|---|---|
| ``amount`` | 5 chips | 5 gold 💎 |
| ``figure`` | 5 | 5 gold 💎 |
| ``brief`` | 5 | 5 💎, or 5 gold if there is no emoji |
| ``compact`` | 5 | 5 💎, or 5 if there is no emoji |
| ``plain_amount`` | 5 chips | 5 gold |
| ``plain_figure`` | 5 | 5 gold |

A name is a plural, and cannot be inflected. So it is left off an amount that would need another
form of it, such as 1, and a sentence never names the currency but through these.
"""

from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from blackjack.money import CHIP
from bot.core.amounts import allowing_currency
from bot.core.scope import Scope
from bot.store.guilds.settings import GuildSettings
from bot.ui import language, text
from bot.ui.language import ngettext


class _Unit(NamedTuple):
    plain: str = ""  # the name, for where there is no markup
    escaped: str = ""
    emoji: str = ""


_CHIPS = _Unit()
_NOT_PLURAL = ("one", "two", "few")  # CLDR's categories. Russian has 21 in "one", and 3 in "few"
_unit = ContextVar("currency", default=_CHIPS)


def of(settings: GuildSettings) -> Scope:
    """Write and read amounts in this guild's currency, in the block. Interactions already do."""
    return named(settings.currency_name, settings.currency_emoji)


def none() -> Scope:
    """Write and read plain chips in the block."""
    return named("", "")


def for_round(bank: str) -> AbstractContextManager[None]:
    """Plain chips for a round that was played with another bank than the guild's wallets."""
    return none() if bank else nullcontext()


def named(name: str, emoji: str) -> Scope:
    return Scope({_unit: _written(name, emoji)}) | allowing_currency(name, emoji)


def amount(cents: int, *, bold: bool = False) -> str:
    """An amount with its unit, for a message."""
    if plain_name():
        return figure(cents, bold=bold)
    return _chips(cents, _number(cents, bold, signed=False), _unit.get().emoji)


def figure(cents: int, *, bold: bool = False, signed: bool = False) -> str:
    """An amount for a sentence that needs no word for chips. A guild's own currency follows it."""
    unit = _after(cents)
    return _joined(_number(cents, bold, signed), unit.escaped, unit.emoji)


def brief(cents: int, *, bold: bool = False, signed: bool = False) -> str:
    """A figure for a table's line or a list's, where an emoji stands for the whole currency."""
    unit = _after(cents)
    return _joined(_number(cents, bold, signed), unit.emoji or unit.escaped)


def compact(cents: int, *, signed: bool = False) -> str:
    """A figure for a line that has no room for a name on a phone."""
    return _joined(_number(cents, False, signed), _unit.get().emoji)


def plain_amount(cents: int) -> str:
    """An amount with its unit's name alone, for a form, a button or a picture."""
    return plain_figure(cents) if plain_name() else _chips(cents, text.chips(cents))


def plain_figure(cents: int, *, signed: bool = False) -> str:
    """A figure with the name of a guild's own currency, for a form, a button or a picture."""
    return _joined(_number(cents, False, signed), _after(cents).plain)


def plain_name() -> str:
    """The name of a guild's own currency, not escaped. It is empty for chips."""
    return _unit.get().plain


def _after(cents: int) -> _Unit:
    """The unit as it follows this amount."""
    unit = _unit.get()
    if unit.plain and language.current().locale.plural_form(Decimal(cents) / CHIP) in _NOT_PLURAL:
        return _Unit(emoji=unit.emoji)
    return unit


@lru_cache(maxsize=1024)
def _written(name: str, emoji: str) -> _Unit:
    plain = text.plain_name(name) if name else ""
    return _Unit(plain, text.inline(plain), emoji)


def _chips(cents: int, number: str, emoji: str = "") -> str:
    count = Decimal(cents) / CHIP
    return _joined(ngettext("{count} chip", "{count} chips", count, count=number), emoji)


def _number(cents: int, bold: bool, signed: bool) -> str:
    number = text.signed(cents) if signed else text.chips(cents)
    return f"**{number}**" if bold else number


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
