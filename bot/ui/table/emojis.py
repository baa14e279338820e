"""Our card faces as application emojis: uploaded once, in the background."""

import asyncio
from collections.abc import Iterable

import discord
import structlog

from blackjack.cards import DECK, Card
from bot.core.tasks import Tasks
from bot.ui import text
from bot.ui.art.cards import emoji_png
from bot.ui.interactions.reply import DISCORD_ERRORS, describe

log = structlog.get_logger()

_ART_VERSION = 1  # raise it when the faces change, so that the new ones are uploaded
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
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
        self._asked: set[bool] = set()
        self._complete: set[bool] = set()
        self._uploading = asyncio.Lock()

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
        if four_colours not in self._asked:
            self._asked.add(four_colours)
            self._tasks.spawn(self._upload(four_colours, 0))

    async def _upload(self, four_colours: bool, failures: int) -> None:
        try:
            async with self._uploading:
                self._markup |= {
                    e.name: str(e) for e in await self._client.fetch_application_emojis()
                }
                for name, card in deck(four_colours).items():
                    if self._tasks.stopping:
                        return
                    if name not in self._markup:
                        image = await asyncio.to_thread(emoji_png, card, four_colours)
                        made = await self._client.create_application_emoji(name=name, image=image)
                        self._markup[name] = str(made)
            self._complete.add(four_colours)
        except DISCORD_ERRORS as error:
            log.warning("The card emojis are not all uploaded yet", error=describe(error))
            if failures < len(_RETRY_SECONDS):
                delay = _RETRY_SECONDS[failures]
                self._tasks.later(delay, lambda: self._upload(four_colours, failures + 1))
            else:
                self._asked.discard(four_colours)
