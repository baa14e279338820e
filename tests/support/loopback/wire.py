"""JSON, forms and errors as they cross the socket."""

import re
from typing import NamedTuple

from aiohttp import web

try:
    from orjson import dumps, loads
except ImportError:
    import json
    from json import loads

    def dumps(value):
        return json.dumps(value).encode()


_FILENAME = re.compile(rb'filename="([^"]*)"')
# discord.py reads JSON only under exactly this content type, and obeys a 429 only with Via.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 loopback"}
_ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30005: (400, "Maximum number of guild roles reached (250)"),
    30034: (400, "Max number of daily application command creates has been reached (200)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    60003: (403, "Two factor is required for this operation"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refused(Exception):
    """``error`` is one of Discord's error codes, or a bare HTTP status."""

    def __init__(self, error, headers=None, **more):
        self.error = error
        self.status, words = _ERRORS.get(error, (error, f"HTTP {error}"))
        self.body = {"code": error if error in _ERRORS else 0, "message": words} | more
        self.headers = headers


class Sent(NamedTuple):
    """A request's body. ``files`` has the size of each upload under its name."""

    raw: bytes
    json: object
    files: dict
    picture_lost: bool = False  # by a fault

    @property
    def is_table(self):
        return b"commitment: " in self.raw or b"u1:more:" in self.raw


def respond(body, status=200, headers=None):
    return web.Response(body=dumps(body), status=status, headers=_HEADERS | (headers or {}))


def parse(content_type, body):
    """A form is split in one go, because aiohttp's streaming reader would slow a benchmark."""
    raw, files = body, {}
    if boundary := content_type.partition("boundary=")[2]:
        raw = b""
        for part in body.split(b"--" + boundary.strip('"').encode())[1:-1]:
            end = part.index(b"\r\n\r\n")
            if named := _FILENAME.search(part, 0, end):
                files[named[1].decode()] = len(part) - end - 6
            else:
                raw = part[end + 4 : -2]
    return Sent(raw, loads(raw) if raw else None, files)
