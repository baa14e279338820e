"""The phrase that each member mixes into the shuffle."""

from sqlalchemy import Connection

from bot.store.chips import wallets
from bot.store.chips.wallets import Phrase
from bot.store.db import rows, schema
from bot.store.guilds.settings import Guild

LONGEST = 64


def find(connection: Connection, guild_id: int, user_id: int) -> Phrase:
    wallet = wallets.find(connection, guild_id, [user_id]).get(user_id)
    return Phrase(wallet.phrase, wallet.phrase_after) if wallet else Phrase()


def keep(connection: Connection, guild: Guild, member: wallets.Member, phrase: Phrase) -> None:
    """Store a phrase with the wallet, which a table has at hand when Deal is pressed."""
    wallets.welcome(connection, guild, member)
    key = {"guild_id": guild.id, "user_id": member.user_id}
    rows.put(
        connection,
        schema.wallets,
        key,
        {"phrase": phrase.words, "phrase_after": phrase.after_round},
    )
