"""``upcard run --fresh``: makes an empty database for the run that follows."""

from bot.cli.account import usable
from bot.core.logs import configure_logs
from bot.settings import load_settings
from bot.store.backup.fresh import make_empty
from bot.store.db.database import log_new


def start_afresh() -> None:
    settings = load_settings(warn=lambda _: None)  # the run gives the warnings
    configure_logs(secret=usable(settings.token.get_secret_value()), form=settings.log_format)
    make_empty(settings.database)
    log_new(settings.database)
