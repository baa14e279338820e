"""The phrase that each member mixes into the shuffle."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection

from bot.store import rows, wallets
from bot.store.schema import phrases
from bot.store.server import Server

LONGEST = 64


@dataclass(frozen=True, slots=True)
class Phrase:
    words: str = ""
    after_round: str | None = None  # whose commitment was on show when it was set


def find(connection: Connection, guild_id: int, user_id: int) -> Phrase:
    row = rows.get(connection, phrases, {"guild_id": guild_id, "user_id": user_id})
    return Phrase(row["words"], row["after_round"]) if row else Phrase()


def keep(connection: Connection, server: Server, member: wallets.Member, phrase: Phrase) -> None:
    wallets.welcome(connection, server, member)  # so that /mydata finds this server
    rows.put(
        connection, phrases, {"guild_id": server.id, "user_id": member.user_id}, asdict(phrase)
    )
