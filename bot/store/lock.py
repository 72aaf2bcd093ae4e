"""Lets one `serve` at a time work on a database. The lock goes with its holder, however that dies."""

import fcntl
import threading
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa

from bot.store.database import Database, store_errors
from rules.text.documents import BadDocument

_KEY = int.from_bytes(b"condorb", "big")


class Lock(Protocol):
    def hold(self) -> bool:
        """Takes the lock, or checks that it is still held. False if another has it. Raises StoreError."""


def lock_for(database: Database) -> Lock:
    return _FileLock(Path(f"{database.engine.url.database}.lock")) if database.is_sqlite else _SessionLock(database)


class _FileLock:
    def __init__(self, path: Path) -> None:
        try:
            self._file = path.open("a")
        except OSError as error:
            raise BadDocument(f"CONDORBOT_DATABASE: cannot write in {path.parent}: {error.strerror}") from error

    def hold(self) -> bool:
        with suppress(BlockingIOError):
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        return False


class _SessionLock:
    """PostgreSQL drops it with the connection, so it is taken again after an outage."""

    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._connection: sa.Connection | None = None
        self._held = False
        self._turn = threading.Lock()

    def hold(self) -> bool:
        with self._turn, store_errors():
            try:
                self._connection = self._connection or self._engine.connect().execution_options(
                    isolation_level="AUTOCOMMIT"
                )
                question = sa.true() if self._held else sa.func.pg_try_advisory_lock(_KEY)
                self._held = bool(self._connection.scalar(sa.select(question)))
            except sa.exc.DBAPIError:
                if self._connection:
                    self._connection.invalidate()
                self._connection, self._held = None, False
                raise
            return self._held
