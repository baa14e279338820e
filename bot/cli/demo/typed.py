"""Reads a command typed straight through, such as ``/give Bob 100``, as Discord's own box does."""

import re
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.cli.demo.server import DemoServer

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class NotUnderstood(Exception):
    """The message is a sentence that says why."""


def read_command(
    line: str, tree: app_commands.CommandTree[Any], server: DemoServer
) -> tuple[str, dict[str, Any]]:
    """The command's full name and its options, given in order or as ``name:value``."""
    words = line.removeprefix("/").split()
    for command in tree.walk_commands():
        path = command.qualified_name.split()
        typed = [word.lower() for word in words[: len(path)]]
        if isinstance(command, app_commands.Command) and typed == path:
            options = _options(" ".join(words[len(path) :]), command.parameters, server)
            return command.qualified_name, options
    raise NotUnderstood("That is not the whole name of a command.")


def _options(
    text: str, parameters: list[app_commands.Parameter], server: DemoServer
) -> dict[str, Any]:
    names = "|".join(parameter.display_name for parameter in parameters)
    in_order, *named = re.split(rf"(?:^|\s)({names}):", text) if names else [text]
    given = dict(zip(named[::2], named[1::2], strict=True))
    others = [each.display_name for each in parameters if each.display_name not in given]
    if in_order and not others:
        raise NotUnderstood("That is more than the command takes.")
    given |= zip(others, in_order.split(maxsplit=len(others) - 1), strict=False)
    options = {}
    for parameter in parameters:
        if word := given.get(parameter.display_name, "").strip():
            options[parameter.display_name] = _value(word, parameter, server)
        elif parameter.required:
            raise NotUnderstood(f"The command needs its `{parameter.display_name}`.")
    return options


def _value(word: str, parameter: app_commands.Parameter, server: DemoServer) -> Any:
    known: dict[str, Any]
    if parameter.choices:
        known = {str(choice.value): choice.value for choice in parameter.choices}
    elif parameter.type is AppCommandOptionType.string:
        return word
    elif parameter.type is AppCommandOptionType.boolean:
        known = _BOOLEANS
    elif parameter.type is AppCommandOptionType.user:
        known = {member.name: member for member in server.members}
    elif parameter.type is AppCommandOptionType.channel:
        known = {str(channel.name): channel for channel in server.channels}
    elif parameter.type is AppCommandOptionType.role:
        known = {str(server.role.name): server.role}
    elif parameter.type is AppCommandOptionType.integer and re.fullmatch("-?[0-9]{1,15}", word):
        return int(word)
    else:
        raise NotUnderstood(f"`{parameter.display_name}` cannot be typed like that.")
    for name, value in known.items():
        if name.lower() == word.lstrip("@#").lower():
            return value
    raise NotUnderstood(f"`{parameter.display_name}` is one of {', '.join(known)}.")
