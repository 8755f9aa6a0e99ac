"""The ways to open a library's file. Each gives a database of today's revision, or raises LibraryFailure."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cran_desktop.storage import backups, schema, sqlite_files
from cran_desktop.storage.database import Database, Snapshot
from cran_desktop.storage.failures import LibraryDamaged, LibraryFailure, LibraryUnwritable, explained

Opener = Callable[[Path], Database]


def open_for_use(path: Path) -> Database:
    """The library at `path`, upgraded after a backup if it is older, or a new one if there has never been one.

    An older library that cannot be written is opened for reading, as an upgraded snapshot.
    """
    with explained(path):
        has_content = path.exists() and path.stat().st_size > 0
        if not has_content and not backups.listed(path):
            return open_new(path)
        sqlite_files.connect_existing(path).close()
    with _closed_on_failure(Database(path)) as database:
        revision = schema.revision_of(database)
        if revision is None and backups.listed(path):
            raise LibraryDamaged(f"The library {path} is damaged: it is empty.")
        if revision is None:  # The app was stopped while it made this library.
            schema.create(database)
        elif revision < schema.REVISION:
            try:
                _upgrade(database)
            except LibraryUnwritable as failure:
                database.close()
                return open_snapshot(
                    path, f"The library is open only for reading, until it can be upgraded. {failure}"
                )
    return database


def _upgrade(database: Database) -> None:
    if not database.writable:  # Or each start would make one more backup.
        raise LibraryUnwritable(f"{database.path} or its folder is read-only.")
    backups.make(database.path, backups.BEFORE_AN_UPGRADE)
    schema.upgrade(database)


def open_new(path: Path) -> Database:
    """A new library at a path that has none, even if there are backups of an earlier one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LibraryFailure(
            f"The library's folder {path.parent} cannot be made: {error.strerror}."
        ) from error
    with _closed_on_failure(Database(path)) as database:
        schema.create(database)
    return database


def open_snapshot(path: Path, why_frozen: str = "This copy of the library is only for reading.") -> Database:
    """The library as it is at this moment, for reading. The file stays as it is, even if it is older."""
    snapshot = Snapshot(path)
    with _closed_on_failure(snapshot):
        revision = schema.revision_of(snapshot)
        if revision is None:
            raise LibraryDamaged(f"The library {path} is damaged: it is empty.")
        if revision < schema.REVISION:
            schema.upgrade(snapshot)
    snapshot.freeze(why_frozen)
    return snapshot


@contextmanager
def _closed_on_failure(database: Database) -> Iterator[Database]:
    try:
        yield database
    except BaseException:
        database.close()
        raise
