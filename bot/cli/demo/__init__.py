"""``upcard demo``: the real bot, on a scratch database, in SimCord's browser preview."""

import asyncio
import logging
import tempfile
from pathlib import Path

import click

from bot.cli.options import preset_option
from bot.core.errors import HostError
from bot.core.logs import configure_logs
from bot.settings import load_settings
from bot.ui.language import catalogues


@click.command()
@preset_option(help="The rules to play by.")
@click.option("--language", metavar="CODE", help="Such as de or pt-BR. UPCARD_LANGUAGE by default.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port. Any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def demo(preset: str | None, language: str | None, port: int | None, browser: bool) -> None:
    """Play the real bot in your browser, with no token."""
    try:
        import simcord
    except ImportError:
        raise HostError(
            "The demo needs the `demo` extra. In Upcard's folder, run: pip install '.[demo]'"
        ) from None
    from bot.cli.demo.serving import serve

    settings = load_settings()
    if preset:
        settings = settings.model_copy(update={"preset": preset})
    if language is not None:
        if (found := catalogues.find(language)) is None:
            codes = ", ".join(catalogues.available())
            raise HostError(f"Upcard has no language {language!r}. It has: {codes}.")
        settings = settings.model_copy(update={"language": found.code})
    configure_logs(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory(prefix="upcard-demo-") as scratch:
            asyncio.run(serve(Path(scratch, "demo.db"), settings, port, browser))
    except simcord.SetupError as error:
        raise HostError(f"The demo cannot start: {error}") from None
