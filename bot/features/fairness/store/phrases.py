"""The phrase that each member mixes into the shuffle, and those that they have used."""

from sqlalchemy import Connection, insert, select

from blackjack.shoe import phrase_hash
from bot.store.chips import wallets
from bot.store.chips.wallets import Phrase
from bot.store.db import rows, schema
from bot.store.guilds.settings import Guild

LONGEST = 64


def find(connection: Connection, guild_id: int, user_id: int) -> Phrase:
    wallet = wallets.find(connection, guild_id, [user_id]).get(user_id)
    return Phrase(wallet.phrase, wallet.phrase_after) if wallet else Phrase()


def uses(connection: Connection, user_id: int, hashed: str) -> set[str | None]:
    """Empty if a member is not known to have used a phrase in any guild.

    Otherwise it holds the round in which the phrase was new, if there was one, or None.
    """
    query = select(schema.used_phrases.c.new_in).filter_by(user_id=user_id, hash=hashed)
    return set(connection.scalars(query))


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
    used = key | {"hash": (hashed := phrase_hash(phrase.words))}
    if hashed and rows.get(connection, schema.used_phrases, used) is None:
        new_in = None if uses(connection, member.user_id, hashed) else phrase.after_round
        connection.execute(insert(schema.used_phrases).values(**used, new_in=new_in))
