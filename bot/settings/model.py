"""Each setting, its default, and the values that it takes."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, get_args
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic.fields import FieldInfo
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from blackjack.rules import PRESETS
from bot.core.errors import HostError
from bot.core.logs import LogFormat
from bot.store.db import postgres
from bot.store.db.database import Location
from bot.store.guilds.settings import GuildSettings, Look
from bot.tables.settings import TableSettings
from bot.ui.language import catalogues

QUOTES = "\"'`\u201c\u201d\u2018\u2019<> \t\r\n\u00a0\u200b\ufeff"
_SQLITE_URLS = ("sqlite:///", "sqlite+aiosqlite:///")
_MEANT_FOR_POSTGRES = re.compile(r"://|^postgres\w*:|\b(host|password|dbname)=", re.IGNORECASE)
_CHOICES = {"preset": tuple(PRESETS), "look": get_args(Look), "log_format": get_args(LogFormat)}
_QUOTED = re.compile(r"""\s*(["'])(.*?)\1\s*(#.*)?""", re.DOTALL)
_COMMENT = re.compile(r"(^|\s)#.*", re.DOTALL)


class _Environment(EnvSettingsSource):
    """The environment, less the quotes and comments that `docker --env-file` leaves in values."""

    def prepare_field_value(
        self, field_name: str, field: FieldInfo, value: Any, value_is_complex: bool
    ) -> str | None:
        if value is None or (field_name == "chosen_database" and _is_a_real_path(value)):
            return value  # type: ignore[no-any-return]
        quoted = _QUOTED.fullmatch(value)
        return (quoted[2] if quoted else _COMMENT.sub("", value)).strip(QUOTES) or None


def _is_a_real_path(value: str) -> bool:
    """Whether what looks like a comment is part of an existing file's or folder's name."""
    with suppress(ValueError, OSError, RuntimeError):
        if "#" in value and isinstance(path := _location(value), Path):
            return any("#" in place.name and place.exists() for place in (path, *path.parents))
    return False


def _location(value: str) -> Location:
    location = value.strip(QUOTES)
    if location.startswith("$") and (location := os.path.expandvars(location)).startswith("$"):
        raise ValueError("names a variable that is not set in the environment")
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
    chosen_database: Annotated[Location | None, NoDecode] = Field(
        default=None, validation_alias="UPCARD_DATABASE"
    )
    data_dir: Path = Field(default_factory=lambda: user_data_path("upcard", appauthor=False))
    offered_database: SecretStr = Field(default=SecretStr(""), validation_alias="DATABASE_URL")
    preset: str = "classic"
    look: Look = "picture"
    language: str = catalogues.ENGLISH.code
    click_limit: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 20
    double_tap_ms: Annotated[int, Field(ge=0, le=10_000)] = 600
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
        return _Environment(settings_cls), init_settings

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, value: Any) -> Any:
        return clean_token(value) if isinstance(value, str) else value

    @field_validator("chosen_database", mode="plain")
    @classmethod
    def _path_or_url(cls, value: Any) -> Location | None:
        return None if value is None else _location(str(value))

    @field_validator("data_dir")
    @classmethod
    def _expanded(cls, value: Path) -> Path:
        return Path(os.path.expandvars(value)).expanduser()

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

    @field_validator("language")
    @classmethod
    def _spoken(cls, value: str) -> str:
        if (language := catalogues.find(value)) is None:
            raise ValueError(f"must be one of {', '.join(catalogues.available())}")
        return language.code

    @field_validator("api_url")
    @classmethod
    def _http(cls, value: str | None) -> str | None:
        return value and _checked_url(value, "http").rstrip("/")

    @field_validator("gateway_url")
    @classmethod
    def _websocket(cls, value: str | None) -> str | None:
        return value and _checked_url(value, "ws")

    @property
    def database(self) -> Location:
        """Raises if the default would be a new file, on a host that has offered a database."""
        if self.chosen_database is not None:
            return self.chosen_database
        path = self.data_dir / "upcard.db"
        if self.offered_database and not (path.exists() and path.stat().st_size):
            raise HostError(
                "DATABASE_URL is set and UPCARD_DATABASE is not, so it is unclear where the chips "
                "belong. Set UPCARD_DATABASE to ${DATABASE_URL} to use that database, or to "
                f"{path} for a SQLite file, if this disk is not wiped at each deploy."
            )
        return path

    def guild_settings(self) -> GuildSettings:
        return GuildSettings(look=self.look, host_language=self.language)

    def table_settings(self) -> TableSettings:
        return TableSettings(rules=PRESETS[self.preset])


# Each variable's name, with the argument of Settings that it gives.
KEYS = {
    str(field.validation_alias or f"UPCARD_{name.upper()}"): str(field.validation_alias or name)
    for name, field in Settings.model_fields.items()
}


def _checked_url(url: str, scheme: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in (scheme, scheme + "s") or not parts.hostname:
        raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
    return url


def clean_token(pasted: str) -> str:
    return re.sub(r"(?i)^bot\s+", "", pasted.strip(QUOTES)).strip(QUOTES)
