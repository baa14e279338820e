"""Checks requests against Discord's OpenAPI description, which is not ours to ship.

It is openapi.json from github.com/discord/discord-api-spec. Name it in TEST_DISCORD_OPENAPI, or
put it at ../shared/discord-openapi.json.
"""

import json
import os
from functools import cache
from pathlib import Path

_BESIDE = Path(__file__).parents[4] / "shared" / "discord-openapi.json"


@cache
def find():
    """None where the file is absent."""
    named = os.environ.get("TEST_DISCORD_OPENAPI")
    if not named and not _BESIDE.exists():
        return None
    return Spec(json.loads(Path(named or _BESIDE).read_bytes()))


class Spec:
    def __init__(self, document):
        from jsonschema import Draft202012Validator, validators

        def narrowed(keyword):
            def check(validator, choices, instance, schema):
                # Most choices are told apart by their type. Trying each in full is 20 times slower.
                fitting = [choice for choice in choices if _may_be(choice, instance)]
                if len(fitting) == 1:
                    return validator.descend(instance, fitting[0])
                return Draft202012Validator.VALIDATORS[keyword](
                    validator, fitting, instance, schema
                )

            return check

        keywords = {keyword: narrowed(keyword) for keyword in ("oneOf", "anyOf")}
        self._validator = validators.extend(Draft202012Validator, keywords)
        self._document = document
        self._inlined = {}
        self._sound = set()  # bodies that have passed, since every start sends all the commands

    def faults(self, method, route, query, body):
        operation = self._document["paths"].get(route, {}).get(method.lower())
        if operation is None:
            yield f"the description has no {method} {route}"
            return
        for name in set(query) - {p["name"] for p in operation.get("parameters", ())}:
            yield f"the description has no parameter {name}"
        request = method, route, json.dumps(body)
        if "requestBody" in operation and request not in self._sound:
            schema = self._inline(operation["requestBody"]["content"]["application/json"]["schema"])
            errors = list(self._validator(schema).iter_errors(body))
            if not errors:
                self._sound.add(request)
            for error in errors:
                yield f"{error.json_path}: {error.message[-200:]}"

    def _inline(self, node):
        if isinstance(node, list):
            return [self._inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" not in node:
            return {key: self._inline(value) for key, value in node.items()}
        name = node["$ref"].rpartition("/")[2]
        if name not in self._inlined:
            schema = self._inlined[name] = {}
            schema |= self._inline(self._document["components"]["schemas"][name])
            if name == "SnowflakeType":
                # Discord's own examples number a message's uploads with integers.
                schema["type"] = ["string", "integer"]
            if name == "CreateRoleRequest":
                # The description says integer, but Discord's "Permissions" page says that all
                # permissions are strings since API v8, and discord.py sends them so.
                schema["properties"]["permissions"] = {"type": "string", "pattern": "^[0-9]+$"}
        return self._inlined[name]


def _may_be(schema, instance):
    if "const" in schema:
        return schema["const"] == instance
    if schema.get("type") == "null":
        return instance is None
    kinds = schema.get("properties", {}).get("type", {}).get("enum")
    return not (
        kinds and isinstance(instance, dict) and instance.get("type", kinds[0]) not in kinds
    )
