"""Opens the database, and brings its schema up to date."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from handlers.core.ports.store import StoreError
from rules.text.documents import BadDocument

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

metadata = sa.MetaData()

_MIGRATIONS = Path(__file__).parent / "migrations"
_PATIENCE_SECONDS = 10
_REST_SECONDS = 3


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        raise StoreError(" ".join(str(getattr(error, "orig", error)).split())) from error


class Database:
    def __init__(self, url: str | None) -> None:
        """With None it is in memory, for one thread."""
        self.engine = sa.create_engine("sqlite://") if url is None else _engine(url)
        self.is_sqlite = self.engine.name == "sqlite"
        # SQLite makes a waiting writer sleep and poll; a lock lets this process's threads take turns at once.
        self._turns = threading.Semaphore(1 if self.is_sqlite else 10)
        self._resting_until = 0.0

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        if time.monotonic() < self._resting_until or not self._turns.acquire(timeout=_PATIENCE_SECONDS):
            raise StoreError("the database is busy")
        try:
            with self._resting_after_a_timeout(), self.engine.begin() as connection:
                yield connection
        finally:
            self._turns.release()

    @contextmanager
    def _resting_after_a_timeout(self) -> Iterator[None]:
        """An answer takes several queries, and must not wait that long for each."""
        started = time.monotonic()
        try:
            with store_errors():
                yield
        except StoreError:
            if time.monotonic() - started >= _PATIENCE_SECONDS:
                self._resting_until = time.monotonic() + _REST_SECONDS
            raise

    def run(self, *statements: sa.Executable) -> None:
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)

    def rows(self, query: sa.Executable) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        """A query that changes nothing neither waits for a writer nor keeps one waiting."""
        if not query.is_select:
            with self.transaction() as connection:
                return connection.execute(query).all()
        if time.monotonic() < self._resting_until:
            raise StoreError("the database is busy")
        with self._resting_after_a_timeout(), self.engine.connect() as connection:
            return connection.execution_options(only_reads=True).execute(query).all()

    def add_new(self, table: sa.Table, **values: object) -> bool:
        """False if a row with that key is there already."""
        return bool(self.rows(self.insert(table).values(values).on_conflict_do_nothing().returning(table.c[0])))

    def upsert(self, table: sa.Table, **values: object) -> sa.Insert:
        return self.insert(table).values(values).on_conflict_do_update(index_elements=table.primary_key, set_=values)

    def insert(self, table: sa.Table) -> "sqlite.Insert | postgresql.Insert":
        """An insert that has on_conflict_do_nothing and on_conflict_do_update."""
        if self.is_sqlite:
            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)

    def is_current(self) -> bool:
        """Whether the schema needs no migration. Raises StoreError for one from a newer version."""
        revisions = _revisions()
        with self.transaction() as connection:
            is_new = not sa.inspect(connection).has_table("alembic_version")
            current = None if is_new else connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if current not in (None, *revisions):
            raise StoreError(f"it was written by a newer condorbot (schema {current}): upgrade this one")
        return current == revisions[-1]

    def migrate(self) -> None:
        if self.is_current():
            return
        import alembic.command  # which would add a tenth to every command in the terminal
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        with self.transaction() as connection:
            config.attributes["connection"] = connection
            alembic.command.upgrade(config, "head")

    def create(self) -> None:
        """Quicker than migrating, for a new database that will not be kept. It gets the tables that are imported."""
        with self.transaction() as connection:
            metadata.create_all(connection, checkfirst=False)
            connection.execute(sa.text(f"CREATE TABLE alembic_version AS SELECT '{_revisions()[-1]}' AS version_num"))

    def erase_deleted(self) -> None:
        """SQLite's write-ahead log keeps copies of deleted rows until it is emptied."""
        if self.is_sqlite:
            with self._turns, closing(self.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


@dataclass
class Repository:
    """Reads and writes some of the tables."""

    _database: Database


def _revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/*.py"))


def _engine(url: str) -> sa.Engine:
    try:
        address = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        address = sa.URL.create("")
    if address.get_backend_name() == "sqlite" and address.database not in (None, "", ":memory:"):
        engine = sa.create_engine(address, connect_args={"timeout": _PATIENCE_SECONDS}, hide_parameters=True)
        sa.event.listen(engine, "connect", _prepare_sqlite)
        sa.event.listen(engine, "begin", _begin_sqlite)
        return engine
    if address.get_backend_name() not in ("postgres", "postgresql"):
        raise BadDocument("CONDORBOT_DATABASE: write sqlite:////path/to/file.db or postgresql://user@host/name")
    try:
        return sa.create_engine(
            address.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": _PATIENCE_SECONDS, "tcp_user_timeout": 1000 * _PATIENCE_SECONDS},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise BadDocument('CONDORBOT_DATABASE: PostgreSQL needs its driver: pip install ".[postgres]"') from None


def _begin_sqlite(connection: sa.Connection) -> None:
    """Taking the write lock at once avoids the failure of a read that becomes a write."""
    if not connection.get_execution_options().get("only_reads"):
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def _prepare_sqlite(connection: Any, record: Any) -> None:
    connection.isolation_level = None  # transactions are begun above, not by the driver
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA foreign_keys = ON")
