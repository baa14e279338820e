"""Shows a table in its guild's look, and falls back to text when that cannot be shown."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

import discord
import structlog

from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.tables.live import LiveTable
from bot.tables.view import TableView
from bot.ui import audience
from bot.ui.art.reveal import render_reveal
from bot.ui.art.table import render
from bot.ui.interactions.discord_errors import describe
from bot.ui.interactions.layout import Picture, Screen
from bot.ui.table import picture
from bot.ui.table.alt_text import alt_text
from bot.ui.table.emojis import CardEmojis
from bot.ui.table.notes import SeatNotes
from bot.ui.table.painter import Painter
from bot.ui.table.reveal import Reveal, without_results
from bot.ui.table.screens import table_screen
from bot.ui.table.tags import tagged

log = structlog.get_logger()
_T = TypeVar("_T")

STILL, REVEAL = "table.png", "reveal.gif"
_TEXT_SECONDS = 600  # after a refused upload
# About the interaction, the channel or the thread: text would be refused too.
_NOT_ABOUT_THE_FILE = {40060, 50001, 50027, 50083, 160005}


def may_be_upload(error: BaseException) -> bool:
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 413)
        and error.code not in _NOT_ABOUT_THE_FILE
    )


def drawing(
    shown: TableView,
    view: TableView,
    usernames: Mapping[int, str],
    four_colours: bool,
    felt: str = "",
) -> Callable[[], bytes]:
    """The work of drawing a still or, if the results are not to be shown yet, the reveal."""
    scene = picture.scene(shown, usernames, four_colours, felt)
    if view.round is None or shown is view:
        return partial(render, scene)
    return partial(render_reveal, scene, picture.dealers_steps(view.round))


class TableLook:
    """Chooses picture, emojis or text for each of one table's updates."""

    def __init__(
        self,
        table: LiveTable,
        guild_settings: GuildSettingsCache,
        emojis: CardEmojis,
        painter: Painter,
        reveal: Reveal,
    ) -> None:
        self.reveal = reveal
        self.notes = SeatNotes()
        # What each player was last told of a sealed bet. Many would push the table off a phone.
        self.bets_told: dict[int, discord.WebhookMessage] = {}
        self._table = table
        self._owner: audience.Reader | None = None  # of a private table, as of their last click
        self._guild_settings = guild_settings
        self._emojis = emojis
        self._painter = painter
        self._may_attach = True
        self._text_until = 0.0
        self._usernames: dict[int, str] = {}

    def saw(self, interaction: discord.Interaction[Any]) -> None:
        self._may_attach = interaction.app_permissions.attach_files
        self._usernames[interaction.user.id] = interaction.user.name
        if self._table.private_to:
            self._owner = audience.Reader.current()

    def writing(self) -> AbstractContextManager[None]:
        """Write for whoever reads this table, in the block."""
        settings, table = self._settings(), self._table
        reader = self._owner or audience.everyone(settings, table.language)
        return audience.writing_for(reader, settings if table.bank.in_currency else None)

    async def send(self, view: TableView, request: Callable[[Screen], Awaitable[_T]]) -> _T:
        """Draw a view and send it. Drawing only now skips the states that are never sent."""
        screen = await self._screen(view, self.reveal.begin(view))
        try:
            sent = await request(screen)
        except discord.HTTPException as error:
            if screen.picture is None or not may_be_upload(error):
                raise
            log.warning("A picture was refused, so the table is in text", error=describe(error))
            self._text_until = self._now() + _TEXT_SECONDS
            sent = await request(screen := self._laid_out(view))
        self.reveal.landed(
            view, as_reveal=bool(screen.picture and screen.picture.filename == REVEAL)
        )
        return sent

    def tagged(self, view: TableView) -> TableView:
        """The view, with its namesakes told apart as the table's message does it."""
        return tagged(view, self._usernames, drawn=False)

    def in_text(self, view: TableView) -> Screen:
        return self._laid_out(view)

    def _settings(self) -> GuildSettings:
        return self._guild_settings.of(self._table.guild_id).at(*self._table.place)

    def _felt(self) -> str:
        table, preferences = self._table, self._guild_settings.preferences
        return (
            preferences.of(table.guild_id, table.private_to).felt
            if table.private_to
            else table.felt
        )

    def _now(self) -> float:
        return self._guild_settings.now()

    def _laid_out(self, view: TableView, **extras: Any) -> Screen:
        with self.writing():
            view = tagged(view, self._usernames, drawn="picture" in extras)
            earlier = self.reveal.earlier(view)
            earlier = earlier and self.tagged(earlier)
            return table_screen(view, hints=self._settings().hints, earlier=earlier, **extras)

    async def _screen(self, view: TableView, before: TableView | None) -> Screen:
        settings = self._settings()
        seated = {p.user_id for p in view.players} | {m.user_id for m in view.members}
        self._usernames = {user: name for user, name in self._usernames.items() if user in seated}
        if settings.look == "emoji":
            return self._laid_out(
                self.notes.on(view), faces=self._emojis.faces(settings.four_colours)
            )
        uploads = self._may_attach and not 0 < self._text_until - self._now() <= _TEXT_SECONDS
        if settings.look == "text" or view.closed or not uploads or self._painter.crowded:
            return self._laid_out(self.notes.on(view))
        wanted = settings.reveal and not (self._owner and self._owner.plain_words)
        reveals = wanted and self._painter.has_time_for_a_reveal
        if (shown := without_results(view, before) if before and reveals else None) is None:
            shown = view = self.notes.on(view)  # a note could give a reveal's result away
        try:
            with self.writing():
                draw = drawing(shown, view, self._usernames, settings.four_colours, self._felt())
            content = await self._painter.paint(draw)
        except Exception:
            log.exception("A table could not be drawn")
            content = None
        if content is None:
            return self._laid_out(view)
        with self.writing():
            words = alt_text(self.tagged(shown))
        drawn = Picture(STILL if shown is view else REVEAL, content, words)
        return self._laid_out(shown, picture=drawn)
