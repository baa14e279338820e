"""Our card faces as application emojis: uploaded once, a few at a time."""

import asyncio
from collections.abc import Iterable

import discord
import structlog

from blackjack.cards import DECK, Card
from bot.core.tasks import Tasks
from bot.ui import text
from bot.ui.art.cards import emoji_png
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, describe

log = structlog.get_logger()

_ART_VERSION = 1  # raise it when the faces change, so that the new ones are uploaded
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
# Discord publishes no limit for uploads, and its refusals count towards a ban.
_BATCH, _BATCH_SECONDS = 5, 10
_RETRY_SECONDS = (60, 600, 3600)
_FACES = (*DECK, None)


def emoji_name(card: Card | None, four_colours: bool) -> str:
    """A card's emoji name, which screen readers speak."""
    if card is None:
        return f"face_down_{_ART_VERSION}"
    recoloured = four_colours and card.suit in "DC"
    return f"{text.rank(card)}_{_SUITS[card.suit]}_{_ART_VERSION}" + ("c" if recoloured else "")


def deck(four_colours: bool) -> dict[str, Card | None]:
    return {emoji_name(card, four_colours): card for card in _FACES}


class CardEmojis:
    """The decks of card emojis that the application has, and their upload."""

    def __init__(self, client: discord.Client, tasks: Tasks) -> None:
        self._client = client
        self._tasks = tasks
        self._markup: dict[str, str] = {}
        self._wanted: set[bool] = set()  # not empty while an upload is under way
        self._complete: set[bool] = set()

    def faces(self, four_colours: bool) -> text.Faces | None:
        """A way to write cards as emojis.

        None until the whole deck is there, so that a missing face gives nothing away.
        """
        if four_colours not in self._complete:
            return None

        def write(cards: Iterable[Card | None]) -> str:
            return "".join(self._markup[emoji_name(card, four_colours)] for card in cards)

        return write

    def prepare(self, four_colours: bool) -> None:
        if four_colours not in self._complete:
            idle = not self._wanted
            self._wanted.add(four_colours)
            if idle:
                self._tasks.spawn(self._go_on(0))

    async def _go_on(self, failures: int) -> None:
        """Upload the next batch, and set a timer for the one after, or for another try."""
        known = len(self._markup)
        try:
            await self._upload_batch()
            delay, failures = _BATCH_SECONDS, 0
        except DISCORD_ERRORS as error:
            log.warning("The card emojis are not all uploaded yet", error=describe(error))
            if len(self._markup) > known:  # perhaps another process was first with that name
                failures = 0
            if failures == len(_RETRY_SECONDS):
                self._wanted.clear()
                return
            delay, failures = _RETRY_SECONDS[failures], failures + 1
        self._complete |= {
            four for four in self._wanted if deck(four).keys() <= self._markup.keys()
        }
        self._wanted -= self._complete
        if self._wanted:
            self._tasks.later(delay, lambda: self._go_on(failures))

    async def _upload_batch(self) -> None:
        # Asked each time, because other processes upload to the same application.
        self._markup |= {e.name: str(e) for e in await self._client.fetch_application_emojis()}
        missing = {
            name: (card, four_colours)
            for four_colours in sorted(self._wanted)
            for name, card in deck(four_colours).items()
            if name not in self._markup
        }
        for name in list(missing)[:_BATCH]:
            if self._tasks.stopping:
                return
            image = await asyncio.to_thread(emoji_png, *missing[name])
            made = await self._client.create_application_emoji(name=name, image=image)
            self._markup[name] = str(made)
