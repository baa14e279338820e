"""Writes everything held about one person as JSON, a batch at a time, through a compressed file."""

import asyncio
import gzip
import tempfile
from collections.abc import AsyncIterator
from itertools import count
from typing import IO, Any

import orjson

from bot.features.privacy.store import held
from bot.store.db.database import Database
from bot.store.guilds import stored

_HEADROOM = 64 * 1024  # for the rest of the request
_LARGEST_FILE = 25 * 2**20  # each is in memory while it is sent, whatever Discord would allow
_COMPRESSION = 6


class Exporter:
    """Makes exports, all of them taking turns on one reader."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = asyncio.Lock()

    async def files(self, user_id: int, size_limit: int) -> AsyncIterator[tuple[str, bytes]]:
        """Each file's name and content. A long history is compressed, and then cut in parts."""
        most = min(_LARGEST_FILE, max(size_limit - _HEADROOM, size_limit // 2))
        with tempfile.TemporaryFile() as packed:
            size = await self._write(user_id, packed)
            packed_size = packed.tell()
            packed.seek(0)
            if size <= most:
                yield "upcard.json", await asyncio.to_thread(lambda: gzip.decompress(packed.read()))
                return
            for number in count(1):
                if not (part := await asyncio.to_thread(packed.read, most)):
                    return
                yield "upcard.json.gz" + (f".{number:03}" if packed_size > most else ""), part

    async def _write(self, user_id: int, packed: IO[bytes]) -> int:
        """Returns the size before compression."""
        with gzip.GzipFile("", "wb", _COMPRESSION, packed, mtime=0) as out:
            async for piece in self._json(user_id):
                await asyncio.to_thread(out.write, piece)
            return out.tell()

    async def _json(self, user_id: int) -> AsyncIterator[bytes]:
        """The document in pieces, with a row of a long list on each line."""
        read = self._database.read
        start = {"user_id": str(user_id), "break_until": await read(held.break_until, user_id)}
        yield _left_open(start) + b',"servers":{'
        for number, guild_id in enumerate(await read(stored.of_member, user_id)):
            short = _left_open(await read(held.short_lists, guild_id, user_id))
            yield b'%b\n"%d":%b' % (b"," if number else b"", guild_id, short)
            for name, batch_after in held.LONG_LISTS.items():
                yield b',\n"%b":[' % name.encode()
                place, joint = 0, b"\n"
                while True:
                    async with self._turn:
                        rows, place = await read(batch_after, guild_id, user_id, place)
                    if not rows:
                        break
                    yield joint + b",\n".join(map(orjson.dumps, rows))
                    joint = b",\n"
                yield b"]"
            yield b"}"
        yield b"}}\n"


def _left_open(fields: dict[str, Any]) -> bytes:
    """A JSON object without its closing brace, so that more fields can follow."""
    return orjson.dumps(fields, option=orjson.OPT_INDENT_2).removesuffix(b"\n}")
