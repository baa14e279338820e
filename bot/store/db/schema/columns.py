"""The metadata that every table belongs to, and the kinds of column that they share."""

from typing import Any

from sqlalchemy import BigInteger, Column, Dialect, Integer, MetaData, Text, TypeDecorator

metadata = MetaData()

# SQLite numbers rows by itself only in a column declared exactly INTEGER.
SERIAL = BigInteger().with_variant(Integer, "sqlite")


class Words(TypeDecorator[str]):
    """Someone's own text, less what a database cannot hold: NULs and halves of characters."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return value and str(value.replace("\0", "").encode(errors="replace").decode())


def numbers(*names: str, key: bool = False) -> list[Column[int]]:
    return [
        Column(name, BigInteger, nullable=False, primary_key=key, autoincrement=False)
        for name in names
    ]
