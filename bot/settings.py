"""The host's settings, from the environment and from .env."""

import io
import os
import re
import sys
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args
from urllib.parse import urlsplit

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from blackjack.rules import PRESETS
from bot.core.decoding import NotText, decode
from bot.core.errors import HostError
from bot.core.logs import LogFormat
from bot.store.db import postgres
from bot.store.db.database import Location
from bot.store.guilds.settings import GuildSettings, Look
from bot.tables.settings import TableSettings

ENV_FILE = Path(".env")
_QUOTES = "\"'`\u201c\u201d\u2018\u2019<> \t\r\n\u00a0\u200b\ufeff"
_SQLITE_URLS = ("sqlite:///", "sqlite+aiosqlite:///")
_MEANT_FOR_POSTGRES = re.compile(r"://|^postgres\w*:|\b(host|password|dbname)=", re.IGNORECASE)
_OUR_NAMES = "UPCARD_|DISCORD_TOKEN"
_NOT_A_NAME = r"[^\w-]"
_CHOICES = {"preset": tuple(PRESETS), "look": get_args(Look), "log_format": get_args(LogFormat)}


class Settings(BaseSettings):
    """What the host has chosen. docs/hosting.md describes each variable."""

    model_config = SettingsConfigDict(
        env_prefix="UPCARD_",
        env_ignore_empty=True,
        extra="ignore",
        arbitrary_types_allowed=True,
        str_strip_whitespace=True,
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Annotated[Location, NoDecode] = Field(
        default_factory=lambda: user_data_path("upcard", appauthor=False) / "upcard.db"
    )
    preset: str = "classic"
    look: Look = "picture"
    click_limit: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 20
    backups: Annotated[int, Field(ge=0, le=1_000)] = 7
    keep_days: Annotated[int, Field(ge=0, le=36_500)] = 365
    metrics: Annotated[tuple[str, int] | None, NoDecode] = None
    log_format: LogFormat = "text"
    api_url: str | None = None
    gateway_url: str | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment wins over the arguments, which are what .env says."""
        return env_settings, init_settings

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, value: Any) -> Any:
        return clean_token(value) if isinstance(value, str) else value

    @field_validator("database", mode="plain")
    @classmethod
    def _path_or_url(cls, value: Any) -> Location:
        location = str(value).strip(_QUOTES)
        if location.lower().startswith(postgres.SCHEMES):
            return postgres.address(location)
        if location.startswith(_SQLITE_URLS):
            location = location.split(":///", 1)[1]
        elif _MEANT_FOR_POSTGRES.search(location):  # as a path it would open an empty casino
            raise ValueError("must be a file's path, or a sqlite:/// or postgresql:// URL")
        if not location.isprintable():
            raise ValueError("holds a control character: put a Windows path in single quotes")
        if location in ("", ":memory:"):
            raise ValueError("must name a file, or the chips would be lost")
        return Path(os.path.expandvars(location)).expanduser()

    @field_validator("metrics", mode="plain")
    @classmethod
    def _address(cls, value: Any) -> tuple[str, int] | None:
        if value is None:
            return None
        match = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]:|([\w.-]+):)?([0-9]{1,5})", value.strip())
        if not match or not 0 < int(match[3]) < 2**16:
            raise ValueError("must be a port, such as 9100, or an address such as 0.0.0.0:9100")
        return match[1] or match[2] or "127.0.0.1", int(match[3])

    @field_validator("preset", "look", "log_format", mode="before")
    @classmethod
    def _one_of(cls, value: str, info: ValidationInfo) -> str:
        choices = _CHOICES[str(info.field_name)]
        if value.strip().lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}")
        return value.strip().lower()

    @field_validator("api_url")
    @classmethod
    def _http(cls, value: str | None) -> str | None:
        return value and _checked_url(value, "http").rstrip("/")

    @field_validator("gateway_url")
    @classmethod
    def _websocket(cls, value: str | None) -> str | None:
        return value and _checked_url(value, "ws")

    def guild_settings(self) -> GuildSettings:
        return GuildSettings(look=self.look)

    def table_settings(self) -> TableSettings:
        return TableSettings(rules=PRESETS[self.preset])


# Each variable's name, with the argument of Settings that it gives.
_KEYS = {"DISCORD_TOKEN": "DISCORD_TOKEN"} | {
    f"UPCARD_{name.upper()}": name for name in Settings.model_fields if name != "token"
}


def _checked_url(url: str, scheme: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in (scheme, scheme + "s") or not parts.hostname:
        raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
    return url


def clean_token(pasted: str) -> str:
    return re.sub(r"(?i)^bot\s+", "", pasted.strip(_QUOTES)).strip(_QUOTES)


def _misspelt(written: Collection[str]) -> list[str]:
    """A sentence for each name that looks like one of ours and is not."""
    complaints = []
    for name in dict.fromkeys([*written, *os.environ]):
        if name.upper() in _KEYS:
            continue
        ours = name.upper().startswith("UPCARD_")
        close = get_close_matches(name.upper(), list(_KEYS), 1, 0.75 if ours else 0.85)
        if ours or (close and name in written):
            complaints.append(
                f"{re.split(_NOT_A_NAME, name)[0][:40]} is not a setting."
                + "".join(f" Did you mean {c}?" for c in close)
            )
    return complaints


def _print_warning(complaint: str) -> None:
    print(f"Warning: {complaint}", file=sys.stderr)


def env_text() -> str:
    """The text of .env, or nothing if there is no such file."""
    try:
        content = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
        if b"\0" in content and re.search(_OUR_NAMES.encode(), content, re.IGNORECASE):
            raise HostError(
                ".env mixes two encodings, as PowerShell's >> does. Save it again as UTF-8."
            )
        return io.StringIO(decode(content), newline=None).read()
    except OSError as error:
        raise HostError(f".env cannot be read ({type(error).__name__}).") from None
    except NotText as cause:
        raise HostError(f".env cannot be read: {cause}. Save it again as UTF-8.") from None


def _check_lines(text: str) -> None:
    """Stop at a setting of ours that cannot be read: skipping it could open the wrong database."""
    for line in parse_stream(io.StringIO(text)):
        written = line.original.string
        unread = line.error or (line.key and re.search(_NOT_A_NAME, line.key))
        if unread and re.match(rf"(?i)\s*(export\s+)?({_OUR_NAMES})", written):
            blank = written[: -len(written.lstrip())].count("\n")
            raise HostError(
                f"Line {line.original.line + blank} of .env cannot be read. "
                "Write it as NAME=value, and close any quote."
            )


def load_settings(warn: Callable[[str], object] = _print_warning) -> Settings:
    """The settings, from the environment or else .env. ``warn`` hears of each misspelt name."""
    text = env_text()
    _check_lines(text)
    written = dotenv_values(stream=io.StringIO(text))
    for complaint in _misspelt(written):
        warn(complaint)
    given = {name.upper(): value for name, value in written.items() if value}
    in_file: dict[str, Any] = {key: given[name] for name, key in _KEYS.items() if name in given}
    try:
        return Settings(**in_file)
    except ValidationError as invalid:
        # Never the value itself, which may hold a password.
        first = invalid.errors()[0]
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "must")
        cause = cause.partition(", unable to")[0]
        raise HostError(f"UPCARD_{str(first['loc'][0]).upper()} {cause}.") from None


def lacks_token() -> bool:
    """Whether scripts/run should offer the setup. Bad settings are left for ``upcard run``."""
    try:
        return not load_settings(warn=lambda _: None).token.get_secret_value().strip()
    except HostError:
        return False
