"""Builds the bot from the host's settings, for ``upcard run`` and ``upcard demo`` alike."""

from bot.cli.identifying import PacedUpcard
from bot.client import Upcard
from bot.features.cashier.unbelievaboat import UnbelievaBoat
from bot.features.help.screens.guide import Links
from bot.settings import Settings
from bot.store.db.database import Database
from bot.store.db.shards import Shards


def build_bot(database: Database, settings: Settings, shards: Shards | None = None) -> Upcard:
    return PacedUpcard(
        database,
        settings.table_settings(),
        settings.guild_settings(),
        click_limit=settings.click_limit,
        double_tap_ms=settings.double_tap_ms,
        shards=shards,
        links=Links(settings.privacy_url, settings.support_url),
        unbelievaboat=UnbelievaBoat(
            settings.unbelievaboat_token.get_secret_value(), settings.unbelievaboat_url
        ),
    )
