"""A database on a PostgreSQL server, which processes share by claiming shards."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from bot.core.errors import HostError
from bot.store.backup import identity
from bot.store.db import claims, migrations
from bot.store.db.errors import StoreUnavailable, unavailable_on_failure
from bot.store.db.postgres_sessions import Sessions
from bot.store.db.shards import Shards
from bot.store.db.writer import InDoubt

_T = TypeVar("_T")
SCHEMES = ("postgresql://", "postgres://", "postgresql+psycopg://", "postgresql+asyncpg://")

# So that a server or a host that vanishes is noticed in seconds, and not in hours.
_CONNECTING = {
    "application_name": "upcard",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
_READERS = 4
_CLOSING_SECONDS = 2  # for the transactions in progress to end by themselves
_EVERY_SESSION = ("jit = off", "client_encoding = 'UTF8'")
_WRITING = (
    "lock_timeout = '2s'",
    "tcp_keepalives_idle = 5",
    "tcp_keepalives_interval = 2",
    "tcp_keepalives_count = 3",
    # The writer reaches rows by their keys. The planner cannot see how few a batch holds.
    "enable_seqscan = off",
    "enable_hashjoin = off",
    "enable_mergejoin = off",
)


def address(text: str) -> URL:
    try:
        url = make_url(text).set(drivername="postgresql")
    except (ArgumentError, ValueError):
        raise ValueError("must look like postgresql://user:password@host:5432/name") from None
    if "@" in f"{url.host}{url.database}":  # the rest of a password, which would be shown
        raise ValueError("must have %40 for each @ in its password")
    return url


def public(url: URL) -> str:
    """The URL without its password, which can also be among the options."""
    return url.set(query={}).render_as_string(hide_password=True)


def require_fit(connection: Connection) -> None:
    encoding, standby, may_create = connection.exec_driver_sql(
        "SELECT current_setting('server_encoding'), pg_is_in_recovery(), "
        "has_schema_privilege(current_schema(), 'CREATE')"
    ).one()
    if encoding != "UTF8":
        raise HostError(
            f"{encoding} cannot hold every name, so make one with "
            "CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0"
        )
    if standby:
        raise HostError("that server is a standby, so name the primary")
    if not (may_create or migrations.is_current(connection)):
        raise HostError(
            "this user cannot make tables there, so run ALTER DATABASE name OWNER TO user"
        )


def reading_engine(url: URL, connections: int) -> Engine:
    """Connections whose transactions each see one snapshot."""
    options = {"isolation_level": "REPEATABLE READ", "pool_pre_ping": True}
    return _engine(url, connections, _EVERY_SESSION, **options)


class PostgresBackend:
    """A PostgreSQL database's connections, each used from a thread: one writes, a few read."""

    def __init__(
        self, url: URL, shards: Shards, before_migration: Callable[[Connection], None]
    ) -> None:
        self._shards = shards
        self._before_migration = before_migration
        self._engine = _engine(url, 1, (*_EVERY_SESSION, *_WRITING))
        self._reader = reading_engine(url, _READERS)
        self._writing = ThreadPoolExecutor(1, "writer")
        self._reading = ThreadPoolExecutor(_READERS, "reader")
        self._claim: claims.Claim | None = None
        self._sessions = Sessions(self._engine, self._reader)
        self._cutting_off = threading.Timer(_CLOSING_SECONDS, self._sessions.cut_off)
        self._cutting_off.daemon = True

    async def open(self, *, owner: bool, migrate: bool) -> None:
        if migrate:
            await self._on_writer(lambda: self._prepare(owner=owner))
        else:
            await self.read(migrations.is_current)

    async def read(self, work: Callable[[Connection], _T]) -> _T:
        def transact() -> _T:
            with unavailable_on_failure(), self._reader.begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._reading, transact)

    async def transact(self, work: Callable[[Connection], _T]) -> _T:
        return await self._on_writer(lambda: self._transact(work))

    async def landed(self) -> bool:
        return await self._on_writer(self._landed)

    async def scrub(self) -> None:
        """Do nothing, since PostgreSQL's own vacuum clears deleted rows."""

    def hurry(self) -> None:
        if self._cutting_off.ident is None:
            self._cutting_off.start()

    async def close(self) -> None:
        await asyncio.to_thread(self._reading.shutdown)
        await self._on_writer(self._cutting_off.cancel)  # once the writer's thread is free too
        if self._cutting_off.is_alive():
            await asyncio.to_thread(self._cutting_off.join)
        self._reader.dispose()
        await self._on_writer(self._engine.dispose)
        self._writing.shutdown()

    async def _on_writer(self, blocking: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._writing, blocking)

    def _prepare(self, *, owner: bool) -> None:
        """Claim the shards. The first process to start migrates, and the others find it done."""
        if not owner:
            with self._reader.begin() as connection:
                if not migrations.is_current(connection):
                    raise HostError("it is empty or from an older release, so start the bot first")
            return
        with self._engine.begin() as connection:
            require_fit(connection)
            claims.take_turn(connection)
            if migrations.revision_of(connection):
                identity.assign(connection)  # committed now, so that the backup below holds it
        with self._engine.begin() as connection:
            claims.take_turn(connection)
            if not migrations.is_current(connection):
                claims.evict(connection, Shards())
                self._before_migration(connection)
                migrations.upgrade(connection)
                identity.assign(connection)
            claim = claims.stake(connection, self._shards)
        self._claim = claim

    def _transact(self, work: Callable[[Connection], _T]) -> _T:
        with unavailable_on_failure(), self._begun() as connection:
            result = work(connection)
            try:
                with unavailable_on_failure():
                    connection.commit()
            except StoreUnavailable:
                if self._claim is None:
                    raise
                raise InDoubt(result) from None
            return result

    def _landed(self) -> bool:
        assert self._claim is not None
        with unavailable_on_failure(), self._engine.begin() as connection:
            return self._claim.landed(connection)

    def _begun(self) -> Connection:
        try:
            return self._fenced()
        except StoreUnavailable:  # the server may have restarted since the last transaction
            return self._fenced()

    def _fenced(self) -> Connection:
        with unavailable_on_failure():
            connection = self._engine.connect()
            try:
                if self._claim:
                    self._claim.renew(connection)
            except BaseException:
                connection.close()
                raise
            return connection


def _engine(url: URL, connections: int, settings: tuple[str, ...], **options: Any) -> Engine:
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_CONNECTING, **url.query}),
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,  # an error must not print a snapshot's secret
            **options,
        )
    except ImportError:
        raise HostError(
            "it needs the `postgres` extra, so install Upcard again as '.[postgres]'"
        ) from None

    @event.listens_for(engine, "connect", insert=True)
    def configure(connection: Any, _record: Any) -> None:
        connection.execute("; ".join(f"SET {setting}" for setting in settings))
        connection.commit()

    return engine
