"""Which decision a move's button is for, as its id carries it. This is a stored format.

In turns, the id's number is the round's count of moves. Together, its scope goes on after the
round's id with each seat's own count, in two hexadecimal digits.
Every scope starts with the name in its table's key.
"""

from typing import Any

import discord

from bot.tables import keys
from bot.tables.dealing import Decision
from bot.tables.state import ID_DIGITS
from bot.tables.view import TableView
from bot.ui.interactions import ids
from bot.ui.interactions.ids import Id


def scope(table: TableView) -> str:
    return table.name + table.round_id


def table_name(target: Id) -> str:
    return target.scope.partition("_")[0][:-ID_DIGITS]


def key_of(interaction: discord.Interaction[Any]) -> keys.Key:
    """The key of a clicked table: the member's if only they see it, and else the channel's."""
    target, message = ids.parse(interaction.custom_id or ""), interaction.message
    name = table_name(target) if target else ""
    if message and message.flags.ephemeral:
        return keys.of_member(interaction.guild_id or 0, interaction.user.id, name)
    return keys.of_channel(interaction.channel_id or 0, name)


def button_id(verb: str, table: TableView) -> Id:
    counts = f"_{bytes(table.decisions).hex()}" if table.decisions else ""
    return Id(verb, scope(table) + counts, table.decision)


def read(target: Id) -> tuple[str, Decision]:
    """The round that an id names, and the decision."""
    round_id, _, counts = target.scope.removeprefix(table_name(target)).partition("_")
    try:
        return round_id, tuple(bytes.fromhex(counts)) or target.number
    except ValueError:
        return target.scope, target.number  # which is no round's id
