"""Reads a message's JSON as a player would read the message."""

import re


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def raw_text(components):
    return "\n".join(part["content"] for part in walk(components) if part["type"] == 10)


def plain(markdown):
    return re.sub(r"\*\*|`|\ufe0e|^-# |^#+ ", "", markdown, flags=re.MULTILINE)


def buttons(components):
    return {part["label"]: part for part in walk(components) if part["type"] == 2}


def live(components):
    return [label for label, button in buttons(components).items() if not button.get("disabled")]
