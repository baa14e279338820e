"""What Upcard offers to programs, hosts and Discord, as plain data.

Before a release that offers something new, ``python -m tests.support.interface`` adds the result to
tests/fixtures. A file there is never changed again.
"""

import asyncio
import inspect
import json
import tempfile
from enum import Enum
from pathlib import Path

import click
from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

import blackjack
from bot.cli import main
from bot.client import Upcard
from bot.maintenance import metrics
from bot.settings import Settings
from bot.store.db.database import open_database
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(FIXTURES.glob("interface-*.json"))


def slash_commands(payload, parent=""):
    """Each command under its full name, with its options. Descriptions may change freely."""
    found = {}
    for command in payload:
        name, options = parent + command["name"], command.get("options", [])
        if any(option["type"] == 1 for option in options):
            found |= slash_commands(options, f"{name} ")
        else:
            found[name] = {
                option["name"]: {
                    "type": option["type"],
                    "required": option["required"],
                    "choices": [choice["value"] for choice in option.get("choices", [])],
                }
                for option in options
            }
    return found


def subcommands():
    def describe(command):
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        options = [p for p in command.params if isinstance(p, click.Option)]
        return {
            str(place): {"required": argument.required} for place, argument in enumerate(arguments)
        } | {
            flag: {
                "required": option.required,
                "takes_value": not option.is_flag,
                "choices": [str(choice) for choice in getattr(option.type, "choices", [])],
            }
            for option in options
            for flag in (*option.opts, *option.secondary_opts)
        }

    return {"upcard": describe(main)} | {name: describe(c) for name, c in main.commands.items()}


def settings():
    """Each variable with its default, where that is a plain value."""
    return {
        field.validation_alias or f"UPCARD_{name.upper()}": (
            field.default if isinstance(field.default, str | int | float) else None
        )
        for name, field in Settings.model_fields.items()
    }


def served_metrics(bot):
    text = generate_latest(metrics._registry(bot)).decode()
    return {
        family.name: {
            "type": family.type,
            "labels": [f"{k}={v}" for sample in family.samples for k, v in sample.labels.items()],
        }
        for family in text_string_to_metric_families(text)
        if family.name.startswith("upcard_")
    }


def engine():
    def arguments(function):
        parameters = inspect.signature(function).parameters.values()
        return {
            p.name: {
                "required": p.default is p.empty and p.kind != p.VAR_KEYWORD,
                "place": None if p.kind == p.KEYWORD_ONLY else place,
            }
            for place, p in enumerate(parameters)
        }

    found = {}
    for name in blackjack.__all__:
        offered = getattr(blackjack, name)
        if inspect.isclass(offered) and issubclass(offered, Enum):
            found[name] = {member.name: member.value for member in offered}
        elif inspect.isclass(offered) and issubclass(offered, Exception):
            found[name] = {}
        else:
            found[name] = arguments(offered)
            for part in (part for part in vars(offered) if not part.startswith("_")):
                member = getattr(offered, part)
                found[f"{name}.{part}"] = arguments(member) if callable(member) else {}
    return found


async def describe(database):
    bot = Upcard(database, TableSettings(), GuildSettings())
    await bot.load_commands()
    return {
        "slash_commands": slash_commands(bot.command_payload()),
        "button_verbs": sorted(bot.router.routes),
        "subcommands": subcommands(),
        "settings": settings(),
        "guild_settings": sorted(GuildSettings.model_fields),
        "metrics": served_metrics(bot),
        "engine": engine(),
    }


def broken(released, today, path=""):
    """Yields each thing that a release offered and today's interface does not."""
    if isinstance(released, dict):
        for name, value in released.items():
            if name in today:
                yield from broken(value, today[name], f"{path}/{name}")
            else:
                yield f"{path}/{name} is gone"
        # The third level holds a command's options or a function's arguments.
        for name in today.keys() - released.keys() if path.count("/") == 2 else ():
            if isinstance(today[name], dict) and today[name].get("required"):
                yield f"{path}/{name} is new and required"
    elif isinstance(released, list):
        yield from (f"{path}/{value} is gone" for value in released if value not in today)
    elif released != today and not (path.endswith("/required") and released):
        yield f"{path} was {released} and is {today}"


async def _pin():
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "upcard.db", owner=True) as database:
            return json.dumps(await describe(database), indent=1) + "\n"


if __name__ == "__main__":
    made = FIXTURES / f"interface-{len(RELEASES) + 1:02}.json"
    made.write_text(asyncio.run(_pin()), "utf-8", newline="\n")
    print(made)
