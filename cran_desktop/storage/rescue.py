"""Saving what an open library held, after its file was replaced, deleted or damaged."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from cran_desktop.storage import backup_files, backups, sqlite_files
from cran_desktop.storage.backups import Backup
from cran_desktop.storage.database import Database
from cran_desktop.storage.failures import LibraryDamaged, LibraryFailure
from cran_desktop.storage.recent_writes import Write, replay


def rescue(database: Database) -> Backup:
    """Makes a backup of the library as this database last wrote it. Raises LibraryFailure if that cannot be done."""
    return backups.make(database.path, backups.RESCUED, partial(_rebuild, database))


def _rebuild(database: Database, draft: Path) -> None:
    for backup in backups.listed(database.path):
        writes = database.recent_writes.since(backup_files.stamp_in(backup.path))
        if writes is not None:
            with suppress(LibraryDamaged):
                backup_files.read(backup.path, draft)
                _bring_up_to_date(draft, writes, database.stamp)
                return
            draft.unlink(missing_ok=True)
    since_it_was_made = database.recent_writes.since(sqlite_files.NO_STAMP)
    if since_it_was_made:
        _bring_up_to_date(draft, since_it_was_made, database.stamp)
    elif not database.copy_moved_file(draft):
        raise LibraryFailure("There is no backup since the app was started to rebuild it from.")


def _bring_up_to_date(draft: Path, writes: list[Write], stamp: int) -> None:
    with closing(sqlite_files.connect(draft)) as connection:
        replay(writes, connection)
        sqlite_files.set_stamp(connection, stamp)
