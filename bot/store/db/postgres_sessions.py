"""Ends a process's PostgreSQL sessions from outside the threads that are waiting on them."""

import socket
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import structlog
from sqlalchemy import Engine, event

from bot.store.db.errors import StoreUnavailable

log = structlog.get_logger()
_CANCEL_SECONDS = 0.5


class Sessions:
    """The open connections of some engines."""

    def __init__(self, *engines: Engine) -> None:
        self._open: WeakSet[Any] = WeakSet()  # psycopg's, which is an optional import
        self._cut = False
        for engine in engines:
            event.listen(engine, "do_connect", self._refuse_once_cut)
            event.listen(engine, "connect", self._note, insert=True)

    def cut_off(self) -> None:
        """Fail the transactions in progress, and any later one. None is left half done."""
        import psycopg

        self._cut = True
        log.warning("The database is not answering, so the stop is not waiting for it")
        for connection in list(self._open):
            with suppress(psycopg.Error, OSError), _socket_of(connection) as its_socket:
                # A busy session would not notice that we have gone, and would keep our claim.
                if psycopg.capabilities.has_cancel_safe():  # the older way has no time limit
                    with suppress(psycopg.Error):
                        connection.cancel_safe(timeout=_CANCEL_SECONDS)
                its_socket.shutdown(socket.SHUT_RDWR)  # which wakes the thread that waits on it

    def _note(self, connection: Any, _record: Any) -> None:
        self._open.add(connection)
        self._refuse_once_cut()

    def _refuse_once_cut(self, *_: Any) -> None:
        if self._cut:
            raise StoreUnavailable("the bot is stopping")


def _socket_of(connection: Any) -> socket.socket:
    return socket.socket(fileno=socket.dup(connection.fileno()))
