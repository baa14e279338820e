"""Each setting, its default, and the values that it takes."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Annotated, get_args
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, SecretStr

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
_LINK = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", re.IGNORECASE)
_LONGEST_LINK = 512


def read_location(value: str) -> Location:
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
    return _expanded(location)


def clean_token(pasted: str) -> str:
    return re.sub(r"(?i)^bot\s+", "", _unquoted(pasted)).strip(QUOTES)


def _unquoted(token: str) -> str:
    """A code page's curly quotes cannot be read, and no token has such a character."""
    return token.strip(QUOTES + "\ufffd")


def _expanded(path: str) -> Path:
    if "\ufffd" in path:
        raise ValueError("holds a letter that could not be read: save .env as UTF-8")
    return Path(os.path.expandvars(path)).expanduser()


def _one_of(choices: tuple[str, ...], value: str) -> str:
    if value.lower() not in choices:
        raise ValueError(f"must be one of {', '.join(choices)}")
    return value.lower()


def _language(value: str) -> str:
    if (language := catalogues.find(value)) is None:
        raise ValueError(f"must be one of {', '.join(catalogues.available())}")
    return language.code


def _address(value: str) -> tuple[str, int]:
    match = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]:|([\w.-]+):)?([0-9]{1,5})", value)
    if not match or not 0 < int(match[3]) < 2**16:
        raise ValueError("must be a port, such as 9100, or an address such as 0.0.0.0:9100")
    return match[1] or match[2] or "127.0.0.1", int(match[3])


def _url(scheme: str, url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in (scheme, scheme + "s") or not parts.hostname:
        raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
    return url


def _link(value: str) -> str:
    """A page for a button to open. Discord would refuse a whole message with a bad one."""
    url = value.strip(QUOTES)
    url = url if "://" in url else f"https://{url}"
    if len(url) > _LONGEST_LINK or not _LINK.fullmatch(url):
        raise ValueError(
            f"must be a web page's address of up to {_LONGEST_LINK} characters, "
            "such as https://example.com/page"
        )
    return url


_Api = Annotated[str | None, PlainValidator(lambda url: _url("http", url).rstrip("/"))]


class Settings(BaseModel):
    """What the host has chosen, by each variable's name. docs/hosting.md describes them."""

    model_config = ConfigDict(
        alias_generator=lambda name: f"UPCARD_{name.upper()}",
        populate_by_name=True,
        arbitrary_types_allowed=True,
    )

    token: Annotated[SecretStr, BeforeValidator(clean_token)] = Field(
        default=SecretStr(""), validation_alias="DISCORD_TOKEN"
    )
    chosen_database: Annotated[Location | None, PlainValidator(read_location)] = Field(
        default=None, validation_alias="UPCARD_DATABASE"
    )
    data_dir: Annotated[Path, PlainValidator(_expanded)] = Field(
        default_factory=lambda: user_data_path("upcard", appauthor=False)
    )
    offered_database: SecretStr = Field(default=SecretStr(""), validation_alias="DATABASE_URL")
    preset: Annotated[str, PlainValidator(partial(_one_of, tuple(PRESETS)))] = "classic"
    look: Annotated[Look, PlainValidator(partial(_one_of, get_args(Look)))] = "picture"
    reveal: bool = True
    language: Annotated[str, PlainValidator(_language)] = catalogues.ENGLISH.code
    click_limit: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 20
    double_tap_ms: Annotated[int, Field(ge=0, le=10_000)] = 600
    backups: Annotated[int, Field(ge=0, le=1_000)] = 7
    keep_days: Annotated[int, Field(ge=0, le=36_500)] = 365
    metrics: Annotated[tuple[str, int] | None, PlainValidator(_address)] = None
    log_format: Annotated[LogFormat, PlainValidator(partial(_one_of, get_args(LogFormat)))] = "text"
    privacy_url: Annotated[str | None, PlainValidator(_link)] = None
    support_url: Annotated[str | None, PlainValidator(_link)] = None
    unbelievaboat_token: Annotated[SecretStr, BeforeValidator(_unquoted)] = SecretStr("")
    unbelievaboat_url: _Api = None
    api_url: _Api = None
    gateway_url: Annotated[str | None, PlainValidator(partial(_url, "ws"))] = None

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
        return GuildSettings(look=self.look, reveal=self.reveal, host_language=self.language)

    def table_settings(self) -> TableSettings:
        return TableSettings(rules=PRESETS[self.preset])


NAMES = [str(field.validation_alias) for field in Settings.model_fields.values()]
