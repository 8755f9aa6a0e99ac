"""A library as a whole SQLite file: connecting to it, copying it, and telling one state of it from another.

Files are named by plain paths, never by URIs, which SQLite refuses for a Windows network path.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from cran_desktop.storage.failures import LibraryDamaged, LibraryFailure

LOCK_WAIT_SECONDS = 1.0
COPY_WAIT_SECONDS = 5.0
NO_STAMP = 0  # Of an empty file, and of a library of format 1.
_SMALLEST_DATABASE = 512  # In bytes. SQLite takes a file of one byte for a new database.
_PAGES_AT_A_TIME = 1024
_MOST_RESTARTS = 3
_SETTINGS = (
    "foreign_keys = ON",
    # A commit ends by deleting the journal. With FULL the folder is not synced after that, so a power cut could bring
    # the journal back and undo the commit. WAL would need more files, and does not work over a network.
    "synchronous = EXTRA",
    "fullfsync = ON",
)


def connect(path: Path | str, wait_seconds: float | None = None) -> sqlite3.Connection:
    """A connection that begins no transaction by itself, so that ours cover changes to the tables too."""
    timeout = LOCK_WAIT_SECONDS if wait_seconds is None else wait_seconds
    connection = sqlite3.connect(path, timeout=timeout, isolation_level=None)
    try:
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_existing(path: Path, wait_seconds: float | None = None) -> sqlite3.Connection:
    """A connection to a file that should hold a library. Raises LibraryDamaged where SQLite would begin a new one."""
    if not path.exists():
        raise LibraryDamaged(f"The library {path} is missing.")
    if path.is_file() and path.stat().st_size < _SMALLEST_DATABASE:
        raise LibraryDamaged(f"The library {path} is damaged: it is empty or cut short.")
    return connect(path, wait_seconds)


def stamp_of(connection: sqlite3.Connection) -> int:
    """The random number that the last commit left in the file's header. Equal stamps mean equal content."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def set_stamp(connection: sqlite3.Connection, stamp: int) -> None:
    connection.execute(f"PRAGMA user_version = {stamp}")


def stamp_at(path: Path) -> int:
    """The stamp of the file that is at `path` now, whichever file older connections are reading."""
    with closing(connect_existing(path)) as connection:
        return stamp_of(connection)


class _KeepsChanging(Exception):
    """The source of a copy is saved more often than it can be copied."""


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Makes the target one consistent state of the source, all or nothing.

    It goes in batches, between which the app can save. Each save starts the copy again, so after a few it is made in
    one go, and the next save waits.
    """
    restarts = 0
    pages_left = None

    def watch(status: int, left: int, _total: int) -> None:
        nonlocal restarts, pages_left
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # The driver would try again for ever.
            raise LibraryFailure("The library cannot be copied: another program has locked it.")
        if pages_left and left >= pages_left:
            restarts += 1
        if left and restarts >= _MOST_RESTARTS:
            raise _KeepsChanging
        pages_left = left

    try:
        source.backup(target, pages=_PAGES_AT_A_TIME, progress=watch)
    except _KeepsChanging:
        source.backup(target, progress=watch)


def copy_file(source: Path, target: Path) -> None:
    """The same as `copy`, by paths."""
    with (
        closing(connect_existing(source, COPY_WAIT_SECONDS)) as original,
        closing(connect(target, COPY_WAIT_SECONDS)) as duplicate,
    ):
        copy(original, duplicate)
