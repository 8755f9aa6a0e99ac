"""The SQLite file: reading, transactions, and its failures in plain words.

Loading sqlmodel would add a third to the app's start. So queries are plain SQL, and the window opens without it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cran_desktop.rules.core.errors import Refusal

if TYPE_CHECKING:
    from cran_desktop.storage.writer import Writer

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


def failure_of(path: Path, error: sqlite3.Error) -> LibraryFailure:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return LibraryDamaged(f"The library {path} is damaged: {error}.")
    return LibraryFailure(
        f"The library {path} cannot be used: {_CAUSES.get(code, error)}. Nothing was changed."
    )


def load_writer() -> None:
    """Spares the first transaction the wait. Safe in any thread."""
    import_module("cran_desktop.storage.writer")


def marks(count: int) -> str:
    """For `IN (…)`."""
    return ", ".join("?" * count)


class Database:
    """Both `read` and `transaction` raise LibraryFailure, and open the file again after `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._writer: Writer | None = None

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            # With no isolation level the driver starts no transactions, so ours cover schema changes too.
            self._connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
            try:
                for pragma in ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON"):
                    self._connection.execute(f"PRAGMA {pragma}")
            except sqlite3.Error:
                self.close()
                raise
        return self._connection

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        """During a transaction, it sees what has been written so far."""
        try:
            cursor = self._connected().cursor()
            cursor.row_factory = sqlite3.Row
            return cursor.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise failure_of(self.path, error) from error

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, if there is one."""
        return next((row[0] for row in self.read(query, *values)), None)

    @contextmanager
    def transaction(self) -> Iterator["Writer"]:
        """All or nothing."""
        from cran_desktop.storage.writer import Writer

        try:
            self._writer = self._writer or Writer(self._connected())
            with self._writer.transaction():
                yield self._writer
        except sqlite3.Error as error:
            raise failure_of(self.path, error) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._writer = None
