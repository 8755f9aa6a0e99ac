"""The SQLite file: transactions, and its failures in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from cran_desktop.rules.errors import Refusal

LOCK_WAIT_SECONDS = 1.0
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_BUSY: "another program has locked it",
    sqlite3.SQLITE_IOERR: "the disk reported an error, or is full",
}


class LibraryFailure(Refusal):
    """The library could not be read or written. Whatever was being saved was not."""


class LibraryDamaged(LibraryFailure):
    pass


def failure_of(path: Path, error: BaseException | None) -> LibraryFailure:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return LibraryDamaged(f"The library {path} is damaged: {error}.")
    return LibraryFailure(
        f"The library {path} cannot be used: {_CAUSES.get(code, error)}. Nothing was changed."
    )


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)

    def _connect(self) -> sqlite3.Connection:
        # With no isolation level the driver starts no transactions, so ours cover schema changes too.
        connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            for pragma in ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Connection]:
        """All or nothing. Raises LibraryFailure."""
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except DBAPIError as error:
            raise failure_of(self.path, error.orig) from error

    def close(self) -> None:
        self._engine.dispose()
