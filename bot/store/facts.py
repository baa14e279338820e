"""Small things that the bot remembers about itself."""

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import facts


def recall(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(facts.c.value).where(facts.c.name == name))
    return value


def remember(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(facts).where(facts.c.name == name))
    connection.execute(insert(facts).values(name=name, value=value))
