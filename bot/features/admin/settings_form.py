"""Reads and checks what an admin typed into a page of /casino settings."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from pydantic import ValidationError

from bot.core.amounts import parse_figure
from bot.tables.context import TableContext
from bot.tables.settings import ADJUSTABLE


class Problem(Enum):
    """Why a form cannot be saved."""

    BAD_VALUE = auto()
    LIMITS_CROSSED = auto()
    CHIPS_OUTSIDE_LIMITS = auto()


class BadForm(Exception):
    """A form that cannot be saved, with the field at fault if there is only one."""

    def __init__(self, problem: Problem, field: str = "") -> None:
        self.problem = problem
        self.field = field


def in_force(context: TableContext, guild_id: int, channel_id: int) -> dict[str, Any]:
    """Every setting's value in a channel, with the host's defaults filled in."""
    table = context.settings_for(guild_id, channel_id)
    return dict(context.guild_settings.of(guild_id)) | {n: getattr(table, n) for n in ADJUSTABLE}


def changes(
    context: TableContext, guild_id: int, channel_id: int, typed: Mapping[str, str]
) -> dict[str, Any]:
    """The settings that a filled form changes. Raises BadForm."""
    before = in_force(context, guild_id, channel_id)
    values = {name: _read(name, words) for name, words in typed.items()}
    changed = {name: value for name, value in values.items() if value != before[name]}
    try:
        context.guild_settings.checked(guild_id, changed)
    except ValidationError as invalid:
        raise BadForm(Problem.BAD_VALUE, str(invalid.errors()[0]["loc"][0])) from None
    after = before | changed
    if after["min_bet"] > after["max_bet"]:
        raise BadForm(Problem.LIMITS_CROSSED)
    if not all(after["min_bet"] <= chip <= after["max_bet"] for chip in after["denominations"]):
        raise BadForm(Problem.CHIPS_OUTSIDE_LIMITS)
    return changed


def _read(name: str, typed: str) -> Any:
    """A field's value. What cannot be read is passed on, to be refused by its field's name."""
    if name == "time_zone":
        return typed
    if name == "denominations":
        words = [] if typed.strip().lower() == "auto" else typed.replace(", ", " ").split()
        return tuple(parse_figure(word) for word in words)
    figure = parse_figure(typed)
    return "?" if figure is None else figure
