"""The metadata that every table belongs to, and the kinds of column that they share."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

metadata = MetaData()

# SQLite numbers rows by itself only in a column declared exactly INTEGER.
SERIAL = BigInteger().with_variant(Integer, "sqlite")


class Words(TypeDecorator[str]):
    """Someone's own text, less what a database cannot hold: NULs and halves of characters."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return value and str(value.replace("\0", "").encode(errors="replace").decode())


class Position(FunctionElement[int]):
    """Where a text first holds another, from 1. The two databases name this differently."""

    type = Integer()
    inherit_cache = True


@compiles(Position)
def _position(element: Position, compiler: SQLCompiler, **options: Any) -> str:
    name = "instr" if compiler.dialect.name == "sqlite" else "strpos"
    return f"{name}({compiler.process(element.clauses, **options)})"


def numbers(*names: str, key: bool = False) -> list[Column[int]]:
    return [
        Column(name, BigInteger, nullable=False, primary_key=key, autoincrement=False)
        for name in names
    ]
