"""Connections and transactions. All that differs between SQLite and PostgreSQL is here."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql

from paraphrase.store import schema
from paraphrase.store.results import StoreError

LOCK_SECONDS = 30
CONNECT_SECONDS = 5

_BEGIN_WRITING = {
    "sqlite": "BEGIN IMMEDIATE",
    # A replica that hangs in a write must not hold up the others for ever.
    "postgresql": f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true), "
    f"set_config('idle_in_transaction_session_timeout', '{LOCK_SECONDS}s', true)",
}
# SQLite's writers always lock the whole file.
_LOCK_ALL = {"sqlite": "SELECT 1", "postgresql": "SELECT pg_advisory_xact_lock(hashtext('paraphrase'))"}


class Database:
    """Raises StoreError for whatever the database refuses. The next call tries afresh."""

    def __init__(self, address: Path | str) -> None:
        self._file = address if isinstance(address, Path) else None
        self._engine = _sqlite_engine(address) if isinstance(address, Path) else _postgresql_engine(address)
        self._is_prepared = False
        self._preparing = threading.Lock()

    def is_absent(self) -> bool:
        """Looking into a store does not make one."""
        with self._naming_failures():
            return self._file is not None and not self._file.exists()

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        with self._naming_failures(), self._connect() as connection:
            schema.stored_version(connection)
            yield connection

    @contextmanager
    def writing(self, *, lock_all: bool = False) -> Iterator[sql.Connection]:
        """All of the block is on disk when it ends, or none of it."""
        with self._naming_failures(), self._connect() as connection:
            _begin_writing(connection, lock_all)
            schema.stored_version(connection)
            yield connection
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()

    def _connect(self) -> sql.Connection:
        with self._preparing:
            self._prepare()
        return self._engine.connect()

    def _prepare(self) -> None:
        if self._file and self.is_absent():
            self._is_prepared = False
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(mode=0o600)
        if not self._is_prepared:
            with self._engine.connect() as connection:
                if (
                    not schema.has_tables(connection)
                    or schema.stored_version(connection) < schema.current_version()
                ):
                    _begin_writing(connection, lock_all=True)
                    schema.migrate(connection)
                    connection.commit()
            self._is_prepared = True

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except (sql.exc.DBAPIError, sql.exc.TimeoutError, OSError) as error:
            self._is_prepared = False
            # Later lines may quote a row.
            cause = str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error)
            raise StoreError(
                f"The store in {self._file or 'PostgreSQL'} cannot be used: {cause.partition(chr(10))[0]}. "
                "Nothing stored is lost. Check the place that PARAPHRASE_STORE names, and try again."
            ) from None


def _begin_writing(connection: sql.Connection, lock_all: bool) -> None:
    connection.exec_driver_sql(_BEGIN_WRITING[connection.dialect.name])
    if lock_all:
        connection.exec_driver_sql(_LOCK_ALL[connection.dialect.name]).close()


def _sqlite_engine(file: Path) -> sql.Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(file, timeout=LOCK_SECONDS, isolation_level=None)
        # The rollback journal stays: before SQLite 3.51.3, several writers can corrupt a write-ahead log.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    return sql.create_engine("sqlite://", creator=connect, poolclass=sql.NullPool, hide_parameters=True)


def _postgresql_engine(address: str) -> sql.Engine:
    waits = {"connect_timeout": str(CONNECT_SECONDS), "tcp_user_timeout": str(1000 * LOCK_SECONDS)}
    try:
        url = sql.make_url(address).set(drivername="postgresql+psycopg")
        if "@" in (url.host or ""):
            raise ValueError("the driver would show this part of the password")
        return sql.create_engine(
            url.set(query=waits | dict(url.query)),
            # A statement must see all that was committed before it, whatever the server's default.
            isolation_level="READ COMMITTED",
            connect_args={"client_encoding": "utf8"},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise StoreError("PostgreSQL needs the `postgresql` extra: pip install '.[postgresql]'") from None
    except (ValueError, sql.exc.ArgumentError):
        raise StoreError(
            "PARAPHRASE_STORE should look like postgresql://user:password@host:5432/database, "
            "with special characters in the password percent-encoded."
        ) from None
