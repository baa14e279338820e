"""A member's private message, and their clicks on it."""

from tests.support import messages
from tests.support.loopback.world import text_of


class Client:
    """One member in one channel. Each step waits for the bot's answer, and then counts it."""

    def __init__(self, discord, channel, user, count_answer, *, admin=False):
        self.user, self.message = user, None
        self._discord, self._channel, self._count = discord, channel, count_answer
        self._admin = admin

    @property
    def words(self):
        return text_of(self.message) if self.message else ""

    @property
    def live(self):
        return messages.live(self.message["components"]) if self.message else []

    async def command(self, name, **options):
        discord, self.message = self._discord, None
        asked = await discord.slash(self.user, name, self._channel, admin=self._admin, **options)
        self.message = await self.until(lambda: next(filter(text_of, asked.private), None))
        self._count()

    async def click(self, label):
        """A refusal that comes as a message of its own takes this one's place."""
        before, how = self.words, {"message": self.message, "admin": self._admin}
        asked = await self._discord.click(self.user, label, self._channel, **how)
        await self.until(lambda: asked.words or self.words != before)
        self.message = next(filter(text_of, asked.private), self.message)
        self._count()

    async def until(self, condition):
        return await self._discord.until(condition, self._channel, seconds=None)
