"""The host's settings, from the environment and from .env."""

from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from blackjack.rules import PRESETS
from bot.errors import HostError
from bot.store.server import Look, ServerSettings
from bot.tables.settings import TableSettings

_SQLITE_URLS = ("sqlite:///", "sqlite+aiosqlite:///")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="UPCARD_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Field(
        default_factory=lambda: user_data_path("upcard", appauthor=False) / "upcard.db"
    )
    preset: str = "classic"
    look: Look = "picture"
    api_url: str | None = None
    gateway_url: str | None = None

    @field_validator("database", mode="before")
    @classmethod
    def _path_or_url(cls, value: Any) -> Path:
        location = str(value).strip()
        if location.startswith(_SQLITE_URLS):
            location = location.split(":///", 1)[1]
        elif "://" in location:
            raise ValueError("must be a file's path or a sqlite:/// URL")
        if location in ("", ":memory:"):
            raise ValueError("must name a file, or the chips would be lost")
        return Path(location).expanduser()

    @field_validator("preset", "look", mode="before")
    @classmethod
    def _one_of(cls, value: str, info: ValidationInfo) -> str:
        choices = list(PRESETS if info.field_name == "preset" else get_args(Look))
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

    def server_settings(self) -> ServerSettings:
        return ServerSettings(look=self.look)

    def table_settings(self) -> TableSettings:
        return TableSettings(rules=PRESETS[self.preset])


def _checked_url(url: str, scheme: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in (scheme, scheme + "s") or not parts.hostname:
        raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
    return url


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        # Never the value itself, which may hold a password.
        first = invalid.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise HostError(f"UPCARD_{str(first['loc'][0]).upper()} {cause}.") from None
    except (OSError, UnicodeError) as error:
        raise HostError(f".env cannot be read as UTF-8 text ({type(error).__name__}).") from None


def lacks_token() -> bool:
    """For scripts/run. Settings that cannot be read are left for ``upcard run`` to explain."""
    try:
        return not load_settings().token.get_secret_value().strip()
    except HostError:
        return False
