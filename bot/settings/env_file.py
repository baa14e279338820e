"""The text of .env, however it was saved."""

import io
import re
from json import detect_encoding
from pathlib import Path

from dotenv.parser import parse_stream

from bot.core.errors import HostError

ENV_FILE = Path(".env")
_OUR_NAMES = "UPCARD_|DISCORD_TOKEN"
NOT_A_NAME = r"[^\w-]"


def env_text() -> str:
    """The text of .env, or nothing if there is no such file."""
    try:
        content = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
        if b"\0" in content and re.search(_OUR_NAMES.encode(), content, re.IGNORECASE):
            raise HostError(
                ".env mixes two encodings, as PowerShell's >> does. Save it again as UTF-8."
            )
        # Only Unicode, since a wrong guess at a code page would open another database.
        return io.TextIOWrapper(io.BytesIO(content), detect_encoding(content), "replace").read()
    except OSError as error:
        raise HostError(f".env cannot be read ({type(error).__name__}).") from None


def check_lines(text: str) -> None:
    """Stop at a setting of ours that cannot be read: skipping it could open the wrong database."""
    for line in parse_stream(io.StringIO(text)):
        written = line.original.string
        unread = line.error or (line.key and re.search(NOT_A_NAME, line.key))
        if unread and re.match(rf"(?i)\s*(export\s+)?({_OUR_NAMES})", written):
            blank = written[: -len(written.lstrip())].count("\n")
            raise HostError(
                f"Line {line.original.line + blank} of .env cannot be read. "
                "Write it as NAME=value, and close any quote."
            )
